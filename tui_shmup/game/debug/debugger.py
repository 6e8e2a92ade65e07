"""What the debugger knows about a run, and what it is pointed at."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.commands import Command
from tui_shmup.game.debug.actor_endings import ActorEndings
from tui_shmup.game.debug.breakpoints import Breakpoints
from tui_shmup.game.debug.event_log import EventLog, target_of
from tui_shmup.game.debug.pool_history import PoolHistory
from tui_shmup.game.game import Game, run_command, world_of
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.game.views import ActorView, actor_view
from tui_shmup.sim.state.events import Died, Event
from tui_shmup.sim.state.table import ActorInfo, label_of
from tui_shmup.sim.state.world import World

PickRole = Literal["selection", "attacker", "target"]
BACKFILL_TICKS = 3 * TICKS_PER_SECOND


class ActorRecord(NamedTuple):
    """An actor as it is, or as it was last seen."""

    tick: int
    born: int  # tick
    info: ActorInfo
    view: ActorView


class Debugger:
    def __init__(self, timeline: Timeline, breakpoints: Breakpoints | None = None) -> None:
        """`breakpoints` are those of an earlier try, to keep."""
        self.timeline = timeline
        self.chosen: dict[PickRole, int] = {}  # ids
        self.breakpoints = breakpoints or Breakpoints()
        self.endings = ActorEndings(self.chosen.values)
        self.log = EventLog()
        self.pool_history = PoolHistory()
        self._records: dict[int, ActorRecord] = {}  # by id, for the chosen
        if self.world.pilots:
            self.choose("target", self.world.pilots[0])
        self.follow(timeline.game)
        timeline.observers.append(self)

    @property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def world(self) -> World:
        return world_of(self.game)

    @property
    def selected(self) -> int | None:
        return self.chosen.get("selection")

    def follow(self, game: Game) -> None:
        self.breakpoints.follow(game)
        self.endings.follow(game)
        self.log.follow(game)

    def follow_hidden(self, game: Game) -> None:
        self.endings.follow(game)

    def forget_after(self, tick: int) -> None:
        self.endings.forget_after(tick)
        self.log.forget_after(tick)
        self.pool_history.forget_after(tick)
        # Ids that were given out in the lost future will go to other actors.
        self._records = {actor: seen for actor, seen in self._records.items() if seen.born <= tick}
        for role, actor in list(self.chosen.items()):
            if actor not in self._records and actor >= self.world.next_id:
                del self.chosen[role]

    def choose(self, role: PickRole, actor: int) -> None:
        self.chosen[role] = actor
        self._records = {known: seen for known, seen in self._records.items() if known in self.chosen.values()}
        self.look()

    def look(self) -> None:
        """Call whenever the game has moved on, so that an actor can still be shown once it is gone."""
        world = self.world
        self.pool_history.sample(world)
        for actor in self.chosen.values():
            if (slot := world.slot_of.get(actor)) is not None:
                born = world.table.born.item(slot)
                self._records[actor] = ActorRecord(world.tick, born, world.table.info(slot), actor_view(world, slot))

    def record_of(self, actor: int) -> ActorRecord | None:
        """Of a chosen actor."""
        self.look()
        return self._records.get(actor)

    def label(self, actor: int) -> str:
        if actor in self.world.slot_of:
            return self.world.table.info(self.world.slot_of[actor]).label
        if actor in self._records:
            return self._records[actor].info.label
        ending = self.endings.ending(actor)
        return target_of(ending.released) if ending else label_of(actor, None, None)

    def absence(self, actor: int) -> str | None:
        """Why an actor is not in the world, or None if it is."""
        if actor in self.world.slot_of:
            return None
        if actor >= self.world.next_id:
            return "not spawned yet"
        return str(self.endings.ending(actor) or "gone, in ticks that were skipped")

    def edit(self, command: Command) -> None:
        """Raises ValueError for a bad value. An edit in the past drops the future."""
        self.look()
        run_command(self.game, command)
        self.breakpoints.take()

    def listen(self, kinds: Collection[type[Event]], actor: int | None = None) -> None:
        """Log only these from now on, starting a few seconds ago."""
        self.log.choose(kinds, actor)
        if kinds:
            self.timeline.replay_recent(BACKFILL_TICKS, self.log.follow)
        self.log.follow(self.game)

    def go_to_fatal_hit(self, hit: Died) -> None:
        """The culprit is met a tick earlier, because a bullet is consumed by its own hit."""
        self.timeline.seek(hit.struck_at - 1)
        self.choose("target", hit.target)
        self.choose("attacker", hit.source or hit.target)
        self.choose("selection", hit.source or hit.target)
        self.timeline.seek(hit.struck_at)
