"""Pushing apart solids that overlap at the start of a tick: after a spawn, a jump, a door closing or a crush."""

from collections.abc import Sequence

from tui_shmup.geometry.contact import contact_between
from tui_shmup.geometry.sweep import GRAZE, blocks, gap_between, ways_out
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.bodies.solids import Encounters, Solid, Walls
from tui_shmup.sim.state.contact_set import note_meeting

_PASSES = 8
_ESCAPE_RANGE = 20.0


def separate(
    bodies: Sequence[Solid], neighbours: Sequence[tuple[Solid, Solid]], walls: Walls, encounters: Encounters
) -> None:
    for _ in range(_PASSES):
        against_walls = [(body, wall) for body in bodies for wall in walls.near(body)]
        pushed = [_push_apart(a, b, walls, encounters) for a, b in (*neighbours, *against_walls)]
        if not any(pushed):
            return
    for body in bodies:
        if any(_overlap(body, wall) for wall in walls.near(body)):
            _escape(body, walls)


def _overlap(a: Solid, b: Solid) -> bool:
    return gap_between(a.placed_at(0), b.placed_at(0), 0.0) < -GRAZE / 2


def _push_apart(a: Solid, b: Solid, walls: Walls, encounters: Encounters) -> bool:
    if not _overlap(a, b):
        return False
    note_meeting(encounters.overlapped, a.id, a.placed_at(0), b.id, b.placed_at(0))
    contact = contact_between(a.placed_at(0), b.placed_at(0))
    (nx, ny), left = contact.normal, contact.penetration
    if b.is_wall:
        _shove(a, (-nx, -ny), left, walls, b)
        return True
    # Each goes its share by mass. What a wall keeps one from going, the other makes up.
    left -= _shove(a, (-nx, -ny), left * a.give / (a.give + b.give), walls, b)
    left -= _shove(b, (nx, ny), left, walls, a)
    _shove(a, (-nx, -ny), max(left, 0.0), walls, b)
    return True


def _shove(body: Solid, way: Point, distance: float, walls: Walls, out_of: Solid) -> float:
    """Move a body, sliding along any other wall that is in the way. Returns how far it got along `way`."""
    start_x, start_y, dx, dy = body.x, body.y, way[0] * distance, way[1] * distance
    for _ in range(2):
        others = [wall.placed_at(0) for wall in walls.near(body, dx, dy) if wall.id != out_of.id]
        found = [block[:3] for wall in others for block in blocks(body.placed_at(0), wall, dx, dy)]
        time, out_x, out_y = min(found, default=(1.0, 0.0, 0.0))
        body.x, body.y = body.x + dx * time, body.y + dy * time
        if not found:
            break
        inward = dx * out_x + dy * out_y
        dx, dy = (dx - out_x * inward) * (1 - time), (dy - out_y * inward) * (1 - time)
    return (body.x - start_x) * way[0] + (body.y - start_y) * way[1]


def _escape(body: Solid, walls: Walls) -> None:
    """Pushes disagree, so go to the nearest free place, and not through another wall if that can be helped."""
    around = walls.within(body.slot, body.reach(0, 0, _ESCAPE_RANGE))
    here, clear_of = body.placed_at(0), [wall.placed_at(0) for wall in around if not _overlap(body, wall)]
    moves = [(x * distance, y * distance) for distance, (x, y) in ways_out(here, [w.placed_at(0) for w in around])]
    dx, dy = next((move for move in moves if not any(blocks(here, wall, *move) for wall in clear_of)), moves[0])
    body.x, body.y = body.x + dx, body.y + dy
