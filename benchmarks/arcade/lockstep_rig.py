"""Hubs, pilots and watchers in one process, on a clock that is moved by hand. The tests and a benchmark share them."""

import asyncio
from collections import deque
from collections.abc import Callable

import msgspec

from tui_shmup.game.results import RunPilot, RunResult
from tui_shmup.host.limits import Limits
from tui_shmup.host.live.hub import Hub
from tui_shmup.host.live.live_socket import TO_GAME, TO_GATEWAY
from tui_shmup.play.live.coop_session import CoopSession, shared_run
from tui_shmup.play.live.messages import EnterRoom, ToGame, ToGateway
from tui_shmup.play.live.room_client import RoomClient
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.sessions.inputs import InputSource
from tui_shmup.play.sessions.observers import SessionObserver


class MemoryFeed:
    """One host's `LiveFeed`, among those of a `Network`."""

    def __init__(self, network: "Network", host: str) -> None:
        self.host = host
        self.listing = b""
        self.problem: str | None = None
        self._network = network

    def listen(self, receive: Callable[[bytes], None]) -> None:
        self.receive = receive

    def send(self, host: str, payload: bytes) -> None:
        if not self.problem and not self._network.loses_message():
            self._network.in_transit.append(lambda: self._network.feeds[host].receive(payload))

    def announce(self, listing: bytes) -> None:
        self.listing = listing

    async def listings(self) -> list[bytes]:
        return [feed.listing for feed in self._network.feeds.values() if feed is not self]

    async def find_room(self, key: str) -> str | None:
        return self._network.rooms.get(key)

    async def claim_room(self, key: str) -> str:
        return self._network.rooms.setdefault(key, self.host)

    def release_room(self, key: str) -> None:
        self._network.rooms.pop(key, None)


class Link:
    """A game's `LiveLink`. Messages are encoded, as on the real socket, and arrive with the network's next tick."""

    def __init__(self, network: "Network", hub: Hub, pilot: RunPilot, address: str) -> None:
        self.is_frozen = False  # as a stopped process is, which reads nothing
        self._hub = hub
        self._listeners: list[Callable[[ToGame], None]] = []
        self._inbox: deque[bytes] = deque()
        self._network = network
        self.peer = hub.connect(lambda message: self._inbox.append(msgspec.msgpack.encode(message)), pilot, address)
        network.links.append(self)

    def send(self, message: ToGateway) -> None:
        if self in self._network.links:
            self._hub.receive(self.peer, TO_GATEWAY.decode(msgspec.msgpack.encode(message)))

    def listen(self, listener: Callable[[ToGame], None]) -> Callable[[], None]:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def deliver(self) -> None:
        while self._inbox and not self.is_frozen:
            message = TO_GAME.decode(self._inbox.popleft())
            for listener in list(self._listeners):
                listener(message)

    def close(self) -> None:
        self._network.links.remove(self)
        self._hub.disconnect(self.peer)


class Network:
    """An arcade of two hosts, `a` and `b`."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.seconds = 0.0
        self.loses_message: Callable[[], bool] = lambda: False  # between the hosts
        self.in_transit: deque[Callable[[], None]] = deque()
        self.rooms: dict[str, str] = {}
        self.links: list[Link] = []
        self.frames: list[Callable[[], object]] = []  # called in each tick, as a screen's clock would
        self.feeds = {host: MemoryFeed(self, host) for host in "ab"}
        self.hubs = {host: Hub(feed, limits or Limits(), self.now) for host, feed in self.feeds.items()}

    def now(self) -> float:
        return self.seconds

    def set_database_away(self, *, away: bool) -> None:
        for feed in self.feeds.values():
            feed.problem = "the database is away" if away else None

    def connect(self, name: str, host: str = "a", *, guest: bool = False, address: str = "192.0.2.1") -> Link:
        return Link(self, self.hubs[host], RunPilot(f"key of {name}", name, guest), address)

    async def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.seconds += 1 / 60
            await asyncio.sleep(0)  # for the hubs' look-ups
            for hub in self.hubs.values():
                hub.advance()
            while self.in_transit:
                self.in_transit.popleft()()
            for link in list(self.links):
                link.deliver()
            for frame in list(self.frames):
                frame()

    async def until(self, condition: Callable[[], object], most_ticks: int = 3000) -> None:
        for _ in range(most_ticks):
            if condition():
                return
            await self.run(1)
        raise TimeoutError(f"Still waiting after {most_ticks} ticks.")


class Pilot(SessionObserver):
    """What a player's process does in a room, without its screens."""

    def __init__(
        self,
        network: Network,
        link: Link,
        catalogue: Catalogue,
        source: InputSource,
        request: EnterRoom,
        ship: str = "kestrel",
    ) -> None:
        self.link = link
        self.room = RoomClient(link, request, ship, network.now)
        self.session: CoopSession | None = None
        self.results: list[RunResult] = []
        self.at_controls = True
        self.silent = False
        self._network = network
        self._catalogue = catalogue
        self._source = source
        network.frames.append(self._frame)

    def result_ready(self, result: RunResult) -> None:
        self.results.append(result)

    def drop(self) -> None:
        """End as a game does whose connection has gone."""
        if self.session:
            self.session.leave()
        self._network.frames.remove(self._frame)
        self.link.close()

    def _frame(self) -> None:
        if self.link.is_frozen:
            return
        room = self.room
        run = room.view.run if room.view and room.stage_reached else None
        if run and (self.session is None or self.session.run.id != run.id):
            self.session = CoopSession(room, shared_run(room, self._catalogue), self._source)
            self.session.observe(self)
        if self.session:
            self.session.report_attention(1, at_controls=self.at_controls, silent=self.silent)
            self.session.pass_time(1)
        room.poll()
