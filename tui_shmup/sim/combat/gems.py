"""Gems: cancelled bullets turn into them, and they fly to a pilot who is near or high on the screen."""

import math
from collections.abc import Sequence

import numpy as np

from tui_shmup.content.schema.arcade import Gems
from tui_shmup.geometry.arrays import Ints
from tui_shmup.geometry.trig import Point, length, turned
from tui_shmup.sim.state.actors import has_room, is_bullet, release, spawn
from tui_shmup.sim.state.hierarchy import descendants
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_Magnet = tuple[float, float, float]  # a pilot's x and y, and how far away it attracts gems

_FEW_GEMS = 16  # are quicker one by one
_PULLED_SPEED = 24.0  # units/s
_NO_DISTANCE = 1e-9
_SPIRAL_SPACING = 0.6
_GOLDEN_ANGLE = 137.5


def cancel_into_gems(world: World, actors: Sequence[int], *, make_up_at: Point | None = None) -> None:
    """Cancel the bullets among these ids, leaving gems where they were. Of too many, an even sample leaves them.

    With `make_up_at`, too few are made up with gems around that point, so that waiting for more bullets gains nothing.
    """
    gems = world.level.gems
    if not gems:
        return
    slots = {actor: world.slot_of[actor] for actor in actors if is_bullet(world.info_of(actor))}
    places = [world.table.position(slot) for slot in slots.values() if world.on_screen(slot)]
    for bullet in slots:
        release(world, bullet, "cancelled")
    if make_up_at:
        x, y = make_up_at
        places += [(x + dx, y + dy) for dx, dy in map(_spiral, range(gems.most - len(places)))]
    blueprint = world.level.prefabs[gems.prefab]
    count = min(len(places), gems.most)
    for i in range(count):
        if has_room(world, blueprint):
            spawn(world, blueprint, places[i * len(places) // count])


def _spiral(number: int) -> Point:
    return turned((0.0, _SPIRAL_SPACING * math.sqrt(number + 1)), _GOLDEN_ANGLE * number)


def cancel_bullets_of(world: World, slot: int) -> None:
    """Turn a dying enemy's bullets into gems, if it is big enough. In a boss fight, only a phase's end makes gems."""
    table = world.table
    gems = world.level.gems
    if gems and not world.fights and table.max_hp.item(slot) >= gems.from_hp:
        actor = table.id.item(slot)
        fired = np.isin(table.emitter_id, [actor, *descendants(world, actor)])
        cancel_into_gems(world, sorted(table.id[fired].tolist()))


def steer_gems(world: World) -> None:
    """Send each gem to the nearest pilot who attracts it, and let the others fall unless a command has sent them."""
    gems = world.level.gems
    if not gems:
        return
    table = world.table
    rows = table.is_gem.nonzero()[0]
    if not len(rows):
        return
    pilots = [(*table.position(slot), _magnet_reach(world, slot, gems)) for slot in world.living_pilots()]
    if len(rows) <= _FEW_GEMS:
        _steer_each(table, rows, pilots, gems.fall)
    else:
        _steer_all(table, rows, pilots, gems.fall)


def _magnet_reach(world: World, pilot: int, gems: Gems) -> float:
    is_high = world.table.y.item(pilot) - world.camera.at[1] >= gems.collect_above
    return math.inf if is_high else gems.magnet


def _steer_each(table: Table, rows: Ints, pilots: list[_Magnet], fall: float) -> None:
    for slot in rows.tolist():
        if not table.redirected[slot]:
            table.vx[slot], table.vy[slot] = 0.0, -fall
        x, y = table.position(slot)
        nearest = math.inf
        for pilot_x, pilot_y, reach in pilots:
            dx, dy = pilot_x - x, pilot_y - y
            distance = length(dx, dy)
            if distance < nearest and distance <= reach:
                nearest = distance
                scale = _PULLED_SPEED / max(distance, _NO_DISTANCE)
                table.vx[slot], table.vy[slot] = dx * scale, dy * scale


def _steer_all(table: Table, rows: Ints, pilots: list[_Magnet], fall: float) -> None:
    """Do `_steer_each` in arrays, with the same bits."""
    falling = rows[~table.redirected[rows]]
    table.vx[falling] = 0.0
    table.vy[falling] = -fall
    x, y = table.x[rows], table.y[rows]
    nearest = np.full(len(rows), np.inf)
    for pilot_x, pilot_y, reach in pilots:
        dx, dy = pilot_x - x, pilot_y - y
        distance = np.sqrt(dx * dx + dy * dy)
        pulled = ((distance < nearest) & (distance <= reach)).nonzero()[0]
        if len(pulled):
            nearest[pulled] = distance[pulled]
            scale = _PULLED_SPEED / np.maximum(distance[pulled], _NO_DISTANCE)
            table.vx[rows[pulled]] = dx[pulled] * scale
            table.vy[rows[pulled]] = dy[pulled] * scale
