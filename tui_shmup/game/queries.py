"""Questions about what is where. They use the tick's own grid and geometry, and change nothing."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tui_shmup.content import limits
from tui_shmup.content.errors import suggestion
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.ray import box_entry_times, ray_time, surface_normal
from tui_shmup.geometry.shapes import Shape, figure_of, finite_point
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.collision.broad_phase import colliders_within
from tui_shmup.sim.collision.narrow_phase import touch_figure
from tui_shmup.sim.state.world import World

Layers = str | Iterable[str] | None


@dataclass(frozen=True, slots=True)
class RayHit:
    """Where a ray first met a collider."""

    actor: int
    point: Point
    normal: Point  # unit, out of the actor's surface
    distance: float  # from the ray's start


@dataclass(frozen=True, slots=True, eq=False)
class ActorArrays:
    """Copies of many actors' values, oldest first."""

    ids: Ints  # (n,)
    at: Floats  # (n, 2)
    velocity: Floats  # (n, 2): as in `ActorView`

    def __len__(self) -> int:
        return len(self.ids)


def touching(world: World, actor: int) -> list[int]:
    """List the ids in contact with an actor, sorted."""
    older, newer = world.collisions.contacts.ids
    return [*older[newer == actor].tolist(), *newer[older == actor].tolist()]  # contacts are sorted by their ids


def overlap(world: World, shape: Shape, at: Sequence[float], angle: float, layers: Layers) -> list[int]:
    """List the ids whose enabled colliders touch a shape, sorted."""
    if not math.isfinite(angle):
        raise ValueError(f"angle must be a finite number, not {angle!r}")
    x, y = _position("at", at)
    figure = figure_of(shape)
    left, bottom, right, top = figure.posed(float(angle)).bounds
    if max(-left, -bottom, right, top) > 2 * limits.COORDINATE:
        raise ValueError(f"the shape may be at most {limits.COORDINATE:g} across")
    slots, _ = colliders_within(world, Bounds(x + left, y + bottom, x + right, y + top), _layer_mask(world, layers))
    return sorted(world.table.id[slots[touch_figure(world, slots, figure, (x, y), float(angle))]].tolist())


def raycast(world: World, start: Sequence[float], end: Sequence[float], layers: Layers) -> RayHit | None:
    """Find the first enabled collider on a line, skipping those that hold its start. The oldest wins a tie."""
    x, y = _position("start", start)
    end_x, end_y = _position("end", end)
    dx, dy = end_x - x, end_y - y
    bounds = Bounds(min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y))
    slots, boxes = colliders_within(world, bounds, _layer_mask(world, layers))
    entry_times = box_entry_times(boxes, (x, y), dx, dy)
    crossed = (entry_times <= 1).nonzero()[0]

    best_time, best_actor = math.inf, 0
    for row in crossed[entry_times[crossed].argsort()].tolist():
        if entry_times.item(row) > best_time:
            break
        slot = slots.item(row)
        if time := ray_time(world.placed(slot), (x, y), dx, dy):
            best_time, best_actor = min((best_time, best_actor), (time, world.table.id.item(slot)))
    if not best_actor:
        return None
    point = x + dx * best_time, y + dy * best_time
    normal = surface_normal(world.placed(world.slot_of[best_actor]), point, dx, dy)
    return RayHit(best_actor, point, normal, length(dx, dy) * best_time)


def actors(world: World, layer: str | None, prefab: str | None) -> ActorArrays:
    """Copy the ids, positions and velocities of the live actors, or of those on one layer or from one prefab."""
    table, level = world.table, world.level
    chosen = table.id != 0
    if layer is not None:
        chosen &= (table.layer == _index_of("layer", layer, level.layers)) & level.has_collider[table.blueprint]
    if prefab is not None:
        chosen &= (level.prefab_numbers == _index_of("prefab", prefab, list(level.prefabs)))[table.blueprint]
    slots = chosen.nonzero()[0]
    slots = slots[table.id[slots].argsort()]  # no two are equal, so any sort gives the same order
    velocity = table.velocity + table.flight_xy * TICKS_PER_SECOND
    return ActorArrays(table.id[slots], table.xy.take(slots, 1).T, velocity.take(slots, 1).T)


def _position(what: str, point: Sequence[float]) -> Point:
    x, y = finite_point(what, point)
    if max(abs(x), abs(y)) > limits.COORDINATE:
        raise ValueError(f"{what} must be within ±{limits.COORDINATE:g}, not {point!r}")
    return x, y


def _index_of(what: str, name: str, names: Sequence[str]) -> int:
    if name not in names:
        raise ValueError(f"unknown {what} {name!r}; {suggestion(str(name), names)}")
    return names.index(name)


def _layer_mask(world: World, layers: Layers) -> int | None:
    """Set a bit for each named layer."""
    if layers is None:
        return None
    names = [layers] if isinstance(layers, str) else layers
    return sum({1 << _index_of("layer", name, world.level.layers) for name in names})
