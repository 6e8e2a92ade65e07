"""Game, which records a run as it is played, and Replay, which plays the recording back into a Game."""

import copy
import operator
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from tui_shmup.content.files import write_atomically
from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game import commands, queries
from tui_shmup.game.arguments import checked_inputs, warn_unless_id, whole_amount
from tui_shmup.game.behaviours import Behaviour, BehaviourRunner, checked_behaviours, copy_behaviours
from tui_shmup.game.explanation import Explanation, explain
from tui_shmup.game.listeners import Listeners
from tui_shmup.game.recordings.recording import Recording
from tui_shmup.game.recordings.replay_file import encode_stages
from tui_shmup.game.recordings.stage import DesyncError, Stage, recorded_stage
from tui_shmup.game.setup import Carry, Setup, Start, carry_from, new_world
from tui_shmup.game.views import ActorView, HudView, PoolView, actor_view, hud_view, pool_views
from tui_shmup.geometry.shapes import Shape, finite_point
from tui_shmup.sim.state import randomness, versions
from tui_shmup.sim.state.checksum import checksum
from tui_shmup.sim.state.events import Event
from tui_shmup.sim.state.inputs import NO_INPUT, Input
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import Outcome, World
from tui_shmup.sim.step import step

_Event = TypeVar("_Event", bound=Event)


