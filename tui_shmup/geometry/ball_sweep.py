"""Finding whether moving circles (balls) touched an edge on their way, so that fast bullets do not tunnel.

It assumes that each ball moved in a straight line and is clear of the edge now. Few balls first closed in on an edge
and then drew away, and those are finished in plain Python.

The test works in the edge's frame, where the edge lies along the x axis with its middle at the origin. A ball touched
the edge if it started within its radius of it, if its centre crossed it, or if it passed over one of its ends.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints, clamp_all
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.trig import clamp

_FEW_EDGES = 30  # are quicker one by one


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
    edges = atlas.entries.take(entry, 1, mode="clip")
    balls = x[ball], y[ball], dx[ball], dy[ball], radius[ball]
    if len(entry) <= _FEW_EDGES:
        rows = zip(*np.array(balls).tolist(), *edges.tolist(), strict=True)
        return _results(ball.tolist(), [_approach(clamp, *row) for row in rows])
    approaches = _approach(clamp_all, *balls, *edges)
    chosen = (approaches[0] | approaches[1]).nonzero()[0]
    return _results(ball[chosen].tolist(), zip(*(values[chosen].tolist() for values in approaches), strict=True))


def _approach(clamp: Callable[[Any, Any, Any], Any], *ball_and_edge: Any) -> tuple[Any, ...]:
    """Tell whether a ball that is leaving an edge started by touching it, and whether it started by closing in.

    Also returns where it ended and its move, in the edge's frame, then its radius and half of the edge's length. It
    takes numbers or arrays of them.
    """
    x, y, dx, dy, radius, middle_x, middle_y, direction_x, direction_y, half_length = ball_and_edge
    x, y = x - middle_x, y - middle_y
    x, y = x * direction_x + y * direction_y, x * direction_y - y * direction_x
    dx, dy = dx * direction_x + dy * direction_y, dx * direction_y - dy * direction_x
    start_x, start_y = x - dx, y - dy
    low = -half_length
    beyond = x - clamp(x, low, half_length)
    start_beyond = start_x - clamp(start_x, low, half_length)
    is_leaving = beyond * dx + y * dy > 0.0  # one that is still closing in has not touched
    started_touching = start_beyond * start_beyond + start_y * start_y <= radius * radius
    was_closing = start_beyond * dx + start_y * dy < 0.0
    return is_leaving & started_touching, is_leaving & was_closing, x, y, dx, dy, radius, half_length


def _results(balls: list[int], approaches: Iterable[tuple[Any, ...]]) -> dict[int, SweepResult]:
    """Judge each ball by what `_approach` found for its edges."""
    found: dict[int, SweepResult] = {}
    for ball, (started_touching, passed, x, y, dx, dy, radius, half_length) in zip(balls, approaches, strict=True):
        if started_touching:
            found[ball] = STARTED_TOUCHING
        elif not passed:
            continue
        elif (y < 0) != (y - dy < 0) and abs(x - dx * y / dy) <= half_length:
            found[ball] = max(found.get(ball, CROSSED_EDGE), CROSSED_EDGE)
        elif _passed_over(x - half_length, y, dx, dy, radius) or _passed_over(x + half_length, y, dx, dy, radius):
            found.setdefault(ball, CLIPPED_CORNER)
    return found


def _passed_over(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Tell whether a ball that moved by (dx, dy) to (x, y) covered the origin on its way."""
    side = x * dy - y * dx
    ahead = x * dx + y * dy
    square_speed = dx * dx + dy * dy
    return side * side <= radius * radius * square_speed and 0 <= ahead <= square_speed
