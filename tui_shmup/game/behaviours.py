"""Rules that a program adds to a game.

They must give the same result when a run is played, rewound or replayed, although their commands are not recorded.

That assumes a behaviour depends only on the game and on its own attributes, which are copied with the game.

So behaviours always go first. After a tick or an outside command they hear all of its events, and those that their own
commands cause, before any listener hears one. What listeners there are then makes no difference to them.
"""

import copy
import inspect
import warnings
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from tui_shmup.content import limits
from tui_shmup.sim.state.events import EVENT_TYPES, Event, EventQueue


class Behaviour:
    """A rule of your own. Subclass it, and pass an instance to `Game`, `ShmupApp` or `Replay.play`.

    Each game works on its own deep copy, so keep all state in attributes.
    """

    listens: Sequence[type[Event]] = ()

    def on_event(self, game: Any, event: Any) -> None:
        """Called with the `Game` for each event whose type is in `listens`."""

    def on_tick(self, game: Any) -> None:
        """Called with the `Game` after each tick's events."""


def name_of(behaviour: Behaviour) -> str:
    """Return the name by which a replay lists a behaviour."""
    return type(behaviour).__name__


def checked_behaviours(behaviours: Iterable[Behaviour] | None) -> tuple[Behaviour, ...]:
    """Return copies of a program's behaviours. Raises TypeError or ValueError for any that a game could not run."""
    if isinstance(behaviours, Behaviour):
        behaviours = [behaviours]
    given = tuple(behaviours or ())
    if len(given) > limits.BEHAVIOURS:
        raise ValueError(f"a game may have at most {limits.BEHAVIOURS} behaviours, not {len(given):,}")
    for behaviour in given:
        _check(behaviour)
    return copy_behaviours(given, {})


def copy_behaviours(behaviours: tuple[Behaviour, ...], replacements: dict[int, object]) -> tuple[Behaviour, ...]:
    """Deep-copy behaviours. Raises UncopyableError.

    `replacements` says, by `id()`, what to put in the copies in place of objects that the behaviours refer to.
    """
    memo = dict(replacements)  # one for all, so that what they share stays shared
    copies = []
    for behaviour in behaviours:
        try:
            copies.append(copy.deepcopy(behaviour, memo))
        except (TypeError, copy.Error) as error:
            problem = f"{name_of(behaviour)} must be possible to copy, since each game has its own: {error}"
            raise UncopyableError(problem) from error
    return tuple(copies)


def _check(behaviour: object) -> None:
    if isinstance(behaviour, type) and issubclass(behaviour, Behaviour):
        raise TypeError(f"expected an instance, not a class; write {behaviour.__name__}()")
    if not isinstance(behaviour, Behaviour):
        raise TypeError(f"expected a Behaviour, not {behaviour!r}")
    name = name_of(behaviour)
    if not isinstance(behaviour.listens, Iterable) or any(kind not in EVENT_TYPES for kind in behaviour.listens):
        raise TypeError(f"{name}.listens must be a tuple of event types, such as (Died,), not {behaviour.listens!r}")
    _check_method(behaviour, "on_event", ("game", "event"))
    _check_method(behaviour, "on_tick", ("game",))
    if not behaviour.listens and type(behaviour).on_event is not Behaviour.on_event:
        warnings.warn(f"{name}.on_event is never called; name its events, as in listens = (Died,)", stacklevel=4)


def _check_method(behaviour: Behaviour, name: str, arguments: tuple[str, ...]) -> None:
    """Refuse a method that cannot be called with these arguments, or whose body a call would not run."""
    method = getattr(behaviour, name)
    label = f"{name_of(behaviour)}.{name}"
    if inspect.iscoroutinefunction(method) or inspect.isgeneratorfunction(method):
        raise TypeError(f"{label} must be a plain method, with no async or yield; keep its progress in attributes")
    try:
        inspect.signature(method).bind(*arguments)
    except TypeError:
        raise TypeError(f"{label} must take (self, {', '.join(arguments)})") from None


class BehaviourRunner:
    """Calls one game's behaviours, which it takes over, for the events in that game's queue."""

    def __init__(self, behaviours: tuple[Behaviour, ...], events: EventQueue) -> None:
        self.behaviours = behaviours
        self.running = False  # while it is, commands come from a behaviour
        self._events = events
        self._hearers: dict[type[Event], list[Behaviour]] = {}
        for behaviour in behaviours:
            for kind in dict.fromkeys(behaviour.listens):
                self._hearers.setdefault(kind, []).append(behaviour)

    @property
    def wanted(self) -> frozenset[type[Event]]:
        """The types of event that any of the behaviours listens to."""
        return frozenset(self._hearers)

    def run(self, game: object, first: int, *, ends_tick: bool) -> None:
        """Give out the queue's events from position `first` on, then call `on_tick` if a tick has just been played.

        The events stay in the queue, for the listeners.
        """
        if not self.behaviours:
            return
        self.running = True
        try:
            self._give_out_events(game, first)
            for behaviour in self.behaviours if ends_tick else ():
                first = len(self._events.queue)
                behaviour.on_tick(game)
                self._give_out_events(game, first)
        finally:
            self.running = False

    def _give_out_events(self, game: object, first: int) -> None:
        """Give out events in rounds: those that are waiting, then those that their handlers caused, and so on."""
        queue = self._events.queue
        for _ in range(limits.BEHAVIOUR_ROUNDS):
            if first == len(queue):
                return
            newest_first = list(islice(reversed(queue), len(queue) - first))
            first = len(queue)
            for event, _ancestors in reversed(newest_first):
                for behaviour in self._hearers.get(type(event), ()):
                    behaviour.on_event(game, event)
        kinds = {type(event) for event, _ancestors in newest_first}
        culprits = sorted({name_of(behaviour) for kind in kinds for behaviour in self._hearers.get(kind, ())})
        raise EndlessEventsError(
            f"the commands of {', '.join(culprits)} keep causing events that lead to more commands;"
            f" stopped after {limits.BEHAVIOUR_ROUNDS:,} rounds in one tick"
        )


class EndlessEventsError(RuntimeError):
    """Behaviours answered events with commands, and those commands' events with more, without end."""


class UncopyableError(TypeError):
    """A behaviour holds something that cannot be copied, such as an open file or a generator."""
