"""Decides when a link is slow enough to do without decoration."""

from tui_shmup.content.units import TICKS_PER_SECOND

BAD_SHARE = 0.3  # of the frames in a second, skipped
BAD_SECONDS_TO_SHED = 2  # one may be only a hiccup
GOOD_SECONDS_TO_RESTORE = 10


class LinkWatch:
    """Slow to restore, because shedding is itself what makes the link look good again."""

    def __init__(self) -> None:
        self.lean = False
        self._frames = 0
        self._skipped = 0
        self._good_seconds = 0
        self._bad_seconds = 0

    def record(self, *, skipped: bool) -> None:
        self._frames += 1
        self._skipped += skipped
        if self._frames < TICKS_PER_SECOND:
            return
        self._good_seconds = 0 if self._skipped else self._good_seconds + 1
        self._bad_seconds = self._bad_seconds + 1 if self._skipped > BAD_SHARE * self._frames else 0
        if self._bad_seconds >= BAD_SECONDS_TO_SHED:
            self.lean = True
        elif self._good_seconds >= GOOD_SECONDS_TO_RESTORE:
            self.lean = False
        self._frames = self._skipped = 0
