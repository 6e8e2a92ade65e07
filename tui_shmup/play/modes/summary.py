"""A campaign stage by stage. It is read from the stages' recordings, so a saved run that is continued has it too."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_shmup.game.game import Game
from tui_shmup.game.recordings.stage import Stage
from tui_shmup.game.setup import Carry


class StageSummary(NamedTuple):
    name: str
    ticks: int
    points: int  # earned in it, since its last continue if it had one
    continues: int  # taken in it
    cleared: bool


def summarise(won: Sequence[Stage], carried_in: Carry, present: Game) -> tuple[StageSummary, ...]:
    """Sum up the stages that are won, and then the present one, which began with `carried_in`."""
    carries = [*(stage.record.setup.carry or Carry() for stage in won), carried_in, present.carry()]
    stages = [(stage.level.name, stage.record.ticks, True) for stage in won]
    stages.append((present.level.name, present.tick, present.outcome == "won"))
    summaries = []
    for (name, ticks, cleared), before, after in zip(stages, carries, carries[1:], strict=False):
        continues = before.continues - after.continues
        points = after.score if continues else after.score - before.score
        summaries.append(StageSummary(name, ticks, points, continues, cleared))
    return tuple(summaries)
