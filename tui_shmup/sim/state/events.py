"""What the simulation reports. Each event says enough to be understood once its actor is gone."""

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from tui_shmup.content.schema.cues import Cue
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state.contact_set import Meeting
from tui_shmup.sim.state.table import ActorInfo

ReleaseReason = Literal[
    "died",
    "consumed",
    "left_screen",
    "hit_wall",
    "collected",
    "cancelled",
    "expired",
    "vanished",
    "parent",
    "command",
    "destroyed",
]
ScoreReason = Literal["kill", "phase", "capture"]
Limit = Literal["pattern", "actors", "contacts", "bodies"]
_CONTACT_FIELDS = ("normal", "penetration", "contact_points")


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened to one actor in one tick."""

    tick: int
    target: int  # the id of the actor that gets it
    name: str | None
    prefab: str | None
    at: Point
    propagation_stopped: bool = field(default=False, init=False, repr=False, compare=False)

    def stop_propagation(self) -> None:
        """End the climb: listeners on further ancestors and on the scene do not hear this event."""
        object.__setattr__(self, "propagation_stopped", True)


@dataclass(frozen=True, kw_only=True)
class CollisionEvent(Event):
    """The last three fields cost far more than the rest, so the simulation leaves them to be computed when read."""

    actor: int  # the other one
    actor_name: str | None
    actor_prefab: str | None
    normal: Point  # unit, from `target` to `actor`
    penetration: float
    contact_points: tuple[Point, ...]

    if not TYPE_CHECKING:  # a type checker would take any name for good

        def __getattr__(self, name: str) -> object:
            if name not in _CONTACT_FIELDS or "_meeting" not in vars(self):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)
            self._compute_contact()
            return vars(self)[name]

    def __getstate__(self) -> dict[str, object]:
        """Give copies and pickles the values, and not the actors that they follow from."""
        self._compute_contact()
        return vars(self)

    def _compute_contact(self) -> None:
        fields = vars(self)
        if meeting := fields.get("_meeting"):
            contact = meeting.contact() if self.target == meeting.older.id else meeting.contact().reversed()
            fields.update({name: getattr(contact, name) for name in _CONTACT_FIELDS})
            fields.pop("_meeting", None)


def collision_event(
    kind: type[CollisionEvent], tick: int, meeting: Meeting, own: ActorInfo, pose: list[float], other: ActorInfo
) -> CollisionEvent:
    """Make the event that `own` gets of a meeting. It bypasses the constructor, which needs every field."""
    event = object.__new__(kind)
    vars(event).update(
        tick=tick,
        target=own.id,
        name=own.name,
        prefab=own.blueprint.prefab,
        at=(pose[0], pose[1]),
        actor=other.id,
        actor_name=other.name,
        actor_prefab=other.blueprint.prefab,
        _meeting=meeting,
    )
    return event


class CollisionEnter(CollisionEvent):
    """The first tick of a contact."""


class CollisionStay(CollisionEvent):
    """Each later tick of a contact."""


class CollisionLeave(CollisionEvent):
    """A contact is lost. It repeats the last contact's values."""


@dataclass(frozen=True, kw_only=True)
class HealthChanged(Event):
    """An actor's HP or its maximum was set."""

    current: int
    max: int


@dataclass(frozen=True, kw_only=True)
class HitEvent(Event):
    """What `Damaged` and `Died` say of a hit."""

    amount: int  # as dealt, even if there was less HP to lose
    current: int
    max: int
    struck_at: int  # the tick of the contact: earlier than `tick` if the hit waited for a late bomb
    source: int | None  # None for a command or a squeeze
    source_name: str | None
    source_prefab: str | None


class Damaged(HitEvent):
    """An actor lost HP."""


class Died(HitEvent):
    """That hit took its last HP."""


class Spawned(Event):
    """An actor was created."""


@dataclass(frozen=True, kw_only=True)
class Released(Event):
    """An actor was removed from the world."""

    reason: ReleaseReason


@dataclass(frozen=True, kw_only=True)
class Fired(Event):
    """The target's weapon fired one volley, or one thread of its pattern fired bullets in this tick."""

    projectiles: tuple[int, ...]  # ids, oldest first
    projectile_prefab: str | None  # the first one's
    by_pilot: bool  # the target is a pilot, or is attached to one


@dataclass(frozen=True, kw_only=True)
class Grazed(Event):
    """A harmful actor entered a graze ring. The target is the ring's pilot, or the ring if it has none."""

    actor: int  # what was grazed
    actor_name: str | None
    actor_prefab: str | None
    actor_at: Point
    points: int  # added to the score


@dataclass(frozen=True, kw_only=True)
class Collected(Event):
    """The target, a pilot, collected a pickup."""

    actor: int  # the pickup, which is gone
    actor_name: str | None
    actor_prefab: str | None
    actor_at: Point
    gives: tuple[str, ...]  # the keys of its `pickup` table that are not zero, such as "heal" or "power"
    points: int  # added to the score


@dataclass(frozen=True, kw_only=True)
class Bombed(Event):
    """The target, a pilot, set off a bomb."""

    bombs: int  # how many it has left
    automatic: bool  # a hit set it off, and no key
    saved: bool  # it cancelled a hit


@dataclass(frozen=True, kw_only=True)
class LimitReached(Event):
    """Something was left undone, because it would have passed a limit. The game goes on."""

    limit: Limit
    message: str


@dataclass(frozen=True, kw_only=True)
class PhaseEvent(Event):
    """What `PhaseStarted` and `PhaseEnded` say of a boss's phase."""

    phase: int  # counted from 0
    title: str  # the phase's name


class PhaseStarted(PhaseEvent):
    """A boss began a phase's attack, after its entrance or its pause."""


@dataclass(frozen=True, kw_only=True)
class PhaseEnded(PhaseEvent):
    """A phase that had started is over."""

    captured: bool  # cleared in time, with no pilot hit and no bomb
    timed_out: bool


@dataclass(frozen=True, kw_only=True)
class Scored(Event):
    """The target's death, or the end of its phase, paid points. Grazes and pickups have their own events."""

    points: int
    reason: ScoreReason


@dataclass(frozen=True, kw_only=True)
class HpEarned(Event):
    """The target, a pilot, was given HP for the score or for clearing the stage."""

    amount: int


@dataclass(frozen=True, kw_only=True)
class CuePlayed(Event):
    """A cue played at `at`. The target is its boss or, for a level's cue, the first pilot or else the oldest actor."""

    cue: Cue
    repeat: int  # counted from 0


EVENT_TYPES = (
    *(CollisionEnter, CollisionStay, CollisionLeave),
    *(HealthChanged, Damaged, Died, Spawned, Released, LimitReached),
    *(Fired, Grazed, Collected, Bombed),
    *(PhaseStarted, PhaseEnded, Scored, HpEarned, CuePlayed),
)


class EventQueue:
    """Events waiting to be delivered. It is no part of the state: a copy of the world starts with an empty one."""

    def __init__(self) -> None:
        self.wanted: set[type[Event]] = set()  # no others are built
        self.queue: deque[tuple[Event, tuple[int, ...]]] = deque()  # each with its target's ancestors

    def copy(self) -> "EventQueue":
        return EventQueue()
