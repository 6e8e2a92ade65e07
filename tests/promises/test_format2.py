"""The second schemas of scores and progress, a saved run, and an outbox. Never regenerate or edit these files."""

import math
import shutil
from pathlib import Path

import pytest

from tui_shmup.game.results import PracticePoint
from tui_shmup.play.catch_up import CatchUp
from tui_shmup.play.resuming import restore_run
from tui_shmup.store.profile import Profile
from tui_shmup.store.protocols import CaptureRecord
from tui_shmup.store.records import Records
from tui_shmup.store.settings import SettingsFile


@pytest.fixture
def records(tmp_path):
    shutil.copytree(Path(__file__).with_name("format2") / "home", tmp_path, dirs_exist_ok=True)
    problems = []
    records = Records(tmp_path, Profile(), lambda *problem: problems.append(problem), background=False)
    yield records
    assert (records.close(), problems) == (None, [])


def test_scores_open_with_those_that_wait_in_the_outbox(records):
    entries = [(board, entry) for board, found in records.boards().result().items() for entry in found]
    assert [(board.mode, board.edition, entry.names, entry.score) for board, entry in entries] == [
        ("campaign", 1, ("Zoë",), 1830),
        ("coop", 1, ("Ada", "bee"), 100),
    ]
    assert [records.replay(entry.id).result().play().score for _, entry in entries] == [1830, 100]


def test_progress_and_settings_open_with_what_waits_in_the_outbox(records, tmp_path):
    assert {PracticePoint("two"), PracticePoint("three")} <= records.reached().result()
    assert records.captures().result() == {PracticePoint("one", "The Eye", 1): CaptureRecord(attempts=2, captures=1)}
    assert SettingsFile(tmp_path).load().calm


def test_a_saved_run_continues_from_its_last_piece_in_the_outbox(records):
    (saved,) = records.saved_runs().result()
    run, stage = restore_run(records.claim(saved.id).result())
    catch_up = CatchUp(stage)
    catch_up.work(math.inf)
    assert (saved.stage, run.level.name, catch_up.game.tick, catch_up.game.score) == (2, "The Deep", 120, saved.score)
    assert run.result(catch_up.game).ranked.replay.play().score == saved.score
