"""The keys that the arcade knows, their names, and the keys that it has banned, in PostgreSQL."""

import itertools
import time
from collections.abc import Collection

from tui_shmup.store.names import DEFAULT_NAME, candidates, likeness
from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase
from tui_shmup.store.protocols import Player

BAN = "INSERT INTO bans VALUES (%s) ON CONFLICT DO NOTHING"
_CANDIDATES_AT_ONCE = 200  # thousands of players may all be called root


class PostgresRoster:
    """The `IdentityStore`."""

    def __init__(self, database: PostgresDatabase) -> None:
        self._database = database
        self._last_forgotten = 0

    def take_notice(self) -> str | None:
        return None

    def check_in(self, fingerprint: str, wanted_name: str, most_players: int) -> str | None:
        now = int(time.time())

        def add(connection: PostgresConnection) -> str | None:
            lock_names(connection)
            known = connection.execute("SELECT name FROM players WHERE fingerprint = %s", [fingerprint]).fetchone()
            if known:  # another host has just added it
                return str(known[0])
            if connection.execute("SELECT count(*) FROM players").fetchall()[0][0] >= most_players:
                return None
            return add_player(connection, Player(fingerprint, wanted_name, now))

        statement = "UPDATE players SET seen = %s WHERE fingerprint = %s RETURNING name"
        found = self._database.query(statement, [now, fingerprint])
        return found[0][0] if found else self._database.transaction(add)

    def players(self) -> list[Player]:
        rows = self._database.query('SELECT fingerprint, name, seen FROM players ORDER BY seen DESC, name COLLATE "C"')
        return [Player(*row) for row in rows]

    def name_of(self, fingerprint: str) -> str | None:
        return self.names_of([fingerprint]).get(fingerprint)

    def names_of(self, fingerprints: Collection[str]) -> dict[str, str]:
        query = "SELECT fingerprint, name FROM players WHERE fingerprint = ANY(%s::text[])"
        return dict(self._database.query(query, [list(fingerprints)]))

    def banned(self) -> set[str]:
        return {fingerprint for (fingerprint,) in self._database.query("SELECT fingerprint FROM bans")}

    def set_banned(self, fingerprint: str, *, banned: bool) -> None:
        self._database.query(BAN if banned else "DELETE FROM bans WHERE fingerprint = %s", [fingerprint])

    def remove_name(self, player: Player) -> str:
        def rename(connection: PostgresConnection) -> str:
            lock_names(connection)
            name = _claim_name(connection, DEFAULT_NAME)
            connection.execute("UPDATE players SET name = %s WHERE fingerprint = %s", [name, player.fingerprint])
            return name

        return self._database.transaction(rename)

    def forget(self, player: Player) -> None:
        def delete(connection: PostgresConnection) -> None:
            lock_names(connection)  # which also has `forgotten` numbered in the order of the commits
            if connection.execute("DELETE FROM players WHERE fingerprint = %s", [player.fingerprint]).rowcount:
                connection.execute("DELETE FROM names WHERE likeness = %s", [likeness(player.name)])
                connection.execute("INSERT INTO forgotten (fingerprint) VALUES (%s)", [player.fingerprint])

        self._database.transaction(delete)

    def take_forgotten(self) -> list[str]:
        query = "SELECT number, fingerprint FROM forgotten WHERE number > %s"
        rows = self._database.query(query, [self._last_forgotten])
        self._last_forgotten = max((number for number, _ in rows), default=self._last_forgotten)
        return [fingerprint for _, fingerprint in rows]


def lock_names(connection: PostgresConnection) -> None:
    """Keep other transactions from giving out a name until this one ends."""
    connection.execute("SELECT pg_advisory_xact_lock('names'::regclass::oid::bigint)")


def add_player(connection: PostgresConnection, player: Player) -> str:
    """Add a new key under the first free form of its name, and return that. It needs `lock_names`."""
    name = _claim_name(connection, player.name)
    connection.execute("INSERT INTO players VALUES (%s, %s, %s)", [player.fingerprint, name, player.seen])
    connection.execute("DELETE FROM forgotten WHERE fingerprint = %s", [player.fingerprint])
    return name


def _claim_name(connection: PostgresConnection, wanted: str) -> str:
    """Reserve and return the first candidate that looks like no name already taken."""
    remaining = candidates(wanted)
    while True:
        batch = list(itertools.islice(remaining, _CANDIDATES_AT_ONCE))
        query = "SELECT likeness FROM names WHERE likeness = ANY(%s::text[])"
        taken = {form for (form,) in connection.execute(query, [[likeness(name) for name in batch]])}
        if free := next((name for name in batch if likeness(name) not in taken), None):
            connection.execute("INSERT INTO names VALUES (%s)", [likeness(free)])
            return free
