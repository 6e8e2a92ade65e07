"""How far a player has come."""

from pathlib import Path

from tui_shmup.game.results import PracticePoint
from tui_shmup.store.database import Database

SCHEMA_VERSION = 1
_SCHEMA = ("CREATE TABLE reached (level TEXT, boss TEXT, phase INTEGER, PRIMARY KEY (level, boss, phase))",)


class Progress(Database):
    """It only grows, so two games at once lose nothing of each other's. Methods raise StoreError."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "progress.sqlite3", _SCHEMA, SCHEMA_VERSION)

    def reached(self) -> set[PracticePoint]:
        return set(self.rows(PracticePoint, "SELECT level, boss, phase FROM reached"))

    def reach(self, point: PracticePoint) -> None:
        self.change(lambda connection: connection.execute("INSERT OR IGNORE INTO reached VALUES (?, ?, ?)", point))
