"""Exactly once, and the truth about it, when a store is locked or the disk is full."""

import errno
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.small_campaign import scoring_replay, small_catalogue
from tests.store.submissions import BOARD, enter, submission
from tui_shmup.game.results import PracticePoint, RunResult, SavedRun, ScoredReplay
from tui_shmup.host.folders import Folders
from tui_shmup.host.identities import NOT_REMEMBERED, Identities, Login
from tui_shmup.host.stores import arcade_service
from tui_shmup.store.changes import AppendPiece, EnterScore, ReachPoint
from tui_shmup.store.profile import Profile
from tui_shmup.store.protocols import StoreError
from tui_shmup.store.records import SCORE_WAITS, Records
from tui_shmup.store.service import PlayerStores, local_service
from tui_shmup.store.sqlite.database import Database
from tui_shmup.store.sqlite.roster import Roster
from tui_shmup.store.sqlite.scores import Scores

RUN = SavedRun("run", BOARD, 1, 0)


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr("tui_shmup.store.service.BUSY_SECONDS", 0)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    scored = ScoredReplay(scoring_replay(small_catalogue(tmp_path_factory.mktemp("levels")).stages[0]), 0)
    return RunResult("run", BOARD, scored, scored)


@contextmanager
def held_by_a_reader(path):
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM sqlite_master").fetchone()
        yield


@contextmanager
def full_disk():
    def no_room(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", no_room)
        patch.setattr(Database, "change", lambda self, _work: self._survive_damage(no_room, "saved"))
        yield


def open_records(home):
    told = []
    return Records(home, Profile(name="ace"), lambda _subject, _cause, effect: told.append(effect)), told


def scores_in(home):
    return [entry.score for entry in Scores(home).entries(BOARD)]


def test_a_result_that_meets_a_locked_store_waits_across_a_restart_and_the_player_is_told(tmp_path, result):
    enter(Scores(tmp_path), 1)
    with held_by_a_reader(tmp_path / "scores.sqlite3"):
        records, told = open_records(tmp_path)
        assert records.keep(result).result() is None
        assert (told, records.close(), scores_in(tmp_path)) == ([SCORE_WAITS], SCORE_WAITS, [1])
    records, told = open_records(tmp_path)
    entry, _ = records.boards().result()[BOARD]
    assert (entry.name, records.replay(entry.id).result().play().score) == ("ace", 100)
    assert (told, records.close(), list(tmp_path.glob("outbox/*.scores"))) == ([], None, [])


def test_a_locked_store_holds_up_neither_the_caller_nor_the_outbox(tmp_path, result, monkeypatch):
    monkeypatch.setattr("tui_shmup.store.service.BUSY_SECONDS", 60)
    enter(Scores(tmp_path), 1)
    with held_by_a_reader(tmp_path / "scores.sqlite3"):
        records, _ = open_records(tmp_path)
        place = records.keep(result)
        records.reach(PracticePoint("one"))
        records._last_write.result()
        assert (place.done(), len(list(tmp_path.glob("outbox/*.scores")))) == (False, 1)
    assert (place.result(), records.close()) == (1, None)


def test_a_kill_between_storing_a_change_and_deleting_it_doubles_nothing(tmp_path):
    service = local_service(tmp_path)
    service.outbox.put(EnterScore(submission()))
    (path,) = tmp_path.glob("outbox/*.scores")
    change = path.read_bytes()
    service.deliver("scores")
    path.write_bytes(change)
    assert (local_service(tmp_path).deliver("scores"), scores_in(tmp_path), path.exists()) == (None, [100], False)


def test_on_a_full_disk_the_player_is_told_and_all_is_stored_once_there_is_room(tmp_path, result):
    records, told = open_records(tmp_path)
    with full_disk():
        assert records.keep(result).result() is None
    assert told == ["Your score cannot be saved just now. The game plays on.", "Replays cannot be kept."]
    assert (records.close(), scores_in(tmp_path)) == (None, [100])


def test_leaving_with_the_disk_still_full_says_what_was_lost(tmp_path, result):
    records, _ = open_records(tmp_path)
    with full_disk():
        records.keep(result)
        assert records.close() == "Your score could not be saved."


def test_a_run_is_not_continued_without_the_pieces_that_wait_for_it(tmp_path):
    first, second = (PlayerStores(local_service(tmp_path), "a") for _ in range(2))
    first.put(AppendPiece("a", RUN, 0, b"0"))
    assert (second.saved_runs(), second.claim("run")) == ([], [])
    with held_by_a_reader(tmp_path / "runs.sqlite3"):
        first.put(AppendPiece("a", RUN, 1, b"1"))
        first.close()
        with pytest.raises(StoreError, match="locked"):
            second.claim("run")
    assert (second.saved_runs(), second.claim("run"), first.claim("run")) == ([RUN], [b"0", b"1"], [])
    second.close()


def test_neither_a_damaged_change_nor_one_players_store_holds_up_the_rest(tmp_path):
    folders = Folders(tmp_path)
    service = arcade_service(folders)
    (folders.player("stuck") / "progress.sqlite3").mkdir(parents=True)
    for player in ("stuck", "fine"):
        service.outbox.put(ReachPoint(player, PracticePoint("one")))
    (folders.outbox / "0.progress").write_bytes(b"junk")
    assert "cannot be saved" in service.deliver("progress")
    assert service.stores.progress("fine").reached() == {PracticePoint("one")}
    assert ["0.progress.damaged" in notice for notice in service.take_notices()] == [True]


async def test_on_a_full_disk_a_known_key_keeps_its_name_and_a_new_one_plays_as_a_guest(tmp_path):
    identities = Identities(Roster(tmp_path / "roster.sqlite3"), most_players=9)
    await identities.log_in("known", "ace")
    with full_disk():
        assert await identities.log_in("known", "ace") == Login("ace", None)
        assert await identities.log_in("new", "rookie") == Login(None, NOT_REMEMBERED)
