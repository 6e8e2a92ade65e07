"""The `LiveFeed` over LISTEN and NOTIFY.

It must carry messages of any length between hosts, whole and in order or not at all, and never block the event loop.

It assumes what PostgreSQL promises: a transaction's notifications arrive together and in order, and each is text of
under 8,000 bytes. Identical ones in a transaction would be merged.

Each host listens on a channel of its own, with one connection outside the pool. The same thread and connection keep the
heartbeat, so a host that can hear is one that counts as alive, however busy its pool is. A second thread sends: it
takes all that has been queued since its last statement, packs it into one batch for each host, and cuts each batch into
numbered chunks. While the database is away, messages are dropped.
"""

import asyncio
import base64
import queue
import selectors
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import msgspec
import psycopg

from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase
from tui_shmup.store.postgres.presence import HEARTBEAT_SECONDS, Presence
from tui_shmup.store.protocols import StoreError

_CHUNK_CHARACTERS = 7900
_RECONNECT_SECONDS = 0.25
_MODERATION_CHANNEL = "moderation"  # as in the schema
_LOOK_UP_SECONDS = 1.0  # for the listings, after which a lobby goes without them
# Every host reads every listing, so the more hosts there are, the longer each keeps what it has read.
_LEAST_CACHE_SECONDS = 0.25
_CACHE_SECONDS_PER_HOST = 0.02
_NOTIFY = "SELECT count(pg_notify(channel, chunk)) FROM unnest(%b::text[], %b::text[]) AS message (channel, chunk)"


