"""Playing cues: a level's by the stage's clock, and a boss's by the age of its phase or of its death.

A cue's lasting results are state, and are applied here. What it only shows is left to those who hear `CuePlayed`.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tui_shmup.content.schema.cues import BossCue, Cue
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.trig import Point, clamp
from tui_shmup.sim.state.actors import WORLD_IS_FULL, has_room, release, spawn
from tui_shmup.sim.state.events import CuePlayed
from tui_shmup.sim.state.hierarchy import descendants
from tui_shmup.sim.state.table import ActorInfo
from tui_shmup.sim.state.world import World

_SCATTER_STEPS = (0.7548776662, 0.5698402910)  # the R2 sequence, which covers a box evenly with any number of points
_BACKDROP_ACCELERATION = 0.05  # of its speed, in a tick


class Anchor(Struct, frozen=True):
    """What a script's cues are relative to."""

    target: ActorInfo | None  # of their events
    at: Point
    mirrored: bool = False
    owner: int | None = None  # the id of the actor whose parts they change


def play_level_cues(world: World) -> None:
    """Play the level's cues that the clock has reached, and move the backdrop on at its present speed."""
    scenery = world.scenery
    if world.level.cues and scenery.cues_played_to < world.clock:
        ticks = range(scenery.cues_played_to + 1, world.clock + 1)
        if due := [found for tick in ticks for found in _due_cues(world.level.cues, tick)]:
            target = next((actor for actor in (*world.pilots, *world.slot_of) if actor in world.slot_of), None)
            anchor = Anchor(world.info_of(target) if target else None, world.camera.at)
            for cue, repeat in due:
                _play(world, cue, repeat, anchor)
        scenery.cues_played_to = world.clock
    change = scenery.wanted_speed - scenery.speed
    scenery.speed += clamp(change, -_BACKDROP_ACCELERATION, _BACKDROP_ACCELERATION)
    scenery.drift_offset += scenery.speed - 1


def skip_level_cues(world: World, clock: int) -> None:
    """Give a world that starts part-way through its stage the backdrop that the earlier cues would have left."""
    for cue in sorted(world.level.cues, key=lambda cue: cue.time):
        if to_ticks(cue.time) < clock:
            _change_backdrop(world, cue)
    world.scenery.speed = world.scenery.wanted_speed
    world.scenery.cues_played_to = clock - 1


def skip_boss_cues(world: World, cues: Sequence[BossCue], anchor: Anchor) -> None:
    """Leave a boss with the parts, and the stage with the backdrop, that a skipped phase would have left."""
    for cue in sorted(cues, key=lambda cue: cue.time):
        _change_backdrop(world, cue)
        for repeat in range(cue.count):
            _change_parts(world, cue, _offset(cue, repeat, anchor), anchor, quietly=True)


def play_cues(world: World, cues: Sequence[Cue], age: int, anchor: Anchor) -> None:
    """Play the cues that are due when their script is `age` ticks old."""
    for cue, repeat in _due_cues(cues, age):
        _play(world, cue, repeat, anchor)


def _due_cues(cues: Sequence[Cue], age: int) -> Iterator[tuple[Cue, int]]:
    """Yield each cue that is due at this age, with the number of the repeat."""
    for cue in cues:
        elapsed = age - to_ticks(cue.time)
        if cue.every and elapsed >= 0:
            repeat, ticks_since = divmod(elapsed, to_ticks(cue.every))
            if ticks_since == 0 and repeat < cue.count:
                yield cue, repeat
        elif elapsed == 0:
            for repeat in range(cue.count):
                yield cue, repeat


def _play(world: World, cue: Cue, repeat: int, anchor: Anchor) -> None:
    offset = _offset(cue, repeat, anchor)
    at = anchor.at[0] + offset[0], anchor.at[1] + offset[1]
    if anchor.target and CuePlayed in world.events.wanted:
        world.report_for(CuePlayed, anchor.target, at, cue=cue, repeat=repeat)
    _change_backdrop(world, cue)
    if cue.spawn:
        spawn_if_room(world, cue.spawn, at, mirror=anchor.mirrored)
    if isinstance(cue, BossCue):
        _change_parts(world, cue, offset, anchor)


def _offset(cue: Cue, repeat: int, anchor: Anchor) -> Point:
    x, y = (
        cue.at[axis] + repeat * cue.spacing[axis] + ((0.5 + repeat * step) % 1 - 0.5) * cue.scatter[axis]
        for axis, step in enumerate(_SCATTER_STEPS)
    )
    return -x if anchor.mirrored else x, y


def _change_backdrop(world: World, cue: Cue) -> None:
    if cue.backdrop is not None:
        world.scenery.backdrop = cue.backdrop
    if cue.backdrop_speed is not None:
        world.scenery.wanted_speed = cue.backdrop_speed


def _change_parts(world: World, cue: BossCue, offset: Point, anchor: Anchor, *, quietly: bool = False) -> None:
    if anchor.owner is None or anchor.owner not in world.slot_of:
        return
    for part in descendants(world, anchor.owner):
        if world.names.get(part) in cue.destroy:
            release(world, part, "vanished" if quietly else "destroyed")
    if cue.attach:
        parent = world.slot_of[anchor.owner]
        spawn_if_room(world, cue.attach, offset, mirror=anchor.mirrored, parent=parent, name=cue.name)


def spawn_if_room(
    world: World, prefab: str, at: Point, *, mirror: bool, parent: int | None = None, name: str | None = None
) -> int | None:
    """Spawn a prefab and return its id, or report that the world is full."""
    blueprint = world.level.prefabs[prefab]
    if not has_room(world, blueprint):
        world.report_problem(next(iter(world.slot_of.values())), "actors", WORLD_IS_FULL)
        return None
    slot = spawn(world, blueprint, at, mirror=mirror, parent=parent, name=name)
    return world.table.id.item(slot)
