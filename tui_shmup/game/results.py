"""What a run leaves behind to be stored. `play` decides what these hold."""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from tui_shmup.game.modes import CAMPAIGN, Board

if TYPE_CHECKING:  # the title screen and the gateway use the stores without the simulation
    from tui_shmup.game.game import Replay


class PracticePoint(NamedTuple):
    """A place that can be practised once it has been reached: a stage's start, or one phase of one of its bosses."""

    level: str
    boss: str = ""  # its title
    phase: int = 0


class ScoredReplay(NamedTuple):
    replay: Replay
    continues: int  # taken
    in_last_stage: bool = True  # or else winning the stage does not clear the run

    @property
    def score(self) -> int:
        return self.replay.stages[-1].record.ending[1]


def new_run_id() -> str:
    """Make an id that no other run on any machine has. Later ones sort later."""
    return f"{time.time_ns():020}{os.urandom(6).hex()}"


class RunPilot(Struct, frozen=True):
    """One of the two who share a run."""

    player: str  # the id that owns scores
    name: str
    guest: bool = False


class RunResult(NamedTuple):
    """What a run has earned so far. A later result with the same `run_id` takes its place if it is better."""

    run_id: str
    board: Board | None  # None for a mode that earns no score
    whole: ScoredReplay
    ranked: ScoredReplay | None  # the whole run or a first part of it, to enter on the board; None if neither may
    pilots: tuple[RunPilot, ...] = ()  # of a run for two


class SavedRun(Struct, frozen=True):
    """Enough of a run that can be continued to offer it in a menu."""

    id: str
    board: Board
    stage: int  # counted from 1
    score: int

    @property
    def description(self) -> str:
        board = self.board
        place = f"Stage {self.stage}" if board.mode == CAMPAIGN else board.day or board.mode.capitalize()
        return f"{place} on {board.difficulty}, with {self.score:,} points."
