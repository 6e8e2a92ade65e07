"""The `LiveFeed` over LISTEN and NOTIFY.

It must carry messages of any length between hosts, whole and in order or not at all, and never block the event loop.

It assumes what PostgreSQL promises: a transaction's notifications arrive together and in order, and each is text of
under 8,000 bytes. Identical ones in a transaction would be merged.

Each host listens on a channel of its own, with one connection outside the pool. A second thread sends: it takes all
that has been queued since its last statement, packs it into one batch for each host, and cuts each batch into numbered
chunks. A third keeps the heartbeat. While the database is away, messages are dropped.
"""

import asyncio
import base64
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import msgspec
import psycopg

from tui_shmup.store.postgres.database import PostgresDatabase
from tui_shmup.store.postgres.presence import HEARTBEAT_SECONDS, Presence
from tui_shmup.store.protocols import StoreError

_CHUNK_CHARACTERS = 7900
_POLL_SECONDS = 0.25  # for the listener to notice `close`, and between its attempts to connect
_PING_SECONDS = 3.0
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
        self._is_listening = threading.Event()
        self._closing = threading.Event()
        self._heartbeat = threading.Thread(target=self._keep_beating, name="heartbeat", daemon=True)

    @property
    def host(self) -> str:
        return self._presence.host

    async def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        await asyncio.to_thread(self._presence.beat)
        self._heartbeat.start()
        threading.Thread(target=self._keep_sending, name="feed-sender", daemon=True).start()
        threading.Thread(target=self._keep_listening, name="feed-listener", daemon=True).start()
        await asyncio.to_thread(self._is_listening.wait, _PING_SECONDS)

    async def close(self) -> None:
        self._closing.set()
        self._unsent.put(None)
        if self._heartbeat.is_alive():
            await asyncio.to_thread(self._heartbeat.join)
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

    def _keep_beating(self) -> None:
        while not self._closing.wait(HEARTBEAT_SECONDS):
            with suppress(StoreError):
                self._presence.beat()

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

    def _keep_listening(self) -> None:
        while not self._closing.is_set():
            with suppress(StoreError, psycopg.Error, OSError):
                self._listen()
            self._closing.wait(_POLL_SECONDS)

    def _listen(self) -> None:
        with self._database.connect() as connection:
            ping_at = 0.0
            while not self._closing.is_set():
                if monotonic() >= ping_at:  # repeating LISTEN changes nothing, but shows that the server still answers
                    with self._database.deadline(connection):
                        connection.execute(f"LISTEN {_channel(self.host)}")
                    self._is_listening.set()
                    ping_at = monotonic() + _PING_SECONDS
                for notification in connection.notifies(timeout=_POLL_SECONDS):
                    with suppress(ValueError, msgspec.DecodeError):  # no host sent that
                        self._add_chunk(notification.payload)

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
