"""Routes the live messages of this host's games, to rooms and audiences here or on other hosts.

A room lives on the host where it was opened, and an audience on the host of its player. A game is known by its peer
address, `host/number`. Whatever is meant for another host travels in an envelope over the `LiveFeed`, and that host's
hub then treats it as it would a local message. So games and rooms never know where the other side is, and those on one
host carry on when the feed is down.
"""

import asyncio
import itertools
import logging
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from time import monotonic

import msgspec
from msgspec import Struct

from tui_shmup.content.errors import printable
from tui_shmup.game.results import RunPilot
from tui_shmup.host.limits import Limits
from tui_shmup.host.live.audience import Audience
from tui_shmup.host.live.live_socket import HubSocket
from tui_shmup.host.live.room import Member, normalise
from tui_shmup.host.live.rooms import Rooms, request_problem
from tui_shmup.play.live.messages import (
    AskLobby,
    EnterRoom,
    HostsUnreachable,
    LeaveRoom,
    Lobby,
    PlayerListing,
    Playing,
    Refused,
    RoomListing,
    StageSoFar,
    StageTicks,
    StopWatching,
    ToGame,
    ToGateway,
    ToRoom,
    Watch,
)
from tui_shmup.store.live_feed import LiveFeed
from tui_shmup.store.protocols import StoreError

log = logging.getLogger(__name__)

MOST_LISTED = 200  # players, and rooms, in one lobby
_IDLE_SECONDS = 0.1  # between rounds while no room's clock runs
_ANNOUNCE_SECONDS = 1.0
_PLAYER_HAS_LEFT = "That player has left the arcade."


class _ForGame(Struct, tag=True, array_like=True):
    peer: str
    message: ToGame


class _ForRoom(Struct, tag=True, array_like=True):
    key: str
    member: Member
    message: ToRoom | None  # None when the member's game has ended


class _ForAudience(Struct, tag=True, array_like=True):
    player: str
    watcher: str
    message: Watch | StopWatching


class _PlayerArrived(Struct, tag=True, array_like=True):
    player: str


class _HostListing(Struct, array_like=True):
    players: list[PlayerListing]
    rooms: list[RoomListing]
    awaited: dict[str, str]  # the name of the room that each dropped player may come back to


_Envelope = _ForGame | _ForRoom | _ForAudience | _PlayerArrived
_ENVELOPES: msgspec.msgpack.Decoder[_Envelope] = msgspec.msgpack.Decoder(_Envelope)


@dataclass
class _Game:
    member: Member
    send: Callable[[ToGame], None]
    audience: Audience
    room: tuple[str, str] | None = None  # host and key
    request: EnterRoom | None = None  # for which a host is being looked up
    watching: str | None = None  # peer
    wanted_name: str = ""  # of a player whom its lobby must list, however many are playing


def _host_of(peer: str) -> str:
    return peer.partition("/")[0]


def _merge(hosts: list[_HostListing]) -> _HostListing:
    """Join listings, with the highest score first and the rooms that have yet to start before the others."""
    players = sorted((one for host in hosts for one in host.players), key=attrgetter("score"), reverse=True)
    rooms = sorted((room for host in hosts for room in host.rooms), key=attrgetter("started", "name"))
    return _HostListing(players, rooms, {player: room for host in hosts[::-1] for player, room in host.awaited.items()})


