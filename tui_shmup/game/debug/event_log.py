"""The latest events of a run, for reading."""

from collections.abc import Callable, Iterable, Iterator

from tui_shmup.game.game import Game
from tui_shmup.sim.state.events import Collected, CollisionEvent, Event, Grazed, HitEvent
from tui_shmup.sim.state.table import label_of

MOST_EVENTS = 600


def involves(event: Event, actor: int) -> bool:
    """Whether the actor gets the event or dealt the hit. A collision has an event for each side, so one is enough."""
    return event.target == actor or (isinstance(event, HitEvent) and event.source == actor)


def target_of(event: Event) -> str:
    return label_of(event.target, event.name, event.prefab)


def other_of(event: Event) -> str | None:
    """Name the actor that the target touched, grazed, collected or was hit by."""
    if isinstance(event, CollisionEvent | Grazed | Collected):
        return label_of(event.actor, event.actor_name, event.actor_prefab)
    if isinstance(event, HitEvent) and event.source is not None:
        return label_of(event.source, event.source_name, event.source_prefab)
    return None


class EventLog:
    """Keeps events by tick, so that a tick which is played again replaces its events instead of repeating them."""

    def __init__(self) -> None:
        self._kinds: tuple[type[Event], ...] = ()
        self._actor: int | None = None
        self._by_tick: dict[int, list[Event]] = {}  # in the order heard
        self._count = 0
        self._current_tick = 0
        self._unsubscribers: list[Callable[[], None]] = []

    def __len__(self) -> int:
        return self._count

    def choose(self, kinds: Iterable[type[Event]], actor: int | None) -> None:
        """Start afresh, with what to hear after the next `follow`. No other events are built for the log."""
        self._kinds = tuple(kinds)
        self._actor = actor
        self._by_tick.clear()
        self._count = 0

    def follow(self, game: Game) -> None:
        while self._unsubscribers:
            self._unsubscribers.pop()()
        self._unsubscribers = [game.on(kind, self._log) for kind in self._kinds]
        self._current_tick = game.tick

    def forget_after(self, tick: int) -> None:
        for later in [own for own in self._by_tick if own > tick]:
            self._forget(later)

    def newest_first(self, tick: int) -> Iterator[Event]:
        """Yield the events up to this tick."""
        for own in sorted(self._by_tick, reverse=True):
            if own <= tick:
                yield from reversed(self._by_tick[own])

    def _log(self, event: Event) -> None:
        if self._actor is not None and not involves(event, self._actor):
            return
        if event.tick != self._current_tick:
            self._current_tick = event.tick
            self._forget(event.tick)
        self._by_tick.setdefault(event.tick, []).append(event)
        self._count += 1
        if self._count > MOST_EVENTS:
            oldest = next(iter(self._by_tick))
            del self._by_tick[oldest][0]
            self._count -= 1
            if not self._by_tick[oldest]:
                del self._by_tick[oldest]

    def _forget(self, tick: int) -> None:
        self._count -= len(self._by_tick.pop(tick, ()))
