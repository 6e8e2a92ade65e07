"""One run through a series of stages, and the places in a stage where a boss fight can be started."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import Struct

from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import to_ticks
from tui_shmup.game.behaviours import Behaviour
from tui_shmup.game.game import Game, Replay, start_game
from tui_shmup.game.recordings.stage import Stage
from tui_shmup.game.setup import Carry, Setup, Start
from tui_shmup.play.modes.summary import StageSummary, summarise

CONTINUES = 3


def daily_seed(day: datetime.date) -> int:
    """Return the seed of a day's run. Give it the date in UTC, so that everyone plays the same one."""
    return day.year * 10_000 + day.month * 100 + day.day


class Campaign:
    """One run through some stages. Each starts with what the last one left."""

    def __init__(
        self,
        stages: Sequence[Level],
        *,
        seed: int,
        difficulty: str,
        ships: Sequence[str] = (),
        behaviours: Sequence[Behaviour] = (),
        power: tuple[int, ...] = (),
        start_in: Callable[[Level], Start | None] = lambda level: None,
    ) -> None:
        """`power` is each pilot's at the beginning. `start_in` says where to begin a stage."""
        self.stages = stages
        self._seed = seed
        self._difficulty = difficulty
        self._ships = ships
        self._behaviours = behaviours  # each stage starts them afresh, as its replay will
        self._won: list[Replay] = []
        self._carry = Carry(continues=CONTINUES, power=power)
        self._start_in = start_in
        self._rules: int | None = None  # the version, if it may not be the newest

    def restore(self, won: Sequence[Stage], rules: int, carry: Carry) -> None:
        """Go on from the stages that a saved run has won, with what it carried out of the last of them."""
        self._won = [Replay((stage,)) for stage in won]
        self._rules = rules
        self._carry = carry

    @property
    def index(self) -> int:
        """The stage being played, counted from 0."""
        return len(self._won)

    @property
    def on_last_stage(self) -> bool:
        return self.index == len(self.stages) - 1

    @property
    def has_marked_stage(self) -> bool:
        """Whether a stage that is already won was edited, rewound or slowed."""
        return any(replay.modified for replay in self._won)

    def new_game(self) -> Game:
        """Start the current stage."""
        level = self.stages[self.index]
        if self._rules is not None:
            setup = Setup(seed=self._seed, difficulty=self._difficulty, ships=tuple(self._ships), carry=self._carry)
            return start_game(level, setup, self._rules)
        return Game(
            level,
            seed=self._seed,
            difficulty=self._difficulty,
            ships=self._ships,
            carry=self._carry,
            start=self._start_in(level),
            behaviours=self._behaviours,
        )

    def advance(self, won: Game) -> None:
        """Move on from a stage that has been won."""
        if won.outcome != "won" or self.on_last_stage:
            raise ValueError("only a stage that has been won, and is not the last, leads to another")
        self._won.append(won.replay())
        self._carry = won.carry()

    def summary(self, current: Game) -> tuple[StageSummary, ...]:
        """Sum up each stage so far."""
        return summarise([stage for replay in self._won for stage in replay.stages], self._carry, current)

    def replay(self, current: Game) -> Replay:
        """Return the whole run so far."""
        stages = [stage for replay in (*self._won, current.replay()) for stage in replay.stages]
        return Replay(tuple(replace(stage, number=number) for number, stage in enumerate(stages, start=1)))


class BossPhase(Struct, frozen=True):
    prefab: str | None
    title: str
    name: str
    start: Start  # for Game: at the boss's warning


def boss_phases(level: Level) -> list[BossPhase]:
    """List every phase of every boss in a level's waves, in order."""
    phases = []
    for arrival in level.arrivals:
        blueprint = arrival.placement.blueprint
        if boss := blueprint.spec.boss:
            tick = max(arrival.tick - min(to_ticks(boss.warning), to_ticks(1)), 0)
            for index, phase in enumerate(boss.phases):
                phases.append(BossPhase(blueprint.prefab, boss.title, phase.name, Start(tick=tick, phase=index)))
    return phases


def stage_boss_start(level: Level) -> Start | None:
    """Return where the fight with a stage's own boss begins: the one that its goal names, or else the last."""
    fights = [phase for phase in boss_phases(level) if phase.start.phase == 0]
    named = [fight for fight in fights if level.goal and fight.prefab == level.goal.defeat]
    return (named[0] if named else fights[-1]).start if fights else None
