"""What every back end must do. To hold another to it, add a fixture like `sqlite`, and its name to BACK_ENDS."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from tests.store.submissions import BOARD, enter, entries, submission
from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint, SavedRun
from tui_shmup.host.folders import Folders
from tui_shmup.host.stores import arcade_service
from tui_shmup.store.protocols import PLACES_EACH, CaptureRecord, RunPiece

BACK_ENDS = ["sqlite", "postgres"]
RUN = SavedRun("run", BOARD, 1, 0)
PHASE = PracticePoint("one", "The Eye", 1)


@pytest.fixture
def sqlite(tmp_path):
    return lambda: arcade_service(Folders(tmp_path)).stores


@pytest.fixture
def postgres(open_back_end):
    return lambda: open_back_end().stores


@pytest.fixture(params=BACK_ENDS)
def open_stores(request):
    """Each call opens the same stores, empty at first, as another process would."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def scores(open_stores):
    return open_stores().scores


@pytest.fixture
def runs(open_stores):
    return open_stores().runs


@pytest.fixture
def identities(open_stores):
    return open_stores().identities


def test_a_board_is_best_first_and_a_tie_goes_to_the_earlier(scores):
    places = [enter(scores, score, player=player).place for player, score in zip("abc", (1, 9, 1), strict=True)]
    assert places == [1, 1, 3]
    assert [entry.player for entry in entries(scores)] == ["b", "a", "c"]
    assert [entry.place for entry in entries(scores)] == [1, 2, 3]
    assert (scores.best(BOARD), scores.best(Board("endless", "easy"))) == (9, 0)


def test_each_mode_difficulty_day_level_and_edition_has_its_own_board(scores, monkeypatch):
    monkeypatch.setattr("tui_shmup.game.modes.EDITION", 2)
    boards = [
        *(Board("campaign", difficulty) for difficulty in ("normal", "hard")),
        Board("coop", "easy"),
        *(Board("daily", "easy", day) for day in ("2031-05-25", "2031-05-24")),
        Board("ascent", "easy"),
        *(Board("custom: New level", "easy", level=digest) for digest in "ab"),
        Board("campaign", "normal", edition=1),
    ]
    for board in reversed(boards):
        assert enter(scores, board=board).place == 1
    assert list(scores.all_entries()) == boards
    assert [board.title for board in boards if "edition" in board.title] == ["campaign · normal · edition 1"]


def test_a_run_has_one_entry_which_only_improves(scores):
    first = enter(scores, 100, run_id="run")
    assert enter(scores, 100, run_id="run") == enter(scores, 50, run_id="run", ticks=999) == first
    better = enter(scores, 300, run_id="run", stage=2, continues=1)
    assert (entries(scores), better.id, better.stage, better.continues) == ([better], first.id, 2, 1)
    assert scores.replay_data(first.id) == b"replay of 300"
    assert enter(scores, 300, run_id="run", ticks=61, cleared=1).cleared == 1


def test_one_player_cannot_fill_a_board(scores):
    enter(scores, 1, player="b")
    assert [enter(scores) for _ in range(PLACES_EACH + 1)][-1] is None
    assert [entry.player for entry in entries(scores)] == ["a"] * PLACES_EACH + ["b"]


def test_a_full_store_drops_past_days_and_then_the_lowest_places(scores):
    today = Board("daily", "easy", "2031-05-25")
    for board, score in ((BOARD, 9), (BOARD, 1), (replace(today, day="2031-05-24"), 9), (today, 1)):
        enter(scores, score, most_entries=3, board=board)
    assert (list(scores.all_entries()), len(entries(scores))) == ([BOARD, today], 2)
    enter(scores, 1, most_entries=3, board=Board("endless", "easy"))
    assert [entry.score for entry in entries(scores)] == [9]


def test_a_lowered_limit_takes_the_lowest_places_of_all_the_boards(scores):
    other = Board("endless", "easy")
    for board, score in ((BOARD, 1), (BOARD, 2), (BOARD, 3), (BOARD, 4), (other, 10), (other, 20)):
        enter(scores, score, board=board)
    enter(scores, 30, most_entries=3, board=other)
    assert [[entry.score for entry in board] for board in scores.all_entries().values()] == [[4], [30, 20]]


