"""What only the SQLite back end has: files that are killed, damaged, locked, or from another release."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.small_campaign import scoring_replay, small_level
from tests.store.submissions import BOARD, enter, submission
from tui_shmup import load_level
from tui_shmup.cli import main
from tui_shmup.game.results import PracticePoint
from tui_shmup.host.folders import Folders
from tui_shmup.play.modes.runs import Choices, level_run
from tui_shmup.store.protocols import StoreError
from tui_shmup.store.sqlite import progress as progress_module
from tui_shmup.store.sqlite import scores as scores_module
from tui_shmup.store.sqlite.database import Database
from tui_shmup.store.sqlite.progress import Progress
from tui_shmup.store.sqlite.roster import Roster
from tui_shmup.store.sqlite.saved_runs import SavedRuns
from tui_shmup.store.sqlite.scores import Scores

OLD_HOME = Path(__file__).parents[1] / "promises/format1/home"
BANNED = {"SHA256:" + "B" * 43}


@pytest.fixture
def scores(tmp_path):
    return Scores(tmp_path)


@pytest.fixture
def old_home(tmp_path):
    return shutil.copytree(OLD_HOME, tmp_path / "old")


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def everything(scores):
    return [
        (board, entry, scores.replay_data(entry.id)) for board in scores.boards() for entry in scores.entries(board)
    ]


def test_old_scores_keep_their_ids_and_replays_in_edition_one(old_home, monkeypatch):
    monkeypatch.setattr("tui_shmup.game.modes.EDITION", 2)
    path = old_home / "scores.sqlite3"
    run_sql(path, "UPDATE sqlite_sequence SET seq = 50")
    before = run_sql(path, "SELECT 1, id, score, replay FROM entries ORDER BY id")
    scores = Scores(old_home)
    assert sorted((b.edition, entry.id, entry.score, replay) for b, entry, replay in everything(scores)) == before
    assert run_sql(path, "PRAGMA user_version") == [(len(scores_module.MIGRATIONS),)]
    assert (enter(scores).id, scores.take_notice()) == (51, None)


def test_old_scores_of_level_files_with_one_name_go_to_the_boards_that_new_runs_use(old_home, tmp_path):
    boards = []
    for entry_id, description in ((1, "Mine"), (2, "Yours")):
        (tmp_path / "stage.toml").write_text(small_level("New level", description=description))
        level = load_level(tmp_path / "stage.toml")
        boards.append(level_run(level, Choices(seed=1, difficulty="hard", ship=None)).board)
        update = "UPDATE entries SET mode = 'custom: New level', difficulty = 'hard', day = '', replay = ? WHERE id = ?"
        run_sql(old_home / "scores.sqlite3", update, submission(replay=scoring_replay(level)).replay, entry_id)
    assert [[entry.id for entry in Scores(old_home).entries(board)] for board in boards] == [[1], [2]]


@pytest.mark.parametrize(
    ("name", "module", "read"),
    [
        ("scores.sqlite3", scores_module, lambda folder: everything(Scores(folder))),
        ("progress.sqlite3", progress_module, lambda folder: Progress(folder).reached()),
    ],
)
def test_a_migration_that_is_killed_after_any_step_loses_nothing(old_home, tmp_path, name, module, read):
    killed = []

    def copy_as_a_kill_would_leave_it(_connection):
        killed.append(shutil.copytree(old_home, tmp_path / f"killed{len(killed)}"))

    steps = [part for step in module.MIGRATIONS[1] for part in (step, copy_as_a_kill_would_leave_it)]
    spill_to_the_file = "PRAGMA cache_size = 1"
    Database(old_home / name, [module.MIGRATIONS[0], [spill_to_the_file, *steps]], 1).change(lambda _: None)
    assert (killed[-1] / f"{name}-journal").exists()
    assert read(old_home)
    assert [read(folder) for folder in killed] == [read(old_home)] * len(killed)


def test_an_old_file_is_read_even_while_it_cannot_be_migrated(old_home):
    with closing(sqlite3.connect(old_home / "scores.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entries").fetchone()
        assert len(Scores(old_home, busy_seconds=0).boards()) == 2
        assert reader.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_claim_ends_when_its_process_is_killed(tmp_path):
    program = (
        "import sys, pathlib; from tui_shmup.store.sqlite.saved_runs import SavedRuns;"
        "runs = SavedRuns(pathlib.Path(sys.argv[1])); print(runs.claim('run'), flush=True); input()"
    )
    runs = SavedRuns(tmp_path)
    with subprocess.Popen([sys.executable, "-c", program, tmp_path], stdin=-1, stdout=-1, text=True) as game:
        assert (game.stdout.readline(), runs.claim("run")) == ("True\n", False)
        game.kill()
    assert runs.claim("run")
    runs.release("run")


DAMAGE = {
    "garbage": lambda path: path.write_bytes(b"not a database" * 99),
    "cut short": lambda path: os.truncate(path, 5000),
    "no table": lambda path: run_sql(path, f"DROP TABLE {'bans' if 'roster' in path.name else 'entries'}"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_set_aside_untouched(scores, tmp_path, damage):
    enter(scores)
    DAMAGE[damage](tmp_path / "scores.sqlite3")
    damaged = (tmp_path / "scores.sqlite3").read_bytes()
    assert scores.entries(BOARD) == []
    assert enter(scores).place == 1
    (aside,) = tmp_path.glob("*.damaged-*")
    assert aside.read_bytes() == damaged
    assert aside.name in scores.take_notice()
    assert scores.take_notice() is None


@pytest.mark.parametrize("query", ["SELEC 1", "SELECT * FROM entrys", "SELECT scroe FROM entries", "SELECT newer()"])
def test_a_query_that_fails_leaves_a_healthy_store_alone(scores, tmp_path, query):
    entry = enter(scores)
    database = Database(tmp_path / "scores.sqlite3", scores_module.MIGRATIONS, 1)
    with pytest.raises(StoreError, match="cannot be read"):
        database.rows(dict, query)
    with pytest.raises(StoreError, match="cannot be saved"):
        database.change(lambda connection: connection.execute(query))
    assert (scores.entries(BOARD), list(tmp_path.glob("*.damaged-*"))) == ([entry], [])


def test_a_migration_that_fails_leaves_the_old_store_alone(old_home):
    before = (old_home / "progress.sqlite3").read_bytes()
    database = Database(old_home / "progress.sqlite3", [progress_module.MIGRATIONS[0], ["CREATE TABEL t (a)"]], 1)
    with pytest.raises(StoreError, match="syntax error"):
        database.rows(PracticePoint, "SELECT * FROM reached")
    assert (old_home / "progress.sqlite3").read_bytes() == before


@pytest.mark.parametrize("nonsense", ["score = 'many'", "saved = 1e18"])
def test_a_row_that_makes_no_sense_costs_only_itself(scores, tmp_path, nonsense):
    good, bad = enter(scores), enter(scores)
    run_sql(tmp_path / "scores.sqlite3", f"UPDATE entries SET {nonsense} WHERE id = ?", bad.id)
    assert [entry.id for entry in scores.entries(BOARD)] == [good.id]
    assert "left out" in scores.take_notice()


def test_a_store_from_a_newer_release_is_left_alone(scores, tmp_path):
    enter(scores)
    run_sql(tmp_path / "scores.sqlite3", "PRAGMA user_version = 99")
    before = (tmp_path / "scores.sqlite3").read_bytes()
    with pytest.raises(StoreError, match=r"schema version 99.*upgrade"):
        enter(scores)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize("damage", [*DAMAGE.values(), Path.unlink, lambda path: os.truncate(path, 0)])
def test_a_lost_roster_comes_back_from_its_backup_with_every_ban(old_home, damage):
    path = Folders(old_home).roster
    assert Roster(path).banned() == BANNED
    Roster(path).set_banned("newly", banned=True)
    damage(path)
    roster = Roster(path)
    assert (roster.banned(), [player.name for player in roster.players()]) == ({*BANNED, "newly"}, ["ace"])
    assert "restored from the backup" in roster.take_notice()


def test_a_damaged_backup_is_replaced_and_without_one_the_loss_is_told(old_home):
    path = Folders(old_home).roster
    backup = path.with_suffix(".backup.sqlite3")
    DAMAGE["garbage"](backup)
    Roster(path).banned()
    assert len(run_sql(backup, "SELECT * FROM bans")) == 1
    DAMAGE["garbage"](backup)
    DAMAGE["garbage"](path)
    roster = Roster(path)
    assert (roster.banned(), "is lost" in roster.take_notice()) == (set(), True)


def scores_command(home, *options):
    return CliRunner().invoke(main, ["scores", *options], env={"TUI_SHMUP_HOME": str(home)})


def test_the_command_prints_the_boards_as_text_and_json(scores, tmp_path):
    enter(scores, name="[red]a")
    assert "1 [red]a 100 kestrel stage 1" in " ".join(scores_command(tmp_path).stdout.split())
    (entry,) = json.loads(scores_command(tmp_path, "--json").stdout)
    expected = {"id": 1, "mode": "campaign", "edition": BOARD.edition, "name": "[red]a", "names": ["[red]a"]}
    assert entry.items() >= expected.items()


def test_the_command_creates_nothing_and_reports_damage(tmp_path):
    assert (scores_command(tmp_path).stdout, list(tmp_path.iterdir())) == ("No scores yet.\n", [])
    (tmp_path / "scores.sqlite3").write_bytes(b"not a database" * 99)
    result = scores_command(tmp_path, "--json")
    assert (result.stdout, "was damaged" in result.stderr) == ("[]\n", True)


def test_the_command_refuses_a_newer_store_or_a_folder_and_keeps_them(scores, tmp_path):
    enter(scores)
    run_sql(tmp_path / "scores.sqlite3", "PRAGMA user_version = 99")
    (tmp_path / "other/scores.sqlite3").mkdir(parents=True)
    for home, cause in ((tmp_path, "newer than this release"), (tmp_path / "other", "cannot be read")):
        result = scores_command(home)
        assert (result.exit_code, cause in result.stderr, list(home.glob("*.damaged-*"))) == (1, True, [])
