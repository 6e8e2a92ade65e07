"""Shifting away the overlaps that solved velocities would still leave, without adding speed.

No body may end in a wall, and bodies should not end in each other, even when a heavy one slams a light one against a
wall. It assumes that the constraints are sorted from the bottom up. There are three steps, each for what the last one
left:

1. `relax` shifts the two bodies of each constraint in turn, for a few passes.
2. `keep_out_of_walls` solves one body exactly against all of its walls.
3. `propagate_from_walls` goes outward from the walls, and solves each body exactly against those before it.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import combinations, count

from tui_shmup.geometry.sweep import SLOP
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.bodies.constraints import Constraint, Motion

_Line = tuple[float, float, float]  # a unit normal, and how far along it a body has to be shifted

_CONVERGED = 1e-10
_ROUNDING = 1e-9
_WEDGE = 10.0  # a body that would be squeezed out this many times further than it is pushed in is crushed instead
NOTICEABLE_DEPTH = 5e-3


def relax(constraints: Sequence[Constraint], passes: int) -> float:
    """Shift bodies so that they end no deeper than allowed. Returns the largest correction of the last pass.

    What is on top gives way, and otherwise both do by mass.
    """
    deepest = 0.0
    for _ in range(passes):
        deepest = 0.0
        for c in constraints:
            a, b = c.a, c.b
            nx, ny = c.nx, c.ny
            closing = (b.vx + b.shift_x - a.vx - a.shift_x) * nx + (b.vy + b.shift_y - a.vy - a.shift_y) * ny
            depth = closing - c.gap - c.allowed_depth
            if depth > _CONVERGED:
                deepest = depth if depth > deepest else deepest
                share = depth * (float(c.on_top > 0) if c.on_top else c.a_share)
                a.shift_x += nx * share
                a.shift_y += ny * share
                b.shift_x += nx * (share - depth)
                b.shift_y += ny * (share - depth)
        if not deepest:
            break
    return deepest


def keep_out_of_walls(walls: Sequence[Constraint]) -> None:
    """Shift one body by the least that satisfies its constraints against walls. If none does, it stays still."""
    body = walls[0].a
    lines = [(c.nx, c.ny, c.excess_depth()) for c in walls]
    if max(depth for _, _, depth in lines) <= _CONVERGED:
        return
    own_move = length(body.vx + body.shift_x, body.vy + body.shift_y)
    pushed_in = max(length(c.b.vx, c.b.vy) - min(c.gap, 0.0) for c in walls)
    if shift := _least_shift(lines, own_move + _WEDGE * pushed_in + SLOP):
        body.shift_x += shift[0]
        body.shift_y += shift[1]
    else:
        body.vx = body.vy = body.shift_x = body.shift_y = 0.0


def propagate_from_walls(constraints: Sequence[Constraint]) -> None:
    """Move and stop each body that would end noticeably deep in one that has fewer others between it and a wall."""
    around: dict[Motion, list[Constraint]] = {}
    for c in constraints:
        around.setdefault(c.a, []).append(c)
        around.setdefault(c.b, []).append(c)
    # What is pressed hardest has least room to give way, so it goes first.
    walls = [c for c in constraints if not c.b.inverse_mass]
    settled = {c.b for c in walls}
    queue = sorted((-c.normal_change, i, c.a) for i, c in enumerate(walls))
    arrivals = count(len(queue))
    while queue:
        body = heappop(queue)[2]
        if body in settled:
            continue
        settled.add(body)
        for c in around[body]:
            if (other := _other(c, body)) not in settled:
                heappush(queue, (-c.normal_change - max(c.excess_depth(), 0.0), next(arrivals), other))
        if not _give_way(body, around[body], settled):  # it is trapped, so what traps it has to move
            for c in around[body]:
                other = _other(c, body)
                if other in settled and other.inverse_mass and c.excess_depth() > NOTICEABLE_DEPTH:
                    _give_way(other, around[other], settled)


def _other(c: Constraint, body: Motion) -> Motion:
    return c.b if c.a is body else c.a


def _give_way(body: Motion, around: Sequence[Constraint], settled: set[Motion]) -> bool:
    """Move and stop one body that is noticeably deep in any that are settled. Returns False if there is no room."""
    constraints = [c for c in around if c.a in settled and c.b in settled]
    depths = [c.excess_depth() for c in constraints]
    deepest = max(depths)
    if deepest <= NOTICEABLE_DEPTH:
        return True
    normals = [(c.nx, c.ny) if c.a is body else (-c.nx, -c.ny) for c in constraints]
    shift = _least_shift([(*normal, depth) for normal, depth in zip(normals, depths, strict=True)], _WEDGE * deepest)
    if shift is None:
        return False
    lines = [(*normal, c.min_speed - c.speed()) for normal, c in zip(normals, constraints, strict=True)]
    dvx, dvy = _least_shift(lines, 2 * deepest) or (0.0, 0.0)
    body.vx += dvx
    body.vy += dvy
    body.shift_x += shift[0] - dvx
    body.shift_y += shift[1] - dvy
    return True


def _least_shift(lines: Sequence[_Line], furthest: float) -> Point | None:
    """Find the shortest shift that satisfies every line: none, or one that ends on a line or where two cross."""
    shifts = [(0.0, 0.0), *((nx * depth, ny * depth) for nx, ny, depth in lines if depth > 0)]
    for (ax, ay, a_depth), (bx, by, b_depth) in combinations(lines, 2):
        if cross := ax * by - ay * bx:
            shifts.append(((a_depth * by - b_depth * ay) / cross, (b_depth * ax - a_depth * bx) / cross))
    for distance, x, y in sorted((length(x, y), x, y) for x, y in shifts):
        if distance <= furthest and all(x * nx + y * ny >= depth - _ROUNDING for nx, ny, depth in lines):
            return x, y
    return None
