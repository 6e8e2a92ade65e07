import os
import time
from datetime import datetime

import pytest
from msgspec.structs import replace

from tests.small_campaign import BOSS_FIGHTS, WARNED, WON, scoring_replay, small_level
from tests.ui.small_app import choose, crash, new_small_app, win_stage
from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint, RunResult, ScoredReplay
from tui_shmup.play.sessions.session import AFTERMATH_TICKS


async def title(pilot):
    pilot.app.advance(70)


def campaign_after(ticks):
    async def play(pilot):
        await choose(pilot, "Campaign")
        pilot.app.advance(ticks)

    return play


async def continue_offer(pilot):
    await choose(pilot, "Campaign")
    await crash(pilot)


async def high_score(pilot):
    await choose(pilot, "Endless")
    await crash(pilot)


async def game_over(pilot):
    """In the second stage, having let the offer of a continue run out."""
    await choose(pilot, "Campaign")
    await win_stage(pilot)
    await pilot.press("enter")
    await crash(pilot)
    pilot.app.advance(800)


async def name(pilot):
    await high_score(pilot)
    pilot.app.advance(AFTERMATH_TICKS)
    await pilot.press("n")


async def boss_rush_clear(pilot):
    await choose(pilot, "Boss rush")
    await win_stage(pilot)
    await pilot.press("enter")
    await win_stage(pilot)


async def ending(pilot):
    for _ in pilot.app.catalogue.stages:
        await pilot.press("enter")
        await win_stage(pilot)
    await pilot.press("enter")


async def practice(pilot):
    for phase in (0, 1):
        pilot.app.records.reach(PracticePoint("one", "The Eye", phase))
    for run in range(12):
        pilot.app.records.add_attempt(PracticePoint("one", "The Eye", 0), f"run{run}", captured=run < 3)
    await choose(pilot, "Practice")
    await pilot.press("right", "right")


async def levels(pilot):
    folder = pilot.app.data_dir / "levels"
    folder.mkdir(parents=True)
    (folder / "mine.toml").write_text(small_level("My level"))
    (folder / "oops.toml").write_text("broken")
    await choose(pilot, "Levels")


async def scores(pilot):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: 1_900_000_000)
        for ticks, continues in ((WON, 0), (BOSS_FIGHTS, 2)):
            replay = scoring_replay(pilot.app.catalogue.stages[0], ticks)
            scored = ScoredReplay(replay, continues)
            pilot.app.records.keep(RunResult(f"run{ticks}", Board("campaign", "normal"), scored, scored))
    await choose(pilot, "High scores")


async def replays(pilot):
    replays, saved = pilot.app.records.replays, datetime(2030, 3, 17, 12).timestamp()
    scored = ScoredReplay(scoring_replay(pilot.app.catalogue.stages[0]), 0)
    pilot.app.records.keep(RunResult("run", Board("one", "normal"), scored, scored))
    for path in replays.folder.rglob("*.replay"):
        os.utime(path, (saved, saved))
    await choose(pilot, "Replays")


SCREENS = {
    "title": title,
    "intro": campaign_after(10),
    "warning": campaign_after(WARNED),
    "boss": campaign_after(BOSS_FIGHTS),
    "tally": campaign_after(WON),
    "continue": continue_offer,
    "high_score": high_score,
    "game_over": game_over,
    "name": name,
    "boss_rush_clear": boss_rush_clear,
    "ending": ending,
    "practice": practice,
    "levels": levels,
    "scores": scores,
    "replays": replays,
}


def settled(steps):
    async def run(pilot):
        await pilot.pause()
        await steps(pilot)
        await pilot.pause()

    return run


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, tmp_path, name):
    assert snap_compare(new_small_app(tmp_path), run_before=settled(SCREENS[name]))


def test_title_in_ascii(snap_compare, tmp_path):
    app = new_small_app(tmp_path)
    app.change_settings(replace(app.settings, glyphs="ascii"))
    assert snap_compare(app, run_before=settled(title))


@pytest.mark.parametrize("name", ["title", "boss", "tally", "game_over", "practice"])
def test_smallest_window(snap_compare, tmp_path, name):
    assert snap_compare(new_small_app(tmp_path), terminal_size=(64, 20), run_before=settled(SCREENS[name]))
