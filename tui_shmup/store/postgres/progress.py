"""One player's progress and settings in PostgreSQL."""

from tui_shmup.game.results import PracticePoint
from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase
from tui_shmup.store.protocols import CaptureRecord

REACH = "INSERT INTO reached VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING"
ADD_ATTEMPT = """
    INSERT INTO attempts SELECT %s, %s, %s, %s, %s, %s WHERE NOT is_stale(%s, %s, %s)
    ON CONFLICT (player, level, boss, phase, run_id) DO UPDATE SET captured = attempts.captured OR excluded.captured
"""
SAVE_SETTINGS = "INSERT INTO settings VALUES (%s, %s) ON CONFLICT (player) DO UPDATE SET text = excluded.text"


class PostgresProgress:
    """The `ProgressStore`."""

    def __init__(self, database: PostgresDatabase, player: str) -> None:
        self._database = database
        self._player = player

    def take_notice(self) -> str | None:
        return None

    def reach(self, point: PracticePoint) -> None:
        self._database.query(REACH, [self._player, *point])

    def reached(self) -> set[PracticePoint]:
        rows = self._database.query("SELECT level, boss, phase FROM reached WHERE player = %s", [self._player])
        return {PracticePoint(*row) for row in rows}

    def add_attempt(
        self, phase: PracticePoint, run_id: str, *, captured: bool, writer: str = "", made: int = 0
    ) -> None:
        self._database.query(ADD_ATTEMPT, [self._player, *phase, run_id, captured, run_id, writer, made])

    def captures(self) -> dict[PracticePoint, CaptureRecord]:
        query = """
            SELECT count(*), count(*) FILTER (WHERE captured), level, boss, phase
            FROM attempts WHERE player = %s GROUP BY level, boss, phase
        """
        rows = self._database.query(query, [self._player])
        return {PracticePoint(*phase): CaptureRecord(attempts, captures) for attempts, captures, *phase in rows}

    def settings(self) -> bytes:
        found = self._database.query("SELECT text FROM settings WHERE player = %s", [self._player])
        return found[0][0] if found else b""

    def save_settings(self, text: bytes) -> None:
        self._database.query(SAVE_SETTINGS, [self._player, text])

    def erase(self) -> None:
        def delete(connection: PostgresConnection) -> None:
            for table in ("settings", "reached", "attempts"):
                connection.execute(f"DELETE FROM {table} WHERE player = %s", [self._player])

        self._database.transaction(delete)