class Game:
    """One run of one level. The same level, seed and inputs give the same result on every machine.

    Commands (`spawn`, `release`, `move`, `damage`, `heal`, `add_score` and the `set_` methods) act at once and deliver
    their events before returning; inside a listener, those join the queue's end. They do nothing to an id that is gone,
    and raise ValueError for a bad value. Unless a behaviour gives them, they are recorded in the replay, which is then
    marked modified.
    """

    def __init__(
        self,
        level: Level,
        *,
        seed: int = 0,
        difficulty: str = "normal",
        ships: Sequence[str] | None = None,
        carry: Carry | None = None,
        start: Start | None = None,
        behaviours: Iterable[Behaviour] | None = None,
    ) -> None:
        """Start a run of a level.

        `ships` names one of the level's ships for each pilot. `carry` is the last stage's `game.carry()`. `start`
        begins part-way through the stage, as practice does. `behaviours` are copied, so they can serve many games.
        """
        if not isinstance(level, Level):
            raise TypeError(f"expected a level from load_level(), not {level!r}")
        ships = (ships,) if isinstance(ships, str) else tuple(ships or ())
        setup = Setup(
            seed=operator.index(seed) & randomness.MASK, difficulty=difficulty, ships=ships, carry=carry, start=start
        )
        self._begin(level, setup, versions.NEWEST, checked_behaviours(behaviours))
        if ships[len(self.pilots) :]:
            warnings.warn(f"this level has {len(self.pilots)} pilots, so the other ships are not used", stacklevel=2)

    def _begin(
        self, level: Level, setup: Setup, rules: versions.RulesVersion, behaviours: tuple[Behaviour, ...]
    ) -> None:
        self._setup = setup
        self._world = new_world(level, setup, rules)
        self._recording = Recording()
        self._initial_behaviours = behaviours  # never run, so that a replay can start from them
        self._connect(behaviours, {})

    def _connect(self, behaviours: tuple[Behaviour, ...], replacements: dict[int, object]) -> None:
        """Attach copies of some behaviours to the world's events, with no listeners. See `copy_behaviours`."""
        copies = copy_behaviours(behaviours, {id(self.level): self.level, **replacements})
        self._runner = BehaviourRunner(copies, self._world.events)
        self._listeners = Listeners(self._world.events, self._runner.wanted)

    @property
    def level(self) -> Level:
        return self._world.level

    @property
    def tick(self) -> int:
        """How many steps have been taken. There are 60 in a second."""
        return self._world.tick

    @property
    def score(self) -> int:
        return self._world.scoring.score

    @property
    def kills(self) -> int:
        return self._world.scoring.kills

    @property
    def outcome(self) -> Outcome:
        """`"playing"`, `"won"` or `"lost"`. Once decided it never changes, though `step` still works."""
        return self._world.outcome

    @property
    def pilots(self) -> tuple[int, ...]:
        """The pilots' ids, in the order in which `step` takes their inputs."""
        return self._world.pilots

    @property
    def behaviours(self) -> tuple[Behaviour, ...]:
        """This game's own copies of its behaviours, for reading their state."""
        return self._runner.behaviours

    def step(self, *inputs: Input | None) -> None:
        """Advance one tick, with an Input or None for each pilot, then deliver the tick's events."""
        if self._listeners.delivering or self._runner.running:
            caller = "a behaviour" if self._runner.running else "a listener"
            raise RuntimeError(f"{caller} cannot step the game; step it after the current step returns")
        given = checked_inputs(inputs)
        self._recording = self._recording.with_inputs(given)
        first_event = len(self._world.events.queue)
        step(self._world, given)
        try:
            self._runner.run(self, first_event, ends_tick=True)
        finally:  # a run that a behaviour's exception ends can still be saved
            if self.tick % TICKS_PER_SECOND == 0:
                self._recording = self._recording.with_checksum(self.checksum())
        self._listeners.deliver()

    def on(
        self, event: type[_Event], listener: Callable[[_Event], object], actor: int | None = None
    ) -> Callable[[], None]:
        """Listen on the scene, or on one actor and all below it. Returns a function that unsubscribes."""
        if self._runner.running:
            raise RuntimeError("a behaviour cannot add a listener, which copies would lose; use its `listens`")
        warn_unless_id(actor)
        return self._listeners.add(event, listener, actor)

    def find(self, name: str) -> int | None:
        """The id of the live actor with this name; the oldest if there are several."""
        return self._world.find(name)

    def ids(self) -> list[int]:
        """Every live actor, oldest first."""
        return sorted(self._world.slot_of)

    def inspect(self, id: int) -> ActorView | None:
        """A frozen view of an actor, or None once it is gone."""
        slot = self._world.slot_of.get(self._live(id))
        return None if slot is None else actor_view(self._world, slot)

    def touching(self, id: int) -> list[int]:
        """The ids in contact with an actor, sorted: those that have had an Enter with it and no Leave."""
        return queries.touching(self._world, self._live(id))

    def overlap(
        self, shape: Shape, at: Sequence[float], *, angle: float = 0, layers: queries.Layers = None
    ) -> list[int]:
        """The ids whose enabled colliders touch this shape, sorted. The layer matrix plays no part."""
        return queries.overlap(self._world, shape, at, angle, layers)

    def raycast(
        self, start: Sequence[float], end: Sequence[float], *, layers: queries.Layers = None
    ) -> queries.RayHit | None:
        """The first enabled collider on the line from `start` to `end`, skipping any that holds `start`."""
        return queries.raycast(self._world, start, end, layers)

    def actors(self, *, layer: str | None = None, prefab: str | None = None) -> queries.ActorArrays:
        """Copies of the live actors' `ids`, `at` and `velocity`, as numpy arrays, oldest first."""
        return queries.actors(self._world, layer, prefab)

    def pools(self) -> dict[str, PoolView]:
        """The counts of each prefab that has a pool."""
        return pool_views(self._world)

    def spawn(self, prefab: str, at: Sequence[float], velocity: Sequence[float] | None = None) -> int:
        """Create an actor from a prefab, and return its id. `velocity` replaces the prefab's."""
        actor = self._world.next_id
        velocity = None if velocity is None else finite_point("velocity", velocity)
        self._command(commands.Spawn(prefab, finite_point("at", at), velocity))
        return actor

    def release(self, id: int) -> None:
        """End an actor and its children. That is no kill."""
        self._command(commands.Release(self._live(id)))

    def move(self, id: int, at: Sequence[float]) -> None:
        """Jump to a place in the world, sweeping nothing on the way."""
        self._command(commands.Move(self._live(id), finite_point("at", at)))

    def damage(self, id: int, n: int) -> None:
        """Take HP from the actor's own Health, unless it is dead or invulnerable."""
        self._command(commands.Damage(self._live(id), whole_amount(n)))

    def heal(self, id: int, n: int) -> None:
        """Give HP, up to the maximum, unless it is dead."""
        self._command(commands.Heal(self._live(id), whole_amount(n)))

    def set_max_health(self, id: int, n: int) -> None:
        """Set the maximum, to at least 1, and refill: the dead too."""
        self._command(commands.SetMaxHealth(self._live(id), whole_amount(n)))

    def set_invulnerable(self, id: int, on: bool) -> None:
        """Make hits take no HP, or end that. Turning it off also ends any grace or shield."""
        self._command(commands.SetInvulnerable(self._live(id), bool(on)))

    def set_collider_enabled(self, id: int, on: bool) -> None:
        """Turn the actor's collider on or off. Turning it off ends its contacts."""
        self._command(commands.SetColliderEnabled(self._live(id), bool(on)))

    def set_velocity(self, id: int, v: Sequence[float]) -> None:
        """Replace the actor's own velocity, in units a second. A static body stays still."""
        self._command(commands.SetVelocity(self._live(id), finite_point("velocity", v)))

    def set_angle(self, id: int, degrees: float) -> None:
        """Turn the actor, with its children, to an angle in the world: clockwise from straight up."""
        self._command(commands.SetAngle(self._live(id), float(degrees)))

    def set_scale(self, id: int, s: float) -> None:
        """Resize the actor, with its children, to a scale in the world."""
        self._command(commands.SetScale(self._live(id), float(s)))

    def set_damage(self, id: int, n: int) -> None:
        """Set the HP that the actor's touch takes, if it has DamageOnContact."""
        self._command(commands.SetDamage(self._live(id), whole_amount(n)))

    def set_layer(self, id: int, layer: str) -> None:
        """Move the actor's collider to another layer, ending the contacts that the matrix no longer allows."""
        self._command(commands.SetLayer(self._live(id), layer))

    def add_score(self, n: int) -> None:
        """Add exactly this many points, whatever the chain. A negative number takes them away."""
        self._command(commands.AddScore(whole_amount(n, "score")))

    def set_layers_collide(self, a: str, b: str, on: bool) -> None:
        """Change one pair of the symmetric layer matrix."""
        self._command(commands.SetLayersCollide(a, b, bool(on)))

    def explain(self, attacker: int, target: int) -> Explanation:
        """Say why `attacker` does not hurt `target`: `.causes` names each failing check, and `str()` tells it all."""
        warn_unless_id(attacker)
        warn_unless_id(target)
        return explain(self._world, attacker, target)

    def copy(self) -> "Game":
        """An independent game in the same state, with copies of the behaviours and without listeners."""
        return with_table(self, self._world.table.copy())

    def checksum(self) -> str:
        """A hash of the tick and the gameplay values."""
        return checksum(self._world)

    def carry(self) -> Carry:
        """What the next stage starts with: score, kills, HP, power, bombs and continues."""
        return carry_from(self._world)

    def replay(self) -> "Replay":
        """The run so far."""
        return Replay((recorded_stage(self._world, self._setup, self._recording, self._initial_behaviours),))

    def _live(self, actor: int) -> int:
        """Return a live actor's id as a plain int, whatever integer type it came as, or 0, which no actor has."""
        if actor in self._world.slot_of:
            return int(actor)
        warn_unless_id(actor, stacklevel=4)
        return 0

    def _command(self, command: commands.Command) -> None:
        """Carry out a command. A behaviour's is a rule, so it is not recorded, and its events wait their turn."""
        first_event = len(self._world.events.queue)
        if commands.apply(self._world, command) and not self._runner.running:
            self._finish_command(command, first_event)

    def _finish_command(self, command: commands.Command, first_event: int) -> None:
        """Record a command that has been carried out, and give its events to the behaviours and the listeners."""
        self._recording = self._recording.with_command(self.tick, command)
        self._runner.run(self, first_event, ends_tick=False)
        self._listeners.deliver()


