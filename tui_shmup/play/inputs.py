"""Where a pilot's input comes from."""

from typing import Protocol

from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.game import Game
from tui_shmup.sim.state.inputs import Input


class InputSource(Protocol):
    def next_input(self, game: Game) -> Input:
        """Return one pilot's input for the game's next tick. It is called once for each new tick."""


class AutopilotSource:
    """Flies the first pilot."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._autopilot = Autopilot()

    def next_input(self, game: Game) -> Input:
        if game is not self._game:  # after a rewind or a new stage, what the autopilot has seen no longer holds
            self._game = game
            self._autopilot = Autopilot()
        return self._autopilot.fly(game)
