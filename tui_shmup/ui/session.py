"""One player at one game: the loop's body, with no widgets and no clock."""

from collections.abc import Callable

from tui_shmup.game.game import Game, world_of
from tui_shmup.game.views import HudView, hud_view
from tui_shmup.render.look import Look
from tui_shmup.render.renderer import Renderer
from tui_shmup.sim.controls import NO_INPUT
from tui_shmup.sim.events import LimitReached
from tui_shmup.ui.clock import TICKS_PER_SECOND
from tui_shmup.ui.controls.controls import Controls, Handling
from tui_shmup.ui.controls.schemes import Vector

AFTERMATH_TICKS = 90  # the last explosion plays out before the picture rests


class Session:
    def __init__(self, new_game: Callable[[], Game]) -> None:
        self._new_game = new_game
        self.controls = Controls()
        self.pointer: Vector | None = None  # where the mouse is steering to, relative to the camera
        self.game = new_game()
        self.renderer = Renderer(self.game, Look())
        self.warnings: list[str] = []  # each different message about a runaway pattern
        self._aftermath = 0
        self._stop_listening = self.game.on(LimitReached, self._warn)

    @property
    def hud(self) -> HudView:
        return hud_view(world_of(self.game))

    @property
    def decided(self) -> bool:
        return self.game.outcome != "playing"

    @property
    def at_rest(self) -> bool:
        return self._aftermath >= AFTERMATH_TICKS

    def restart(self) -> None:
        self.switch_to(self._new_game())

    def switch_to(self, game: Game) -> None:
        """Carry on with another game, such as an earlier copy of this one."""
        self._stop_listening()
        self._stop_listening = game.on(LimitReached, self._warn)
        self.game = game
        self.renderer.close()
        self.renderer = Renderer(game, self.renderer.look)
        self._aftermath = 0
        self.controls.let_go()

    def tick(self) -> None:
        wish = NO_INPUT
        if self.decided:
            self._aftermath += 1
        else:
            wish = self.controls.next_input(self._handling())
        self.game.step(wish)
        self.renderer.advance(wish)

    def _warn(self, event: LimitReached) -> None:
        if event.message not in self.warnings:
            self.warnings.append(event.message)

    def _handling(self) -> Handling:
        hud = self.hud
        if not hud.pilots:
            return Handling(0, 0)
        pilot = hud.pilots[0]
        to_pointer = None
        if self.pointer is not None:
            to_pointer = (hud.camera[0] + self.pointer[0] - pilot.at[0], hud.camera[1] + self.pointer[1] - pilot.at[1])
        return Handling(pilot.speed / TICKS_PER_SECOND, pilot.focus_speed / TICKS_PER_SECOND, to_pointer)
