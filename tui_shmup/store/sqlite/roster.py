"""The keys that the arcade knows, their names, and the keys that it has banned, in SQLite."""

import json
import sqlite3
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TypeVar

from tui_shmup.store.names import DEFAULT_NAME, candidates, likeness
from tui_shmup.store.protocols import Player, StoreError
from tui_shmup.store.sqlite.database import Database, Migration

_Result = TypeVar("_Result")

BUSY_SECONDS = 3.0
MIGRATIONS: tuple[Migration, ...] = (
    (
        "CREATE TABLE players (fingerprint TEXT PRIMARY KEY, name TEXT NOT NULL, seen INTEGER NOT NULL)",
        # A removed name keeps its row here, so that nobody takes it again.
        "CREATE TABLE names (likeness TEXT PRIMARY KEY)",
        "CREATE TABLE bans (fingerprint TEXT PRIMARY KEY)",
    ),
)


class Roster:
    """The `IdentityStore` that the gateway and `tui-shmup host` share.

    Losing it would lift every ban, so it is backed up after each change but a known key's login.
    """

    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS, BUSY_SECONDS, backup=path.with_suffix(".backup.sqlite3"))
        self._backed_up_bans: set[str] | None = None  # None if the backup may be missing or behind

    def take_notice(self) -> str | None:
        return self._database.take_notice()

    def check_in(self, fingerprint: str, wanted_name: str, most_players: int) -> str | None:
        def record_login(connection: sqlite3.Connection) -> str | None:
            name = _name_of(connection, fingerprint)
            if name is None:
                if connection.execute("SELECT count(*) FROM players").fetchone()[0] >= most_players:
                    return None
                name = _claim_name(connection, wanted_name)
            connection.execute("REPLACE INTO players VALUES (?, ?, ?)", (fingerprint, name, int(time.time())))
            return name

        return self._database.change(record_login) if self.name_of(fingerprint) else self._change(record_login)

    def players(self) -> list[Player]:
        return self._database.rows(Player, "SELECT * FROM players ORDER BY seen DESC, name")

    def name_of(self, fingerprint: str) -> str | None:
        found = self._database.rows(Player, "SELECT * FROM players WHERE fingerprint = ?", [fingerprint])
        return found[0].name if found else None

    def names_of(self, fingerprints: Collection[str]) -> dict[str, str]:
        query = "SELECT * FROM players WHERE fingerprint IN (SELECT value FROM json_each(?))"
        found = self._database.rows(Player, query, [json.dumps(list(fingerprints))])
        return {player.fingerprint: player.name for player in found}

    def removed_names(self) -> list[str]:
        """List the likenesses that are taken although no player has them."""
        taken = {row["likeness"] for row in self._database.rows(dict[str, str], "SELECT likeness FROM names")}
        return sorted(taken - {likeness(player.name) for player in self.players()})

    def banned(self) -> set[str]:
        """Read the bans. The gateway does so twice a second, which also makes up for any backup that was missed."""
        bans = self._read_bans()
        if bans != self._backed_up_bans and self._back_up():
            bans = self._backed_up_bans = self._read_bans()  # backing up checks the whole file, and may restore it
        return bans

    def set_banned(self, fingerprint: str, *, banned: bool) -> None:
        statement = "REPLACE INTO bans VALUES (?)" if banned else "DELETE FROM bans WHERE fingerprint = ?"
        self._change(lambda connection: connection.execute(statement, [fingerprint]).rowcount)

    def remove_name(self, player: Player) -> str:
        def rename(connection: sqlite3.Connection) -> str:
            name = _claim_name(connection, DEFAULT_NAME)
            connection.execute("UPDATE players SET name = ? WHERE fingerprint = ?", (name, player.fingerprint))
            return name

        return self._change(rename)

    def forget(self, player: Player) -> None:
        def delete(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM players WHERE fingerprint = ?", [player.fingerprint])
            connection.execute("DELETE FROM names WHERE likeness = ?", [likeness(player.name)])

        self._change(delete)

    def take_forgotten(self) -> list[str]:
        return []

    def _change(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        result = self._database.change(work)
        if not self._back_up():
            self._backed_up_bans = None
        return result

    def _read_bans(self) -> set[str]:
        return {row["fingerprint"] for row in self._database.rows(dict[str, str], "SELECT fingerprint FROM bans")}

    def _back_up(self) -> bool:
        try:
            self._database.back_up()
        except StoreError:
            return False
        return True


def _name_of(connection: sqlite3.Connection, fingerprint: str) -> str | None:
    row = connection.execute("SELECT name FROM players WHERE fingerprint = ?", [fingerprint]).fetchone()
    return str(row["name"]) if row else None


def _claim_name(connection: sqlite3.Connection, wanted: str) -> str:
    """Reserve and return the first candidate that looks like no name already taken."""

    def claim(name: str) -> bool:
        return connection.execute("INSERT OR IGNORE INTO names VALUES (?)", [likeness(name)]).rowcount == 1

    return next(name for name in candidates(wanted) if claim(name))
