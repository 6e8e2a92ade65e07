"""Setting an actor's velocity, angle, scale or layer from outside the tick. Nothing is swept on the way."""

from tui_shmup.content import limits
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.trig import Point, bearing, length
from tui_shmup.sim.state.hierarchy import place_children
from tui_shmup.sim.state.scripts import DIRECTION, SPEED
from tui_shmup.sim.state.world import World


def set_velocity(world: World, slot: int, velocity: Point) -> None:
    """Replace an actor's own velocity, including any that a pattern gave it. A static body stays still."""
    table = world.table
    if table.is_static[slot]:
        return
    table.velocity[:, slot] = velocity
    table.redirected[slot] = True
    table.flight_xy[:, slot] = 0.0
    table.flight[SPEED:, slot] = 0.0
    if table.emitter_id[slot]:
        _redirect_pattern_bullet(world, slot, velocity)


def _redirect_pattern_bullet(world: World, slot: int, velocity: Point) -> None:
    """End a bullet's running changes of speed and direction, and face it the way that it flies."""
    table = world.table
    vx, vy = velocity
    table.ramps[:, :, slot] = 0.0
    table.steer_until[slot] = 0
    if vx or vy:
        table.flight[DIRECTION, slot] = bearing(-vx if table.mirrored[slot] else vx, vy)
        set_angle(world, slot, bearing(vx, vy))
    if table.id.item(slot) in world.scripts:  # its later instructions start from this velocity, and replace it
        table.velocity[:, slot] = 0.0
        table.flight_xy[:, slot] = vx / TICKS_PER_SECOND, vy / TICKS_PER_SECOND
        table.flight[SPEED, slot] = length(vx, vy) / TICKS_PER_SECOND / table.units_per_pixel.item(slot)


def set_angle(world: World, slot: int, degrees: float) -> None:
    """Turn an actor to an angle in the world. Its descendants turn with it."""
    table = world.table
    if ancestors := table.info(slot).ancestors:
        table.local_angle[slot] = degrees - table.angle.item(world.slot_of[ancestors[0]])
    table.angle[slot] = degrees
    table.stale[slot] = True
    _place_descendants(world, slot, scale_factor=1.0)


def set_scale(world: World, slot: int, scale: float) -> None:
    """Give an actor a scale in the world. Its descendants grow or shrink with it."""
    table = world.table
    factor = scale / table.scale.item(slot)
    table.scale[slot] = scale
    table.stale[slot] = True
    _place_descendants(world, slot, factor)


def set_layer(world: World, slot: int, layer: int) -> None:
    """Move an actor's collider, if it has one, to another layer."""
    table = world.table
    if table.info(slot).blueprint.figure:
        table.layer[slot] = layer
        table.stale[slot] = True
        # The broad phase has to sort it in again.
        table.bucket_size[slot] = 0.0
        table.pair_plan = None


def _place_descendants(world: World, parent: int, scale_factor: float) -> None:
    table = world.table
    for child in world.children.get(table.id.item(parent), ()):
        slot = world.slot_of[child]
        table.scale[slot] = min(max(table.scale.item(slot) * scale_factor, limits.SMALLEST_SIZE), limits.COORDINATE)
        place_children(world, parent, [table.id.item(slot)])
        table.from_xy[:, slot] = table.xy[:, slot]
        table.stale[slot] = True
        _place_descendants(world, slot, scale_factor)
