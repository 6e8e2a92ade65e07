"""What a run leaves behind to be stored. `play` decides what these hold."""

from typing import NamedTuple

from tui_shmup.game.game import Replay
from tui_shmup.game.modes import Board


class PracticePoint(NamedTuple):
    """A place that can be practised once it has been reached: a stage's start, or one phase of one of its bosses."""

    level: str
    boss: str = ""  # its title
    phase: int = 0


class ScoredReplay(NamedTuple):
    replay: Replay
    continues: int  # taken

    @property
    def score(self) -> int:
        return self.replay.stages[-1].record.ending[1]


class RunResult(NamedTuple):
    board: Board | None  # None for a mode that earns no score
    whole: ScoredReplay
    ranked: ScoredReplay | None  # the whole run or a first part of it, to enter on the board; None if neither may
