"""Steering and moving actors, and releasing those that have left the screen.

Steering sets velocities and angles. Moving then adds the velocities for the whole table at once.
Dynamic bodies are moved again afterwards, by the body solver.
"""

from itertools import compress
from typing import Any

import numpy as np

from tui_shmup.content.schema.components import Homing, Ram
from tui_shmup.content.schema.route import Route
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.arrays import Floats, Ints, operand
from tui_shmup.geometry.trig import bearing, length, turned
from tui_shmup.sim.movement.homing import steer_homing, turn_toward
from tui_shmup.sim.movement.pilots import toward_target
from tui_shmup.sim.movement.timers import pulse_state
from tui_shmup.sim.state.actors import release
from tui_shmup.sim.state.world import World

_STILL = 1e-9  # units a tick: rounding, not heading away
_FEW = 12  # actors, which are quicker one by one
_TICKS_PER_SECOND = operand(float(TICKS_PER_SECOND))


def steer_scripted(world: World) -> None:
    """Apply each actor's ram, path, homing, tracking and spin."""
    table = world.table
    homers: list[tuple[int, Homing]] = []
    trackers: list[int] = []
    for slot in world.scripted.values():
        blueprint = table.info(slot).blueprint
        spec = blueprint.spec
        if spec.ram and world.tick - table.spawned_at.item(slot) >= to_ticks(spec.ram.after):
            _ram(world, slot, spec.ram)
            continue
        if blueprint.route and spec.path and not table.is_static[slot]:
            _follow_path(world, slot, blueprint.route, spec.path.speed / TICKS_PER_SECOND)
        if spec.homing and not table.is_static[slot]:
            homers.append((slot, spec.homing))
        if spec.track:
            trackers.append(slot)

    if homers:
        _rotate_all(world, np.array([slot for slot, _ in homers]), steer_homing(world, homers))
    for slot in trackers:
        spec = table.info(slot).blueprint.spec
        # An aimed laser holds still from its warning on, so that it can be dodged.
        if not (spec.pulse and pulse_state(spec.pulse, world.tick - table.spawned_at.item(slot)) != "off"):
            dx, dy = toward_target(world, slot)
            _rotate(world, slot, turn_toward(table.angle.item(slot), bearing(-dx, -dy), spec.track))
    if "spin" in world.level.components and len(spinners := table.spins.nonzero()[0]):
        spinners = spinners[~table.ramming[spinners]]
        _rotate_all(world, spinners, table.spin[spinners])


def steer_chasers(world: World) -> None:
    """Slide each chaser sideways toward the nearest pilot. Its path or mover still moves it up and down."""
    if "chase" not in world.level.components:
        return
    table = world.table
    for slot in world.scripted.values():
        speed = table.info(slot).blueprint.spec.chase
        if speed and not table.ramming[slot]:
            dx, _ = toward_target(world, slot)
            table.vx[slot] = min(max(dx * TICKS_PER_SECOND, -speed), speed)


def move(world: World) -> None:
    """Move every actor by one tick of its velocity.

    A child's velocity is in its parent's frame; `follow_parents` then gives it its place in the world.
    """
    table = world.table
    table.from_xy[:] = table.xy
    displacement = table.velocity / _TICKS_PER_SECOND
    if "pattern" in world.level.components:
        displacement += table.flight_xy
    if world.children:
        table.local_xy += displacement
    for axis, scroll in enumerate(world.camera.scroll):
        if scroll:
            displacement[axis] += table.follows_camera * scroll
    table.xy += displacement


def release_off_screen(world: World) -> None:
    """Release the movers that are past their despawn margin and heading away from the screen."""
    table = world.table
    camera_x, camera_y = world.camera.at
    x = table.x - camera_x if camera_x else table.x
    y = table.y - camera_y if camera_y else table.y
    rows = (((np.abs(x) > table.range_x) | (np.abs(y) > table.range_y)) & table.despawns).nonzero()[0]
    if not len(rows):
        return
    paths, ranges = table.poses[:4].take(rows, 1), table.ranges.take(rows, 1)
    if len(rows) <= _FEW:
        leaving = [_is_leaving(world, *values) for values in zip(*paths.tolist(), *ranges.tolist(), strict=True)]
    else:
        leaving = _is_leaving(world, *paths, *ranges).tolist()
    for actor in sorted(compress(table.id[rows].tolist(), leaving)):
        release(world, actor, "left_screen")


def _is_leaving(world: World, *path_and_range: Any) -> Any:
    """Tell whether a mover is out of range and heading further out. It takes numbers or arrays of them."""
    x, y, from_x, from_y, range_x, range_y = path_and_range
    (camera_x, camera_y), (scroll_x, scroll_y) = world.camera.at, world.camera.scroll
    dx, dy = x - from_x - scroll_x, y - from_y - scroll_y
    x, y = x - camera_x, y - camera_y
    sideways = (x > range_x) & (dx > _STILL) | (x < -range_x) & (dx < -_STILL)
    return sideways | (y > range_y) & (dy > _STILL) | (y < -range_y) & (dy < -_STILL)


def ram_warning_left(world: World, slot: int, ram: Ram) -> int:
    """Count the ticks until a ram charges. It is warning while this is above 0 and at most the warning's length."""
    return world.table.spawned_at.item(slot) + to_ticks(ram.after) + to_ticks(ram.warning) - world.tick


def _follow_path(world: World, slot: int, route: Route, distance: float) -> None:
    table = world.table
    before = table.path_distance.item(slot)
    table.path_distance[slot] = before + distance
    from_x, from_y = route.at(before)
    to_x, to_y = route.at(before + distance)
    table.vx[slot] = (to_x - from_x) * (-TICKS_PER_SECOND if table.mirrored[slot] else TICKS_PER_SECOND)
    table.vy[slot] = (to_y - from_y) * TICKS_PER_SECOND
    table.despawns[slot] = not route.loop and before + distance >= route.length


def _ram(world: World, slot: int, ram: Ram) -> None:
    """Stop a ramming actor for its warning, and then make it charge.

    It aims once, as the warning starts, and shows where by facing that way. Enemies face down at angle 0.
    """
    table = world.table
    if not table.ramming[slot]:
        dx, dy = toward_target(world, slot)
        _rotate(world, slot, (bearing(-dx, -dy) if length(dx, dy) else 0.0) - table.angle.item(slot))
        table.vx[slot] = table.vy[slot] = 0.0
        table.ramming[slot] = table.despawns[slot] = True
    if ram_warning_left(world, slot, ram) <= 0:
        angle = table.local_angle if table.info(slot).ancestors else table.angle
        table.vx[slot], table.vy[slot] = turned((0.0, -ram.speed), angle.item(slot))


def _rotate(world: World, slot: int, degrees: float) -> None:
    table = world.table
    angle = table.local_angle if table.info(slot).ancestors else table.angle
    angle[slot] = (angle.item(slot) + degrees) % 360
    table.stale[slot] = True


def _rotate_all(world: World, slots: Ints, degrees: Floats) -> None:
    """Do `_rotate` for many actors."""
    table = world.table
    if len(slots) <= _FEW:
        for slot, turn in zip(slots.tolist(), degrees.tolist(), strict=True):
            _rotate(world, slot, turn)
        return
    table.stale[slots] = True
    if np.count_nonzero(is_child := table.has_parent[slots]):
        children = slots[is_child]
        table.local_angle[children] = (table.local_angle[children] + degrees[is_child]) % 360
        slots, degrees = slots[~is_child], degrees[~is_child]
    table.angle[slots] = (table.angle[slots] + degrees) % 360
