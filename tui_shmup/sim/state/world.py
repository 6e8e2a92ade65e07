"""All the state of one run."""

import copy
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.geometry.arrays import Flags
from tui_shmup.geometry.shapes import Placed
from tui_shmup.geometry.sweep import MovingFigure
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state import randomness
from tui_shmup.sim.state.contact_set import moved, placed
from tui_shmup.sim.state.events import Event, EventQueue, Limit, LimitReached
from tui_shmup.sim.state.fights import Fight
from tui_shmup.sim.state.pools import Pools
from tui_shmup.sim.state.records import (
    BodyState,
    CameraState,
    CollisionState,
    DoorState,
    GoalState,
    PendingHit,
    SavePoint,
    SceneryState,
    ScoreState,
    TeamState,
    WaveState,
)
from tui_shmup.sim.state.scripts import Emitter, Script
from tui_shmup.sim.state.table import ActorInfo, Table
from tui_shmup.sim.state.versions import NEWEST, RulesVersion

Outcome = Literal["playing", "won", "lost"]
HALF_WIDTH = SCREEN_WIDTH / 2
HALF_HEIGHT = SCREEN_HEIGHT / 2
_MAX_PROBLEMS = 100


@lru_cache(maxsize=4)
def _matrix(meets: tuple[int, ...]) -> Flags:
    return np.array([[bool(own >> other & 1) for other in range(len(meets))] for own in meets])


