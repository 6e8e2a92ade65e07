"""Listeners that last through retries, rewinds and stages, each of which replaces the Game."""

from collections.abc import Callable
from typing import Any

from tui_shmup.game.listeners import require_event_type
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.session import Session
from tui_shmup.sim.state.events import Event


class LastingListeners(SessionObserver):
    """Subscribes each listener to whichever game is on show."""

    def __init__(self) -> None:
        self._session: Session | None = None
        self._listeners: dict[object, tuple[type[Event], Callable[[Any], object]]] = {}
        self._unsubscribers: list[Callable[[], None]] = []
        self._kinds: set[type[Event]] = set()  # those that the present game has been asked for

    def follow(self, session: Session) -> None:
        """Leave the last session for this one."""
        self._session = session
        session.observe(self)

    def add(self, kind: type[Event], listener: Callable[[Any], object]) -> Callable[[], None]:
        """Subscribe a listener, and return a function that unsubscribes it."""
        require_event_type(kind)
        token = object()
        self._listeners[token] = kind, listener
        self._subscribe(kind)

        def unsubscribe() -> None:
            self._listeners.pop(token, None)

        return unsubscribe

    def game_replaced(self) -> None:
        while self._unsubscribers:
            self._unsubscribers.pop()()
        self._kinds.clear()
        for kind, _listener in self._listeners.values():
            self._subscribe(kind)

    def _subscribe(self, kind: type[Event]) -> None:
        if self._session and kind not in self._kinds:
            self._kinds.add(kind)
            self._unsubscribers.append(self._session.game.on(kind, self._deliver))

    def _deliver(self, event: Event) -> None:
        assert self._session
        if self._session.playback.watching:  # they have heard these ticks, and their commands are in the recording
            return
        for token, (kind, listener) in list(self._listeners.items()):
            if kind is type(event) and token in self._listeners:
                listener(event)
