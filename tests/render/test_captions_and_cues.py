"""What a boss fight and its cues show on the field."""

import re

import numpy as np
import pytest

from tests.scenes import make_game
from tests.sim.test_boss_performances import BOSS, level_with
from tui_shmup import Game, load_level
from tui_shmup.render.output.palettes import to_terminal_colours
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import Material, channels, parse_colour, pixel
from tui_shmup.render.renderer import Renderer


def drawn(level, ticks, look=None, then=None):
    game = Game(level)
    renderer = Renderer(game, look or Look())
    for tick in range(ticks):
        if then and tick == ticks - 1:
            then(game)
        game.step()
        renderer.advance()
    return renderer.draw(54, 24)


def text_of(cells):
    return "\n".join("".join(map(chr, row)) for row in cells.glyph.tolist())


@pytest.mark.parametrize("look", [Look(), Look(octants=True), Look(ascii=True), Look(colours="none")])
def test_a_phase_shows_its_name_bonus_and_seconds(look):
    assert text_of(drawn(level_with(seconds=30, capture=500), 7, look)).split("\n")[1].replace(".", " ").split() == [
        "One",
        "+500",
        "30",
    ]


@pytest.mark.parametrize(("look", "shown"), [(Look(), "Café ??[b]"), (Look(ascii=True), "Cafe ??[b]")])
def test_a_name_is_shown_as_text_one_cell_to_a_letter(look, shown):
    assert shown in text_of(drawn(level_with({"name": "Café 弾\x1b[b]"}), 7, look))


def test_a_capture_and_the_points_for_a_phase_are_shown():
    level = level_with(capture=1500, tables={"gems": {"prefab": "gift", "most": 1}}, chief={"sprite": "whole"})
    text = text_of(drawn(level, 8, then=lambda game: game.damage(BOSS, 50)))
    assert ("CAPTURED" in text, "+1,500" in text) == (True, True)
    assert "TIME UP" in text_of(drawn(level_with(seconds=0.1), 13))


@pytest.mark.parametrize(("apart", "shown"), [(0.4, ["222"]), (1, ["222"]), (2, ["111", "222"])])
def test_points_earned_side_by_side_never_read_as_one_number(apart, shown):
    targets = [{"at": [x, 0], "health": {"max": 1}, "score": score} for x, score in ((0, 111), (apart, 222))]
    game = make_game(*targets, chain={})
    renderer = Renderer(game, Look())
    for target in (1, 2):
        game.damage(target, 1)
    game.step()
    assert re.findall(r"\d+", text_of(renderer.draw(54, 24))) == shown


def test_a_dash_is_marked_from_the_boss_to_where_it_ends_only_during_its_warning():
    def marked_rows(ticks):
        dash = {"to": [0, -4], "warning": 0.5, "seconds": 9}
        plain, marked = (drawn(level_with({"moves": moves}), ticks).background[:, 27] for moves in ([], [dash]))
        return set((plain != marked).nonzero()[0].tolist())

    assert set(range(6, 18)) <= marked_rows(20) <= set(range(3, 19))
    assert not marked_rows(37) & set(range(6, 24))


@pytest.mark.parametrize(
    "cue",
    [
        *({"effect": effect, "size": 4, "seconds": 0.5} for effect in ("blast", "ring", "implosion", "rays")),
        {"warning": [4, 4], "seconds": 0.5},
        {"text": "Run", "seconds": 0.5},
        {"flash": 0.5},
    ],
    ids=str,
)
def test_a_cue_is_seen_and_then_gone(cue):
    def differs(ticks):
        plain, shown = (drawn(level_with(tables={"cues": cues}), ticks) for cues in ([], [cue]))
        return not (np.array_equal(plain.background, shown.background) and np.array_equal(plain.glyph, shown.glyph))

    assert (differs(10), differs(40)) == (True, False)


@pytest.mark.parametrize("effect", ["ring", "implosion"])
def test_a_white_ring_fades_into_a_bright_sky_and_never_darkens_it(effect):
    cue = {"effect": effect, "size": 4, "colour": "#ffffff", "seconds": 0.5}
    tables = {"backdrop": "day", "backdrops": {"day": {"sky": ["#c0c0c0"]}}}
    plain, shown = (drawn(level_with(tables=tables | {"cues": cues}), 25) for cues in ([], [cue]))
    changed = plain.background != shown.background
    assert changed.any()
    assert (shown.background[changed] > plain.background[changed]).all()


def test_the_calm_setting_shows_no_flash():
    plain, shown = (drawn(level_with(tables={"cues": cues}), 5, Look(calm=True)) for cues in ([], [{"flash": 1}]))
    assert np.array_equal(plain.background, shown.background)


@pytest.mark.parametrize("colour_blind", [False, True])
def test_each_kind_of_bullet_has_its_own_shape_and_colour(colour_blind):
    names = ("pellet", "arcade_aimed", "arcade_curving", "arcade_splitting", "arcade_fast")
    sprites = [load_level("stage1").sprites[name] for name in names]
    shapes = {tuple(letter == "." for letter in sprite.frames[0]) for sprite in sprites}
    pixels = [pixel(parse_colour(next(iter(sprite.palette.values()))), Material.BULLET) for sprite in sprites]
    shown = to_terminal_colours(np.array(pixels, dtype=np.uint32), Look(colour_blind=colour_blind))
    colours = np.array([channels(colour) for colour in shown.tolist()])
    distances = np.linalg.norm(colours[:, None] - colours, axis=2)[np.triu_indices(len(names), 1)]
    assert (len(shapes), distances.min() > 70) == (len(names), True)
