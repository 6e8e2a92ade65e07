"""The body solver: moving the dynamic bodies for one tick.

A solid body must never end inside a wall or pass through one, and stacks must come to rest. A wall is any static or
kinematic solid. The solver assumes that walls have already moved, that bodies do not rotate, and that there are dozens
of bodies rather than thousands. Velocities here are in units a tick.

1. Copy each body out of the table, with gravity added to its velocity (`solids.py`).
2. Push apart whatever overlaps at the start (`separation.py`).
3. Group the bodies into islands, which cannot reach each other in this tick.
4. Advance each island from impact to impact (`island.py`), changing velocities at each (`impulses.py`).
5. Stop the islands that have hardly moved for a while (`rest.py`), and write everything back.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from tui_shmup.content import limits
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.bodies.island import SPECULATIVE_MARGIN, Island
from tui_shmup.sim.bodies.rest import rest_if_slow
from tui_shmup.sim.bodies.separation import separate
from tui_shmup.sim.bodies.solids import Solid, SolverContacts, Walls, root_of, solid_of
from tui_shmup.sim.movement.pilots import allowed_bounds, clamp_to_bounds
from tui_shmup.sim.state.hierarchy import follow_parents
from tui_shmup.sim.state.world import World

_Neighbours = list[tuple[Solid, Solid]]


def move_bodies(world: World) -> SolverContacts | None:
    """Move every dynamic body. Returns what they ran into, or None if there are no bodies."""
    table = world.table
    if not world.dynamic:
        return None
    solver_contacts = SolverContacts()
    bodies: list[Solid] = []
    for _, slot in sorted(world.dynamic.items()):
        dx, dy = _wanted_move(world, slot)
        if table.solid[slot] and table.collides[slot] and _under_body_limit(world, slot, len(bodies)):
            bodies.append(_body(world, slot, dx, dy))
        else:
            _write_back(world, slot, table.from_x.item(slot) + dx, table.from_y.item(slot) + dy, dx, dy)
    if bodies:
        _solve(world, bodies, solver_contacts)
    follow_parents(world)
    return solver_contacts


def _solve(world: World, bodies: Sequence[Solid], solver_contacts: SolverContacts) -> None:
    walls = Walls(world)
    first = bodies[0]
    if len(bodies) == 1 and not first.gravity and not walls.near(first, first.dx, first.dy):  # a ship in open space
        _write_back(world, first.slot, first.x + first.dx, first.y + first.dy, first.dx, first.dy)
        return
    separate(bodies, _neighbours(world, bodies, SPECULATIVE_MARGIN), walls, solver_contacts)
    # Being struck can make a body up to twice as fast as what struck it.
    fastest = max(length(solid.dx, solid.dy) for body in bodies for solid in (body, *walls.near(body)))
    for group, neighbours in _islands(bodies, _neighbours(world, bodies, SPECULATIVE_MARGIN + 2 * fastest)):
        starts = [(body.x, body.y) for body in group]
        Island(group, neighbours, walls, solver_contacts).advance()
        rest_if_slow(world.table, group, starts, walls)
    for body in bodies:
        _write_back(world, body.slot, body.x, body.y, body.dx, body.dy)


def _under_body_limit(world: World, slot: int, bodies: int) -> bool:
    """Tell whether one more solid body can be solved, and report a problem if not."""
    if bodies >= limits.SOLID_BODIES:
        problem = f"at most {limits.SOLID_BODIES:,} solid dynamic bodies are solved, so newer ones pass through solids"
        world.report_problem(slot, "bodies", f"{problem}; make some of them triggers")
    return bodies < limits.SOLID_BODIES


def _external_move(world: World, slot: int) -> Point:
    """Return the part of a move that is not the body's own velocity: the camera's and its pattern's."""
    table = world.table
    x, y = world.camera.scroll if table.follows_camera[slot] else (0.0, 0.0)
    return x + table.flight_x.item(slot), y + table.flight_y.item(slot)


def _gravity_per_tick(world: World, slot: int) -> float:
    body = world.table.info(slot).blueprint.spec.body
    assert body
    return body.gravity / (TICKS_PER_SECOND * TICKS_PER_SECOND)


def _wanted_move(world: World, slot: int) -> Point:
    """Return the move that a body would make with nothing in its way. A pilot's ends on the screen."""
    table = world.table
    dx, dy = _external_move(world, slot)
    dx += table.vx.item(slot) / TICKS_PER_SECOND
    dy += table.vy.item(slot) / TICKS_PER_SECOND - _gravity_per_tick(world, slot)
    if room := allowed_bounds(world, slot):
        x, y = table.from_x.item(slot), table.from_y.item(slot)
        to_x, to_y = clamp_to_bounds(room, x + dx, y + dy)
        return to_x - x, to_y - y
    return dx, dy


def _body(world: World, slot: int, dx: float, dy: float) -> Solid:
    body = world.table.info(slot).blueprint.spec.body
    assert body
    solid = solid_of(world, slot)
    solid.dx, solid.dy = dx, dy
    solid.gravity = _gravity_per_tick(world, slot)
    solid.is_wall = False
    solid.inverse_mass = 1 / body.mass
    solid.bounce = body.bounce
    solid.friction = body.friction
    return solid


def _write_back(world: World, slot: int, x: float, y: float, dx: float, dy: float) -> None:
    table = world.table
    external_x, external_y = _external_move(world, slot)
    table.x[slot], table.y[slot] = x, y
    table.vx[slot] = (dx - external_x) * TICKS_PER_SECOND
    table.vy[slot] = (dy - external_y) * TICKS_PER_SECOND


def _neighbours(world: World, bodies: Sequence[Solid], margin: float) -> _Neighbours:
    """List the pairs that push each other and could touch if each went `margin` in any direction."""
    if len(bodies) < 2:
        return []
    left, bottom, right, top = np.array([body.swept_bounds(0, 0, margin) for body in bodies]).T
    near = (left[:, None] <= right) & (left <= right[:, None]) & (bottom[:, None] <= top) & (bottom <= top[:, None])
    layers = world.table.layer[[body.slot for body in bodies]]
    pairs = np.argwhere(np.triu(near & world.matrix[layers[:, None], layers], 1))
    if len(pairs) > limits.BODY_PAIRS:
        problem = (
            f"at most {limits.BODY_PAIRS:,} pairs of bodies can be near each other, so they do not push each other"
        )
        world.report_problem(
            bodies[pairs[0, 0]].slot, "bodies", f"{problem} while they are this crowded; spread them out"
        )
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
