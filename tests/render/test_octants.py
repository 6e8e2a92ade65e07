import tomllib
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from rich.cells import cell_len

from tests.render.helpers import game_and_renderer, run, stacked, text_of
from tui_shmup import Game, Input, load_level
from tui_shmup.render.output.compose import cells_of
from tui_shmup.render.output.octants import fit_octants
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import MATERIAL_SHIFT, RGB, Material, pixel
from tui_shmup.render.raster.viewport import OCTANTS, Viewport
from tui_shmup.render.renderer import Renderer

LEVELS = Path(__file__).parents[2] / "levels"
SHIP = "[[actors]]\npilot = {}\nhealth = { max = 3 }\ncollider = { circle = 0.8 }\n"
# From Unicode's names, which number a cell's pixels from 1 in reading order: U+1CD00 is BLOCK OCTANT-3.
NAMED = {"\U0001cd00": "3", "\U0001cd01": "23", "\U0001cde5": "2345678", "▘": "13", "▞": "2457", "▂": "78", "▌": "1357"}


def cell_of(pattern, ink, paper):
    return np.array([ink if pattern >> bit & 1 else paper for bit in range(8)], dtype=np.uint32).reshape(4, 2)


@pytest.fixture(scope="module")
def patterns():
    """The pattern that each glyph draws in its foreground colour."""
    found = {ord(" "): 0}
    for pattern in range(1, 255):
        glyph, foreground, _ = (array.item() for array in fit_octants(cell_of(pattern, 2, 1)))
        drawn = pattern if foreground == 2 else pattern ^ 0xFF
        assert found.setdefault(glyph, drawn) == drawn
    return found


