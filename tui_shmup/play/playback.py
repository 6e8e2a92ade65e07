"""Time's controls: speed, steps, seeking and playing back."""

from collections.abc import Callable
from time import monotonic

from tui_shmup.game.debug.debugger import Debugger
from tui_shmup.game.rewind.keyframes import STRIDE

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
LOOK_BEHIND = 3 * STRIDE  # ticks made ready while paused; more would crowd out the nearest on a small budget
_EFFORT = 2  # ticks between looks at the clock


class Playback:
    """A distant tick is approached a little in each frame, so that keys and drawing go on meanwhile."""

    def __init__(self, debugger: Debugger) -> None:
        self._debugger, self._timeline = debugger, debugger.timeline
        self.speed = 1.0
        self.destination: int | None = None
        self.long_jumps = 0  # how many seeks have skipped ticks
        self._on_arrival: Callable[[], None] | None = None
        self._watching = False
        self._owed = 0.0  # ticks

    @property
    def plays_back(self) -> bool:
        """Whether time passing plays the recording, and not the player's keys."""
        self._watching = self._watching and self._timeline.in_past
        return self._watching or self._timeline.is_replay

    @property
    def position(self) -> int:
        """The tick on show, or the one on the way."""
        return self._timeline.game.tick if self.destination is None else self.destination

    def watch(self, on: bool) -> None:
        self._watching = on

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def ticks_due(self, sixtieths: int) -> int:
        """How many ticks to play in this much real time."""
        whole, self._owed = divmod(self._owed + sixtieths * self.speed, 1)
        return int(whole)

    def go_to(self, tick: int, on_arrival: Callable[[], None] | None = None) -> None:
        self.destination = min(max(tick, 0), self._timeline.end)
        self._on_arrival = on_arrival

    def go_to_fatal_hit(self) -> None:
        """By way of the end, since a replay's last death is known only once it has been played."""

        def turn_back() -> None:
            if hit := self._debugger.endings.fatal_hit:
                self.go_to(hit.struck_at, lambda: self._debugger.go_to_fatal_hit(hit))

        self.go_to(self._timeline.end, turn_back)

    def travel(self, seconds: float) -> None:
        """Work toward the destination for about this long."""
        while self.destination is not None and self._approach(self.destination, seconds):
            self._arrive(self.destination)

    def _arrive(self, tick: int) -> None:
        if abs(tick - self._timeline.game.tick) > STRIDE:
            self.long_jumps += 1
        self._timeline.seek(tick)
        self.destination = None
        if self._on_arrival:
            self._on_arrival()
        self._debugger.look()
        self._debugger.breakpoints.take()  # ticks that were only passed through stop nothing

    def prepare(self, seconds: float) -> None:
        """Use idle time so that the next steps back are instant too."""
        self._approach(self._timeline.game.tick - LOOK_BEHIND, seconds)

    def _approach(self, tick: int, seconds: float) -> bool:
        deadline = monotonic() + seconds
        while not self._timeline.approach(tick, _EFFORT):
            if monotonic() > deadline:
                return False
        return True
