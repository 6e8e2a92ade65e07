"""A room for two pilots, and the relay that keeps their run in lockstep.

It must give both pilots the same inputs for every tick, sixty times a second, and never wait for either.

It assumes that the game is deterministic, so it runs none. Each pilot's process steps its own game, and reports a
checksum every second for the room to compare.

For each tick the room takes the latest input of each pilot, stores the pair and publishes it. A pilot who has gone
silent gets the `away` input, which parks the ship. The stored ticks let a pilot who comes back catch up. The clock
stops while nobody is flying, or while all who are have asked for a pause.
"""

import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from msgspec import Struct

from tui_shmup.content import limits
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.recordings.recording import pack_inputs
from tui_shmup.game.results import RunPilot, new_run_id
from tui_shmup.play.live.messages import (
    LONGEST_TEXT,
    LOST_SECONDS,
    REPEAT_SECONDS,
    SEATS,
    AskTicks,
    Checksum,
    ChecksumsDiffer,
    EnterRoom,
    LeaveRoom,
    PilotState,
    Refused,
    RoomListing,
    RoomTicks,
    RoomView,
    RunEnded,
    SeatView,
    SharedRun,
    StageReached,
    ToGame,
    ToRoom,
)
from tui_shmup.play.sessions.time_policy import COUNT_FROM, TICKS_PER_COUNT
from tui_shmup.sim.state.inputs import Input

SILENT_SECONDS = 1.2  # after which a pilot's last input no longer counts
_MOST_TICKS_AT_ONCE = 15  # after a longer hold-up of the gateway, the time is dropped
_AWAY = Input(away=True)
_TICK_BYTES = len(pack_inputs([_AWAY] * SEATS))


