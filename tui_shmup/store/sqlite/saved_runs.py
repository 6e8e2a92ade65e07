"""The runs that can be continued, in SQLite. A claim is a lock on a file named after the run."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import astuple

from tui_shmup.game.modes import Board
from tui_shmup.game.results import SavedRun
from tui_shmup.store.locks import FileLock, try_to_lock
from tui_shmup.store.protocols import RunPiece
from tui_shmup.store.sqlite.database import PATIENT_SECONDS, Database, Migration

MIGRATIONS: tuple[Migration, ...] = (
    (
        # Each piece replaces its run's row, so `played` gives the order in which the runs were last played.
        """CREATE TABLE runs (
            played INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, player TEXT NOT NULL,
            mode TEXT NOT NULL, difficulty TEXT NOT NULL, day TEXT NOT NULL,
            level TEXT NOT NULL, edition INTEGER NOT NULL,
            stage INTEGER NOT NULL, score INTEGER NOT NULL, length INTEGER NOT NULL
        )""",
        "CREATE INDEX by_player ON runs (player)",
        "CREATE TABLE pieces (run_id TEXT, number INTEGER, data BLOB NOT NULL, PRIMARY KEY (run_id, number))",
    ),
)
_CLAIM_SECONDS = 0.05  # another game may hold a claim for a moment, just to see whether the run is free


class _RunRow(NamedTuple):
    id: str
    mode: str
    difficulty: str
    day: str
    level: str
    edition: int
    stage: int
    score: int

    def saved_run(self) -> SavedRun:
        board = Board(self.mode, self.difficulty, self.day, self.level, self.edition)
        return SavedRun(self.id, board, self.stage, self.score)


class SavedRuns:
    """The `RunStore` in `folder`, which any number of processes may share. With one outbox, it needs no writers."""

    def __init__(self, folder: Path, busy_seconds: float = PATIENT_SECONDS) -> None:
        self._database = Database(folder / "runs.sqlite3", MIGRATIONS, busy_seconds)
        self._lock_folder = folder / "locks"
        self._claims: dict[str, FileLock] = {}

    def take_notice(self) -> str | None:
        return self._database.take_notice()

    def append(self, player: str, run: SavedRun, number: int, piece: bytes, writer: str = "") -> None:
        def write(connection: sqlite3.Connection) -> None:
            known = connection.execute("SELECT player, length FROM runs WHERE id = ?", [run.id]).fetchone()
            if (player, number) == (tuple(known) if known else (player, 0)):
                row = (run.id, player, *astuple(run.board), run.stage, run.score, number + 1)
                connection.execute("REPLACE INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
                connection.execute("INSERT INTO pieces VALUES (?, ?, ?)", (run.id, number, piece))

        self._database.change(write)

    def append_all(self, pieces: Sequence[RunPiece]) -> None:
        for piece in pieces:
            self.append(*piece)

    def saved(self, player: str) -> list[SavedRun]:
        query = f"SELECT {', '.join(_RunRow._fields)} FROM runs WHERE player = ? ORDER BY played DESC"
        return [row.saved_run() for row in self._database.rows(_RunRow, query, [player])]

    def unclaimed(self, player: str) -> list[SavedRun]:
        return [run for run in self.saved(player) if self._is_free(run.id)]

    def pieces(self, player: str, run_id: str) -> list[bytes]:
        query = "SELECT data FROM pieces JOIN runs ON id = run_id WHERE id = ? AND player = ? ORDER BY number"
        return [row["data"] for row in self._database.rows(dict[str, bytes], query, (run_id, player))]

    def take_over(self, player: str, run_id: str, writer: str) -> list[bytes]:
        return self.pieces(player, run_id)

    def discard(self, player: str, run_id: str, writer: str | None = None) -> None:
        def delete(connection: sqlite3.Connection) -> bool:
            found = connection.execute("DELETE FROM runs WHERE id = ? AND player = ?", (run_id, player)).rowcount
            if found:
                connection.execute("DELETE FROM pieces WHERE run_id = ?", [run_id])
            return bool(found)

        if self._database.change(delete):
            with suppress(OSError):  # Windows keeps a file that is still open
                self._lock_path(run_id).unlink()

    def claim(self, run_id: str) -> bool:
        lock = try_to_lock(self._lock_path(run_id), _CLAIM_SECONDS)
        if lock is not None:
            self._claims[run_id] = lock
        return lock is not None

    def claim_new(self, run_id: str, writer: str) -> bool:
        return self.claim(run_id)

    def release(self, run_id: str) -> None:
        if lock := self._claims.pop(run_id, None):
            lock.close()

    def displaced_writers(self) -> set[str]:
        return set()

    def _is_free(self, run_id: str) -> bool:
        is_free = self.claim(run_id)
        if is_free:
            self.release(run_id)
        return is_free

    def _lock_path(self, run_id: str) -> Path:
        return self._lock_folder / f"{run_id.encode().hex()}.lock"
