"""Pushing apart solids that overlap at the start of a tick: after a spawn, a jump, a door closing or a crush.

Sweeps need a start that is free of overlap, and getting there must not push a body through a wall. Overlaps are assumed
to be rare. Only positions change, so a body gains no speed from it.

Each overlapping pair is pushed apart along its contact normal, for a few passes. A body that is still in a wall after
that is moved to the nearest free place.
"""

from collections.abc import Sequence

from tui_shmup.geometry.contact import contact_between
from tui_shmup.geometry.sweep import SLOP, escape_moves, find_impacts, gap_between
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.bodies.solids import Solid, SolverContacts, Walls
from tui_shmup.sim.state.contact_set import record_poses

_PASSES = 8
_ESCAPE_RANGE = 20.0


def separate(
    bodies: Sequence[Solid], neighbours: Sequence[tuple[Solid, Solid]], walls: Walls, solver_contacts: SolverContacts
) -> None:
    """Move the bodies until they overlap neither each other nor a wall, as far as a few passes allow."""
    for _ in range(_PASSES):
        against_walls = [(body, wall) for body in bodies for wall in walls.near(body)]
        pushed = [_push_apart(a, b, walls, solver_contacts) for a, b in (*neighbours, *against_walls)]
        if not any(pushed):
            return
    for body in bodies:
        if any(_overlap(body, wall) for wall in walls.near(body)):
            _escape(body, walls)


def _overlap(a: Solid, b: Solid) -> bool:
    return gap_between(a.placed_at(0), b.placed_at(0), 0.0) < -SLOP / 2


def _push_apart(a: Solid, b: Solid, walls: Walls, solver_contacts: SolverContacts) -> bool:
    """Separate one pair. Returns whether it overlapped."""
    if not _overlap(a, b):
        return False
    record_poses(solver_contacts.overlaps, a.id, a.placed_at(0), b.id, b.placed_at(0))
    contact = contact_between(a.placed_at(0), b.placed_at(0))
    nx, ny = contact.normal
    remaining = contact.penetration
    if b.is_wall:
        _slide(a, (-nx, -ny), remaining, walls, b)
        return True
    # Each goes its share by mass. What a wall keeps one from going, the other makes up.
    remaining -= _slide(a, (-nx, -ny), remaining * a.inverse_mass / (a.inverse_mass + b.inverse_mass), walls, b)
    remaining -= _slide(b, (nx, ny), remaining, walls, a)
    _slide(a, (-nx, -ny), max(remaining, 0.0), walls, b)
    return True


def _slide(body: Solid, direction: Point, distance: float, walls: Walls, out_of: Solid) -> float:
    """Move a body, sliding along any other wall that is in the way. Returns how far it got along `direction`."""
    start_x, start_y = body.x, body.y
    dx, dy = direction[0] * distance, direction[1] * distance
    for _ in range(2):
        others = [wall.placed_at(0) for wall in walls.near(body, dx, dy) if wall.id != out_of.id]
        found = [impact[:3] for wall in others for impact in find_impacts(body.placed_at(0), wall, dx, dy)]
        time, out_x, out_y = min(found, default=(1.0, 0.0, 0.0))
        body.x, body.y = body.x + dx * time, body.y + dy * time
        if not found:
            break
        inward = dx * out_x + dy * out_y
        dx = (dx - out_x * inward) * (1 - time)
        dy = (dy - out_y * inward) * (1 - time)
    return (body.x - start_x) * direction[0] + (body.y - start_y) * direction[1]


def _escape(body: Solid, walls: Walls) -> None:
    """Move a body to the nearest free place, and not through another wall if that can be helped."""
    around = walls.within(body.slot, body.swept_bounds(0, 0, _ESCAPE_RANGE))
    here = body.placed_at(0)
    clear_of = [wall.placed_at(0) for wall in around if not _overlap(body, wall)]
    moves = [(x * distance, y * distance) for distance, (x, y) in escape_moves(here, [w.placed_at(0) for w in around])]
    dx, dy = next((move for move in moves if not any(find_impacts(here, wall, *move) for wall in clear_of)), moves[0])
    body.x, body.y = body.x + dx, body.y + dy
