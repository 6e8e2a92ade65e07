"""Keeping runs and watching them."""

import pytest
from msgspec.structs import replace

from tests.scenes import hp, run
from tests.ui.debugger.debugging import PLAYER, TOWER, click, panel, running, shown, write_siege
from tui_shmup import Game, Input, Replay, load_level
from tui_shmup.game.modes import Board
from tui_shmup.game.recordings.stage import Stage
from tui_shmup.store.replays import ReplayStore


@pytest.fixture
def lost(tmp_path):
    game = Game(load_level(write_siege(tmp_path)))
    run(game, 400)
    return game


async def test_a_replay_plays_seeks_changes_speed_and_ignores_steering(lost):
    async with running(replay=lost.replay()) as (app, pilot):
        await pilot.press("y", "+")
        app.advance(10)
        assert (app.game.tick, app.game.inspect(PLAYER).at) == (20, (0, -6))
        await pilot.press("right", "{", "space")
        app.advance(10)
        assert app.game.tick == 260
        await pilot.press("space")
        app.advance(1000)
        assert app.game.checksum() == lost.checksum()


async def test_the_fatal_hit_of_a_replay_is_found_before_it_has_been_watched(lost):
    async with running(replay=lost.replay()) as (app, pilot):
        await pilot.press("e")
        await pilot.pause()
        assert "taking 1 HP from player" in panel(app)
        assert hp(app.game, PLAYER) == 0
        await pilot.press("[")
        assert hp(app.game, PLAYER) == 1


async def test_an_edit_takes_over_from_a_replay_and_retry_brings_it_back(lost):
    async with running(replay=lost.replay(), debug=True) as (app, pilot):
        app.advance(10)
        await click(pilot, "tower")
        await pilot.press("3")
        await click(pilot, "[-1]")
        await pilot.press("left")
        app.advance(5)
        assert (hp(app.game, TOWER), app.game.inspect(PLAYER).at[0] < 0) == (19, True)
        await pilot.press("r")
        app.advance(400)
        assert app.game.checksum() == lost.checksum()


async def test_stages_follow_one_another_in_both_directions(lost):
    second = Game(load_level("lesson"))
    run(second, 30, Input(dx=1))
    stage = second.replay().stages[0]
    async with running(replay=Replay((*lost.replay().stages, Stage(2, stage.record, stage.level)))) as (app, pilot):
        app.advance(500)
        assert app.game.checksum() == second.checksum()
        assert "stage 2/2" in await shown(pilot)
        await pilot.press("home", "[")
        assert app.game.checksum() == lost.checksum()


async def test_a_replay_that_differs_says_from_which_second(lost):
    stage = lost.replay().stages[0]
    record = replace(stage.record, checksums=(stage.record.checksums[0], *["wrong"] * 5))
    async with running(replay=Replay((Stage(1, record, stage.level),))) as (app, pilot):
        app.advance(200)
        assert "second 2" in await shown(pilot)


async def test_a_run_is_kept_once_whether_it_is_lost_retried_or_quit(tmp_path):
    async with running(write_siege(tmp_path)) as (app, pilot):
        app.advance(400)
        await pilot.press("e", "r")
        app.advance(20)
        await pilot.press("r")
        app.advance(30)
        await pilot.press("ctrl+c")
    kept = ReplayStore().recent()
    assert [(replay.outcome, replay.marks) for replay in kept] == [
        ("playing", set()),
        ("playing", set()),
        ("lost", set()),
    ]
    assert [replay.ticks for replay in kept[:2]] == [30, 20]


async def test_a_kept_run_is_watched_from_the_title_after_its_level_is_deleted(lost, tmp_path):
    ReplayStore().keep_recent([lost.replay().stages[0].record], "run")
    ReplayStore().keep_if_best([lost.replay().stages[0].record], Board("siege", "normal"))
    (tmp_path / "siege.toml").unlink()
    async with running() as (app, pilot):
        await pilot.press("v")
        assert "siege" in await shown(pilot)
        await pilot.press("enter")
        app.advance(400)
        assert app.game.checksum() == lost.checksum()
        await pilot.press("q")
        assert "RECENT" in await shown(pilot)


async def test_a_home_that_cannot_be_written_is_reported_and_the_game_plays_on(tmp_path):
    (tmp_path / "home").write_text("a file where the folder should be")
    async with running("lesson") as (app, pilot):
        app.advance(10)
        await pilot.press("r")
        app.advance(5)
        await pilot.pause()
        assert "Replays cannot be kept" in await shown(pilot)
        assert app.game.tick == 5