class World:
    """The state of one run.

    Each attribute is immutable or has a `copy` method, and containers hold only immutable values.
    """

    def __init__(self, level: Level, seed: int, rank: float, rules: RulesVersion = NEWEST) -> None:
        self.level = level
        self.rules = rules
        self.rank = rank
        self.random_state = seed & randomness.MASK
        self.tick = 0
        self.outcome: Outcome = "playing"

        self.table = Table()
        self.pools = Pools(level.pools, self.table)
        self.next_id = 1
        self.slot_of: dict[int, int] = {}  # by id, for every live actor
        self.names: dict[int, str] = {}  # by id
        self.children: dict[int, tuple[int, ...]] = {}  # ids by the parent's; parents come before their children
        self.scripted: dict[int, int] = {}  # slots by id, for the few actors that cost Python time each tick
        self.dynamic: dict[int, int] = {}  # slots by id, for dynamic bodies
        self.walls: dict[int, int] = {}  # slots by id, for static and kinematic solids
        self.pilots: tuple[int, ...] = ()  # ids, in the order of their inputs
        self.emitters: dict[int, Emitter] = {}  # by id
        self.scripts: dict[int, Script] = {}  # by the bullet's id

        self.collisions = CollisionState(layer_masks=(0,) * len(level.layers))
        for a, b in level.collide:
            self.set_layers_meet(level.layers.index(a), level.layers.index(b), True)
        self.bodies = BodyState()
        self.camera = CameraState()
        self.waves = WaveState(random_state=~seed & randomness.MASK)
        self.scoring = ScoreState()
        self.scenery = SceneryState(backdrop=level.backdrop)
        self.doors = DoorState()
        self.goal = GoalState()

        self.fights: dict[int, Fight] = {}  # by the boss's id
        self.first_phase = 0  # for the next boss, in practice
        self.pending_hits: dict[int, PendingHit] = {}  # by the pilot's id
        self.continues = 0
        self.team: TeamState | None = None  # in a game of two
        self.save_point: SavePoint | None = None
        self.problems: tuple[str, ...] = ()
        self.events = EventQueue()

    def with_table(self, table: Table) -> "World":
        """Return a copy of the world that uses the given table."""
        clone = copy.copy(self)
        del clone.table
        vars(clone).update({name: value.copy() for name, value in vars(clone).items() if hasattr(value, "copy")})
        clone.table = table
        return clone

    @property
    def clock(self) -> int:
        """The stage's time in ticks. It stands still during a boss fight, and practice starts it late."""
        return self.tick + self.waves.clock_offset

    def random(self) -> float:
        self.random_state, number = randomness.next_random(self.random_state)
        return number

    @property
    def matrix(self) -> Flags:
        """(layers, layers): `layers_meet` for arrays. It is shared, so do not change it."""
        return _matrix(self.collisions.layer_masks)

    def layers_meet(self, a: int, b: int) -> bool:
        return bool(self.collisions.layer_masks[a] >> b & 1)

    def set_layers_meet(self, a: int, b: int, on: bool) -> None:
        meets = list(self.collisions.layer_masks)
        for one, other in ((a, b), (b, a)):
            meets[one] = meets[one] & ~(1 << other) | on << other
        self.collisions.layer_masks = tuple(meets)

    def find(self, name: str) -> int | None:
        return min((actor for actor, own in self.names.items() if own == name), default=None)

    def info_of(self, actor: int) -> ActorInfo:
        """Return the `ActorInfo` of an actor that is live, or released but still in `collisions.contacts`."""
        return self.collisions.released.get(actor) or self.table.info(self.slot_of[actor])

    def placed(self, slot: int) -> Placed:
        """Return an actor's collider, where it is now."""
        table = self.table
        x, y, _, _, angle, scale = table.poses[:, slot].tolist()
        return placed(table.info(slot), x, y, angle, scale)

    def moved(self, slot: int) -> MovingFigure:
        """Return an actor's collider, with its move in this tick."""
        return moved(self.table.info(slot), *self.table.poses[:, slot].tolist())

    def lineage(self, slot: int) -> list[int]:
        """List the slots of an actor and its ancestors, nearest first."""
        ancestors = self.table.info(slot).ancestors
        return [slot, *map(self.slot_of.__getitem__, ancestors)] if ancestors else [slot]

    def layer_name(self, slot: int) -> str:
        return self.level.layers[self.table.layer.item(slot)]

    def contact_damage(self, slot: int) -> int | None:
        """Return the HP that an actor's touch takes, or None if it has no DamageOnContact."""
        effect = self.table.info(slot).blueprint.spec.damage_on_contact
        return effect.damage + self.table.damage_change.item(slot) if effect else None

    def is_dead(self, slot: int) -> bool:
        return self.table.hp.item(slot) == 0 and self.table.max_hp.item(slot) > 0

    def is_part_of_dead(self, slot: int) -> bool:
        """Tell whether an actor or any of its ancestors is dead."""
        return any(map(self.is_dead, self.lineage(slot)))

    def is_invulnerable(self, slot: int) -> bool:
        table = self.table
        protected_until = max(table.grace_until.item(slot), table.shield_until.item(slot))
        return bool(table.invulnerable[slot]) or protected_until > self.tick

    def living_pilots(self) -> list[int]:
        """List the slots of the pilots who are alive and not away."""
        away = self.team.away_ticks if self.team else ()
        living = []
        for pilot in self.pilots:
            slot = self.slot_of.get(pilot)
            if slot is not None and pilot not in away and not self.is_dead(slot):
                living.append(slot)
        return living

    def on_screen(self, slot: int) -> bool:
        x, y = self.table.position(slot)
        return abs(x - self.camera.at[0]) <= HALF_WIDTH and abs(y - self.camera.at[1]) <= HALF_HEIGHT

    def report(self, kind: type[Event], slot: int, **fields: Any) -> None:
        if kind in self.events.wanted:
            self.report_for(kind, self.table.info(slot), self.table.position(slot), **fields)

    def report_meeting(self, kind: type[Event], slot: int, other: int, **fields: Any) -> None:
        """Report an event that names a second actor, given by its slot, and says where that one is."""
        info = self.table.info(other)
        names = {"actor": info.id, "actor_name": info.name, "actor_prefab": info.blueprint.prefab}
        self.report(kind, slot, **names, actor_at=self.table.position(other), **fields)

    def report_for(self, kind: type[Event], info: ActorInfo, at: Point, **fields: Any) -> None:
        event = kind(tick=self.tick, target=info.id, name=info.name, prefab=info.blueprint.prefab, at=at, **fields)
        self.events.queue.append((event, info.ancestors))

    def report_problem(self, slot: int, limit: Limit, message: str) -> None:
        """Report that a limit was reached. Each message is reported once, however many bullets run into it."""
        if message not in self.problems and len(self.problems) < _MAX_PROBLEMS:
            self.problems += (message,)
            self.report(LimitReached, slot, limit=limit, message=message)
