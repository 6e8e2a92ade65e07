"""Gems: cancelled bullets turn into them, and they fly to a pilot who is near or high on the screen."""

import math
from collections.abc import Sequence

import numpy as np

from tui_shmup.geometry.trig import Point, turned
from tui_shmup.sim.state.actors import descendants, has_room, is_bullet, release, spawn
from tui_shmup.sim.state.world import World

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
    falling = rows[~table.redirected[rows]]
    table.vx[falling] = 0.0
    table.vy[falling] = -gems.fall
    x, y = table.x[rows], table.y[rows]
    nearest = np.full(len(rows), np.inf)
    for pilot in world.living_pilots():
        dx = table.x.item(pilot) - x
        dy = table.y.item(pilot) - y
        distance = np.sqrt(dx * dx + dy * dy)
        is_high = table.y.item(pilot) - world.camera.at[1] >= gems.collect_above
        pulled = ((distance < nearest) & (distance <= (math.inf if is_high else gems.magnet))).nonzero()[0]
        if len(pulled):
            nearest[pulled] = distance[pulled]
            scale = _PULLED_SPEED / np.maximum(distance[pulled], _NO_DISTANCE)
            table.vx[rows[pulled]] = dx[pulled] * scale
            table.vy[rows[pulled]] = dy[pulled] * scale
