"""Playing a recorded stage at full speed, to go on from its end."""

from time import monotonic

from tui_shmup.game.game import advance_stage, start_stage
from tui_shmup.game.recordings.stage import Stage

WORK_SECONDS = 0.05  # at a stretch, before keys and drawing get their turn


class CatchUp:
    """Works in short stretches, so that a screen can show its progress. Raises DesyncError."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage  # may be replaced by a longer recording of the same stage
        self.game = start_stage(stage)

    @property
    def is_done(self) -> bool:
        return self.game.tick >= self.stage.record.ticks

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return 1.0 if self.is_done else self.game.tick / self.stage.record.ticks

    def work(self, seconds: float) -> None:
        """Play recorded ticks for about this long, or until there are no more."""
        deadline = monotonic() + seconds
        while not self.is_done and monotonic() < deadline:
            advance_stage(self.stage, self.game)