def test_a_name_is_plain_text_and_can_be_changed_or_blanked(scores):
    enter(scores, name="\x1b[2J\u202e');--\n")
    enter(scores, player="b", name="b" * 99, partner="a", partner_name="a")
    assert [entry.names for entry in entries(scores)] == [("[2J ');--",), ("b" * 16, "a")]
    assert (scores.rename("a", ""), scores.rename("b", "new"), scores.rename("c", "new")) == (2, 1, 0)
    assert [entry.names for entry in entries(scores)] == [("",), ("new", "")]


def test_one_runs_entry_can_be_renamed_by_its_player_and_keeps_that_name(scores):
    enter(scores, 1, run_id="other")
    enter(scores, 2, run_id="run")
    assert (scores.rename("a", "ace", "run"), scores.rename("b", "thief", "run")) == (1, 0)
    enter(scores, 3, run_id="run")
    assert [entry.name for entry in entries(scores)] == ["ace", "a"]


def test_a_removed_entry_takes_its_replay_along_and_does_not_come_back(scores):
    entry = enter(scores, run_id="run")
    assert (scores.remove(entry.id), scores.remove(entry.id), scores.replay_data(entry.id)) == (True, False, None)
    assert enter(scores, 999, run_id="run") is None
    assert enter(scores).id > entry.id


def test_writers_at_once_lose_and_double_nothing(open_stores):
    offers = [submission(player=f"key{number}") for number in range(6)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda offer: open_stores().scores.enter(offer), [*offers, *offers]))
    assert sorted(entry.player for entry in entries(open_stores().scores)) == [offer.player for offer in offers]


def test_a_run_takes_each_piece_once_and_in_order(runs):
    runs.append("a", RUN, 1, b"before its start")
    for number, piece in ((0, b"0"), (1, b"1"), (1, b"again"), (0, b"again"), (3, b"gap"), (2, b"2")):
        runs.append("a", replace(RUN, score=number), number, piece)
    assert (runs.pieces("a", "run"), runs.saved("a")) == ([b"0", b"1", b"2"], [replace(RUN, score=2)])


def test_pieces_appended_together_follow_the_same_rules(runs):
    other = replace(RUN, id="other")
    for run in (RUN, other):
        runs.append("a", run, 0, b"0")
    offered = ((RUN, 1), (other, 2), (RUN, 1), (RUN, 2), (other, 1))
    runs.append_all([RunPiece("a", run, number, b"%d" % number, "") for run, number in offered])
    assert (runs.pieces("a", "run"), runs.pieces("a", "other")) == ([b"0", b"1", b"2"], [b"0", b"1"])


def test_a_run_is_its_owners_alone(runs):
    runs.append("a", RUN, 0, b"mine")
    runs.append("b", RUN, 1, b"theirs")
    runs.discard("b", "run")
    assert (runs.saved("b"), runs.pieces("b", "run"), runs.pieces("a", "run")) == ([], [], [b"mine"])


def test_runs_are_listed_the_last_played_first_until_they_are_discarded(runs):
    other = replace(RUN, id="other")
    for run, number in ((RUN, 0), (other, 0), (RUN, 1)):
        runs.append("a", run, number, b"")
    assert runs.saved("a") == [RUN, other]
    runs.discard("a", "run")
    runs.discard("a", "run")
    runs.append("a", RUN, 2, b"late")
    assert (runs.saved("a"), runs.pieces("a", "run")) == ([other], [])


def test_a_run_has_one_claim_at_a_time(runs, open_stores):
    elsewhere = open_stores().runs
    assert (runs.claim("run"), runs.claim("run"), elsewhere.claim("run")) == (True, False, False)
    elsewhere.release("run")
    assert not elsewhere.claim("run")
    runs.release("run")
    assert elsewhere.claim("run")
    elsewhere.release("run")


