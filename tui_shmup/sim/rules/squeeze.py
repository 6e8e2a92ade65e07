"""A ship caught between terrain and the screen's edge takes a hit and is put somewhere free."""

from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.sweep import first_touch, gap_between
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.bodies.solids import Walls
from tui_shmup.sim.combat.health import damage
from tui_shmup.sim.movement.pilots import allowed_bounds, clamp_to_bounds
from tui_shmup.sim.state.hierarchy import teleport
from tui_shmup.sim.state.world import World

_MAX_LAG = 0.4  # how far behind the edge a ship may lag while it slides off a slope
_SPOT_SPACING = 0.5
_CLEARANCE = 0.1
_CLEARANCE_AHEAD = 2.0  # free space ahead, so that it is not caught again at once


def rescue_squeezed_pilots(world: World) -> None:
    table = world.table
    for slot in _pilots_to_keep_in_view(world):
        room = allowed_bounds(world, slot) if table.is_dynamic[slot] else None
        if room is None:
            continue
        x, y = table.position(slot)
        inside_x, inside_y = clamp_to_bounds(room, x, y)
        if length(inside_x - x, inside_y - y) > _MAX_LAG:
            teleport(world, slot, _free_spot(world, slot, room) or (inside_x, inside_y))
            table.vx[slot] = table.vy[slot] = 0.0
            if world.camera.scroll != (0, 0):
                damage(world, slot, world.level.camera.squeeze_damage)


def _pilots_to_keep_in_view(world: World) -> list[int]:
    """List the living pilots' slots, or all of a team's: one who is down must stay where the partner can reach."""
    if world.team is None:
        return world.living_pilots()
    return [world.slot_of[pilot] for pilot in world.pilots if pilot in world.slot_of]


def _free_spot(world: World, slot: int, room: Bounds) -> Point | None:
    """Find the nearest place that is clear of walls, preferring one with free space ahead."""
    ship = world.placed(slot)
    reach = max(map(abs, ship.figure.bounds)) + _CLEARANCE_AHEAD
    region = Bounds(room.left - reach, room.bottom - reach, room.right + reach, room.top + reach)
    walls = [wall.placed_at(1.0) for wall in Walls(world).within(slot, region)]
    columns, rows = (int(size / _SPOT_SPACING) + 1 for size in (room.right - room.left, room.top - room.bottom))
    spots = [
        (room.left + i * _SPOT_SPACING, room.bottom + j * _SPOT_SPACING) for i in range(columns) for j in range(rows)
    ]
    ticks_ahead = _CLEARANCE_AHEAD / (length(*world.camera.scroll) or 1.0)
    fallback = None
    for x, y in sorted(spots, key=lambda spot: length(spot[0] - ship.x, spot[1] - ship.y)):
        there = ship._replace(x=x, y=y)
        if all(gap_between(there, wall, _CLEARANCE) > _CLEARANCE for wall in walls):
            ahead = world.camera.scroll[0] * ticks_ahead, world.camera.scroll[1] * ticks_ahead
            if all(first_touch(there, wall, *ahead) is None for wall in walls):
                return x, y
            fallback = fallback or (x, y)
    return fallback
