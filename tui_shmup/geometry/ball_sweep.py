"""Finding whether moving circles (balls) touched an edge on their way, so that fast bullets do not tunnel.

It assumes that each ball moved in a straight line and is clear of the edge now. Few balls get this far in a tick, so it
uses plain Python rather than arrays.

The test works in the edge's frame, where the edge lies along the x axis with its middle at the origin. A ball touched
the edge if it started within its radius of it, if its centre crossed it, or if it passed over one of its ends.
"""

from collections.abc import Iterable
from enum import IntEnum


class SweepResult(IntEnum):
    """How a ball touched an edge. When it touched several edges of a figure, the greatest value counts."""

    CLIPPED_CORNER = 1  # it passed over an end of the edge
    CROSSED_EDGE = 2  # its middle went through the edge, so it may have started inside
    STARTED_TOUCHING = 3  # it was touching before it moved


CLIPPED_CORNER, CROSSED_EDGE, STARTED_TOUCHING = SweepResult


def sweep_balls(
    candidates: Iterable[tuple[int, float, float, float, float, float, float, float, float]],
) -> dict[int, SweepResult]:
    """Sweep balls against edges. Returns a result, by number, for each ball that touched one.

    A candidate is a ball's number, radius and move; where it ended, along and across an edge from the edge's middle;
    and that edge's unit direction and half length.
    """
    found: dict[int, SweepResult] = {}
    for ball, radius, move_x, move_y, x, y, direction_x, direction_y, half_length in candidates:
        dx = move_x * direction_x + move_y * direction_y
        dy = move_x * direction_y - move_y * direction_x
        beyond = x - half_length if x > half_length else x + half_length if x < -half_length else 0.0
        if beyond * dx + y * dy <= 0:  # it is still closing in
            continue
        start_x, start_y = x - dx, y - dy
        beyond = (
            start_x - half_length if start_x > half_length else start_x + half_length if start_x < -half_length else 0.0
        )
        if beyond * beyond + start_y * start_y <= radius * radius:
            found[ball] = STARTED_TOUCHING
        elif beyond * dx + start_y * dy >= 0:  # it has been leaving all along
            continue
        elif (y < 0) != (start_y < 0) and abs(x - dx * y / dy) <= half_length:
            found[ball] = max(CROSSED_EDGE, found.get(ball, CROSSED_EDGE))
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
