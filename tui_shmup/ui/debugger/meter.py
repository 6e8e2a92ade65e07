"""Where the time and the bytes go."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from tui_shmup.terminal.output.link import Link

_WINDOW = 1.0  # seconds


class Stopwatch:
    def __init__(self) -> None:
        # Over the last full window. The times are seconds, and None until something has been timed.
        self.mean: float | None = None
        self.worst: float | None = None
        self.per_second = 0.0
        self._count = 0
        self._total = 0.0
        self._longest = 0.0

    @contextmanager
    def timing(self) -> Iterator[None]:
        start = perf_counter()
        yield
        self.record(perf_counter() - start)

    def record(self, seconds: float, count: int = 1) -> None:
        """Add `count` things that took this long together."""
        self._count += count
        self._total += seconds
        self._longest = max(self._longest, seconds / count)

    def close_window(self, seconds: float) -> None:
        self.per_second = self._count / seconds
        if self._count:
            self.mean, self.worst = self._total / self._count, self._longest
        self._count = 0
        self._total = 0.0
        self._longest = 0.0


class Meter:
    def __init__(self) -> None:
        self.ticks, self.frames, self.panels = Stopwatch(), Stopwatch(), Stopwatch()
        self.bytes_per_second: float | None = None
        self.round_trip: float | None = None  # seconds; None if the terminal does not answer
        self._opened = perf_counter()
        self._bytes_sent = 0

    def read(self, link: Link) -> bool:
        """Update the figures once a second, and return whether it did. Call it for every frame."""
        now = perf_counter()
        seconds = now - self._opened
        if seconds < _WINDOW:
            return False
        for stopwatch in (self.ticks, self.frames, self.panels):
            stopwatch.close_window(seconds)
        # The first window has no starting count, and a driver that knows nothing of the link counts nothing.
        self.bytes_per_second = (link.bytes_sent - self._bytes_sent) / seconds if self._bytes_sent else None
        self.round_trip = link.round_trip if link.answering else None
        self._opened, self._bytes_sent = now, link.bytes_sent
        return True