@dataclass(frozen=True, repr=False)
class Replay:
    """A run of one or more stages. It holds all their content, so editing or deleting a level never breaks it."""

    stages: tuple[Stage, ...]

    @cached_property
    def inputs(self) -> tuple[Input, ...]:
        """The first pilot's Input for each tick."""
        return self.inputs_of(0)

    def inputs_of(self, n: int) -> tuple[Input, ...]:
        """One pilot's Input for each tick. Pilots count from 0, as in `game.pilots`."""
        if n < 0:
            raise ValueError(f"pilots count from 0, so there is no pilot {n}")
        ticks = (stage.inputs[tick] for stage in self.stages for tick in range(stage.record.ticks))
        return tuple(inputs[n] if n < len(inputs) else NO_INPUT for inputs in ticks)

    @property
    def behaviours(self) -> tuple[str, ...]:
        """The class names of the behaviours that it was recorded with, and that `play` needs."""
        return self.stages[0].record.behaviours

    @property
    def marks(self) -> frozenset[str]:
        """Any of "edited", "rewound" and "slowed"."""
        edited = {"edited"} if any(stage.record.commands for stage in self.stages) else set()
        return frozenset(edited.union(*(stage.record.marks for stage in self.stages)))

    @property
    def modified(self) -> bool:
        """Whether the run was edited, rewound or slowed."""
        return bool(self.marks)

    def play(self, *, behaviours: Iterable[Behaviour] | None = None) -> Game:
        """Run it all, and return the last stage's finished Game. Raises DesyncError, also for a missing behaviour."""
        for stage in with_behaviours(self, behaviours).stages:
            game = start_stage(stage)
            while game.tick < stage.record.ticks:
                advance_stage(stage, game)
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it whole or not at all. Raises OSError."""
        write_atomically(Path(path), encode_stages([stage.record for stage in self.stages]))

    def __repr__(self) -> str:
        return f"<Replay of {', '.join(f'{stage.level.id} ({stage.record.ticks} ticks)' for stage in self.stages)}>"


# For the rest of this package. They are functions so that Game's public surface stays small.


def with_behaviours(replay: Replay, behaviours: Iterable[Behaviour] | None) -> Replay:
    """Return a replay whose stages start with these behaviours. Raises DesyncError if it needs any other."""
    copies = checked_behaviours(behaviours)
    return Replay(tuple(stage.with_behaviours(copies) for stage in replay.stages))


def world_of(game: Game) -> World:
    """The state, to read. Changing it would not be recorded."""
    return game._world


def seed_of(game: Game) -> int:
    return game._setup.seed


def hud_of(game: Game) -> HudView:
    """Take a frozen view of all that the HUD shows."""
    return hud_view(game._world)


def with_table(game: Game, table: Table) -> Game:
    """A copy of all but the world's table, which is the costly part."""
    twin = copy.copy(game)
    twin._world = game._world.with_table(table)
    twin._connect(game.behaviours, {id(game): twin})
    return twin


