"""The boards in SQLite."""

from __future__ import annotations

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import asdict, astuple

from tui_shmup.content.errors import ContentError
from tui_shmup.game.modes import CUSTOM, Board, level_digest
from tui_shmup.store.names import plain_name
from tui_shmup.store.profile import MOST_REPLAYS
from tui_shmup.store.protocols import PLACES, PLACES_EACH, RunFigures, ScoreEntry, Submission
from tui_shmup.store.sqlite.database import PATIENT_SECONDS, Database, Migration

if TYPE_CHECKING:
    from tui_shmup.game.game import Replay


def _tell_level_files_apart(connection: sqlite3.Connection) -> None:
    """Move each score set on a level file to that file's own board. Its replay holds the file."""
    for (entry_id,) in connection.execute("SELECT id FROM entries WHERE mode LIKE ?", [f"{CUSTOM}%"]).fetchall():
        from tui_shmup.game.recordings.replay_file import decode_stages  # late: it brings in the simulation

        (replay,) = connection.execute("SELECT CAST(replay AS BLOB) FROM entries WHERE id = ?", [entry_id]).fetchone()
        with suppress(ContentError):  # an entry with a damaged replay stays where it is
            first = decode_stages(replay, "")[0]
            digest = level_digest(first.main_file, first.files)
            connection.execute("UPDATE entries SET level = ? WHERE id = ?", (digest, entry_id))


MIGRATIONS: tuple[Migration, ...] = (
    (
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            mode TEXT NOT NULL, difficulty TEXT NOT NULL, day TEXT NOT NULL,
            player TEXT NOT NULL, name TEXT NOT NULL,
            score INTEGER NOT NULL, ship TEXT NOT NULL, stage INTEGER NOT NULL, cleared INTEGER NOT NULL,
            continues INTEGER NOT NULL, ticks INTEGER NOT NULL, saved INTEGER NOT NULL,
            replay BLOB NOT NULL
        )""",
        "CREATE INDEX by_board ON entries (mode, difficulty, day, score DESC)",
    ),
    (
        # The table is rebuilt so that the replay stays last: SQLite reads through it to reach a later column.
        "ALTER TABLE entries RENAME TO old_entries",
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT, run_id TEXT NOT NULL UNIQUE,
            mode TEXT NOT NULL, difficulty TEXT NOT NULL, day TEXT NOT NULL,
            level TEXT NOT NULL, edition INTEGER NOT NULL,
            player TEXT NOT NULL, name TEXT NOT NULL, partner TEXT NOT NULL, partner_name TEXT NOT NULL,
            score INTEGER NOT NULL, ship TEXT NOT NULL, stage INTEGER NOT NULL, cleared INTEGER NOT NULL,
            continues INTEGER NOT NULL, ticks INTEGER NOT NULL, saved INTEGER NOT NULL,
            replay BLOB NOT NULL
        )""",
        "INSERT INTO sqlite_sequence SELECT 'entries', seq FROM sqlite_sequence WHERE name = 'old_entries'",
        """INSERT INTO entries
            SELECT id, lower(hex(randomblob(16))), mode, difficulty, day, '', 1, player, name, '', '',
                   score, ship, stage, cleared, continues, ticks, saved, replay
            FROM old_entries""",
        "DROP TABLE old_entries",
        _tell_level_files_apart,
        "CREATE INDEX by_board ON entries (mode, difficulty, day, level, edition, score DESC)",
        "CREATE TABLE removed (run_id TEXT PRIMARY KEY)",
    ),
)
_BOARD = ", ".join(Board.__struct_fields__)
_ON_BOARD = " AND ".join(f"{column} = ?" for column in Board.__struct_fields__)
_BEST_FIRST = "ORDER BY score DESC, id"
_IMPROVING = ("score", "stage", "cleared", "continues", "ticks", "saved", "replay")
_ENTRY = f"id, run_id, row_number() OVER ({_BEST_FIRST}) AS place, {', '.join(RunFigures.__struct_fields__)}"
# When the store is full, past days' daily runs go first, and then the lowest places of any board.
_MOST_WORTH_KEEPING = f"""
    SELECT id FROM entries
    ORDER BY CASE day WHEN '' THEN (SELECT max(day) FROM entries) ELSE day END DESC,
             row_number() OVER (PARTITION BY {_BOARD} {_BEST_FIRST}), id DESC
"""


class _EntryRun(NamedTuple):
    id: int
    run_id: str


