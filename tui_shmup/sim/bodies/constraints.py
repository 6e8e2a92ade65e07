"""Solving the contact constraints of one substep: bounces, and then velocities.

Bodies must not move into each other, tall or heavy stacks must not sink, and no step may add energy that matters. It
assumes that bodies do not rotate. A constraint is a line that one body stays behind, relative to another. Units are
those of the substep, which lasts 1, and a body's move is its velocity plus its `shift`.

- `bounce` resolves impacts one pair at a time. Each loses energy or keeps it, so no heap can gain any from them.
- `solve_velocities` uses sequential impulses: each constraint in turn gets the impulse that satisfies it alone, until
  little changes or the work allowed is spent. A gap may be closed and no more (a speculative contact). What is still
  unsolved is then settled from the bottom up, with whatever is underneath held still (shock propagation).

Each pass skips the constraints whose bodies have not changed, so a heap at rest costs one pass.
"""

from collections.abc import Sequence

from msgspec import Struct

from tui_shmup.geometry.trig import Point

_CONVERGED = 1e-7  # units a substep
_BOUNCE_PASSES = 12
_SLOWEST_BOUNCE = 3.0  # in ticks of falling: anything gentler lands, or bodies would hop for ever
_MOST_PASSES = 60
_SUPPORT_PASSES = 3
_TOUCHING = 1e-9


class Motion(Struct, eq=False, gc=False):
    """How a body moves in this substep, or the part of a wall that one body touches."""

    vx: float
    vy: float
    inverse_mass: float = 0.0
    gravity: float = 0.0  # already in `vy`
    shift_y: float = 0.0  # the part of the move that is not velocity
    shift_x: float = 0.0
    changed: bool = True  # whether its constraints need another look


class Constraint(Struct, eq=False, gc=False):
    """A limit on how far body `a` may move toward `b`. (nx, ny) is the unit normal from `b` to `a`."""

    row: int  # in `Pairs`
    a: Motion
    b: Motion
    nx: float
    ny: float
    gap: float  # at the start
    allowed_depth: float  # how much of an overlap may remain at the end
    friction: float
    bounce: float
    a_share: float  # of a correction, by mass
    mass: float  # of the two together, as the constraint feels it
    on_top: int  # 1 if `a` rests on `b`, -1 if `b` rests on `a`, otherwise 0
    order: float  # rises from the bottom of a heap to its top
    normal_change: float = 0.0  # accumulated change of the relative velocity: the impulse divided by `mass`
    tangent_change: float = 0.0
    min_speed: float = 0.0  # the least speed at which they part; negative while there is a gap to close
    impact: tuple[float, Point] | None = None  # the time of their first bounce, and a's move relative to b until then

    def shifted_gap(self) -> float:
        a, b = self.a, self.b
        return self.gap + (a.shift_x - b.shift_x) * self.nx + (a.shift_y - b.shift_y) * self.ny

    def speed(self) -> float:
        """Return how fast the two are parting."""
        return (self.a.vx - self.b.vx) * self.nx + (self.a.vy - self.b.vy) * self.ny

    def excess_depth(self) -> float:
        """Return how much deeper than allowed the two would end."""
        return -self.shifted_gap() - self.speed() - self.allowed_depth


def bounce(constraints: Sequence[Constraint], substeps: int) -> bool:
    """Apply the impacts that are fast enough to bounce. Returns whether there were any."""
    for done in range(_BOUNCE_PASSES):
        bounced = False
        for c in constraints if done % 2 == 0 else reversed(constraints):
            a, b = c.a, c.b
            speed = (a.vx - b.vx) * c.nx + (a.vy - b.vy) * c.ny
            if speed < -_TOUCHING:
                falling = max(abs(a.gravity), abs(b.gravity)) * substeps
                if -speed > falling * _SLOWEST_BOUNCE * max(abs(c.ny), 0.1) and (gap := c.shifted_gap()) < -speed:
                    _apply_impact(c, speed, max(gap / -speed, 0.0))
                    bounced = True
        if not bounced:
            return done > 0
    return True


