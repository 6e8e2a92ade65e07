"""Turning input into movement, and keeping ships on the screen."""

from collections.abc import Mapping
from functools import lru_cache

from tui_shmup.content.schema.components import Pilot
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.shapes import Figure
from tui_shmup.geometry.trig import Point, clamp, length
from tui_shmup.sim.state.hierarchy import teleport
from tui_shmup.sim.state.inputs import NO_INPUT, Input
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH, World

# How close a ship's middle may come to the screen's edge: its collider's extent, within these limits.
_MIN_INSET = 0.5
_MAX_INSET = 2.0
_TICKS_ON_ONE_TARGET = 3 * TICKS_PER_SECOND


def steer_pilots(world: World, inputs: Mapping[int, Input]) -> None:
    table = world.table
    for actor in world.pilots:
        slot = world.slot_of.get(actor)
        if slot is None or table.is_static[slot]:
            continue
        pilot = table.info(slot).blueprint.spec.pilot
        assert pilot
        pilot_input = inputs.get(actor, NO_INPUT)
        velocity = table.vx.item(slot), table.vy.item(slot)
        if ground := _ground_velocity(world, actor, pilot_input):
            vx, vy = _steered(pilot, pilot_input, (velocity[0] - ground[0], velocity[1] - ground[1]))
            table.vx[slot], table.vy[slot] = vx + ground[0], vy + ground[1]
        else:
            table.vx[slot], table.vy[slot] = _steered(pilot, pilot_input, velocity)


def _ground_velocity(world: World, actor: int, pilot_input: Input) -> Point | None:
    """Return the velocity of what a pilot stands on, or None if it is flying. Steering in the air ends a footing."""
    footings = world.bodies.footings
    footing = footings.get(actor)
    if footing is None:
        return None
    if not (pilot_input.dx or pilot_input.dy):
        return footing.velocity
    if footing.touching:
        return footing.base_velocity  # relative to a crate that it drags along, it would speed up for ever
    world.bodies.footings = {other: kept for other, kept in footings.items() if other != actor}
    return None


def _steered(pilot: Pilot, pilot_input: Input, velocity: Point) -> Point:
    speed = pilot.speed * (pilot.focus if pilot_input.focus else 1.0)
    size = max(1.0, length(pilot_input.dx, pilot_input.dy))
    dx, dy = pilot_input.dx / size, pilot_input.dy / size
    if not pilot.thrust:
        return dx * speed, dy * speed
    # Sideways it also brakes. Up and down it only pushes, so that gravity is felt.
    acceleration = pilot.thrust / TICKS_PER_SECOND
    vx, vy = velocity
    return vx + clamp(dx * speed - vx, -acceleration, acceleration), clamp(vy + dy * acceleration, -speed, speed)


def allowed_bounds(world: World, slot: int) -> Bounds | None:
    """Return the bounds that a pilot's position must stay in, or None for other actors or a following camera."""
    info = world.table.info(slot)
    if not info.blueprint.spec.pilot or info.ancestors or world.level.camera.follow:
        return None
    left, bottom, right, top = _insets(
        info.blueprint.figure, world.table.angle.item(slot), world.table.scale.item(slot)
    )
    x, y = world.camera.at
    return Bounds(x - HALF_WIDTH + left, y - HALF_HEIGHT + bottom, x + HALF_WIDTH - right, y + HALF_HEIGHT - top)


@lru_cache(maxsize=16)
def _insets(figure: Figure | None, angle: float, scale: float) -> tuple[float, ...]:
    left, bottom, right, top = figure.posed(angle, scale).bounds if figure else (0.0, 0.0, 0.0, 0.0)
    return tuple(min(max(side, _MIN_INSET), _MAX_INSET) for side in (-left, -bottom, right, top))


def clamp_to_bounds(room: Bounds, x: float, y: float) -> Point:
    return clamp(x, room.left, room.right), clamp(y, room.bottom, room.top)


def keep_pilots_on_screen(world: World) -> None:
    """Move each pilot that has crossed the screen's edge back inside.

    Dynamic ones are left to the body solver, since terrain may be in the way.
    """
    table = world.table
    for actor in world.pilots:
        slot = world.slot_of.get(actor)
        if slot is None or actor in world.dynamic or table.is_static[slot]:
            continue
        if room := allowed_bounds(world, slot):
            x, y = table.position(slot)
            inside = clamp_to_bounds(room, x, y)
            travelled = length(x - table.from_x.item(slot), y - table.from_y.item(slot))
            if length(inside[0] - x, inside[1] - y) > travelled + _MIN_INSET:  # it was put out there
                teleport(world, slot, inside)
            table.x[slot], table.y[slot] = inside


def toward_target(world: World, slot: int) -> Point:
    """Return the offset from an actor to the pilot that it aims at, or straight down if none is alive.

    That is the nearest. A team shares the attention instead, so that neither can hide behind the other.
    """
    table = world.table
    x, y = table.position(slot)
    offsets = [(table.x.item(pilot) - x, table.y.item(pilot) - y) for pilot in world.living_pilots()]
    if world.team and offsets:
        turns = (world.tick - table.spawned_at.item(slot)) // _TICKS_ON_ONE_TARGET
        # The enemies of a wave may all have even ids. A count of bits splits any regular series in two.
        return offsets[(table.id.item(slot).bit_count() + turns) % len(offsets)]
    return min(offsets, key=lambda offset: length(*offset), default=(0.0, -1.0))
