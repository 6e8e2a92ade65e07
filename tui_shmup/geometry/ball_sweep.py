"""Whether balls that are clear of an edge now touched it on their way there."""

from collections.abc import Iterable
from enum import IntEnum


class SweepResult(IntEnum):
    """Of a figure's edges, the one with the greatest says the most about the figure."""

    GRAZED = 1
    CROSSED = 2  # its middle went through the edge, so it may have started inside
    STARTED = 3  # it was touching before it moved


GRAZED, CROSSED, STARTED = SweepResult


def brushes(
    passes: Iterable[tuple[int, float, float, float, float, float, float, float, float]],
) -> dict[int, SweepResult]:
    """By ball. A pass is a ball's number, its radius and its move; where it ended, along and across an edge from the
    edge's middle; and that edge's unit direction and half its length."""
    found: dict[int, SweepResult] = {}
    for ball, radius, move_x, move_y, x, y, way_x, way_y, half in passes:
        dx, dy = move_x * way_x + move_y * way_y, move_x * way_y - move_y * way_x
        beyond = x - half if x > half else x + half if x < -half else 0.0
        if beyond * dx + y * dy <= 0:  # it is still closing in
            continue
        start_x, start_y = x - dx, y - dy
        beyond = start_x - half if start_x > half else start_x + half if start_x < -half else 0.0
        if beyond * beyond + start_y * start_y <= radius * radius:
            found[ball] = STARTED
        elif beyond * dx + start_y * dy >= 0:  # it has been leaving all along
            continue
        elif (y < 0) != (start_y < 0) and abs(x - dx * y / dy) <= half:
            found[ball] = max(CROSSED, found.get(ball, CROSSED))
        elif _passed(x - half, y, dx, dy, radius) or _passed(x + half, y, dx, dy, radius):
            found.setdefault(ball, GRAZED)
    return found


def _passed(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Whether a ball that came by (dx, dy) to (x, y) went over the origin."""
    side, ahead, square_speed = x * dy - y * dx, x * dx + y * dy, dx * dx + dy * dy
    return side * side <= radius * radius * square_speed and 0 <= ahead <= square_speed
