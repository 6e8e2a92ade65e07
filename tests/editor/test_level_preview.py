"""Playing a level from a place or a time."""

import pytest

from tests.scenes import ball, make_level, prefab, run
from tui_shmup import Game
from tui_shmup.game.authoring.level_preview import LevelPreview, game_from_place, game_from_start

SHIP = ball(0, -6, name="player", pilot={}, health={"max": 1})
BAT = prefab(ball(velocity=[0, -3], damage_on_contact={}))
WAVES = [{"time": 1, "prefab": "bat", "name": "early", "at": [0, 9]}, {"time": 9, "prefab": "bat", "name": "late"}]


def level_with(waves=WAVES, **tables):
    return make_level(SHIP, prefabs={"bat": BAT, "attack": {}}, waves=waves, **tables)


def place(game, name):
    return game.inspect(game.find(name)).at


def test_the_timeline_shows_what_the_game_has_then_in_any_order_of_scrubbing():
    level = level_with(camera={"scroll": [0, 2]})
    preview = LevelPreview(level)
    for tick in (200, 61, 135):
        game = Game(level)
        run(game, tick)
        assert place(preview.game_at(tick), "early") == place(game, "early")


def test_a_ship_taken_over_is_unhurt_by_the_past_and_mortal_from_then_on():
    preview = LevelPreview(level_with())
    preview.game_at(9 * 60)
    game = preview.take_over(9 * 60)
    assert game.outcome == "playing"
    run(game, 3 * 60)
    assert game.outcome == "lost"


def test_the_waves_after_a_boss_can_be_reached():
    boss = {
        "time": 2,
        "name": "boss",
        "health": {},
        "boss": {"title": "B", "phases": [{"name": "P", "attack": "attack"}]},
    }
    preview = LevelPreview(level_with([*WAVES, boss]))
    assert preview.game_at(4 * 60).find("boss")
    assert preview.game_at(9 * 60 + 1).find("late")


def test_a_scrolling_level_starts_where_the_place_is_on_screen():
    game = game_from_place(level_with(camera={"scroll": [0, 2]}), (3, 14))
    game.step()
    assert place(game, "player") == pytest.approx((3, 14), abs=0.1)
    assert game.find("late")
    assert not game.find("early")


def test_a_start_beyond_the_last_boss_is_a_start_at_it():
    level = level_with(camera={"scroll": [0, 2]}, goal={"defeat": "bat"})
    game = game_from_place(level, (0, 5000))
    assert game.find("late")
    assert game.tick <= 3 * 60


def test_a_try_out_is_no_ordinary_replay():
    assert game_from_start(level_with()).replay().modified