def _apply_impact(c: Constraint, speed: float, time: float) -> None:
    """Change two velocities at this share of the substep, and shift the bodies for the way that they had come."""
    a, b = c.a, c.b
    dx, dy = a.vx - b.vx, a.vy - b.vy
    if c.impact is None:
        c.impact = time, (a.shift_x - b.shift_x + dx * time, a.shift_y - b.shift_y + dy * time)
    # Velocities hold all of the substep's gravity, but only some of it has acted by now.
    to_come = (a.gravity - b.gravity) * (1 - time)
    normal = max(-(1 + c.bounce) * (speed + to_come * c.ny), -speed)
    most = c.friction * normal
    tangent = min(max((dy + to_come) * c.nx - dx * c.ny, -most), most)
    x, y = normal * c.nx + tangent * c.ny, normal * c.ny - tangent * c.nx
    for motion, share in ((a, c.a_share), (b, c.a_share - 1)):
        if share:
            motion.vx += x * share
            motion.vy += y * share
            motion.shift_x -= x * share * time
            motion.shift_y -= y * share * time
            motion.changed = True


def warm_start(c: Constraint, normal: float, tangent: float) -> None:
    """Apply a first guess at a constraint's change of velocity."""
    c.normal_change, c.tangent_change = normal, tangent
    x, y = normal * c.nx + tangent * c.ny, normal * c.ny - tangent * c.nx
    a, b, a_share = c.a, c.b, c.a_share
    a.vx += x * a_share
    a.vy += y * a_share
    b.vx += x * (a_share - 1)
    b.vy += y * (a_share - 1)


def solve_velocities(constraints: Sequence[Constraint], work: int) -> None:
    """Change velocities to satisfy constraints that are sorted from the bottom up, in about `work` applications."""
    unsolved = [c for c in constraints if c.a.changed or c.b.changed]
    for _ in range(_MOST_PASSES):
        for c in unsolved:
            c.a.changed = c.b.changed = False
        _apply_impulses(unsolved, False)
        work -= len(unsolved)
        unsolved = [c for c in constraints if c.a.changed or c.b.changed]
        if not unsolved:
            return
        if work <= 0:
            break
    # Shock propagation. A body's supports share an order, and are solved together before anything on top of it.
    supports: list[Constraint] = []
    for c in constraints:
        if supports and c.order != supports[0].order:
            _settle(supports)
            supports = []
        if c.on_top and (c.a.changed or c.b.changed):
            supports.append(c)
    _settle(supports)
    for c in constraints:
        c.a.changed = c.b.changed = False


def _settle(supports: Sequence[Constraint]) -> None:
    for _ in range(_SUPPORT_PASSES):
        if not _apply_impulses(supports, True) or len(supports) == 1:
            return


def _apply_impulses(constraints: Sequence[Constraint], only_on_top: bool) -> bool:
    """Give each constraint the impulse that satisfies it alone. Returns whether that changed anything.

    This is the solver's inner loop, so it calls nothing.
    """
    negligible = _CONVERGED * _CONVERGED
    changed = False
    for c in constraints:
        a, b = c.a, c.b
        nx, ny = c.nx, c.ny
        dx, dy = a.vx - b.vx, a.vy - b.vy
        before = c.normal_change
        total = before + c.min_speed - dx * nx - dy * ny
        if total <= 0.0:  # a contact pushes, and never pulls
            if not before:
                continue
            total = 0.0
        c.normal_change = total
        normal = total - before

        most = c.friction * total
        before = c.tangent_change
        total = before - dx * ny + dy * nx
        c.tangent_change = total = most if total > most else -most if total < -most else total
        tangent = total - before

        x, y = normal * nx + tangent * ny, normal * ny - tangent * nx
        matters = x * x + y * y > negligible
        share = float(c.on_top > 0) if only_on_top else c.a_share
        if share:
            a.vx += x * share
            a.vy += y * share
            if matters:
                a.changed = changed = True
        if share := share - 1.0:
            b.vx += x * share
            b.vy += y * share
            if matters:
                b.changed = changed = True
    return changed