def test_a_new_run_is_claimed_by_the_time_that_others_can_see_it(runs, open_stores):
    elsewhere = open_stores().runs
    assert runs.claim_new("run", "game")
    runs.append("a", RUN, 0, b"0", "game")
    assert (runs.unclaimed("a"), elsewhere.unclaimed("a"), elsewhere.claim("run")) == ([], [], False)
    assert runs.displaced_writers() == set()
    runs.release("run")
    assert (elsewhere.unclaimed("a"), elsewhere.claim("run")) == ([RUN], True)
    assert elsewhere.take_over("a", "run", "next game") == [b"0"]
    elsewhere.append("a", RUN, 1, b"1", "next game")
    assert runs.pieces("a", "run") == [b"0", b"1"]
    elsewhere.release("run")


def test_any_text_and_any_bytes_can_be_stored(open_stores):
    stores, text, data = open_stores(), "%s'\\\"{,}é😀", bytes(range(256))
    board = Board(f"custom: {text}", "easy")
    assert enter(stores.scores, 2**62, board=board, name=text).name == text
    assert list(stores.scores.all_entries()) == [board]
    assert enter(stores.scores, board=Board("custom: \0", "easy")).place == 1
    stores.runs.append(text, RUN, 0, data)
    stores.runs.append(text, RUN, 1, data)
    assert stores.runs.pieces(text, "run") == [data, data]


def test_two_games_add_to_one_players_progress(open_stores):
    first, second = open_stores().progress("a"), open_stores().progress("a")
    for progress, point in ((first, PracticePoint("one")), (second, PHASE), (first, PracticePoint("one"))):
        progress.reach(point)
    assert (first.reached(), open_stores().progress("b").reached()) == ({PracticePoint("one"), PHASE}, set())


def test_a_run_counts_once_toward_a_phases_capture_record(open_stores):
    progress = open_stores().progress("a")
    for run_id, captured in (("x", False), ("x", True), ("x", False), ("y", False), ("y", False)):
        progress.add_attempt(PHASE, run_id, captured=captured)
    assert progress.captures() == {PHASE: CaptureRecord(attempts=2, captures=1)}


def test_settings_and_progress_last_until_they_are_erased(open_stores):
    progress = open_stores().progress("a")
    progress.save_settings(b"calm = true")
    progress.reach(PHASE)
    assert (open_stores().progress("a").settings(), open_stores().progress("b").settings()) == (b"calm = true", b"")
    progress.erase()
    assert (progress.settings(), progress.reached()) == (b"", set())


def test_a_key_keeps_its_first_name(identities):
    assert [identities.check_in("key", wanted, 9) for wanted in ("ace", "other")] == ["ace", "ace"]
    assert (identities.name_of("key"), identities.name_of("stranger")) == ("ace", None)


@pytest.mark.parametrize("wanted", ["solo", "SOLO", "s0l0", "so1o", "soIo", "so_lo"])
def test_a_name_that_looks_like_another_gets_a_number(identities, wanted):
    identities.check_in("first", "solo", 9)
    assert identities.check_in("second", wanted, 9) == f"{wanted}2"


def test_keys_that_arrive_at_once_get_a_name_each(open_stores):
    hosts = [open_stores().identities for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda number: hosts[number % 3].check_in(f"key{number // 2}", "root", 9), range(8)))
    names = hosts[0].names_of(["key0", "key1", "key2", "key3", "stranger"])
    assert sorted(names.values()) == ["root", "root2", "root3", "root4"]


def test_no_key_is_named_guest(identities):
    assert identities.check_in("key", "Guest", 9) == "Guest2"


def test_a_full_store_takes_no_new_key_until_one_is_forgotten(identities):
    assert [identities.check_in(key, "ace", 1) for key in ("first", "second", "first")] == ["ace", None, "ace"]
    identities.forget(identities.players()[0])
    assert identities.check_in("second", "ace", 1) == "ace"


def test_a_removed_name_cannot_be_taken_again(identities):
    identities.check_in("first", "rude", 9)
    assert identities.remove_name(identities.players()[0]) == "pilot"
    assert [identities.check_in(key, "rude", 9) for key in ("first", "second")] == ["pilot", "rude2"]


def test_a_ban_outlasts_forgetting_until_it_is_lifted(identities):
    identities.check_in("key", "ace", 9)
    identities.set_banned("key", banned=True)
    identities.forget(identities.players()[0])
    assert identities.banned() == {"key"}
    identities.set_banned("key", banned=False)
    assert identities.banned() == set()
