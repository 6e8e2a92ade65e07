import numpy as np
import pytest

from tests.render.helpers import LOOKS, game_and_renderer, materials, run, stacked, text_of
from tui_shmup import Game, Input, load_level
from tui_shmup.render.passes.readouts import SHOWN_TICKS
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import MATERIAL_SHIFT, RGB, Material, brightness
from tui_shmup.render.renderer import Renderer

SHIP = "[[actors]]\npilot = {}\nhealth = { max = 3 }\ncollider = { circle = 0.5 }\n"


@pytest.mark.parametrize("octants", [False, True])
@pytest.mark.parametrize("size", [(45, 20), (54, 24), (81, 36), (113, 50), (180, 80)])
def test_the_core_is_white_on_black_in_a_bright_ring_at_every_size(size, octants):
    game, renderer = game_and_renderer(SHIP, octants=octants)
    run(game, renderer, 1, Input(focus=True))
    view = renderer.viewport(*size)
    pixels = renderer.paint(view).pixels
    x, y = view.to_pixel((0, 0))
    for outwards in (pixels[y, x:], pixels[y, x::-1], pixels[y:, x], pixels[y::-1, x]):
        core, gap, ring = list(dict.fromkeys((outwards & RGB).tolist()))[:3]
        assert (core, gap) == (RGB, 0)
        assert brightness(ring) > 0.8
    width = np.count_nonzero(pixels[y] >> MATERIAL_SHIFT == Material.CORE) / view.scale
    assert 0.28 <= width <= 0.7  # units


@pytest.mark.parametrize("look", [*LOOKS, Look("16", octants=True)], ids=str)
def test_focusing_changes_several_cells_in_every_look(look):
    game = Game(load_level("lesson"))
    renderer = Renderer(game, look)
    before = stacked(renderer.draw(54, 24))
    renderer.advance(Input(focus=True))
    assert np.count_nonzero((stacked(renderer.draw(54, 24)) != before).any(axis=0)) >= 6


@pytest.mark.parametrize("octants", [False, True])
@pytest.mark.parametrize("at", [(0, 0), (8.4, -7.4), (-8.4, 7.4)])
def test_hp_shows_beside_the_ship_for_a_moment_after_it_changes(at, octants):
    game, renderer = game_and_renderer(f"{SHIP}at = {list(at)}", octants=octants)
    run(game, renderer, 5)
    assert "♥" not in text_of(renderer.draw(54, 24))
    game.damage(1, 1)
    run(game, renderer, 30)
    column, row = renderer.viewport(54, 24).to_cell(at)
    assert abs(text_of(renderer.draw(54, 24)).splitlines()[row].index("♥♥♡") - column) <= 6
    run(game, renderer, SHOWN_TICKS)
    assert "♥" not in text_of(renderer.draw(54, 24))


@pytest.mark.parametrize(("look", "shown"), [(Look(), "◆"), (Look(ascii=True), "b ")])
def test_bombs_show_beside_the_ship_after_one_is_used(look, shown):
    game = Game(load_level("stage1"))
    renderer = Renderer(game, look)
    run(game, renderer, 5)
    assert shown not in text_of(renderer.draw(54, 24))
    run(game, renderer, 1, Input(bomb=True))
    run(game, renderer, 50)
    text = text_of(renderer.draw(54, 24))
    assert shown in text
    assert text.isascii() == look.ascii


def test_a_bullet_shows_through_the_readout():
    game, renderer = game_and_renderer(SHIP + '[[actors]]\nrole = "bullet"\nat = [1.8, -0.1]')
    game.damage(1, 1)
    run(game, renderer, 30)
    assert "♥▀♡" in text_of(renderer.draw(54, 24))


def test_most_of_the_ship_shows_around_the_core_in_half_blocks_at_80_by_24():
    game = Game(load_level("stage1"))
    renderer = Renderer(game, Look())
    shown = []
    for focus in (False, True):
        renderer.advance(Input(focus=focus))
        shown.append(np.count_nonzero(materials(renderer) == Material.PLAYER))
    assert shown[1] > shown[0] / 2
