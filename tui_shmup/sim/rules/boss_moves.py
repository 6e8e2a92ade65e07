"""Flying a boss through its phase's moves. A move that is under way is a `Leg`, which a fight holds.

A boss that has never had a leg is left to its own `path` or `mover`. From its first leg on, only legs move it.
"""

from msgspec.structs import replace

from tui_shmup.content.schema.arcade import BossMove
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.movement.pilots import toward_target
from tui_shmup.sim.state.fights import Fight, Leg
from tui_shmup.sim.state.hierarchy import descendants
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH, World

_AIM_INSET = 1.0  # an aimed move ends at least this far inside the screen


def steer_bosses(world: World) -> None:
    """Set the velocity of each boss that has moves, and start its next move when one ends."""
    table = world.table
    for actor, fight in world.fights.items():
        slot = world.slot_of.get(actor)
        if slot is None or world.is_dead(slot):
            continue
        leg = _next_leg(world, slot, fight) or fight.leg
        if leg is None:
            continue
        leg = leg._replace(age=leg.age + 1)
        world.fights[actor] = replace(fight, leg=leg)
        x, y = leg.position(leg.age)
        table.vx[slot] = (x - table.x.item(slot)) * TICKS_PER_SECOND
        table.vy[slot] = (y - table.y.item(slot)) * TICKS_PER_SECOND
        table.despawns[slot] = False


def _next_leg(world: World, slot: int, fight: Fight) -> Leg | None:
    """Begin the phase's next move, if one is due."""
    phase = fight.phase_spec
    if fight.state != "attacking" or not phase.moves:
        return None
    if fight.leg is None or fight.leg.move is None:
        index = 0
    elif not fight.leg.is_over:
        return None
    elif fight.leg.move + 1 < len(phase.moves):
        index = fight.leg.move + 1
    else:
        index = phase.loop_from
    return begin_leg(world, slot, phase.moves[index], index)


def begin_leg(world: World, slot: int, move: BossMove, index: int | None = None) -> Leg:
    """Plan a move from where the boss is. An aimed one takes aim now, before its warning, and never again."""
    start = world.table.position(slot)
    end = _in_world(world, slot, move.to, move.aim)
    via = _in_world(world, slot, move.via, "none") if move.via else ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    ticks = to_ticks(move.warning), max(to_ticks(move.seconds), 1), to_ticks(move.wait)
    return Leg(index, start, via, end, *ticks, ease=move.ease)


def _in_world(world: World, slot: int, point: Point, aim: str) -> Point:
    """Convert a point of a move, which is relative to the camera or, on an aimed axis, to the pilot aimed at."""
    x, y = -point[0] if world.table.mirrored[slot] else point[0], point[1]
    camera_x, camera_y = world.camera.at
    boss_x, boss_y = world.table.position(slot)
    dx, dy = toward_target(world, slot)
    if aim != "none":
        x = _inside(x + boss_x + dx - camera_x, HALF_WIDTH)
    if aim == "xy":
        y = _inside(y + boss_y + dy - camera_y, HALF_HEIGHT)
    return camera_x + x, camera_y + y


def _inside(value: float, half_size: float) -> float:
    return min(max(value, _AIM_INSET - half_size), half_size - _AIM_INSET)


def body_extents(world: World, boss: int) -> Bounds:
    """Measure the box, about a boss's position, that holds its collider and those of its parts. Lasers are left out."""
    table = world.table
    x, y = table.position(world.slot_of[boss])
    left = bottom = right = top = 0.0
    for actor in (boss, *descendants(world, boss)):
        slot = world.slot_of[actor]
        if table.collides[slot] and not table.info(slot).blueprint.spec.pulse:
            dx, dy = table.x.item(slot) - x, table.y.item(slot) - y
            left = min(left, dx + table.left.item(slot))
            bottom = min(bottom, dy + table.bottom.item(slot))
            right = max(right, dx + table.right.item(slot))
            top = max(top, dy + table.top.item(slot))
    return Bounds(left, bottom, right, top)
