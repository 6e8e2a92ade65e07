"""What the autopilot shows behind the title: the first boss of each stage in turn."""

from collections.abc import Sequence

from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.play.modes.campaign import boss_phases
from tui_shmup.play.modes.practice import practice_run
from tui_shmup.play.modes.runs import Choices
from tui_shmup.sim.state.inputs import Input

SCENE_TICKS = 20 * TICKS_PER_SECOND


class DemoScene:
    def __init__(self, stages: Sequence[Level], number: int, ship: str) -> None:
        level = stages[number % len(stages)]
        phase = next(iter(boss_phases(level)), None)
        self.game = practice_run(level, Choices(seed=number, difficulty="normal", ship=ship), phase).new_game()
        self._autopilot = Autopilot()

    @property
    def is_over(self) -> bool:
        return self.game.tick >= SCENE_TICKS or self.game.outcome != "playing"

    def step(self) -> Input:
        pilot_input = self._autopilot.fly(self.game)
        self.game.step(pilot_input)
        return pilot_input
