"""Finding whether moving circles (balls) touched an edge on their way, so that fast bullets do not tunnel.

It assumes that each ball moved in a straight line and is clear of the edge now. Few balls first closed in on an edge
and then drew away, and those are swept one by one. In a crowd, arrays first settle all the others.

The test works in the edge's frame, where the edge lies along the x axis with its middle at the origin. A ball touched
the edge if it started within its radius of it, if its centre crossed it, or if it passed over one of its ends.
"""

from enum import IntEnum

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints, operand
from tui_shmup.geometry.atlas import Atlas

_ZERO = operand(0.0)
_FEW_EDGES = 40  # are quicker one by one


class SweepResult(IntEnum):
    """How a ball touched an edge. When it touched several edges of a figure, the greatest value counts."""

    CLIPPED_CORNER = 1  # it passed over an end of the edge
    CROSSED_EDGE = 2  # its middle went through the edge, so it may have started inside
    STARTED_TOUCHING = 3  # it was touching before it moved


CLIPPED_CORNER, CROSSED_EDGE, STARTED_TOUCHING = SweepResult


def sweep_balls(
    atlas: Atlas, entry: Ints, ball: Ints, x: Floats, y: Floats, dx: Floats, dy: Floats, radius: Floats
) -> dict[int, SweepResult]:
    """Sweep balls against edges. Returns a result, by number, for each ball that touched one.

    `entry` and `ball` list the edges and the numbers of the balls to sweep against them. The rest are by number: where
    a ball ended, its move and its radius.
    """
    balls = np.array([x[ball], y[ball], dx[ball], dy[ball], radius[ball]])
    edges = atlas.entries.take(entry, 1, mode="clip")
    if len(entry) <= _FEW_EDGES:
        return _sweep_each(ball, balls, edges)
    started_touching, passed = _sort_out(balls, edges)
    found = _sweep_each(ball[passed], balls.take(passed, 1), edges.take(passed, 1))
    return found | dict.fromkeys(ball[started_touching].tolist(), STARTED_TOUCHING)


def _sweep_each(numbers: Ints, balls: Floats, edges: Floats) -> dict[int, SweepResult]:
    """Sweep each of (5, n) balls against its one of (5, n) edges."""
    found: dict[int, SweepResult] = {}
    for number, ball, edge in zip(numbers.tolist(), balls.T.tolist(), edges.T.tolist(), strict=True):
        x, y, dx, dy, radius = ball
        middle_x, middle_y, direction_x, direction_y, half_length = edge
        x, y = x - middle_x, y - middle_y
        x, y = x * direction_x + y * direction_y, x * direction_y - y * direction_x
        dx, dy = dx * direction_x + dy * direction_y, dx * direction_y - dy * direction_x
        if _beyond_ends(x, half_length) * dx + y * dy <= 0:  # one that is still closing in has not touched
            continue
        start_beyond, start_y = _beyond_ends(x - dx, half_length), y - dy
        if start_beyond * start_beyond + start_y * start_y <= radius * radius:
            found[number] = STARTED_TOUCHING
        elif start_beyond * dx + start_y * dy >= 0 or found.get(number) is STARTED_TOUCHING:
            continue
        elif (y < 0) != (start_y < 0) and abs(x - dx * y / dy) <= half_length:
            found[number] = CROSSED_EDGE
        elif _passed_over(x - half_length, y, dx, dy, radius) or _passed_over(x + half_length, y, dx, dy, radius):
            found.setdefault(number, CLIPPED_CORNER)
    return found


def _sort_out(balls: Floats, edges: Floats) -> tuple[Ints, Ints]:
    """Do the first tests of `_sweep_each` in arrays. Lists the balls that started touching, and those that passed."""
    x, y, dx, dy, radius = balls[0] - edges[0], balls[1] - edges[1], balls[2], balls[3], balls[4]
    direction_x, direction_y, half_length = edges[2], edges[3], edges[4]
    x, y = x * direction_x + y * direction_y, x * direction_y - y * direction_x
    dx, dy = dx * direction_x + dy * direction_y, dx * direction_y - dy * direction_x
    start_x, start_y = x - dx, y - dy
    low = -half_length
    beyond = x - np.minimum(np.maximum(x, low), half_length)
    start_beyond = start_x - np.minimum(np.maximum(start_x, low), half_length)
    is_leaving = beyond * dx + y * dy > _ZERO
    started_touching = start_beyond * start_beyond + start_y * start_y <= radius * radius
    passed = is_leaving & (start_beyond * dx + start_y * dy < _ZERO) & ~started_touching
    return (is_leaving & started_touching).nonzero()[0], passed.nonzero()[0]


def _beyond_ends(x: float, half_length: float) -> float:
    """Measure how far a point is past either end of its edge, along the edge."""
    if x > half_length:
        return x - half_length
    return x + half_length if x < -half_length else 0.0


def _passed_over(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Tell whether a ball that moved by (dx, dy) to (x, y) covered the origin on its way."""
    side = x * dy - y * dx
    ahead = x * dx + y * dy
    square_speed = dx * dx + dy * dy
    return side * side <= radius * radius * square_speed and 0 <= ahead <= square_speed
