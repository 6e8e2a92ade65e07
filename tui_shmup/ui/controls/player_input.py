"""The player at this terminal, as a session's source of input."""

from collections.abc import Iterable

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.game import Game, world_of
from tui_shmup.game.views import pilot_views
from tui_shmup.geometry.trig import Point
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.sim.state.inputs import Input
from tui_shmup.store.settings import Settings
from tui_shmup.terminal.keys import HeldKey
from tui_shmup.ui.controls.controls import LASTING_ACTIONS, Controls, Handling
from tui_shmup.ui.controls.keymap import Keymap


class PlayerInput(SessionObserver):
    """Flies one pilot by keys and mouse. As an observer, it forgets held keys whenever play is interrupted."""

    def __init__(self, pilot: int = 0) -> None:
        self._pilot = pilot
        self.controls = Controls()
        self.pointer: Point | None = None  # where the mouse is steering to, relative to the camera
        self._known_handling: tuple[tuple[object, ...], Handling] | None = None  # with the game and its pilots

    def next_input(self, game: Game) -> Input:
        if self.pointer is not None:
            return self.controls.next_input(self._handling(game))
        ships = game, world_of(game).pilots
        if self._known_handling is None or self._known_handling[0] != ships:
            self._known_handling = ships, self._handling(game)
        return self.controls.next_input(self._known_handling[1])

    def adopt(self, settings: Settings) -> None:
        """Steer and fire as the settings say."""
        if settings.scheme != self.controls.scheme:
            self.controls = Controls(settings.scheme)
        self.controls.autofire = settings.autofire
        if settings.mouse == "off":
            self.pointer = None

    def take_held_keys(self, held: Iterable[HeldKey], keymap: Keymap) -> None:
        """Act on the keys that are down, although they were pressed before play began or was interrupted."""
        for event in held:
            action = keymap.action_in_flight(event)
            if action in LASTING_ACTIONS:
                self.controls.hold(action, event.hold)

    def game_replaced(self) -> None:
        self.controls.release_all()

    def interrupted(self) -> None:
        self.controls.release_all()

    def _handling(self, game: Game) -> Handling:
        world = world_of(game)
        pilots = pilot_views(world)
        if self._pilot >= len(pilots):
            return Handling(0, 0)
        pilot = pilots[self._pilot]
        to_pointer = None
        if self.pointer is not None:
            x, y = world.camera.at
            to_pointer = x + self.pointer[0] - pilot.at[0], y + self.pointer[1] - pilot.at[1]
        return Handling(
            reach=pilot.speed / TICKS_PER_SECOND,
            focused_reach=pilot.focus_speed / TICKS_PER_SECOND,
            to_pointer=to_pointer,
            has_thrust=pilot.has_thrust,
        )
