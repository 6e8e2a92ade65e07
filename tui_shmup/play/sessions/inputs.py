"""Where a pilot's input comes from."""

from typing import TYPE_CHECKING, Protocol

from tui_shmup.game.autopilot.skills import SKILLS
from tui_shmup.game.game import Game
from tui_shmup.sim.state.inputs import Input

if TYPE_CHECKING:
    from tui_shmup.game.autopilot.pilot import Autopilot


class InputSource(Protocol):
    def next_input(self, game: Game) -> Input:
        """Return one pilot's input for the game's next tick. It is called once for each new tick."""


class AutopilotSource:
    """Flies one pilot, counted from 0, with one of the autopilot's skills."""

    def __init__(self, skill: str = "best", pilot: int = 0) -> None:
        self._skill = SKILLS[skill]
        self._pilot = pilot
        self._game: Game | None = None
        self._autopilot = self._new_autopilot()

    def next_input(self, game: Game) -> Input:
        if game is not self._game:  # after a rewind or a new stage, what the autopilot has seen no longer holds
            self._game = game
            self._autopilot = self._new_autopilot()
        return self._autopilot.fly(game)

    def _new_autopilot(self) -> "Autopilot":
        from tui_shmup.game.autopilot.pilot import Autopilot  # late, since most runs have none

        return Autopilot(self._skill, self._pilot)
