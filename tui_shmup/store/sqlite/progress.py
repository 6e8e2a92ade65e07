"""One player's progress in SQLite, with their settings in a file beside it."""

from pathlib import Path
from typing import NamedTuple

from tui_shmup.content.files import write_atomically
from tui_shmup.game.results import PracticePoint
from tui_shmup.store.protocols import CaptureRecord, StoreError
from tui_shmup.store.settings import FILE_NAME
from tui_shmup.store.sqlite.database import PATIENT_SECONDS, Database, Migration

MIGRATIONS: tuple[Migration, ...] = (
    ("CREATE TABLE reached (level TEXT, boss TEXT, phase INTEGER, PRIMARY KEY (level, boss, phase))",),
    (
        """CREATE TABLE attempts (
            level TEXT, boss TEXT, phase INTEGER, run_id TEXT, captured INTEGER NOT NULL,
            PRIMARY KEY (level, boss, phase, run_id)
        )""",
    ),
)


class AttemptRow(NamedTuple):
    level: str
    boss: str
    phase: int
    run_id: str
    captured: int


class _PhaseTotals(NamedTuple):
    level: str
    boss: str
    phase: int
    attempts: int
    captures: int


class Progress:
    """The `ProgressStore` in a player's folder."""

    def __init__(self, folder: Path, busy_seconds: float = PATIENT_SECONDS) -> None:
        self._database = Database(folder / "progress.sqlite3", MIGRATIONS, busy_seconds)
        self._settings = folder / FILE_NAME

    def take_notice(self) -> str | None:
        return self._database.take_notice()

    def reach(self, point: PracticePoint) -> None:
        statement = "INSERT OR IGNORE INTO reached VALUES (?, ?, ?)"
        self._database.change(lambda connection: connection.execute(statement, point).rowcount)

    def reached(self) -> set[PracticePoint]:
        return set(self._database.rows(PracticePoint, "SELECT level, boss, phase FROM reached"))

    def add_attempt(
        self, phase: PracticePoint, run_id: str, *, captured: bool, writer: str = "", made: int = 0
    ) -> None:
        statement = f"INSERT OR {'REPLACE' if captured else 'IGNORE'} INTO attempts VALUES (?, ?, ?, ?, ?)"
        self._database.change(lambda connection: connection.execute(statement, (*phase, run_id, captured)).rowcount)

    def attempts(self) -> list[AttemptRow]:
        return sorted(self._database.rows(AttemptRow, f"SELECT {', '.join(AttemptRow._fields)} FROM attempts"))

    def captures(self) -> dict[PracticePoint, CaptureRecord]:
        query = "SELECT level, boss, phase, count(*), sum(captured) FROM attempts GROUP BY level, boss, phase"
        return {
            PracticePoint(row.level, row.boss, row.phase): CaptureRecord(row.attempts, row.captures)
            for row in self._database.rows(_PhaseTotals, query)
        }

    def settings(self) -> bytes:
        try:
            return self._settings.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise StoreError(f"{self._settings}: cannot be read: {error.strerror}") from None

    def save_settings(self, text: bytes) -> None:
        try:
            self._settings.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._settings, text)
        except OSError as error:
            raise StoreError(f"{self._settings}: cannot be saved: {error.strerror}") from None

    def erase(self) -> None:
        try:
            self._database.path.unlink(missing_ok=True)
            self._settings.unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"{error.filename}: cannot be deleted: {error.strerror}") from None
