import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.small_campaign import WON, scoring_replay, small_catalogue
from tui_shmup import Game
from tui_shmup.cli import main
from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint
from tui_shmup.store.database import StoreError
from tui_shmup.store.progress import Progress
from tui_shmup.store.scores import PLACES_EACH, Scores

BOARD = Board("campaign", "normal")
ADD_SCORES = """
import sys
from pathlib import Path
from tui_shmup import load_replay
from tui_shmup.game.modes import Board
from tui_shmup.store.scores import Scores

folder, player = Path(sys.argv[1]), sys.argv[2]
replay = load_replay(folder / "run.replay")
for _ in range(8):
    Scores(folder).add(Board("campaign", "normal"), replay, player=player, name=player)
"""
DIE_MID_WRITE = """
import os, sys
from pathlib import Path
from tui_shmup.store.scores import Scores

def work(connection):
    connection.execute("PRAGMA cache_size = 1")  # so that the changes reach the file
    connection.execute("UPDATE entries SET score = 1, replay = zeroblob(1000000)")
    os._exit(9)

Scores(Path(sys.argv[1]))._database.change(work)
"""


@pytest.fixture(scope="module")
def level(tmp_path_factory):
    return small_catalogue(tmp_path_factory.mktemp("levels")).stages[0]


@pytest.fixture(scope="module")
def low(level):
    return scoring_replay(level)


@pytest.fixture(scope="module")
def high(level):
    return scoring_replay(level, WON)


@pytest.fixture
def scores(tmp_path):
    return Scores(tmp_path)


def add(scores, replay, board=BOARD, player="a", name="a"):
    return scores.add(board, replay, player=player, name=name)


def test_a_board_is_best_first_and_a_tie_goes_to_the_earlier(scores, low, high):
    places = [add(scores, replay, player=player).place for player, replay in zip("abc", (low, high, low), strict=True)]
    assert places == [1, 1, 3]
    assert [(entry.player, entry.cleared) for entry in scores.entries(BOARD)] == [("b", 1), ("a", 0), ("c", 0)]


def test_each_mode_difficulty_and_day_has_its_own_board(scores, low):
    days = [Board("daily", "easy", day) for day in ("2031-05-25", "2031-05-24")]
    boards = [BOARD, Board("campaign", "hard"), *days, Board("ascent", "easy")]
    for board in reversed(boards):
        assert add(scores, low, board).place == 1
    assert scores.boards() == boards


def test_an_entry_keeps_a_replay_that_earns_its_score(scores, high):
    entry = add(scores, high)
    assert scores.replay(entry.id).play().score == entry.score


def test_a_marked_run_and_an_empty_one_earn_nothing(scores, level, high):
    edited = high.play()
    edited.heal(edited.find("player"), 1)
    assert (add(scores, edited.replay()), add(scores, Game(level).replay()), scores.boards()) == (None, None, [])


def test_one_player_cannot_fill_a_board(scores, low, high):
    add(scores, low, player="b")
    assert [add(scores, high) for _ in range(PLACES_EACH + 1)][-1] is None
    assert [entry.player for entry in scores.entries(BOARD)] == ["a"] * PLACES_EACH + ["b"]


def test_a_full_store_drops_past_days_and_then_the_lowest_places(tmp_path, low, high):
    scores, today = Scores(tmp_path, most_replays=3), Board("daily", "easy", "2031-05-25")
    for board, replay in ((BOARD, high), (BOARD, low), (today._replace(day="2031-05-24"), high), (today, low)):
        add(scores, replay, board)
    assert (scores.boards(), len(scores.entries(BOARD))) == ([BOARD, today], 2)
    add(scores, low, Board("endless", "easy"))
    assert [entry.cleared for entry in scores.entries(BOARD)] == [1]


def test_a_name_is_plain_text_and_can_be_changed_or_blanked(scores, low):
    add(scores, low, name="\x1b[2J\u202e');--\n")
    add(scores, low, player="b", name="b" * 99)
    assert [entry.name for entry in scores.entries(BOARD)] == ["[2J ');--", "b" * 16]
    assert (scores.rename("a", ""), scores.rename("b", "new"), scores.rename("c", "new")) == (1, 1, 0)
    assert [entry.name for entry in scores.entries(BOARD)] == ["", "new"]