class Scores:
    """The `ScoreStore` in `folder`, which any number of processes may share."""

    def __init__(self, folder: Path, busy_seconds: float = PATIENT_SECONDS) -> None:
        self._database = Database(folder / "scores.sqlite3", MIGRATIONS, busy_seconds)

    def take_notice(self) -> str | None:
        return self._database.take_notice()

    def enter(self, submission: Submission, most_entries: int = MOST_REPLAYS) -> None:
        row = asdict(submission) | asdict(submission.board)
        row |= {"name": plain_name(submission.name), "partner_name": plain_name(submission.partner_name)}
        del row["board"], row["writer"]
        board = astuple(submission.board)

        def write(connection: sqlite3.Connection) -> None:
            if connection.execute("SELECT 1 FROM removed WHERE run_id = :run_id", row).fetchone():
                return
            if connection.execute("SELECT 1 FROM entries WHERE run_id = :run_id", row).fetchone():
                columns = ", ".join(f"{column} = :{column}" for column in _IMPROVING)
                better = "run_id = :run_id AND (score, ticks) < (:score, :ticks)"
                connection.execute(f"UPDATE entries SET {columns} WHERE {better}", row)
            else:
                connection.execute(f"INSERT INTO entries ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
            on_board = f"SELECT id FROM entries WHERE {_ON_BOARD}"
            _keep_first(connection, PLACES_EACH, f"{on_board} AND player = ? {_BEST_FIRST}", *board, submission.player)
            _keep_first(connection, PLACES, f"{on_board} {_BEST_FIRST}", *board)
            _keep_first(connection, most_entries, _MOST_WORTH_KEEPING)

        self._database.change(write)

    def boards(self) -> list[Board]:
        return sorted(self._database.rows(Board, f"SELECT DISTINCT {_BOARD} FROM entries"), key=Board.order)

    def entries(self, board: Board) -> list[ScoreEntry]:
        query = f"SELECT {_ENTRY} FROM entries WHERE {_ON_BOARD} {_BEST_FIRST}"
        return self._database.rows(ScoreEntry, query, astuple(board))

    def all_entries(self) -> dict[Board, list[ScoreEntry]]:
        return {board: self.entries(board) for board in self.boards()}

    def best(self, board: Board) -> int:
        return max((entry.score for entry in self.entries(board)), default=0)

    def entry_of(self, run_id: str) -> ScoreEntry | None:
        its_board = f"({_BOARD}) = (SELECT {_BOARD} FROM entries WHERE run_id = ?)"
        query = f"SELECT * FROM (SELECT {_ENTRY} FROM entries WHERE {its_board}) WHERE run_id = ?"
        return next(iter(self._database.rows(ScoreEntry, query, (run_id, run_id))), None)

    def run_ids(self) -> dict[int, str]:
        """Return the run of each entry, by the entry's id."""
        return dict(self._database.rows(_EntryRun, "SELECT id, run_id FROM entries"))

    def removed_runs(self) -> list[str]:
        """List the runs whose entries have been removed."""
        return [row["run_id"] for row in self._database.rows(dict[str, str], "SELECT run_id FROM removed")]

    def replay_data(self, entry_id: int) -> bytes | None:
        found = self._database.rows(dict[str, bytes], "SELECT replay FROM entries WHERE id = ?", [entry_id])
        return found[0]["replay"] if found else None

    def replay(self, entry_id: int) -> Replay:
        """Load an entry's replay. Raises StoreError."""
        from tui_shmup.store.replays import unpack_score_replay  # late: it brings in the simulation

        return unpack_score_replay(self.replay_data(entry_id))

    def remove(self, entry_id: int) -> bool:
        def delete(connection: sqlite3.Connection) -> bool:
            connection.execute("INSERT OR IGNORE INTO removed SELECT run_id FROM entries WHERE id = ?", [entry_id])
            return connection.execute("DELETE FROM entries WHERE id = ?", [entry_id]).rowcount > 0

        return self._database.change(delete)

    def rename(self, player: str, name: str, run_id: str | None = None) -> int:
        values = (plain_name(name), player, run_id)
        statements = [
            f"UPDATE entries SET {name_column} = ? WHERE {id_column} = ? AND run_id = coalesce(?, run_id)"
            for id_column, name_column in (("player", "name"), ("partner", "partner_name"))
        ]
        return self._database.change(lambda connection: sum(connection.execute(s, values).rowcount for s in statements))


def _keep_first(connection: sqlite3.Connection, count: int, ranking: str, *values: object) -> None:
    connection.execute(f"DELETE FROM entries WHERE id IN ({ranking} LIMIT -1 OFFSET ?)", (*values, count))
