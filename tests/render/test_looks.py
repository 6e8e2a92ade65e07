from itertools import product

import numpy as np
import pytest

from tests.render.helpers import LOOKS, game_and_renderer, stacked
from tui_shmup import Game, load_level
from tui_shmup.render.output.cells import DEFAULT, INDEXED
from tui_shmup.render.output.compose import cells_of
from tui_shmup.render.output.palettes import to_terminal_colours
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import Material, parse_colour, pixel
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.render.renderer import Renderer

ROLES = ("player", "shot", "enemy", "bullet", "pickup", "terrain", "hazard")
PLACES = {role: (2.0 * i - 6, 0.3) for i, role in enumerate(ROLES)}
ONE_OF_EACH_ROLE = "".join(
    f'[[actors]]\nat = {list(at)}\nrole = "{role}"\ncollider = {{ box = [0.3, 3] }}\n' for role, at in PLACES.items()
)
ASCENT = Game(load_level("ascent"))


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_a_look_uses_only_what_its_terminal_has(look):
    canvas = Renderer(ASCENT, look).paint(Viewport(120, 54, (36, 32), 1.3), selected=1)
    cells = cells_of(canvas, look, (124, 56))
    colours = np.stack([cells.foreground, cells.background])
    # With colours, none is the terminal's default, so a light theme changes nothing.
    least, most = {
        "truecolor": (0, 0xFFFFFF),
        "256": (INDEXED | 16, INDEXED | 255),
        "16": (INDEXED, INDEXED | 15),
        "none": (DEFAULT, DEFAULT),
    }[look.colours]
    assert least <= colours.min() <= colours.max() <= most
    assert cells.glyph.min() >= 32
    assert (cells.glyph.max() < 127) == look.ascii


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_in_every_look_the_ship_enemies_and_bullets_differ_from_all_else(look):
    _, renderer = game_and_renderer(ONE_OF_EACH_ROLE)
    renderer.look = look
    cells, view = stacked(renderer.draw(54, 24)), renderer.viewport(54, 24)
    seen = {}
    for role, at in (PLACES | {"nothing": (8.5, 0.3)}).items():
        column, row = view.to_cell(at)
        seen[role] = tuple(cells[:, row, column])
    for role in ("player", "enemy", "bullet"):
        assert [other for other in seen if seen[other] == seen[role]] == [role]


def test_with_sixteen_colours_only_a_bullet_is_magenta_whatever_the_level_paints():
    _, renderer = game_and_renderer(
        ONE_OF_EACH_ROLE.replace("role =", 'paint = { rim = "#ff40ff" }\nrole ='), colours="16"
    )
    cells = renderer.draw(54, 24)
    columns = np.isin(np.stack([cells.foreground, cells.background]), (INDEXED | 5, INDEXED | 13)).nonzero()[2]
    assert set(columns.tolist()) == {renderer.viewport(54, 24).to_cell(PLACES["bullet"])[0]}


def test_a_low_detail_backdrop_is_only_its_sky():
    game = Game(load_level("patrol"))
    game.release(game.find("player"))
    game.step()
    low_detail, full = Renderer(game, Look(low_detail=True)), Renderer(game, Look())
    assert (low_detail.draw(54, 24).glyph == ord(" ")).all()
    assert not (full.draw(54, 24).glyph == ord(" ")).all()


def test_each_area_shows_its_own_backdrop_up_to_its_border():
    _, renderer = game_and_renderer("""
        backdrop = "level"
        areas = [{ name = "east", at = [9, 0], backdrop = "area" }]
        backdrops = { level = { sky = ["#000011"] }, area = { sky = ["#000022"] } }
    """)
    assert (renderer.draw(54, 24).background == [0x11] * 27 + [0x22] * 27).all()


@pytest.mark.parametrize("size", [(52, 23), (45, 20), (47, 40), (57, 25)])
def test_no_sliver_of_the_next_area_shows_at_any_size(size):
    _, renderer = game_and_renderer("""
        backdrop = "outside"
        areas = [{ name = "room", backdrop = "room" }]
        backdrops = { outside = { sky = ["#000011"] }, room = { sky = ["#000022"] } }
    """)
    cells = renderer.draw(*size)
    assert 0x11 not in np.stack([cells.foreground, cells.background])


BULLET_COLOURS = ("#ff40b8", "#ff2848", "#a050ff", "#e0ff30", "#ffffff")


@pytest.mark.parametrize("colour_blind", [False, True])
def test_with_sixteen_colours_each_kind_of_bullet_keeps_a_colour_of_its_own(colour_blind):
    bullets = np.array([pixel(parse_colour(colour), Material.BULLET) for colour in BULLET_COLOURS], dtype=np.uint32)
    assert len(set(to_terminal_colours(bullets, Look("16", colour_blind=colour_blind)).tolist())) == len(bullets)


def test_with_sixteen_colours_nothing_in_the_world_borrows_a_coloured_bullets_colour():
    colours = [red << 16 | green << 8 | blue for red, green, blue in product((0, 64, 160, 255), repeat=3)]
    others = [pixel(colour, material) for colour in colours for material in Material if material < Material.BULLET]
    bullets = [pixel(parse_colour(colour), Material.BULLET) for colour in BULLET_COLOURS[:-1]]
    shown = (to_terminal_colours(np.array(one, dtype=np.uint32), Look("16")).tolist() for one in (others, bullets))
    assert set.isdisjoint(*map(set, shown))
