"""The move that each dynamic body wants to make, read from the table and written back. Moves are in units a tick."""

import numpy as np
from msgspec import Struct

from tui_shmup.content.schema.components import Body
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.bodies.solids import Solid, solid_of
from tui_shmup.sim.movement.pilots import allowed_bounds, clamp_to_bounds
from tui_shmup.sim.state.world import World

_TICKS_SQUARED = TICKS_PER_SECOND * TICKS_PER_SECOND


def material_of(world: World, slot: int) -> Body:
    body = world.table.info(slot).blueprint.spec.body
    assert body
    return body


def external_move(world: World, slot: int) -> Point:
    """Return the part of a move that is not the body's own velocity: the camera's and its pattern's."""
    table = world.table
    x, y = world.camera.scroll if table.follows_camera[slot] else (0.0, 0.0)
    return x + table.flight_x.item(slot), y + table.flight_y.item(slot)


def wanted_move(world: World, slot: int) -> Point:
    """Return the move that a body would make with nothing in its way. A pilot's ends on the screen."""
    table = world.table
    dx, dy = external_move(world, slot)
    dx += table.vx.item(slot) / TICKS_PER_SECOND
    dy += table.vy.item(slot) / TICKS_PER_SECOND - material_of(world, slot).gravity / _TICKS_SQUARED
    if room := allowed_bounds(world, slot):
        x, y = table.from_x.item(slot), table.from_y.item(slot)
        to_x, to_y = clamp_to_bounds(room, x + dx, y + dy)
        return to_x - x, to_y - y
    return dx, dy


def read_body(world: World, slot: int) -> Solid:
    """Copy one body out of the table, with its wanted move."""
    material = material_of(world, slot)
    solid = solid_of(world, slot)
    solid.dx, solid.dy = wanted_move(world, slot)
    solid.gravity = material.gravity / _TICKS_SQUARED
    solid.is_wall = False
    solid.inverse_mass = 1 / material.mass
    solid.bounce = material.bounce
    solid.friction = material.friction
    return solid


def write_body(world: World, slot: int, x: float, y: float, dx: float, dy: float) -> None:
    table = world.table
    external_x, external_y = external_move(world, slot)
    table.x[slot], table.y[slot] = x, y
    table.vx[slot] = (dx - external_x) * TICKS_PER_SECOND
    table.vy[slot] = (dy - external_y) * TICKS_PER_SECOND


def move_freely(world: World, slot: int, dx: float, dy: float) -> None:
    """Make a body's whole move."""
    write_body(world, slot, world.table.from_x.item(slot) + dx, world.table.from_y.item(slot) + dy, dx, dy)


class Bodies(Struct, kw_only=True):
    """Many bodies, in order of id. Each array is (bodies,), or (2, bodies) for x and y."""

    slots: Ints
    ids: Ints
    at: Floats
    velocity: Floats  # before this tick's gravity
    external: Floats  # the part of the velocity that is not the body's own
    gravity: Floats  # added downward in each tick
    mass: Floats
    bounce: Floats
    friction: Floats
    solid: Flags
    piloted: Flags


def read_bodies(world: World, slots: list[int], solid: list[bool]) -> Bodies:
    """Copy many bodies out of the table."""
    table = world.table
    rows = np.array(slots)
    materials = [material_of(world, slot) for slot in slots]
    gravity, mass, bounce, friction = np.array([(m.gravity, m.mass, m.bounce, m.friction) for m in materials], float).T
    gravity = gravity / _TICKS_SQUARED
    external = table.flight_xy.take(rows, 1) + table.follows_camera[rows] * np.array(world.camera.scroll)[:, None]
    velocity = table.velocity.take(rows, 1) / TICKS_PER_SECOND + external
    piloted = np.zeros(len(rows), dtype=bool)
    for pilot in world.pilots:
        if (slot := world.dynamic.get(pilot)) in slots:
            i = slots.index(slot)
            dx, dy = wanted_move(world, slot)
            velocity[:, i] = dx, dy + gravity[i]
            piloted[i] = True
    return Bodies(
        slots=rows,
        ids=table.id[rows],
        at=table.from_xy.take(rows, 1),
        velocity=velocity,
        external=external,
        gravity=gravity,
        mass=mass,
        bounce=bounce,
        friction=friction,
        solid=np.array(solid),
        piloted=piloted,
    )


def write_bodies(world: World, bodies: Bodies) -> None:
    world.table.xy[:, bodies.slots] = bodies.at
    world.table.velocity[:, bodies.slots] = (bodies.velocity - bodies.external) * TICKS_PER_SECOND
