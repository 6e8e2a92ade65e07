"""The keys that the arcade knows, their names, and the keys that it has banned."""

import sqlite3
import time
from dataclasses import dataclass
from pathlib import Path

from tui_shmup.host.names import DEFAULT_NAME, candidates, likeness
from tui_shmup.store.database import Database

SCHEMA_VERSION = 1
_SCHEMA = (
    "CREATE TABLE players (fingerprint TEXT PRIMARY KEY, name TEXT NOT NULL, seen INTEGER NOT NULL)",
    # A removed name keeps its row here, so that nobody takes it again.
    "CREATE TABLE names (likeness TEXT PRIMARY KEY)",
    "CREATE TABLE bans (fingerprint TEXT PRIMARY KEY)",
)


@dataclass(frozen=True)
class Player:
    fingerprint: str
    name: str
    seen: int  # Unix time


class Roster:
    """The database of players and bans, shared by the gateway and `tui-shmup host`. Methods raise StoreError."""

    def __init__(self, path: Path) -> None:
        self._database = Database(path, _SCHEMA, SCHEMA_VERSION)

    def check_in(self, fingerprint: str, wanted_name: str, most_players: int) -> str | None:
        """Record a login and return the key's name, chosen at its first. None if the key is new and the roster full."""

        def record_login(connection: sqlite3.Connection) -> str | None:
            name = _name_of(connection, fingerprint)
            if name is None:
                if connection.execute("SELECT count(*) FROM players").fetchone()[0] >= most_players:
                    return None
                name = _claim_name(connection, wanted_name)
            connection.execute("REPLACE INTO players VALUES (?, ?, ?)", (fingerprint, name, int(time.time())))
            return name

        return self._database.change(record_login)

    def players(self) -> list[Player]:
        """List the players, the most recently seen first."""
        return self._database.rows(Player, "SELECT * FROM players ORDER BY seen DESC, name")

    def name_of(self, fingerprint: str) -> str | None:
        found = self._database.rows(Player, "SELECT * FROM players WHERE fingerprint = ?", [fingerprint])
        return found[0].name if found else None

    def banned(self) -> set[str]:
        return {row["fingerprint"] for row in self._database.rows(dict[str, str], "SELECT fingerprint FROM bans")}

    def set_banned(self, fingerprint: str, *, banned: bool) -> None:
        statement = "REPLACE INTO bans VALUES (?)" if banned else "DELETE FROM bans WHERE fingerprint = ?"
        self._database.change(lambda connection: connection.execute(statement, [fingerprint]).rowcount)

    def remove_name(self, player: Player) -> str:
        """Replace the player's name with a neutral one, and return that."""

        def rename(connection: sqlite3.Connection) -> str:
            name = _claim_name(connection, DEFAULT_NAME)
            connection.execute("UPDATE players SET name = ? WHERE fingerprint = ?", (name, player.fingerprint))
            return name

        return self._database.change(rename)

    def forget(self, player: Player) -> None:
        """Delete the player and free the name. A ban stays."""

        def delete(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM players WHERE fingerprint = ?", [player.fingerprint])
            connection.execute("DELETE FROM names WHERE likeness = ?", [likeness(player.name)])

        self._database.change(delete)


def _name_of(connection: sqlite3.Connection, fingerprint: str) -> str | None:
    row = connection.execute("SELECT name FROM players WHERE fingerprint = ?", [fingerprint]).fetchone()
    return str(row["name"]) if row else None


def _claim_name(connection: sqlite3.Connection, wanted: str) -> str:
    """Reserve and return the first candidate that looks like no name already taken."""

    def claim(name: str) -> bool:
        return connection.execute("INSERT OR IGNORE INTO names VALUES (?)", [likeness(name)]).rowcount == 1

    return next(name for name in candidates(wanted) if claim(name))
