"""Changing velocities so that touching solids do not move into each other."""

import math
from collections.abc import Sequence

from msgspec import Struct

from tui_shmup.geometry.convex import Difference
from tui_shmup.sim.bodies.solids import Solid

_ITERATIONS = 24
_CONVERGED = 1e-12  # units a tick
_SLOWEST_BOUNCE = 3.0  # in ticks of falling: anything gentler lands, or bodies would hop for ever


class Hold(Struct):
    """Body `a` may not move toward `b` along -(nx, ny)."""

    a: Solid
    b: Solid
    pair: Difference
    nx: float
    ny: float
    parting: float = 0.0  # the least speed at which they part; negative while there is still a gap to close
    push: float = 0.0  # impulses so far
    drag: float = 0.0


def rebound(a: Solid, b: Solid, nx: float, ny: float, time: float) -> float:
    """The speed at which two solids part if they meet at this share of the tick."""
    speed = (a.dx - b.dx) * nx + (a.dy - b.dy) * ny
    if -speed <= _SLOWEST_BOUNCE * max(abs(a.fall), abs(b.fall)) * abs(ny):
        return 0.0
    # A velocity is that of the tick's middle. Reflecting the one at the moment of impact adds no energy.
    correction = (b.fall - a.fall) * ny * (time - 0.5)
    bounce = max(a.bounce, b.bounce)
    return max(-bounce * (speed + correction) - correction, 0.0) if bounce else 0.0


def resolve(bodies: Sequence[Solid], holds: Sequence[Hold]) -> None:
    for hold in holds:
        hold.push = hold.drag = 0.0
    _iterate([(hold, hold.a.give, hold.b.give) for hold in holds])
    if len(bodies) == 1:
        return
    # What error is left goes upward: each body yields to walls and to what is under it. So stacks do not sink.
    rising = sorted(bodies, key=lambda body: (body.y if body.fall >= 0 else -body.y, body.id))
    height = {body: i for i, body in enumerate(rising)}
    supports: dict[Solid, list[tuple[Hold, float, float]]] = {body: [] for body in rising}
    for hold in holds:
        if hold.b.is_wall or (hold.a.fall and height[hold.a] > height[hold.b]):
            supports[hold.a].append((hold, hold.a.give, 0.0))
        elif hold.b.fall and height[hold.b] > height[hold.a]:
            supports[hold.b].append((hold, 0.0, hold.b.give))
    for under in supports.values():
        _iterate(sorted(under, key=lambda support: support[0].b.is_wall))


def _iterate(holds: Sequence[tuple[Hold, float, float]]) -> None:
    for _ in range(_ITERATIONS):
        if max([_apply(*hold) for hold in holds], default=0.0) < _CONVERGED:
            return


def _apply(hold: Hold, a_give: float, b_give: float) -> float:
    """Returns how much it changed the two solids' relative velocity."""
    a, b, nx, ny, give = hold.a, hold.b, hold.nx, hold.ny, a_give + b_give
    if not give:
        return 0.0
    dx, dy = a.dx - b.dx, a.dy - b.dy
    push = max((hold.parting - dx * nx - dy * ny) / give, -hold.push)
    hold.push += push
    friction = a.friction if b.is_wall else math.sqrt(a.friction * b.friction)
    grip = friction * hold.push
    drag = min(max(hold.drag - (dx * ny - dy * nx) / give, -grip), grip) - hold.drag
    hold.drag += drag
    x, y = push * nx + drag * ny, push * ny - drag * nx
    a.dx, a.dy = a.dx + x * a_give, a.dy + y * a_give
    b.dx, b.dy = b.dx - x * b_give, b.dy - y * b_give
    return (abs(push) + abs(drag)) * give