class Hub:
    def __init__(self, feed: LiveFeed, limits: Limits, now: Callable[[], float] = monotonic) -> None:
        self._feed = feed
        self._limits = limits
        self._now = now
        self._games: dict[str, _Game] = {}  # by peer
        self._rooms = Rooms(limits, self._deliver)
        self._numbers = itertools.count(1)
        self._tasks: set[asyncio.Task[None]] = set()
        self._announce_at = 0.0
        self._encoded_listings: list[bytes] = []  # of the other hosts
        self._merged_listings = _HostListing([], [], {})
        self.on_arrival_elsewhere: Callable[[str], Coroutine[None, None, None]] | None = None  # is given the player
        feed.listen(self._receive_from_host)

    @property
    def has_rooms(self) -> bool:
        return bool(self._rooms.by_key)

    def report_arrival(self, host: str, player: str) -> None:
        """Tell another host that a player has logged in on this one."""
        self._route(host, _PlayerArrived(player))

    def serve(self, end: socket.socket, pilot: RunPilot, address: str, wanted_name: str = "") -> None:
        """Take over the gateway's end of a game's socket, until the game closes its own."""
        link = HubSocket()
        peer = self.connect(link.send, pilot, address, wanted_name)
        link.listen(partial(self.receive, peer))
        link.closed.add_done_callback(lambda _: self.disconnect(peer))
        self._spawn(link.open(end))

    def connect(self, send: Callable[[ToGame], None], pilot: RunPilot, address: str, wanted_name: str = "") -> str:
        """Add a game, and return its peer address."""
        peer = f"{self._feed.host}/{next(self._numbers)}"
        self._games[peer] = _Game(
            Member(peer, pilot, address), send, Audience(peer, self._deliver), wanted_name=wanted_name
        )
        return peer

    def disconnect(self, peer: str) -> None:
        game = self._games.pop(peer)
        game.request = None
        game.audience.dismiss(_PLAYER_HAS_LEFT)
        self._stop_watching(game)
        self._send_to_room(game, None)

    def receive(self, peer: str, message: ToGateway) -> None:
        """Act on a message from one of this host's games."""
        game = self._games[peer]
        match message:
            case Playing():
                game.audience.update(message)
            case StageSoFar() | StageTicks():
                game.audience.publish(message)
            case AskLobby():
                self._spawn(self._send_lobby(game))
            case Watch():
                self._watch(game, message)
            case StopWatching():
                self._stop_watching(game)
            case EnterRoom():
                game.request = message
                self._spawn(self._enter_room(game, message))
            case LeaveRoom():
                self._leave_room(game)
            case _:
                self._send_to_room(game, message)

    async def lobby(self, player: str = "") -> Lobby:
        """List who is playing, the highest score first, and the rooms. Without the feed, only this host's."""
        hosts = [self._listing()]
        with suppress(StoreError):
            hosts.append(await self._other_hosts())
        arcade = _merge(hosts)
        return Lobby(tuple(arcade.players), tuple(arcade.rooms), arcade.awaited.get(player, ""))

    async def run(self) -> None:
        """Keep the rooms' clocks, until cancelled."""
        while True:
            self.advance()
            due = [room.next_tick_at for room in self._rooms.by_key.values() if room.next_tick_at is not None]
            await asyncio.sleep(min(due) - self._now() if due else _IDLE_SECONDS)

    def advance(self) -> None:
        now = self._now()
        for room in self._rooms.by_key.values():
            room.advance(now)
        for key in self._rooms.remove_deserted(now):
            self._feed.release_room(key)
        for game in self._games.values():
            game.audience.advance(now)
        if now >= self._announce_at:
            self._announce_at = now + _ANNOUNCE_SECONDS
            self._feed.announce(msgspec.msgpack.encode(self._listing()))
            if self._feed.problem:
                self._explain_silence()

    def _explain_silence(self) -> None:
        """Tell the games that depend on another host not to give up on it."""
        here = self._feed.host
        for game in self._games.values():
            if (game.room and game.room[0] != here) or (game.watching and _host_of(game.watching) != here):
                game.send(HostsUnreachable())

    def _listing(self) -> _HostListing:
        players = []
        for peer, game in self._games.items():
            playing = game.audience.playing
            if playing.stage:
                players.append(
                    PlayerListing(peer, game.member.pilot.name, playing.stage, playing.score, playing.watchable)
                )
        rooms = self._rooms.by_key.values()
        awaited = {player: room.name for room in rooms for player in room.awaited_players}
        return _HostListing(players, [room.listing for room in rooms], awaited)

    async def _other_hosts(self) -> _HostListing:
        """Return the other hosts' listings as one, which is decoded only when the feed has something new."""
        encoded = await self._feed.listings()
        if encoded != self._encoded_listings:
            decoded = []
            for listing in encoded:
                with suppress(msgspec.DecodeError):  # from another release
                    decoded.append(msgspec.msgpack.decode(listing, type=_HostListing))
            self._encoded_listings, self._merged_listings = encoded, _merge(decoded)
        return self._merged_listings

    async def _send_lobby(self, game: _Game) -> None:
        lobby = await self.lobby(game.member.pilot.player)
        others = tuple(player for player in lobby.players if player.peer != game.member.peer)
        listed = others[:MOST_LISTED]
        if wanted := game.wanted_name.casefold():
            listed += tuple(player for player in others[MOST_LISTED:] if player.name.casefold() == wanted)[:1]
        self._deliver(game.member.peer, Lobby(listed, lobby.rooms[:MOST_LISTED], lobby.own_room))

    # Rooms.

    async def _enter_room(self, game: _Game, request: EnterRoom) -> None:
        peer = game.member.peer
        if problem := request_problem(request):
            self._deliver(peer, Refused(problem))
            return
        key = normalise(request.name)
        try:
            host = await self._host_of_room(key, may_open=request.intent != "join")
        except StoreError:
            self._deliver(peer, Refused("Rooms cannot be reached just now. Please try again soon."))
            return
        if game.request == request:  # or else the game has moved on meanwhile; it may have repeated itself
            if game.room != (host, key):
                self._leave_room(game)
            game.room = (host, key)
            self._send_to_room(game, request)
        if host == self._feed.host and key not in self._rooms.by_key:
            self._feed.release_room(key)

    async def _host_of_room(self, key: str, *, may_open: bool) -> str:
        if key in self._rooms.by_key:
            return self._feed.host
        if may_open:
            return await self._feed.claim_room(key)
        return await self._feed.find_room(key) or self._feed.host  # which will say that there is no such room

    def _leave_room(self, game: _Game) -> None:
        self._send_to_room(game, LeaveRoom())
        game.room = None
        game.request = None

    def _send_to_room(self, game: _Game, message: ToRoom | None) -> None:
        if game.room:
            host, key = game.room
            self._route(host, _ForRoom(key, game.member, message))

    def _hand_to_room(self, envelope: _ForRoom) -> None:
        room = self._rooms.by_key.get(envelope.key)
        if isinstance(envelope.message, EnterRoom):
            self._rooms.enter(envelope.member, envelope.message, self._now())
            if (
                room is None
                and envelope.key in self._rooms.by_key
                and _host_of(envelope.member.peer) != self._feed.host
            ):
                self._spawn(self._reclaim_room(envelope.key))
        elif room and envelope.message is None:
            room.drop(envelope.member.peer)
        elif room and envelope.message is not None:
            room.receive(envelope.member.peer, envelope.message, self._now())

    async def _reclaim_room(self, key: str) -> None:
        """Claim a room that another host's request has opened here again, just after it had been released."""
        with suppress(StoreError):
            await self._feed.claim_room(key)
        if key not in self._rooms.by_key:
            self._feed.release_room(key)

    # Watching.

    def _watch(self, game: _Game, message: Watch) -> None:
        if game.watching != message.peer:
            self._stop_watching(game)
            if sum(other.watching is not None for other in self._games.values()) >= self._limits.max_watchers:
                game.send(Refused("Sorry, too many people are watching. Please try again in a few minutes."))
                return
            game.watching = message.peer
        self._route(_host_of(message.peer), _ForAudience(message.peer, game.member.peer, message))

    def _stop_watching(self, game: _Game) -> None:
        if game.watching:
            self._route(_host_of(game.watching), _ForAudience(game.watching, game.member.peer, StopWatching()))
            game.watching = None

    def _hand_to_audience(self, envelope: _ForAudience) -> None:
        player = self._games.get(envelope.player)
        if isinstance(envelope.message, StopWatching):
            if player:
                player.audience.stop_watching(envelope.watcher)
        elif player:
            player.audience.watch(envelope.watcher, envelope.message.needs_stage, self._now())
        else:
            self._deliver(envelope.watcher, Refused(_PLAYER_HAS_LEFT))

    # Routing.

    def _deliver(self, peer: str, message: ToGame) -> None:
        self._route(_host_of(peer), _ForGame(peer, message))

    def _route(self, host: str, envelope: _Envelope) -> None:
        if host == self._feed.host:
            self._dispatch(envelope)
        else:
            self._feed.send(host, msgspec.msgpack.encode(envelope))

    def _receive_from_host(self, payload: bytes) -> None:
        try:
            envelope = _ENVELOPES.decode(payload)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            log.warning("a message from another host cannot be read: %s", printable(str(error)))
        else:
            self._dispatch(envelope)

    def _dispatch(self, envelope: _Envelope) -> None:
        if isinstance(envelope, _ForRoom):
            self._hand_to_room(envelope)
        elif isinstance(envelope, _ForAudience):
            self._hand_to_audience(envelope)
        elif isinstance(envelope, _PlayerArrived):
            if self.on_arrival_elsewhere:
                self._spawn(self.on_arrival_elsewhere(envelope.player))
        elif game := self._games.get(envelope.peer):
            game.send(envelope.message)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # the event loop alone would not keep it alive
        task.add_done_callback(self._tasks.discard)