class PostgresFeed:
    def __init__(self, database: PostgresDatabase, presence: Presence) -> None:
        self._database = database
        self._presence = presence
        self._receive: Callable[[bytes], None] = lambda payload: None
        self._unsent: queue.SimpleQueue[tuple[str, bytes] | None] = queue.SimpleQueue()
        self._chunks: list[str] = []  # of the batch that is arriving
        self._listings: asyncio.Future[list[bytes] | None] | None = None
        self._listings_expire_at = 0.0
        self.moderation_revision = 0
        self._problem: str | None = None  # why the listener has no connection
        self._closing = threading.Event()
        self._listener: threading.Thread | None = None

    @property
    def host(self) -> str:
        return self._presence.host

    @property
    def problem(self) -> str | None:
        return self._problem or self._database.problem

    async def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        connection = await asyncio.to_thread(self._connect)
        self._alarm, self._alarm_trigger = socket.socketpair()  # closing the trigger wakes the listener
        self._listener = threading.Thread(target=self._keep_listening, args=[connection], name="listener", daemon=True)
        self._listener.start()
        threading.Thread(target=self._keep_sending, name="sender", daemon=True).start()

    async def close(self) -> None:
        self._closing.set()
        self._unsent.put(None)
        if self._listener:
            self._alarm_trigger.close()
            await asyncio.to_thread(self._listener.join)
            self._alarm.close()
        await asyncio.to_thread(self._presence.leave)

    def listen(self, receive: Callable[[bytes], None]) -> None:
        self._receive = receive

    def send(self, host: str, payload: bytes) -> None:
        if host.isalnum() and len(host) == len(self.host):  # a bad channel name would fail the whole statement
            self._unsent.put((host, payload))

    def announce(self, listing: bytes) -> None:
        self._presence.listing = listing

    async def listings(self) -> list[bytes]:
        if self._listings is None or (self._listings.done() and monotonic() > self._listings_expire_at):
            self._listings = asyncio.ensure_future(asyncio.to_thread(self._read_listings))
        look_up = self._listings
        if not look_up.done():
            await asyncio.wait([look_up], timeout=_LOOK_UP_SECONDS)
        listings = look_up.result() if look_up.done() else None
        if listings is None:
            raise StoreError("the other hosts cannot be listed just now")
        return listings

    async def find_room(self, key: str) -> str | None:
        return await asyncio.to_thread(self._presence.holder, "room", key)

    async def claim_room(self, key: str) -> str:
        holder = await asyncio.to_thread(self._presence.claim, "room", key)
        if holder == self.host:
            self._presence.want("room", key)  # again, in case a release came between the claim and this
        return holder

    def release_room(self, key: str) -> None:
        self._presence.drop("room", key)

    async def hosts_playing(self, player: str) -> set[str]:
        query = "SELECT host FROM runs JOIN claims ON kind = 'run' AND key = id WHERE player = %s AND host <> %s"
        return {host for (host,) in await asyncio.to_thread(self._database.query, query, [player, self.host])}

    # On the threads.

    def _read_listings(self) -> list[bytes] | None:
        listings = None
        with suppress(StoreError):
            listings = self._presence.other_listings()
        cache_seconds = max(_LEAST_CACHE_SECONDS, _CACHE_SECONDS_PER_HOST * len(listings or ()))
        self._listings_expire_at = monotonic() + cache_seconds
        return listings

    def _keep_sending(self) -> None:
        while True:
            taken = [self._unsent.get()]
            taken += [self._unsent.get() for _ in range(self._unsent.qsize())]
            batches: dict[str, list[bytes]] = {}
            for host, payload in filter(None, taken):
                batches.setdefault(host, []).append(payload)
            if batches:
                self._notify(batches)
            if None in taken:
                return

    def _notify(self, batches: dict[str, list[bytes]]) -> None:
        channels: list[str] = []
        chunks: list[str] = []
        for host, payloads in batches.items():
            text = base64.b64encode(msgspec.msgpack.encode(payloads)).decode()
            starts = range(0, len(text), _CHUNK_CHARACTERS)
            channels += [_channel(host)] * len(starts)
            chunks += [f"{n} {len(starts)} {text[start : start + _CHUNK_CHARACTERS]}" for n, start in enumerate(starts)]
        with suppress(StoreError):
            self._database.call(lambda connection: connection.execute(_NOTIFY, [channels, chunks]), may_repeat=False)

    def _connect(self) -> PostgresConnection:
        """Return a connection that is listening, and has made a heartbeat. Raises StoreError."""
        connection = self._database.connect()
        try:
            self._database.configure(connection)
            with self._database.deadline(connection):
                # Each heartbeat repairs what a crash has lost of the last, so none need wait for the disk.
                connection.execute("SET synchronous_commit = off")
                connection.execute(f"LISTEN {_channel(self.host)}; LISTEN {_MODERATION_CHANNEL}")
            self._beat(connection)
        except (psycopg.Error, OSError) as error:
            connection.close()
            raise StoreError(self._database.describe(error)) from None
        return connection

    def _beat(self, connection: PostgresConnection) -> None:
        with self._database.deadline(connection):
            self.moderation_revision = self._presence.beat(connection)
        self._problem = None

    def _keep_listening(self, connection: PostgresConnection | None) -> None:
        while connection:
            with suppress(psycopg.Error, OSError), connection:
                self._listen(connection)
            connection = self._reconnect()

    def _reconnect(self) -> PostgresConnection | None:
        """Try until there is a connection, or return None if the feed is closed first."""
        while not self._closing.wait(_RECONNECT_SECONDS):
            try:
                return self._connect()
            except StoreError as error:
                self._problem = self._problem or str(error)
        return None

    def _listen(self, connection: PostgresConnection) -> None:
        """Take notifications and make heartbeats until the feed is closed."""
        beat_at = monotonic() + HEARTBEAT_SECONDS
        with selectors.DefaultSelector() as selector:  # psycopg's own wait wakes ten times a second
            selector.register(connection.fileno(), selectors.EVENT_READ)
            selector.register(self._alarm, selectors.EVENT_READ)
            while not self._closing.is_set():
                for notification in connection.notifies(timeout=0):
                    if notification.channel == _MODERATION_CHANNEL:
                        beat_at = 0.0  # which fetches the new revision
                    else:
                        with suppress(ValueError, msgspec.DecodeError):  # no host sent that
                            self._add_chunk(notification.payload)
                if monotonic() >= beat_at:
                    beat_at = monotonic() + HEARTBEAT_SECONDS
                    self._beat(connection)
                else:
                    selector.select(beat_at - monotonic())

    def _add_chunk(self, chunk: str) -> None:
        number, count, text = chunk.split(" ")
        if int(number) == 0:
            self._chunks = []
        self._chunks.append(text)
        if len(self._chunks) == int(count):
            whole, self._chunks = "".join(self._chunks), []
            for payload in msgspec.msgpack.decode(base64.b64decode(whole), type=list[bytes]):
                with suppress(RuntimeError):  # the event loop has stopped
                    self._loop.call_soon_threadsafe(self._receive, payload)


def _channel(host: str) -> str:
    return f"host_{host}"
