"""Finding whether moving circles (balls) touched an edge on their way, so that fast bullets do not tunnel.

It assumes that each ball moved in a straight line and is clear of the edge now. Few balls first closed in on an edge
and then drew away, and those are finished in plain Python.

The test works in the edge's frame, where the edge lies along the x axis with its middle at the origin. A ball touched
the edge if it started within its radius of it, if its centre crossed it, or if it passed over one of its ends.
"""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints, operand
from tui_shmup.geometry.atlas import Atlas

_ZERO = operand(0.0)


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
    direction_x, direction_y, half_length = edges[2], edges[3], edges[4]
    x, y, dx, dy = x[ball] - edges[0], y[ball] - edges[1], dx[ball], dy[ball]
    x, y = x * direction_x + y * direction_y, x * direction_y - y * direction_x
    dx, dy = dx * direction_x + dy * direction_y, dx * direction_y - dy * direction_x
    start_x, start_y, radius = x - dx, y - dy, radius[ball]
    low = -half_length
    beyond = x - np.minimum(np.maximum(x, low), half_length)
    start_beyond = start_x - np.minimum(np.maximum(start_x, low), half_length)
    is_leaving = beyond * dx + y * dy > _ZERO  # one that is still closing in has not touched
    started_touching = start_beyond * start_beyond + start_y * start_y <= radius * radius
    passed = (is_leaving & (start_beyond * dx + start_y * dy < _ZERO)).nonzero()[0]
    numbers = np.array([radius, x, y, dx, dy, half_length]).take(passed, 1).tolist()
    found = _sweep_passing(zip(ball[passed].tolist(), *numbers, strict=True))
    return found | dict.fromkeys(ball[is_leaving & started_touching].tolist(), STARTED_TOUCHING)


def _sweep_passing(
    candidates: Iterable[tuple[int, float, float, float, float, float, float]],
) -> dict[int, SweepResult]:
    """Sweep balls that were nearest to their edges during the move, each given in its edge's frame."""
    found: dict[int, SweepResult] = {}
    for ball, radius, x, y, dx, dy, half_length in candidates:
        if (y < 0) != (y - dy < 0) and abs(x - dx * y / dy) <= half_length:
            found[ball] = CROSSED_EDGE
        elif _passed_over_origin(x - half_length, y, dx, dy, radius) or _passed_over_origin(
            x + half_length, y, dx, dy, radius
        ):
            found.setdefault(ball, CLIPPED_CORNER)
    return found


def _passed_over_origin(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Tell whether a ball that moved by (dx, dy) to (x, y) covered the origin on its way."""
    side = x * dy - y * dx
    ahead = x * dx + y * dy
    square_speed = dx * dx + dy * dy
    return side * side <= radius * radius * square_speed and 0 <= ahead <= square_speed