def as_shown(pixels, patterns):
    glyph, foreground, background = fit_octants(pixels)
    bits = np.vectorize(patterns.get)(glyph)
    shown = np.zeros_like(pixels)
    for bit in range(8):
        shown[bit // 2 :: 4, bit % 2 :: 2] = np.where(bits >> bit & 1, foreground, background)
    return shown


def noise(materials, seed=1):
    chance = np.random.default_rng(seed)
    size = (96, 108)
    return (chance.choice(materials, size) << MATERIAL_SHIFT | chance.integers(0, RGB, size)).astype(np.uint32)


def test_glyphs_draw_the_pixels_that_unicode_names(patterns):
    for glyph, numbers in NAMED.items():
        assert patterns[ord(glyph)] == sum(1 << int(number) - 1 for number in numbers)
    for code, pattern in patterns.items():
        if (name := unicodedata.name(chr(code), "")).startswith("BLOCK OCTANT-"):  # from Python 3.14
            assert pattern == sum(1 << int(number) - 1 for number in name.removeprefix("BLOCK OCTANT-"))


def test_every_glyph_is_one_cell_wide_and_an_octant_or_a_block_element(patterns):
    assert all(code == 32 or 0x2580 <= code <= 0x259F or 0x1CD00 <= code <= 0x1CDE5 for code in patterns)
    assert {cell_len(chr(code)) for code in patterns} == {1}


def test_a_picture_of_two_colours_is_exact(patterns):
    pixels = np.hstack([cell_of(pattern, pixel(1, Material.ENEMY), pixel(9, Material.SKY)) for pattern in range(256)])
    assert np.array_equal(as_shown(pixels, patterns), pixels)


def test_bullets_keep_their_exact_shape_over_anything(patterns):
    pixels = noise([material for material in Material if material != Material.CORE])
    is_bullet = pixels >> MATERIAL_SHIFT == Material.BULLET
    assert np.array_equal(as_shown(pixels, patterns) >> MATERIAL_SHIFT == Material.BULLET, is_bullet)


def test_cores_and_bullets_both_keep_their_colour(patterns):
    pixels = noise(list(Material))
    materials = pixels >> MATERIAL_SHIFT
    winners = (materials == Material.BULLET) | (materials == Material.CORE)
    assert np.array_equal((as_shown(pixels, patterns) >> MATERIAL_SHIFT)[winners], materials[winners])


def test_one_highlight_does_not_wash_out_a_sprite(patterns):
    sky, orange, white = pixel(0x102040, Material.SKY), pixel(0xE07020, Material.ENEMY), pixel(RGB, Material.ENEMY)
    pixels = np.array([[sky, sky], [sky, orange], [orange, orange], [orange, white]], dtype=np.uint32)
    assert np.array_equal(as_shown(pixels, patterns), np.where(pixels == white, orange, pixels))


@pytest.mark.parametrize("focus", [False, True])
def test_a_ships_core_shows_wherever_it_is_in_its_cell(patterns, focus):
    game = Game(load_level("lesson"))
    renderer = Renderer(game, Look(octants=True))
    view = renderer.viewport(54, 24)
    for step in range(8):
        game.move(game.find("player"), ((step % 2 + 0.5) / 6, (step // 2 + 0.5) / 6))
        run(game, renderer, 1, Input(focus=focus))
        pixels = renderer.paint(view).pixels
        x, y = view.to_pixel(game.inspect(game.find("player")).at)
        assert as_shown(pixels, patterns)[y, x] == pixels[y, x] >= pixel(0, Material.CORE)


def test_the_field_has_four_times_the_pixels_in_the_same_cells():
    _, renderer = game_and_renderer(SHIP, octants=True)
    assert renderer.paint(renderer.viewport(54, 24)).pixels.shape == (96, 108)
    for size in ((54, 24), (61, 25), (113, 50), (1, 1), (0, 0), (3, 40)):
        assert renderer.draw(*size).glyph.shape == size[::-1]


@pytest.mark.parametrize("look", [{"ascii": True}, {"colours": "none"}])
def test_ascii_and_no_colour_do_without_octants(look):
    drawn = [stacked(game_and_renderer(SHIP, octants=on, **look)[1].draw(54, 24)) for on in (False, True)]
    assert np.array_equal(*drawn)


@pytest.mark.parametrize("view", [Viewport(53, 21, (1.37, -40.2), 2.5), Viewport(80, 30, (0.1, 0.1), 27)])
def test_a_cell_shows_the_same_place_in_both_geometries(view):
    fine = view.with_cell(OCTANTS)
    for cell in ((0, 0), (7, 3), (52, 20)):
        assert fine.to_world(*cell) == pytest.approx(view.to_world(*cell))
        assert fine.to_cell(view.to_world(*cell)) == cell


def test_gizmos_number_the_cells_that_hold_the_points():
    points = [(-6, 5), (0, 0), (6, 5), (6, -5), (-6, -5)]
    _, renderer = game_and_renderer(f"[[actors]]\ncollider = {{ polygon = {list(map(list, points))} }}", octants=True)
    lines = text_of(renderer.draw(61, 24, gizmos=True)).splitlines()
    cells = map(renderer.viewport(61, 24).to_cell, points)
    assert [lines[row][column] for column, row in cells] == list("12345")


@pytest.mark.parametrize("name", ["stage3", "ascent"])
def test_both_geometries_show_the_same_scene(name):
    game = Game(load_level(name))
    renderer = Renderer(game, Look())
    run(game, renderer, 200)
    view = renderer.viewport(54, 24)
    coarse, fine = renderer.paint(view), renderer.paint(view.with_cell(OCTANTS))
    assert np.mean(coarse.pixels >> MATERIAL_SHIFT == fine.pixels[::2, ::2] >> MATERIAL_SHIFT) > 0.85
    assert cells_of(fine, Look(octants=True)).glyph.max() >= 0x1CD00


def test_every_built_in_sprite_has_fine_frames():
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in LEVELS.rglob("*.toml")]
    sprites = [item for file in files for item in file.get("sprites", {}).items()]
    assert len(sprites) > 100
    assert [name for name, sprite in sprites if "fine_frames" not in sprite] == []
