"""Sweeping a body from impact to impact through one tick.

It must never enter a wall, however fast it is. It assumes that nothing overlaps at the start, and that walls do not
turn. A ship among terrain is moved this way, since for one body plain Python is several times quicker than arrays.

It repeats three steps until the tick is used up: solve the velocity under the current contact constraints, sweep to
find the earliest impact, and move to that moment, where the impact adds a constraint. The number of repeats is limited,
and a body that runs out stands still for the rest of the tick. `version1.py` extends it to groups of bodies.
"""

from collections.abc import Iterator, Sequence

from tui_shmup.geometry.convex import ConvexPiece, MinkowskiDifference
from tui_shmup.geometry.sweep import SLOP, Impact, find_impacts
from tui_shmup.sim.bodies.impulses import ContactConstraint, bounce_speed, iterate
from tui_shmup.sim.bodies.solids import Solid, SolverContacts, Walls

_ConstraintKey = tuple[int, int, ConvexPiece, ConvexPiece]

_IMPACTS = 14  # with none left, the body waits out the rest of the tick
_IMPACTS_PER_BODY = 2
_SAME_TIME = 1e-9
_RESIDUAL_SPEED = 1e-7  # units a tick: what is left of the solver's error


def constraint_key(a: Solid, b: Solid, pair: MinkowskiDifference) -> _ConstraintKey:
    return a.id, b.id, pair.a, pair.b


class Sweep:
    """The bodies that are swept together, with their constraints and their progress through the tick."""

    def __init__(
        self,
        bodies: Sequence[Solid],
        neighbours: Sequence[tuple[Solid, Solid]],
        walls: Walls,
        solver_contacts: SolverContacts,
    ) -> None:
        self._bodies = bodies
        self._neighbours = neighbours
        self._walls = walls
        self._contacts = solver_contacts
        self._time = 0.0  # the share of the tick that has passed
        self._constraints: dict[_ConstraintKey, ContactConstraint] = {}
        self._crushing: set[tuple[int, int]] = set()  # ids of a body and a moving wall that it cannot get away from

    def advance(self) -> None:
        """Move the bodies to the end of the tick."""
        self._constrain_near_bodies()
        for _ in range(_IMPACTS + _IMPACTS_PER_BODY * len(self._bodies)):
            self._solve_velocities()
            impacts = list(self._impacts())
            first = min((impact.time for _, _, impact in impacts), default=1.0)
            if first > _SAME_TIME:
                self._move(first)
                if not impacts or self._time >= 1 - _SAME_TIME:
                    return
                self._drop_stale_constraints()
                self._constrain_near_bodies()
            for a, b, impact in impacts:
                if impact.time <= first + _SAME_TIME:
                    self._collide(a, b, impact)

    def _constrain_near_bodies(self) -> None:
        """Add constraints between bodies ahead of their impacts. One body needs none."""

    def _apply_impulses(self, constraints: Sequence[ContactConstraint]) -> None:
        for constraint in constraints:
            constraint.normal_impulse = constraint.tangent_impulse = 0.0
        iterate([(constraint, constraint.a.inverse_mass, constraint.b.inverse_mass) for constraint in constraints])

    def _solve_velocities(self) -> None:
        constraints = list(self._constraints.values())
        self._apply_impulses(constraints)
        for constraint in constraints:
            constraint.min_speed = min(constraint.min_speed, 0.0)  # a bounce is applied once
            for body in (constraint.a, constraint.b):
                if constraint.normal_impulse > 0 and not body.is_wall and abs(body.dx) + abs(body.dy) < _RESIDUAL_SPEED:
                    body.dx = body.dy = 0.0

    def _impacts(self) -> Iterator[tuple[Solid, Solid, Impact]]:
        """Yield what each body would run into in the rest of the tick, at its current velocity."""
        remaining = 1 - self._time
        against_walls = [
            (body, wall)
            for body in self._bodies
            for wall in self._walls.near(body, body.dx * remaining, body.dy * remaining)
            if (body.id, wall.id) not in self._crushing
        ]
        for a, b in (*against_walls, *self._neighbours):
            dx, dy = (a.dx - b.dx) * remaining, (a.dy - b.dy) * remaining
            if dx or dy:
                for impact in find_impacts(a.placed_at(self._time), b.placed_at(self._time), dx, dy):
                    if b.is_wall or constraint_key(a, b, impact.pair) not in self._constraints:
                        yield a, b, impact

    def _move(self, share: float) -> None:
        """Move by a share of what is left of the tick."""
        duration = share * (1 - self._time)
        self._time += duration
        for body in self._bodies:
            body.x = body.x + body.dx * duration
            body.y = body.y + body.dy * duration
        for constraint in self._constraints.values():
            if constraint.normal_impulse > 0 and share == 1 and not constraint.b.is_wall:
                self._contacts.record_impact(constraint.a, constraint.b, self._time)

    def _drop_stale_constraints(self) -> None:
        """Keep only the constraints against walls that still touch, with the same normal."""
        kept = {}
        for key, constraint in self._constraints.items():
            if constraint.b.is_wall:
                _, x, y = constraint.b.placed_at(self._time)
                gap, nx, ny, _ = constraint.pair.nearest(constraint.a.x - x, constraint.a.y - y)
                if gap <= SLOP and nx * constraint.nx + ny * constraint.ny > 1 - _SAME_TIME:
                    kept[key] = constraint
        self._constraints = kept

    def _collide(self, a: Solid, b: Solid, impact: Impact) -> None:
        """Add a constraint for an impact. If it already has one that has failed, the body is crushed or wedged."""
        self._contacts.record_impact(a, b, self._time)
        key = constraint_key(a, b, impact.pair)
        if key not in self._constraints or not b.is_wall or impact.time > _SAME_TIME:
            min_speed = bounce_speed(a, b, impact.out_x, impact.out_y, self._time)
            self._constraints[key] = ContactConstraint(a, b, impact.pair, impact.out_x, impact.out_y, min_speed)
        elif b.dx or b.dy:  # a still wall wins over a moving one, which passes over the body
            self._crushing.add((a.id, b.id))
            self._constraints = {
                key: constraint for key, constraint in self._constraints.items() if key[:2] != (a.id, b.id)
            }
        else:  # wedged: no velocity satisfies every constraint
            a.dx = a.dy = a.inverse_mass = 0.0
