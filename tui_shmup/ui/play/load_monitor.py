"""Decides what to do without when the link or the machine is slow.

A slow link loses octants, and then decoration. A busy processor loses decoration, and then every other frame
and most of its keyframes for rewinding.
"""

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.rewind.keyframes import STRIDE

BAD_SHARE = 0.3  # of the frames in a second, missed
BAD_SECONDS_TO_SHED = 2  # one may be only a hiccup
GOOD_SECONDS_TO_RESTORE = 10
GOOD_SECONDS_FOR_OCTANTS = 30
BACKOFF = 4  # how much longer the next wait for octants is, each time that they prove too much again
_LATE_BY_CHANCE = 3  # frames in a second, at the full rate
_BUSY_STRIDE = 10 * STRIDE


class LoadMonitor:
    """Slow to restore, because shedding is itself what makes things look good again."""

    def __init__(self) -> None:
        self.half_blocks = False  # in place of octants
        self.low_detail = False
        self.ticks_a_frame = 1
        self.blames_link = True  # and not the processor
        self._frames = 0
        self._skipped = 0
        self._late = 0
        self._good_seconds = 0
        self._bad_seconds = 0
        self._wait_for_octants = GOOD_SECONDS_FOR_OCTANTS

    @property
    def keyframe_stride(self) -> int:
        """The ticks between the copies of the game that are kept for rewinding."""
        return STRIDE if self.ticks_a_frame == 1 else _BUSY_STRIDE

    def record(self, *, skipped: bool, late: int = 0, wants_octants: bool = False) -> None:
        """Count one frame: `skipped` for want of room on the link, after `late` ticks that had no frame."""
        self._frames += 1 + late
        self._skipped += skipped * self.ticks_a_frame
        self._late += max(1 + late - self.ticks_a_frame, 0)
        if self._frames < TICKS_PER_SECOND:
            return
        # A machine that is ever late at half the rate has no room for the full one, and trying would slow other games.
        is_good = not self._skipped and self._late <= (_LATE_BY_CHANCE if self.ticks_a_frame == 1 else 0)
        self._good_seconds = self._good_seconds + 1 if is_good else 0
        self._bad_seconds = self._bad_seconds + 1 if self._skipped + self._late > BAD_SHARE * self._frames else 0
        if self._bad_seconds >= BAD_SECONDS_TO_SHED:
            self._shed(wants_octants)
        elif self._good_seconds >= GOOD_SECONDS_TO_RESTORE:
            self._restore()
        self._frames = self._skipped = self._late = 0

    def play_stopped(self) -> None:
        """Try octants again if the link has been good for long enough. During play the change would distract."""
        if self.half_blocks and self._good_seconds >= self._wait_for_octants:
            self.half_blocks = False
            self._wait_for_octants *= BACKOFF

    def _shed(self, wants_octants: bool) -> None:
        self.blames_link = self._skipped >= self._late
        if self.blames_link and wants_octants and not self.half_blocks:
            self.half_blocks = True
        elif not self.low_detail:
            self.low_detail = True
        elif not self.blames_link:
            self.ticks_a_frame = 2  # an even 30 frames a second looks better than an uneven 40
        self._bad_seconds = 0  # that may be enough

    def _restore(self) -> None:
        if self.ticks_a_frame > 1:
            self.ticks_a_frame = 1
            self._good_seconds = 0
        else:
            self.low_detail = False