def test_a_removed_entry_takes_its_replay_along(scores, low):
    entry = add(scores, low)
    assert (scores.remove(entry.id), scores.remove(entry.id)) == (True, False)
    with pytest.raises(StoreError, match="no longer"):
        scores.replay(entry.id)


def test_games_that_write_at_once_lose_nothing(scores, low, tmp_path):
    low.save(tmp_path / "run.replay")
    games = [subprocess.Popen([sys.executable, "-c", ADD_SCORES, tmp_path, player]) for player in "ab"]
    assert [game.wait() for game in games] == [0, 0]
    assert sorted(entry.player for entry in scores.entries(BOARD)) == ["a"] * 8 + ["b"] * 8


def test_a_kill_in_mid_write_leaves_the_scores_as_they_were(scores, high, tmp_path):
    entry = add(scores, high)
    assert subprocess.run([sys.executable, "-c", DIE_MID_WRITE, tmp_path]).returncode == 9
    assert (tmp_path / "scores.sqlite3-journal").exists()
    assert (scores.entries(BOARD), scores.take_notice()) == ([entry], None)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: run_sql(path, "DROP TABLE entries"),
        lambda path: run_sql(path, "UPDATE entries SET score = 'many'"),
        lambda path: run_sql(path, "UPDATE entries SET saved = 1e18"),
    ],
    ids=["garbage", "cut short", "no table", "wrong type", "impossible date"],
)
def test_a_damaged_store_is_set_aside_untouched(scores, low, tmp_path, damage):
    add(scores, low)
    damage(tmp_path / "scores.sqlite3")
    damaged = (tmp_path / "scores.sqlite3").read_bytes()
    assert scores.entries(BOARD) == []
    assert add(scores, low).place == 1
    (aside,) = tmp_path.glob("*.damaged-*")
    assert aside.read_bytes() == damaged
    assert aside.name in scores.take_notice()
    assert scores.take_notice() is None


def test_a_store_from_a_newer_release_is_left_alone(scores, low, tmp_path):
    add(scores, low)
    run_sql(tmp_path / "scores.sqlite3", "PRAGMA user_version = 2")
    before = (tmp_path / "scores.sqlite3").read_bytes()
    with pytest.raises(StoreError, match=r"schema version 2.*upgrade"):
        add(scores, low)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_two_games_add_to_the_same_progress(tmp_path):
    first, second = Progress(tmp_path), Progress(tmp_path)
    first.reach(PracticePoint("one"))
    second.reach(PracticePoint("one", "The Eye", 1))
    first.reach(PracticePoint("one"))
    assert first.reached() == {PracticePoint("one"), PracticePoint("one", "The Eye", 1)}


def scores_command(home, *options):
    return CliRunner().invoke(main, ["scores", *options], env={"TUI_SHMUP_HOME": str(home)})


def test_the_command_prints_the_boards_as_text_and_json(scores, low, tmp_path):
    add(scores, low, name="[red]a")
    assert "1 [red]a 100 kestrel stage 1" in " ".join(scores_command(tmp_path).stdout.split())
    (entry,) = json.loads(scores_command(tmp_path, "--json").stdout)
    assert entry.items() >= {"mode": "campaign", "difficulty": "normal", "name": "[red]a", "score": 100}.items()


def test_the_command_creates_nothing_and_reports_damage(tmp_path):
    assert (scores_command(tmp_path).stdout, list(tmp_path.iterdir())) == ("No scores yet.\n", [])
    (tmp_path / "scores.sqlite3").write_bytes(b"not a database" * 99)
    result = scores_command(tmp_path, "--json")
    assert (result.stdout, "was damaged" in result.stderr) == ("[]\n", True)


def test_the_command_refuses_a_newer_store_or_a_folder_and_keeps_them(scores, low, tmp_path):
    add(scores, low)
    run_sql(tmp_path / "scores.sqlite3", "PRAGMA user_version = 2")
    (tmp_path / "other/scores.sqlite3").mkdir(parents=True)
    for home, cause in ((tmp_path, "newer than this release"), (tmp_path / "other", "cannot be read")):
        result = scores_command(home)
        assert (result.exit_code, cause in result.stderr, list(home.glob("*.damaged-*"))) == (1, True, [])
