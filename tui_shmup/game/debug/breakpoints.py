"""Events that stop play."""

from collections.abc import Callable
from typing import NamedTuple

from tui_shmup.game.game import Game
from tui_shmup.sim.state.events import Event


class Breakpoint(NamedTuple):
    kind: type[Event]
    actor: int | None = None  # it and all below it; None is any actor


class Breakpoints:
    def __init__(self) -> None:
        self._unsubscribers: dict[Breakpoint, Callable[[], None]] = {}
        self._caught: Event | None = None

    @property
    def active(self) -> list[Breakpoint]:
        return list(self._unsubscribers)

    def follow(self, game: Game) -> None:
        self._game = game
        for point in self.active:
            self._unsubscribers[point]()
            self._arm(point)

    def toggle(self, point: Breakpoint) -> None:
        if point in self._unsubscribers:
            self._unsubscribers.pop(point)()
        else:
            self._arm(point)

    def take(self) -> Event | None:
        """Return the first event caught since the last call."""
        caught, self._caught = self._caught, None
        return caught

    def _arm(self, point: Breakpoint) -> None:
        self._unsubscribers[point] = self._game.on(point.kind, self._catch, point.actor)

    def _catch(self, event: Event) -> None:
        self._caught = self._caught or event
