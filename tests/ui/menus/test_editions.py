"""What the first release scored stays, apart from what is scored on today's stages."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.ui.debugger.debugging import shown
from tests.ui.small_app import boards, choose, small_app
from tui_shmup.cli import main
from tui_shmup.game.modes import Board

OLD_HOME = Path(__file__).parents[2] / "promises/format1/home"


@pytest.fixture(autouse=True)
def old_home(tmp_path):
    shutil.copytree(OLD_HOME, tmp_path / "home", ignore=shutil.ignore_patterns("settings.toml"))


def test_the_scores_command_marks_the_old_stages_boards():
    entries = json.loads(CliRunner().invoke(main, ["scores", "--json"]).stdout)
    assert {entry["edition"] for entry in entries} == {1}
    titles = [line for line in CliRunner().invoke(main, ["scores"]).stdout.splitlines() if line.startswith("campaign")]
    assert titles
    assert all(title.endswith("edition 1") for title in titles)


async def test_an_old_score_is_marked_can_be_watched_and_is_no_new_runs_best(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        old = next(board for board in boards(app) if board.mode == "campaign")
        assert app.records.best(old).result() > 0
        assert app.records.best(Board(old.mode, old.difficulty)).result() == 0
        await choose(pilot, "Replays")
        assert "ed. 1" in await shown(pilot)
        await pilot.press("escape")
        await choose(pilot, "High scores")
        for _ in range(list(boards(app)).index(old)):
            await pilot.press("right")
        assert "EDITION 1" in await shown(pilot)
        await pilot.press("enter")
        app.advance(61)
        assert (app.game.tick, app.session.timeline.desync) == (61, None)
