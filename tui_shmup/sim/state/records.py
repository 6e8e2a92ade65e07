"""The parts of the world's state that are not rows of the actor table."""

import copy
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state.contact_set import NO_CONTACTS, ContactSet
from tui_shmup.sim.state.table import ActorInfo

Protection = Literal["flag", "grace", "shield", "bomb"]  # what keeps a hit from taking HP


class SavePoint(NamedTuple):
    checkpoint: int  # id
    at: Point
    scrolled: int


class PendingHit(NamedTuple):
    struck_at: int  # ticks
    lands_at: int
    amount: int
    source: ActorInfo


class SpentAttack(NamedTuple):
    """A contact that consumed its attacker, kept so that it can be explained afterwards."""

    tick: int
    attacker: ActorInfo
    target: ActorInfo
    amount: int
    receiver: ActorInfo | None = None  # whose Health it reached; None at a wall
    protection: Protection | None = None
    delayed: bool = False  # a late bomb could still cancel it


class Bonus(NamedTuple):
    name: str  # a key of the level's tally
    times: int
    points: int


class Footing(NamedTuple):
    """What a pilot stands on. Velocities are in units a second."""

    support: int  # id
    velocity: Point  # of the surface under it
    base_velocity: Point  # of the wall at the bottom of the stack
    touching: bool  # false during a hop


class Sleep(NamedTuple):
    """The outcome of a tick in which every body was at rest. It holds for as long as the scene stays the same."""

    scene: bytes
    resting: frozenset[int]  # the keys of the pairs in contact


PieceKey = tuple[int, int, int, int]  # two ids, and the index of a convex piece in each one's figure


class _Record(Struct, kw_only=True):
    """Mutable itself, with immutable fields, so that a shallow copy is independent."""

    def copy(self) -> Self:
        return copy.copy(self)


class CameraState(_Record):
    at: Point = (0.0, 0.0)  # the middle of the screen
    scroll: Point = (0.0, 0.0)  # how far it scrolled in this tick
    scrolled: int = 0  # ticks of scrolling so far
    area: int | None = None  # index in Level.areas
    area_since: int = 0  # tick


class WaveState(_Record):
    random_state: int  # its own, so that how one plays does not change the order of an endless level's groups
    clock_offset: int = 0  # see World.clock
    group: int | None = None  # index in Level.groups, once Level.arrivals have all come
    group_start: int = 0  # on the clock
    groups_played: int = 0
    arrived: int = 0  # how many of Level.arrivals, or of the group, have come


class ScoreState(_Record):
    score: int = 0
    kills: int = 0
    links: float = 0.0  # in the chain
    chain_until: int = 0  # tick
    best_multiplier: int = 1
    grazes: int = 0
    hits_taken: int = 0
    gem_bonus: int = 0  # what grazes have added to a gem's worth
    peak: int = 0  # the highest score that has been checked for extra HP
    phases: int = 0  # of bosses, that have ended
    captures: int = 0
    repaired: int = 0  # the most HP that the tally gave a pilot
    bonuses: tuple[Bonus, ...] = ()  # the tally, once the stage is won


class SceneryState(_Record):
    backdrop: str | None  # behind the whole field
    speed: float = 1.0  # of the backdrop's drift, against what is written
    wanted_speed: float = 1.0
    drift_offset: float = 0.0  # ticks by which the drift is ahead of World.tick
    cues_played_to: int = -1  # on the clock


class DoorState(_Record):
    open: frozenset[str] = frozenset()  # names of actors
    latched: frozenset[str] = frozenset()  # those that stay open


class GoalState(_Record):
    pilot_died: bool = False
    reached: bool = False
    defeated: bool = False


class BodyState(_Record):
    """The mappings are replaced, and never changed."""

    impulses: Mapping[PieceKey, tuple[float, float]] = {}  # normal and tangent, of the contacts that bear weight
    footings: Mapping[int, Footing] = {}  # by the pilot's id
    sunk: frozenset[int] = frozenset()  # the keys of the pairs that the solver itself left deep in each other
    sleep: Sleep | None = None


class CollisionState(Struct, kw_only=True):
    layer_masks: tuple[int, ...]  # the layer matrix: for each layer, a bit for each layer that it meets
    contacts: ContactSet = NO_CONTACTS
    released: dict[int, ActorInfo] = {}  # by id, from a release until its Leaves are reported
    last_hits: dict[tuple[int, int], int] = {}  # the tick on which an attacker hurt what it still touches
    spent_attacks: tuple[SpentAttack, ...] = ()  # the latest, oldest first
    pairs_tested: int = 0  # in the last tick

    def copy(self) -> Self:
        clone = copy.copy(self)
        clone.released = self.released.copy()
        clone.last_hits = self.last_hits.copy()
        return clone


class TeamState(Struct, kw_only=True):
    """What only a game of two pilots has."""

    away_ticks: dict[int, int] = {}  # for how long each absent pilot has been so, by id
    rescue_ticks: int = 0  # that the partner has spent beside the pilot who is down
    rescues: int = 0  # in this stage
    is_counting_down: bool = False  # or has finished doing so, since nobody has been flying
    twin_drops: dict[int, int] = {}  # the id of the item that was dropped with each, while neither is taken
    owed_drops: dict[int, int] = {}  # the pilot that each item is for, once its twin is taken

    def copy(self) -> Self:
        clone = copy.copy(self)
        clone.away_ticks = self.away_ticks.copy()
        clone.twin_drops = self.twin_drops.copy()
        clone.owed_drops = self.owed_drops.copy()
        return clone

    def values(self) -> list[int]:
        """List all of it as numbers, for the checksum."""
        numbers = [self.rescue_ticks, self.rescues, self.is_counting_down]
        for table in (self.away_ticks, self.twin_drops, self.owed_drops):
            for pair in sorted(table.items()):
                numbers += pair
        return numbers
