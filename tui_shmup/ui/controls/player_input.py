"""The player at this terminal, as a session's source of input."""

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.game import Game, hud_of
from tui_shmup.geometry.trig import Point
from tui_shmup.play.observers import SessionObserver
from tui_shmup.sim.state.inputs import Input
from tui_shmup.ui.controls.controls import Controls, Handling


class PlayerInput(SessionObserver):
    """Flies the first pilot by keys and mouse. As an observer, it forgets held keys whenever play is interrupted."""

    def __init__(self) -> None:
        self.controls = Controls()
        self.pointer: Point | None = None  # where the mouse is steering to, relative to the camera

    def next_input(self, game: Game) -> Input:
        return self.controls.next_input(self._handling(game))

    def game_replaced(self) -> None:
        self.controls.release_all()

    def interrupted(self) -> None:
        self.controls.release_all()

    def _handling(self, game: Game) -> Handling:
        view = hud_of(game)
        if not view.pilots:
            return Handling(0, 0)
        pilot = view.pilots[0]
        to_pointer = None
        if self.pointer is not None:
            to_pointer = (
                view.camera[0] + self.pointer[0] - pilot.at[0],
                view.camera[1] + self.pointer[1] - pilot.at[1],
            )
        return Handling(pilot.speed / TICKS_PER_SECOND, pilot.focus_speed / TICKS_PER_SECOND, to_pointer)
