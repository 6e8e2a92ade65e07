"""How a timeline moves: its speed, seeking, and playing the recording back."""

from collections.abc import Callable
from time import monotonic

from tui_shmup.game.rewind.keyframes import STRIDE
from tui_shmup.game.rewind.timeline import Timeline

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
LOOK_BEHIND = 3 * STRIDE  # ticks made ready while paused; more would crowd out the nearest on a small budget
_TICKS_PER_BATCH = 2  # between checks of the work's deadline


class Playback:
    """A distant tick is approached a little in each frame, so that keys and drawing go on meanwhile."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.speed = 1.0
        self.destination: int | None = None  # the tick that a seek is on its way to
        self.long_jumps = 0  # how many seeks have skipped ticks
        self.watching = False  # the recorded future of a rewound run
        self._on_arrival: Callable[[], None] | None = None
        self._part_tick = 0.0  # left over at a speed below 1

    @property
    def plays_back(self) -> bool:
        """Whether time passing plays the recording, and not the pilots' inputs."""
        self.watching = self.watching and self._timeline.in_past
        return self.watching or self._timeline.is_replay

    @property
    def position(self) -> int:
        """The tick on show, or the one that a seek is on its way to."""
        return self._timeline.game.tick if self.destination is None else self.destination

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def ticks_due(self, sixtieths: int) -> int:
        """Return how many ticks to play in this much real time."""
        whole, self._part_tick = divmod(self._part_tick + sixtieths * self.speed, 1)
        return int(whole)

    def go_to(self, tick: int, on_arrival: Callable[[], None] | None = None) -> None:
        self.destination = min(max(tick, 0), self._timeline.end)
        self._on_arrival = on_arrival

    def continue_seek(self, seconds: float) -> None:
        """Work toward the destination for about this long."""
        while self.destination is not None and self._approach(self.destination, seconds):
            self._arrive(self.destination)

    def prepare(self, seconds: float) -> None:
        """Use idle time so that the next steps back are instant too."""
        self._approach(self._timeline.game.tick - LOOK_BEHIND, seconds)

    def _arrive(self, tick: int) -> None:
        if abs(tick - self._timeline.game.tick) > STRIDE:
            self.long_jumps += 1
        self._timeline.seek(tick)
        self.destination = None
        if self._on_arrival:
            self._on_arrival()

    def _approach(self, tick: int, seconds: float) -> bool:
        deadline = monotonic() + seconds
        while not self._timeline.approach(tick, _TICKS_PER_BATCH):
            if monotonic() > deadline:
                return False
        return True
