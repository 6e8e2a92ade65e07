"""Runs and results that outlast their gateway."""

import re
import sqlite3
from contextlib import closing

import pytest

from benchmarks.arcade.hosting_rig import new_key, until
from tests.host.helpers import (
    PIGEON_SCORE,
    assert_still_playing,
    at_title,
    board,
    open_debugger,
    score_a_point,
    start_run,
    tick,
    write_host_levels,
)
from tests.store.submissions import enter
from tui_shmup.host.folders import Folders
from tui_shmup.store.sqlite.scores import Scores


@pytest.mark.slow
async def test_a_run_and_a_score_outlast_a_locked_store_a_stop_and_a_damaged_roster(open_arcade, tmp_path):
    arcade, key = await open_arcade("--levels", str(write_host_levels(tmp_path))), new_key()
    enter(Scores(arcade.home), 1)
    runner, scorer = await at_title(arcade, key, "runner"), await at_title(arcade, new_key(), "scorer")
    await start_run(runner)
    await open_debugger(runner)
    await runner.until(lambda: (tick(runner) or 0) > 90)
    runner.type(b"p")  # left alone, the ship would be shot down
    await score_a_point(scorer)
    with closing(sqlite3.connect(arcade.home / "scores.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entries").fetchone()
        arcade.process.terminate()
        await scorer.until_exit()
        await runner.until_exit()
        await until(lambda: arcade.process.poll() is not None)
    farewell = " ".join(scorer.text().split())
    assert ("not on the board yet" in farewell, "Scores are saved" in farewell) == (True, False)

    Folders(arcade.home).roster.write_bytes(b"not a database" * 99)
    reopened = await open_arcade()
    await until(lambda: ("scorer", PIGEON_SCORE) in [(entry.name, entry.score) for entry in board(reopened)])
    await until(lambda: re.search("roster.sqlite3: was damaged.*restored from the backup", reopened.log))
    back = await at_title(reopened, key, "runner")
    await back.until_shown("Continue campaign")
    await start_run(back)
    assert await open_debugger(back) > 90
    await assert_still_playing(back)
