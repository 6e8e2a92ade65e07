"""The debugger without its panels: the actors that it is pointed at, and the questions that it answers."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import numpy as np

from tui_shmup.content.schema.level import Level
from tui_shmup.content.schema.level_file import Components
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.debug import inspection
from tui_shmup.game.debug.actor_endings import ActorEndings
from tui_shmup.game.debug.actor_tree import ActorTree, actor_tree
from tui_shmup.game.debug.breakpoints import Breakpoints
from tui_shmup.game.debug.event_log import EventLog, target_of
from tui_shmup.game.debug.pool_history import PoolHistory
from tui_shmup.game.explanation import spent_on
from tui_shmup.game.game import Game, world_of
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.game.views import ActorView, actor_view
from tui_shmup.geometry.arrays import Ints
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state.events import Died, Event
from tui_shmup.sim.state.table import Origin, label_of
from tui_shmup.sim.state.world import World

PickRole = Literal["selection", "attacker", "target"]
BACKFILL_TICKS = 3 * TICKS_PER_SECOND


class ActorRecord(NamedTuple):
    """An actor as it is, or as it was last seen."""

    tick: int
    spawned_at: int  # tick
    label: str
    depth: int  # how many ancestors it has
    components: Components
    origin: Origin | None
    view: ActorView


class TickCounts(NamedTuple):
    actors: int
    pairs_tested: int
    contacts: int


class Debugger:
    """Follows a timeline. Panels read it, and never the world."""

    def __init__(self, timeline: Timeline, breakpoints: Breakpoints | None = None) -> None:
        """Start to follow a timeline. `breakpoints` are those of an earlier try, to keep."""
        self.timeline = timeline
        self.chosen: dict[PickRole, int] = {}  # ids
        self.breakpoints = breakpoints or Breakpoints()
        self.endings = ActorEndings(self.chosen.values)
        self.log = EventLog()
        self._pool_history = PoolHistory()
        self._records: dict[int, ActorRecord] = {}  # by id, for the chosen
        if self._world.pilots:
            self.choose("target", self._world.pilots[0])
        self.follow(timeline.game)
        timeline.observers.append(self)

    @property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def _world(self) -> World:
        return world_of(self.game)

    @property
    def selected(self) -> int | None:
        return self.chosen.get("selection")

    @property
    def level(self) -> Level:
        return self.game.level

    @property
    def pilots(self) -> tuple[int, ...]:
        return self._world.pilots

    @property
    def camera(self) -> Point:
        return self._world.camera.at

    @property
    def next_id(self) -> int:
        """The id that the next actor to spawn will get."""
        return self._world.next_id

    def follow(self, game: Game) -> None:
        self.breakpoints.follow(game)
        self.endings.follow(game)
        self.log.follow(game)

    def follow_hidden(self, game: Game) -> None:
        self.endings.follow(game)

    def forget_after(self, tick: int) -> None:
        self.endings.forget_after(tick)
        self.log.forget_after(tick)
        self._pool_history.forget_after(tick)
        # Ids that were given out in the lost future will go to other actors.
        self._records = {actor: seen for actor, seen in self._records.items() if seen.spawned_at <= tick}
        for role, actor in list(self.chosen.items()):
            if actor not in self._records and actor >= self._world.next_id:
                del self.chosen[role]

    def choose(self, role: PickRole, actor: int) -> None:
        self.chosen[role] = actor
        self._records = {known: seen for known, seen in self._records.items() if known in self.chosen.values()}
        self.sample()

    def sample(self, *, skip_lasting: bool = False) -> None:
        """Record the pools and the chosen actors. Call it after each tick, so that they show once they are gone.

        `skip_lasting` saves time by leaving out the pilots that stay in the world when they die.
        """
        world = self._world
        self._pool_history.sample(world)
        for actor in self.chosen.values():
            if actor in world.slot_of and not (skip_lasting and self._is_lasting_pilot(actor)):
                self._records[actor] = self.describe(actor)

    def _is_lasting_pilot(self, actor: int) -> bool:
        spec = self._world.table.info(self._world.slot_of[actor]).blueprint.spec
        return spec.pilot is not None and not (spec.health and spec.health.remove_on_death)

    def describe(self, actor: int) -> ActorRecord:
        """Describe a live actor."""
        world = self._world
        slot = world.slot_of[actor]
        info = world.table.info(slot)
        return ActorRecord(
            tick=world.tick,
            spawned_at=world.table.spawned_at.item(slot),
            label=info.label,
            depth=len(info.ancestors),
            components=info.blueprint.spec,
            origin=info.origin,
            view=actor_view(world, slot),
        )

    def record_of(self, actor: int) -> ActorRecord | None:
        """Describe a chosen actor as it is, or as it was last seen."""
        self.sample()
        return self._records.get(actor)

    def tree(self, wanted: str = "") -> ActorTree:
        return actor_tree(self._world, wanted)

    def actor_at(self, point: Point) -> int | None:
        return inspection.actor_at(self._world, point)

    def health_summary(self) -> inspection.HealthSummary:
        return inspection.health_summary(self._world)

    def touching(self, actor: int) -> Ints:
        return np.array(self.game.touching(actor), dtype=np.int64)

    def can_explain(self, attacker: int, target: int) -> bool:
        """Whether both actors are there, or a contact between them has lately consumed the attacker."""
        live = self._world.slot_of
        return (attacker in live and target in live) or spent_on(self._world, attacker, target) is not None

    def position_on_screen(self, actor: int) -> Point | None:
        """Return where an actor is, if it is live and on the screen."""
        slot = self._world.slot_of.get(actor)
        return self._world.table.position(slot) if slot is not None and self._world.on_screen(slot) else None

    def layers_meet(self, a: int, b: int) -> bool:
        return self._world.layers_meet(a, b)

    def recent_pool_use(self, prefab: str, count: int) -> list[int | None]:
        return self._pool_history.recent(self._world, prefab, count)

    def counts(self) -> TickCounts:
        collisions = self._world.collisions
        return TickCounts(len(self._world.slot_of), collisions.pairs_tested, len(collisions.contacts))

    def label(self, actor: int) -> str:
        if actor in self._world.slot_of:
            return self._world.table.info(self._world.slot_of[actor]).label
        if actor in self._records:
            return self._records[actor].label
        ending = self.endings.ending(actor)
        return target_of(ending.released) if ending else label_of(actor, None, None)

    def absence(self, actor: int) -> str | None:
        """Say why an actor is not in the world, or return None if it is."""
        if actor in self._world.slot_of:
            return None
        if actor >= self._world.next_id:
            return "not spawned yet"
        return str(self.endings.ending(actor) or "gone, in ticks that were skipped")

    def listen(self, kinds: Collection[type[Event]], actor: int | None = None) -> None:
        """Log only these from now on, starting a few seconds ago."""
        self.log.choose(kinds, actor)
        if kinds:
            self.timeline.replay_recent(BACKFILL_TICKS, self.log.follow)
        self.log.follow(self.game)

    def go_to_fatal_hit(self, hit: Died) -> None:
        """Seek a death and choose its attacker. That is done a tick earlier, since a hit consumes a bullet."""
        self.timeline.seek(hit.struck_at - 1)
        self.choose("target", hit.target)
        self.choose("attacker", hit.source or hit.target)
        self.choose("selection", hit.source or hit.target)
        self.timeline.seek(hit.struck_at)
