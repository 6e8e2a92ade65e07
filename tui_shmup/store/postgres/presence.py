"""One host's presence in the arcade: its heartbeat, its listing, and its claims on runs and rooms.

It must give each claim to one host, clear what a dead host left within 15 seconds, and lose no claim merely because the
database was away.

It assumes nothing about the hosts' clocks: only the database's is compared.

The set in memory says which claims this host wants, and each heartbeat makes the table agree with it, as far as other
hosts' claims allow. That repairs whatever a failed call left. A host that has been silent for `DEAD_SECONDS` is deleted
by any other, and its claims go with it. After an outage every host looks dead, so a host deletes nobody until its own
heartbeat has worked for `GRACE_SECONDS`.
"""

import secrets
import threading
from contextlib import suppress
from time import monotonic
from typing import Literal

from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase
from tui_shmup.store.protocols import StoreError

HEARTBEAT_SECONDS = 1.0
DEAD_SECONDS = 8.0
GRACE_SECONDS = 4.0

ClaimKind = Literal["run", "room"]
_IS_DEAD = "seen < now() - make_interval(secs => %(dead_seconds)s)"
_PUBLISH = """
    INSERT INTO hosts VALUES (%(host)s, now(), %(listing)s)
    ON CONFLICT (id) DO UPDATE SET seen = excluded.seen, listing = excluded.listing
"""
# A heartbeat repairs any change to the claims that a crash has lost, so none need wait for the disk.
_COMMIT_AT_ONCE = "set_config('synchronous_commit', 'off', true)"
_CLAIM = f"""
    WITH published AS ({_PUBLISH})
    INSERT INTO claims VALUES (%(kind)s, %(key)s, %(host)s)
    ON CONFLICT (kind, key) DO UPDATE SET host = claims.host RETURNING host, {_COMMIT_AT_ONCE}
"""
_BEAT = f"""
    WITH published AS ({_PUBLISH}), cleared AS (
        DELETE FROM hosts WHERE id = ANY(ARRAY(
            SELECT id FROM hosts WHERE %(may_clear)s AND id <> %(host)s AND {_IS_DEAD} FOR UPDATE SKIP LOCKED
        ))
    )
    SELECT revision, ARRAY(SELECT ARRAY[kind, key] FROM claims WHERE host = %(host)s) FROM moderation
"""
_RELEASE = f"DELETE FROM claims WHERE (kind, key, host) = (%s, %s, %s) RETURNING {_COMMIT_AT_ONCE}"


class Presence:
    """Any thread may call it. Only `want`, `drop` and `wanted` never wait for the database."""

    def __init__(self, database: PostgresDatabase) -> None:
        self.host = secrets.token_hex(8)
        self.listing = b""  # published by the next heartbeat
        self.lapsed_runs: set[str] = set()  # wanted, but found unclaimed: another host may have taken them over
        self._database = database
        self._wanted: set[tuple[ClaimKind, str]] = set()
        self._changing_claims = threading.Lock()
        self._beating_since: float | None = None
        self._last_beat = 0.0

    def want(self, kind: ClaimKind, key: str) -> None:
        """Have the next heartbeat make a claim."""
        self._wanted.add((kind, key))

    def drop(self, kind: ClaimKind, key: str) -> None:
        """Have the next heartbeat give up a claim."""
        self._wanted.discard((kind, key))

    def wanted(self, kind: ClaimKind) -> set[str]:
        return {key for its_kind, key in self._wanted.copy() if its_kind == kind}

    def claim(self, kind: ClaimKind, key: str) -> str:
        """Make a claim unless another host has it, and return the host that has it."""
        with self._changing_claims:
            holder = str(self._database.query(_CLAIM, self._values(kind=kind, key=key))[0][0])
            if holder == self.host:
                self.want(kind, key)
        return holder

    def release(self, kind: ClaimKind, key: str) -> None:
        """Give up a claim now, or else with the first heartbeat that gets through."""
        with self._changing_claims, suppress(StoreError):
            self.drop(kind, key)
            self._database.query(_RELEASE, [kind, key, self.host])

    def holder(self, kind: ClaimKind, key: str) -> str | None:
        """Return the host that has a claim, if any has."""
        found = self._database.query("SELECT host FROM claims WHERE kind = %s AND key = %s", [kind, key])
        return found[0][0] if found else None

    def other_listings(self) -> list[bytes]:
        """Return the listings of the other living hosts."""
        query = f"SELECT listing FROM hosts WHERE id <> %(host)s AND listing <> '' AND NOT {_IS_DEAD} ORDER BY id"
        return [listing for (listing,) in self._database.query(query, self._values())]

    def beat(self, connection: PostgresConnection) -> int:
        """Show that this host lives, repair its claims and clear away dead hosts. Returns the moderation revision."""
        now = monotonic()
        if self._beating_since is None or now - self._last_beat > GRACE_SECONDS:
            self._beating_since = now
        values = self._values(may_clear=now - self._beating_since >= GRACE_SECONDS)
        may_repair = self._changing_claims.acquire(blocking=False)  # a claim that is held up must not stop the beat
        try:
            ((revision, held),) = connection.execute(_BEAT, values, binary=True)
            if may_repair:
                self._repair_claims(connection, {(kind, key) for kind, key in held})
        finally:
            if may_repair:
                self._changing_claims.release()
        self._last_beat = now
        return int(revision)

    def leave(self) -> None:
        """Take this host's listing and claims away at once, if the database is there."""
        with suppress(StoreError):
            self._database.query("DELETE FROM hosts WHERE id = %s", [self.host])

    def _values(self, **more: object) -> dict[str, object]:
        return {"host": self.host, "listing": self.listing, "dead_seconds": DEAD_SECONDS, **more}

    def _repair_claims(self, connection: PostgresConnection, held: set[tuple[ClaimKind, str]]) -> None:
        wanted = self._wanted.copy()
        for claim in held - wanted:
            connection.execute(_RELEASE, [*claim, self.host])
        missing = wanted - held
        try:
            for claim in missing:
                connection.execute("INSERT INTO claims VALUES (%s, %s, %s) ON CONFLICT DO NOTHING", [*claim, self.host])
        finally:  # only now can no other host take one unnoticed
            self.lapsed_runs.update(key for kind, key in missing if kind == "run")
