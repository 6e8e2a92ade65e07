"""Decides when the link or the machine is slow enough to do without decoration."""

from tui_shmup.content.units import TICKS_PER_SECOND

BAD_SHARE = 0.3  # of the frames in a second, missed
BAD_SECONDS_TO_SHED = 2  # one may be only a hiccup
GOOD_SECONDS_TO_RESTORE = 10
_LATE_BY_CHANCE = 3  # frames in a second


class LoadMonitor:
    """Slow to restore, because shedding is itself what makes things look good again."""

    def __init__(self) -> None:
        self.low_detail = False
        self.blames_link = True  # and not the processor
        self._frames = 0
        self._skipped = 0
        self._late = 0
        self._good_seconds = 0
        self._bad_seconds = 0

    def record(self, *, skipped: bool, late: int = 0) -> None:
        """`skipped` for want of room on the link, after `late` frames that there was no time for."""
        self._frames += 1 + late
        self._skipped += skipped
        self._late += late
        if self._frames < TICKS_PER_SECOND:
            return
        is_good = not self._skipped and self._late <= _LATE_BY_CHANCE
        self._good_seconds = self._good_seconds + 1 if is_good else 0
        self._bad_seconds = self._bad_seconds + 1 if self._skipped + self._late > BAD_SHARE * self._frames else 0
        if self._bad_seconds >= BAD_SECONDS_TO_SHED:
            self.low_detail, self.blames_link = True, self._skipped >= self._late
        elif self._good_seconds >= GOOD_SECONDS_TO_RESTORE:
            self.low_detail = False
        self._frames = self._skipped = self._late = 0