def normalise(text: str) -> str:
    """Return a form of a room's name or word that is the same however it was typed."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


class Member(Struct, frozen=True):
    """A connected game, as other hosts know it too."""

    peer: str  # unique to this connection
    pilot: RunPilot
    address: str

    def __post_init__(self) -> None:
        if len(self.pilot.name) > LONGEST_TEXT:  # or this host's pilots could not decode their view of the room
            raise ValueError("the pilot's name is too long")


@dataclass
class _Seat:
    member: Member
    heard_at: float
    state: PilotState = field(default_factory=PilotState)
    connected: bool = True
    has_left: bool = False
    bomb_pressed: bool = False  # since the last tick, so that a short press is not lost between two


class Room:
    def __init__(self, request: EnterRoom, deliver: Callable[[str, ToGame], None], keep_seconds: float) -> None:
        """`deliver` sends to a peer. A run that both pilots have dropped out of is kept for `keep_seconds`."""
        self.name = request.name
        self._settings = request
        self._deliver = deliver
        self._keep_seconds = keep_seconds
        self._seats: list[_Seat] = []
        self._shown: object = None  # what the pilots were last told
        self._repeat_at = 0.0
        self._wait_for_pilots()

    def _wait_for_pilots(self) -> None:
        """Forget any run, and keep the pilots who are still here for the next."""
        self._run: SharedRun | None = None
        self._inputs = bytearray()
        self._checksums: dict[int, str] = {}
        self._stage_reached: StageReached = StageReached(0, b"")
        self._next_tick_at: float | None = None  # None while the clock is stopped
        self._paused = False
        self._count_in_ticks = COUNT_FROM * TICKS_PER_COUNT
        self._seats = [seat for seat in self._seats if seat.connected]
        for seat in self._seats:
            seat.state = PilotState(seat.state.ship)

    @property
    def listing(self) -> RoomListing:
        settings = self._settings
        pilots = tuple(seat.member.pilot.name for seat in self._seats)
        return RoomListing(self.name, pilots, settings.mode, settings.difficulty, self.has_word, self.started)

    @property
    def has_word(self) -> bool:
        return bool(self._settings.word)

    @property
    def started(self) -> bool:
        return self._run is not None

    @property
    def next_tick_at(self) -> float | None:
        return self._next_tick_at

    @property
    def awaited_players(self) -> list[str]:
        """The players who have dropped out of the run, and may come back."""
        return [seat.member.pilot.player for seat in self._seats if not seat.connected and not seat.has_left]

    def is_deserted(self, now: float) -> bool:
        return not any(
            seat.connected or (not seat.has_left and now - seat.heard_at < self._keep_seconds) for seat in self._seats
        )

    def has_seat_for(self, member: Member) -> bool:
        """Return whether the member is here already, or is coming back to the run."""
        return self._seat_to_resume(member) is not None

    def is_word(self, word: str) -> bool:
        return secrets.compare_digest(normalise(word).encode(), normalise(self._settings.word).encode())

    def obstacle(self, member: Member, version: str) -> str | None:
        """Say why this member cannot enter, apart from the word."""
        if self._seat_to_resume(member) is None:
            if self.started:
                return f"The room {self.name} has already started."
            if len(self._seats) == SEATS:
                return f"The room {self.name} is full."
        if version != self._settings.version:
            return "That room has another version of the game, because the arcade is being upgraded. Try again soon."
        return None

    def enter(self, member: Member, now: float) -> None:
        """Seat a member for whom there is no `obstacle`."""
        seat = self._seat_to_resume(member)
        if seat is None:
            self._seats.append(_Seat(member, now))
        elif seat.member.peer != member.peer or not seat.connected:
            if seat.connected:
                self._deliver(seat.member.peer, Refused("You have joined this run from another connection."))
            seat.member = member
            seat.connected = True
            seat.heard_at = now
            seat.state = PilotState(seat.state.ship)
        self._send_views(repeat=True)

    def receive(self, peer: str, message: ToRoom, now: float) -> None:
        seat = self._seat_of(peer)
        if seat is None:
            return
        seat.heard_at = now
        seat.connected = True
        match message:
            case PilotState():
                seat.state = message
                seat.bomb_pressed |= message.input.bomb
                self._start_if_ready()
            case AskTicks(first) if self.started:
                self._send_history(peer, first)
            case StageReached() if self._stage_reached.tick < message.tick <= self._ticks:
                self._stage_reached = message
            case Checksum(tick, value) if self.started and self._checksums.setdefault(tick, value) != value:
                self._broadcast(ChecksumsDiffer())
                self._wait_for_pilots()
            case RunEnded(run_id) if self._run and self._run.id == run_id:
                self._wait_for_pilots()
            case LeaveRoom():
                seat.has_left = True
                self._disconnect(seat)
        self._send_views(repeat=False)

    def drop(self, peer: str) -> None:
        """Note that a member's game has ended without leaving."""
        if seat := self._seat_of(peer):
            seat.has_left = seat.member.pilot.guest  # who could not be recognised on coming back
            self._disconnect(seat)
            self._send_views(repeat=False)

    def advance(self, now: float) -> None:
        """Publish the ticks that are due."""
        for seat in list(self._seats):
            if seat.connected and now - seat.heard_at > LOST_SECONDS:
                self._disconnect(seat)
        if self.started:
            self._run_clock(now)
        repeat = now >= self._repeat_at
        if repeat:
            self._repeat_at = now + REPEAT_SECONDS
        self._send_views(repeat=repeat)

    def _seat_of(self, peer: str) -> _Seat | None:
        return next((seat for seat in self._seats if seat.member.peer == peer and not seat.has_left), None)

    def _seat_to_resume(self, member: Member) -> _Seat | None:
        """Find the member's own seat. One key may hold both, so a seat that nobody is flying comes first."""
        if seat := self._seat_of(member.peer):
            return seat
        own = [seat for seat in self._seats if seat.member.pilot.player == member.pilot.player and not seat.has_left]
        if not own or not self.started:
            return None
        return min(own, key=lambda seat: (seat.connected, not seat.state.input.away, seat.heard_at))

    def _disconnect(self, seat: _Seat) -> None:
        seat.connected = False
        if not self.started:
            self._seats.remove(seat)

    def _start_if_ready(self) -> None:
        if not self.started and len(self._seats) == SEATS and all(seat.state.ready for seat in self._seats):
            first, second = self._seats
            self._run = SharedRun(
                id=new_run_id(),
                seed=secrets.randbits(32),
                ships=(first.state.ship, second.state.ship),
                pilots=(first.member.pilot, second.member.pilot),
            )

    @property
    def _ticks(self) -> int:
        return len(self._inputs) // _TICK_BYTES

    def _run_clock(self, now: float) -> None:
        flying = [seat for seat in self._seats if not self._input_of(seat, now).away]
        if flying:  # so a pause outlasts a time when both are in menus
            self._paused = all(seat.state.wants_pause for seat in flying)
        if self._paused or not flying or self._ticks + _MOST_TICKS_AT_ONCE > limits.REPLAY_TICKS:
            self._next_tick_at = None
            self._count_in_ticks = COUNT_FROM * TICKS_PER_COUNT
            return
        if self._next_tick_at is None or now - self._next_tick_at > _MOST_TICKS_AT_ONCE / TICKS_PER_SECOND:
            self._next_tick_at = now
        first = self._ticks
        while self._next_tick_at <= now:
            self._next_tick_at += 1 / TICKS_PER_SECOND
            if self._count_in_ticks:
                self._count_in_ticks -= 1
            else:
                self._inputs += pack_inputs([self._input_of(seat, now) for seat in self._seats])
            for seat in self._seats:
                seat.bomb_pressed = False
        if self._ticks > first:
            self._broadcast(self._ticks_from(first))

    def _input_of(self, seat: _Seat, now: float) -> Input:
        if not seat.connected or now - seat.heard_at > SILENT_SECONDS:
            return _AWAY
        latest = seat.state.input
        return latest if latest.bomb == seat.bomb_pressed else replace(latest, bomb=seat.bomb_pressed)

    def _ticks_from(self, first: int) -> RoomTicks:
        first = min(first, self._ticks)
        return RoomTicks(first, self._ticks - first, bytes(self._inputs[first * _TICK_BYTES :]))

    def _send_history(self, peer: str, first: int | None) -> None:
        if first is None:
            self._deliver(peer, self._stage_reached)
            first = self._stage_reached.tick
        self._deliver(peer, self._ticks_from(first))

    def _broadcast(self, message: ToGame) -> None:
        for seat in self._seats:
            if seat.connected:
                self._deliver(seat.member.peer, message)

    def _send_views(self, *, repeat: bool) -> None:
        """Tell each pilot how the room stands, if that has changed or is due to be repeated."""
        seats = tuple(
            SeatView(seat.member.pilot.name, seat.state.ship, seat.state.ready, seat.state.wants_pause, seat.connected)
            for seat in self._seats
        )
        shown = (seats, self._run, self._paused, self._count)
        if not repeat and shown == self._shown:
            return
        self._shown = shown
        for index, seat in enumerate(self._seats):
            if seat.connected:
                self._deliver(seat.member.peer, self._view(seats, index))

    @property
    def _count(self) -> int:
        """3, 2, 1 while counting in, and otherwise 0."""
        return 0 if self._next_tick_at is None else -(-self._count_in_ticks // TICKS_PER_COUNT)

    def _view(self, seats: tuple[SeatView, ...], own_seat: int) -> RoomView:
        return RoomView(
            name=self.name,
            mode=self._settings.mode,
            difficulty=self._settings.difficulty,
            has_word=self.has_word,
            seats=seats,
            own_seat=own_seat,
            run=self._run,
            ticks=self._ticks,
            paused=self._paused,
            count_in_ticks=self._count * TICKS_PER_COUNT,
        )
