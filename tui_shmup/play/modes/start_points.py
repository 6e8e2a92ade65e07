"""Starting a level part-way through, at a time or at a boss's phase."""

from dataclasses import replace

from msgspec import Struct

from tui_shmup.content.schema.level import Level
from tui_shmup.game.setup import Carry, Start
from tui_shmup.play.modes.campaign import boss_phases
from tui_shmup.play.modes.runs import FULL_POWER, Run


class StartPoint(Struct, frozen=True):
    tick: int | None = None  # on the stage's clock
    phase: int | None = None  # counted from 0

    @property
    def carry(self) -> Carry | None:
        """A start at a boss has full power, as in practice."""
        return None if self.phase is None else FULL_POWER

    def start_in(self, level: Level) -> Start:
        """Work out where this is in a level. Raises ValueError if the level has no such phase.

        A phase alone is that of the first boss that has one. With a time, it is that of the next boss to come.
        """
        if self.phase is None:
            return Start(tick=self.tick or 0)
        bosses = [actor.blueprint.spec.boss for actor in level.actors]
        if self.tick is None and not any(bosses):
            starts = [phase.start for phase in boss_phases(level)]
        else:
            tick = self.tick or 0
            bosses += [arrival.placement.blueprint.spec.boss for arrival in level.arrivals if arrival.tick >= tick]
            boss = next(filter(None, bosses), None)
            starts = [Start(tick=tick, phase=phase) for phase in range(len(boss.phases) if boss else 0)]
        if not starts:
            raise ValueError(f"--phase needs a boss, and none comes{' after --from' if self.tick else ''}")
        for start in starts:
            if start.phase == self.phase:
                return start
        last = max(start.phase for start in starts)
        raise ValueError(f"there is no phase {self.phase}; choose from 0 to {last}")


def started_at(run: Run, point: StartPoint) -> Run:
    """Make a run start part-way through, which earns no score and opens no practice."""
    try:
        start = point.start_in(run.level)
    except ValueError:  # a reload has taken the phase away
        start = Start(tick=point.tick or 0)
    return replace(run, start=start, carry=point.carry, board=None, opens_practice=False)
