"""How version 1 of the rules moves bodies. Its replays need these exact results, so nothing here may change.

It sweeps every body as later versions sweep a lone ship (`sweeping.py`), an island at a time: a group of bodies that
could reach each other in this tick. It ignores the turning of walls, and a bouncy heap can gain energy.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from tui_shmup.content import limits
from tui_shmup.geometry.sweep import piece_pairs
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.bodies.impulses import ContactConstraint, bounce_speed, iterate
from tui_shmup.sim.bodies.moves import move_freely, read_body, wanted_move, write_body
from tui_shmup.sim.bodies.pairs import report_crowding
from tui_shmup.sim.bodies.separation import separate
from tui_shmup.sim.bodies.solids import Solid, SolverContacts, Walls, root_of
from tui_shmup.sim.bodies.sweeping import Sweep, constraint_key
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_Neighbours = list[tuple[Solid, Solid]]

_SPECULATIVE_MARGIN = 0.02  # bodies this close are kept apart ahead of time, which spares a pile countless tiny impacts
_SLOW = 0.25  # as a share of what gravity adds in a tick
_TICKS_TO_REST = 30


def move_bodies(world: World, slots: Sequence[int], solid: Sequence[bool], solver_contacts: SolverContacts) -> None:
    bodies = []
    for slot, is_solid in zip(slots, solid, strict=True):
        if is_solid:
            bodies.append(read_body(world, slot))
        else:
            move_freely(world, slot, *wanted_move(world, slot))
    if bodies:
        _solve(world, bodies, solver_contacts)
    for body in bodies:
        write_body(world, body.slot, body.x, body.y, body.dx, body.dy)


def _solve(world: World, bodies: Sequence[Solid], solver_contacts: SolverContacts) -> None:
    walls = Walls(world)
    first = bodies[0]
    if len(bodies) == 1 and not first.gravity and not walls.near(first, first.dx, first.dy):
        first.x, first.y = first.x + first.dx, first.y + first.dy
        return
    separate(bodies, _neighbours(world, bodies, _SPECULATIVE_MARGIN), walls, solver_contacts)
    # Being struck can make a body up to twice as fast as what struck it.
    fastest = max(length(solid.dx, solid.dy) for body in bodies for solid in (body, *walls.near(body)))
    for group, neighbours in _islands(bodies, _neighbours(world, bodies, _SPECULATIVE_MARGIN + 2 * fastest)):
        starts = [(body.x, body.y) for body in group]
        _IslandSweep(group, neighbours, walls, solver_contacts).advance()
        _rest_if_slow(world.table, group, starts, walls)


class _IslandSweep(Sweep):
    """A sweep of several bodies, with speculative constraints between them and shock propagation."""

    def _constrain_near_bodies(self) -> None:
        """Let each two bodies that almost touch, and would not bounce, close their gap and no more."""
        for a, b in self._neighbours:
            for pair in piece_pairs(a.placed_at(0), b.placed_at(0), margin=_SPECULATIVE_MARGIN):
                gap, nx, ny, _ = pair.nearest(a.x - b.x, a.y - b.y)
                if gap <= _SPECULATIVE_MARGIN and not bounce_speed(a, b, nx, ny, self._time):
                    min_speed = -max(gap, 0.0) / (1 - self._time)
                    self._constraints[constraint_key(a, b, pair)] = ContactConstraint(a, b, pair, nx, ny, min_speed)

    def _apply_impulses(self, constraints: Sequence[ContactConstraint]) -> None:
        """Solve as usual, and then again from the bottom up with what is under each body held still."""
        super()._apply_impulses(constraints)
        if len(self._bodies) == 1:
            return
        bottom_up = sorted(self._bodies, key=lambda body: (body.y if body.gravity >= 0 else -body.y, body.id))
        height = {body: i for i, body in enumerate(bottom_up)}
        supports: dict[Solid, list[tuple[ContactConstraint, float, float]]] = {body: [] for body in bottom_up}
        for constraint in constraints:
            if constraint.b.is_wall or (constraint.a.gravity and height[constraint.a] > height[constraint.b]):
                supports[constraint.a].append((constraint, constraint.a.inverse_mass, 0.0))
            elif constraint.b.gravity and height[constraint.b] > height[constraint.a]:
                supports[constraint.b].append((constraint, 0.0, constraint.b.inverse_mass))
        for under in supports.values():
            iterate(sorted(under, key=lambda support: support[0].b.is_wall))


def _neighbours(world: World, bodies: Sequence[Solid], margin: float) -> _Neighbours:
    """List the pairs that push each other and could touch if each went `margin` in any direction."""
    if len(bodies) < 2:
        return []
    left, bottom, right, top = np.array([body.swept_bounds(0, 0, margin) for body in bodies]).T
    near = (left[:, None] <= right) & (left <= right[:, None]) & (bottom[:, None] <= top) & (bottom <= top[:, None])
    layers = world.table.layer[[body.slot for body in bodies]]
    pairs = np.argwhere(np.triu(near & world.matrix[layers[:, None], layers], 1))
    if len(pairs) > limits.BODY_PAIRS:
        report_crowding(world, bodies[pairs[0, 0]].slot)
        return []
    roots = [root_of(world, body.slot) for body in bodies]
    return [(bodies[i], bodies[j]) for i, j in pairs.tolist() if roots[i] != roots[j]]


def _islands(bodies: Sequence[Solid], neighbours: _Neighbours) -> Iterator[tuple[list[Solid], _Neighbours]]:
    """Yield each connected group of neighbours, with its pairs."""
    group_of = {body: [body] for body in bodies}
    for a, b in neighbours:
        if group_of[a] is not group_of[b]:
            merged = group_of[a] + group_of[b]
            group_of.update(dict.fromkeys(merged, merged))
    for body in bodies:
        if (group := group_of[body])[0] is body:
            yield group, [pair for pair in neighbours if group_of[pair[0]] is group]


def _rest_if_slow(table: Table, group: Sequence[Solid], starts: Sequence[Point], walls: Walls) -> None:
    """Count the ticks for which an island has been slow, and undo its move once there are enough."""
    if not any(body.gravity for body in group):
        return
    slow = all(
        length(body.x - x, body.y - y) < _SLOW * abs(body.gravity)
        and length(body.dx, body.dy) < _SLOW * abs(body.gravity)
        and not any(wall.dx or wall.dy for wall in walls.near(body))
        for body, (x, y) in zip(group, starts, strict=True)
    )
    slots = [body.slot for body in group]
    table.slow_ticks[slots] = table.slow_ticks[slots] + 1 if slow else 0
    if table.slow_ticks[slots].min() > _TICKS_TO_REST:
        for body, start in zip(group, starts, strict=True):
            body.x, body.y = start
            body.dx, body.dy = 0.0, 0.0
