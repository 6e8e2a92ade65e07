"""Changing velocities at one moment of a sweep, so that touching solids do not move into each other.

It must satisfy all of the sweep's contacts at once, with friction and bounce. It assumes that bodies do not rotate, and
it never changes a position.

The method is sequential impulses. Each constraint in turn gets the impulse that satisfies it alone, and this repeats
until little changes. The accumulated normal impulse may push but never pull, and the tangent impulse is at most the
friction times the normal one.
"""

import math
from collections.abc import Sequence

from msgspec import Struct

from tui_shmup.geometry.convex import MinkowskiDifference
from tui_shmup.sim.bodies.solids import Solid

_ITERATIONS = 24
_CONVERGED = 1e-12  # units a tick
_SLOWEST_BOUNCE = 3.0  # in ticks of falling: anything gentler lands, or bodies would hop for ever


class ContactConstraint(Struct):
    """A limit on how fast body `a` may move toward `b`. (nx, ny) is the unit normal from `b` to `a`."""

    a: Solid
    b: Solid
    pair: MinkowskiDifference
    nx: float
    ny: float
    min_speed: float = 0.0  # the least speed at which they part; negative while there is still a gap to close
    normal_impulse: float = 0.0  # accumulated over the iterations
    tangent_impulse: float = 0.0


def bounce_speed(a: Solid, b: Solid, nx: float, ny: float, time: float) -> float:
    """Return the speed at which two solids separate if they collide at this share of the tick."""
    speed = (a.dx - b.dx) * nx + (a.dy - b.dy) * ny
    if -speed <= _SLOWEST_BOUNCE * max(abs(a.gravity), abs(b.gravity)) * abs(ny):
        return 0.0
    # A velocity is that of the tick's middle. Reflecting the one at the moment of impact adds no energy.
    correction = (b.gravity - a.gravity) * ny * (time - 0.5)
    bounce = max(a.bounce, b.bounce)
    return max(-bounce * (speed + correction) - correction, 0.0) if bounce else 0.0


def iterate(constraints: Sequence[tuple[ContactConstraint, float, float]]) -> None:
    """Apply the constraints, each with the inverse masses to use for it, until they converge or iterations run out."""
    for _ in range(_ITERATIONS):
        if max([_apply(*constraint) for constraint in constraints], default=0.0) < _CONVERGED:
            return


def _apply(constraint: ContactConstraint, a_inverse_mass: float, b_inverse_mass: float) -> float:
    """Apply one constraint's impulse. Returns how much it changed the two solids' relative velocity."""
    a, b = constraint.a, constraint.b
    nx, ny = constraint.nx, constraint.ny
    inverse_mass = a_inverse_mass + b_inverse_mass
    if not inverse_mass:
        return 0.0
    dx, dy = a.dx - b.dx, a.dy - b.dy
    normal_impulse = max((constraint.min_speed - dx * nx - dy * ny) / inverse_mass, -constraint.normal_impulse)
    constraint.normal_impulse += normal_impulse
    friction = a.friction if b.is_wall else math.sqrt(a.friction * b.friction)
    max_friction = friction * constraint.normal_impulse
    to_stop_sliding = constraint.tangent_impulse - (dx * ny - dy * nx) / inverse_mass
    tangent_impulse = min(max(to_stop_sliding, -max_friction), max_friction) - constraint.tangent_impulse
    constraint.tangent_impulse += tangent_impulse
    x = normal_impulse * nx + tangent_impulse * ny
    y = normal_impulse * ny - tangent_impulse * nx
    a.dx, a.dy = a.dx + x * a_inverse_mass, a.dy + y * a_inverse_mass
    b.dx, b.dy = b.dx - x * b_inverse_mass, b.dy - y * b_inverse_mass
    return (abs(normal_impulse) + abs(tangent_impulse)) * inverse_mass
