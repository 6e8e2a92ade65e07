"""Delivering events: from the actor, up through its ancestors, to the scene."""

from collections.abc import Callable
from typing import Any

from tui_shmup.sim.state.events import EVENT_TYPES, Event, EventQueue

_Listener = Callable[[Any], object]


def require_event_type(kind: object) -> None:
    if kind not in EVENT_TYPES:
        raise TypeError(f"{kind!r} is not an event type; use one of {', '.join(t.__name__ for t in EVENT_TYPES)}")


class Listeners:
    def __init__(self, events: EventQueue, always_wanted: frozenset[type[Event]]) -> None:
        """Serve a new queue. Events of the `always_wanted` types are built even while no listener asks for them."""
        self._events = events
        self._always_wanted = always_wanted
        events.wanted = set(always_wanted)
        self._listeners: dict[tuple[type[Event], int | None], dict[object, _Listener]] = {}  # None is the scene
        self.delivering = False

    def add(self, kind: type[Event], listener: _Listener, actor: int | None) -> Callable[[], None]:
        """Subscribe a listener, and return a function that unsubscribes it."""
        require_event_type(kind)
        key, token = (kind, actor), object()
        self._listeners.setdefault(key, {})[token] = listener
        self._events.wanted.add(kind)

        def unsubscribe() -> None:
            if self._listeners.get(key, {}).pop(token, None) is not None and not self._listeners[key]:
                del self._listeners[key]
                self._events.wanted = {kind for kind, _ in self._listeners} | self._always_wanted

        return unsubscribe

    def deliver(self) -> None:
        """Empty the queue into the listeners.

        Events caused by a listener join the queue's end. If a listener raises, the rest wait for the next call.
        """
        if self.delivering:
            return
        self.delivering = True
        try:
            queue, listeners_of = self._events.queue, self._listeners.get
            while queue:
                event, ancestors = queue.popleft()
                kind = type(event)
                for actor in (event.target, *ancestors, None):
                    if listeners := listeners_of((kind, actor)):
                        for token, listener in list(listeners.items()):
                            if token in listeners:
                                listener(event)
                    if event.propagation_stopped:
                        break
        finally:
            self.delivering = False