def recording_of(game: Game) -> Recording:
    return game._recording


def run_command(game: Game, command: commands.Command) -> None:
    """Give a recorded or typed command. Raises RefusedError for a bad one; what a behaviour raises passes through."""
    first_event = len(game._world.events.queue)
    try:
        was_applied = commands.apply(game._world, command)
    except ValueError as error:
        raise commands.RefusedError(str(error)) from None
    if was_applied:
        game._finish_command(command, first_event)


def mark_run(game: Game, mark: str) -> None:
    """Note in the replay that the run was "rewound" or "slowed". Commands mark it "edited" by themselves."""
    game._recording = game._recording._replace(marks=game._recording.marks | {mark})


def start_game(level: Level, setup: Setup, rules: int, behaviours: tuple[Behaviour, ...] = ()) -> Game:
    """Make a game under any version of the rules. The public constructor offers only the newest."""
    game = Game.__new__(Game)
    game._begin(level, setup, versions.BY_NUMBER[rules], behaviours)
    return game


def start_stage(stage: Stage) -> Game:
    """Make the game at tick 0 of a recorded stage. Raises DesyncError."""
    stage.check_behaviours()
    game = start_game(stage.level, stage.record.setup, stage.record.rules, stage.behaviours)
    for mark in stage.record.marks:
        mark_run(game, mark)
    _finish_recorded_tick(stage, game)
    return game


def advance_stage(stage: Stage, game: Game) -> None:
    """Play the next recorded tick on a game from `start_stage`, or on a copy of one. Raises DesyncError."""
    game.step(*stage.inputs[game.tick])
    stage.check_second(game._world)
    _finish_recorded_tick(stage, game)


def _finish_recorded_tick(stage: Stage, game: Game) -> None:
    for command in stage.commands_at(game.tick):
        try:
            run_command(game, command)
        except commands.RefusedError as error:
            raise DesyncError(stage.number, game.tick, f"a recorded command failed: {error}") from None
    stage.check_ending(game._world)
