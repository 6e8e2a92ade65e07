"""A pilot's side of a room: what the room has said, and the ticks that it has published."""

from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Any

from msgspec.structs import replace

from tui_shmup.game.recordings.recording import PackedInputs
from tui_shmup.play.live.messages import (
    LOST_SECONDS,
    QUIET_SECONDS,
    REPEAT_SECONDS,
    AskTicks,
    Checksum,
    ChecksumsDiffer,
    EnterRoom,
    HostsUnreachable,
    LeaveRoom,
    LiveLink,
    PilotState,
    Refused,
    RoomTicks,
    RoomView,
    RunEnded,
    StageReached,
    ToGame,
)
from tui_shmup.sim.state.inputs import Input

_LOST = "The room has stopped answering."


class RoomClient:
    """Call `poll` several times a second. `changed` is called after each message that may change what is on show."""

    def __init__(self, link: LiveLink, request: EnterRoom, ship: str, now: Callable[[], float] = monotonic) -> None:
        self.request = request
        self.state = PilotState(ship)
        self.view: RoomView | None = None
        self.refusal: Refused | None = None
        self.checksums_differ = False
        self.stage_reached: StageReached | None = None  # from which `ticks` began
        self.ticks: deque[tuple[Input, ...]] = deque()  # published, and not yet played
        self.changed: Callable[[], object] = lambda: None
        self._link = link
        self._now = now
        self._run_id: str | None = None
        self._next_tick = 0  # to be received
        self._published_ticks = 0  # as far as this client has heard
        self._has_left = False
        self._heard_at = self._sent_at = now()
        self._excused_at = self._heard_at  # when the gateway last said why the room is silent
        self._stop_listening = link.listen(self._receive)
        link.send(request)

    @property
    def is_silent(self) -> bool:
        """Whether the room has said nothing for long enough for the player to wonder."""
        return self._now() - self._heard_at > QUIET_SECONDS

    @property
    def missing_ticks(self) -> int:
        """How many ticks the room has published that have yet to arrive."""
        return max(self._published_ticks - self._next_tick, 0)

    def try_word(self, word: str) -> None:
        self.request = replace(self.request, word=word, intent="join")
        self.refusal = None
        self._heard_at = self._now()
        self._link.send(self.request)

    def update(self, **changes: Any) -> None:
        """Change fields of this pilot's state, and tell the room at once."""
        state = replace(self.state, **changes)
        if state != self.state:
            self.state = state
            self._link.send(state)

    def send(self, message: Checksum | StageReached | RunEnded) -> None:
        self._link.send(message)

    def poll(self) -> None:
        """Repeat whatever may have been lost, and notice if the room has gone."""
        now = self._now()
        if self.refusal or self._has_left or now - self._sent_at < REPEAT_SECONDS:
            return
        self._sent_at = now
        if now - max(self._heard_at, self._excused_at) > LOST_SECONDS:
            self.refusal = Refused(_LOST)
            self.changed()
        elif self.view:
            self._link.send(self.state)
            self._ask_for_missing_ticks()
        elif self.is_silent:  # no sooner, or a slow answer would make one wrong word count as several
            self._link.send(self.request)

    def leave(self, *, for_good: bool = True) -> None:
        """Stop listening. Unless it is `for_good`, the room keeps this pilot's seat in the run."""
        self._has_left = True
        self._stop_listening()
        if for_good:
            self._link.send(LeaveRoom())

    def _receive(self, message: ToGame) -> None:
        match message:
            case RoomView():
                self._take_view(message)
            case RoomTicks():
                self._take_ticks(message)
            case StageReached() if self._run_id and self.stage_reached is None:
                self.stage_reached = message
                self._next_tick = message.tick
            case ChecksumsDiffer():
                self.checksums_differ = True
            case Refused():
                self.refusal = message
            case HostsUnreachable() if self._run_id:  # before the run, the room does not keep a seat
                self._excused_at = self._now()
                return
            case _:
                return
        self._heard_at = self._now()
        self.changed()

    def _take_view(self, view: RoomView) -> None:
        is_first, self.view = self.view is None, view
        if view.run and view.run.id != self._run_id:
            self._run_id = view.run.id
            self.stage_reached = None
            self.checksums_differ = False
            self.ticks = deque()
            self._published_ticks = view.ticks
            self.state = PilotState(self.state.ship)
            self._ask_for_missing_ticks()
        elif view.run:
            self._published_ticks = max(self._published_ticks, view.ticks)
        if is_first:  # the room ignored what it was told before it had seated this pilot
            self._link.send(self.state)

    def _take_ticks(self, message: RoomTicks) -> None:
        if self.stage_reached is None:
            return
        self._published_ticks = max(self._published_ticks, message.first)
        if message.first > self._next_tick:
            return
        try:
            packed = PackedInputs(message.inputs, message.count)
        except ValueError:  # the room's next message shows that these ticks are missing
            return
        self.ticks.extend(packed[index] for index in range(self._next_tick - message.first, message.count))
        self._next_tick = max(self._next_tick, message.first + message.count)

    def _ask_for_missing_ticks(self) -> None:
        if self.view and self.view.run and (self.stage_reached is None or self.missing_ticks):
            self._link.send(AskTicks(self._next_tick if self.stage_reached else None))
