"""Where two touching convex pieces meet. Positions here are in the frame of piece `a`."""

from collections.abc import Sequence

from tui_shmup.geometry.convex import ConvexPiece, MinkowskiDifference, Separation
from tui_shmup.geometry.outline import edges_of
from tui_shmup.geometry.trig import Point, length

TOUCH = 1e-9  # the widest gap that counts as contact


def contact_points(pair: MinkowskiDifference, nearest: Separation, b_at: Point) -> list[Point]:
    """Find the one or two points at which two pieces touch."""
    a, b = pair.a, pair.b
    b_points = [(x + b_at[0], y + b_at[1]) for x, y in b.points]
    nx, ny = -nearest.out_x, -nearest.out_y
    if pair.radius == 0:
        return _clipped_ends(a.points, b_points, nx, ny)
    core_distance = nearest.gap + pair.radius
    if core_distance > 0:
        middle = (max(-a.radius, core_distance - b.radius) + min(a.radius, core_distance + b.radius)) / 2
        return [(nearest.on_a[0] + nx * middle, nearest.on_a[1] + ny * middle)]
    if len(a.points) <= len(b.points):
        return [_middle_of_part_inside(a.points, ConvexPiece(b_points, b.radius))]
    return [_middle_of_part_inside(b_points, a)]


def _middle_of_part_inside(core: Sequence[Point], other: ConvexPiece) -> Point:
    """Find the middle of the part of `core`, a point or a segment, that is inside `other`."""
    x, y = core[0]
    end_x, end_y = core[-1]
    first, last = MinkowskiDifference(ConvexPiece([(0, 0)]), other).span(x, y, end_x - x, end_y - y, TOUCH) or (0, 0)
    middle = (max(first, 0) + min(last, 1)) / 2
    return x + (end_x - x) * middle, y + (end_y - y) * middle


def _facing(points: Sequence[Point], nx: float, ny: float) -> tuple[float, Point, Point]:
    """Find the edge whose outward normal is closest to (nx, ny). Returns the cosine between them, and its ends."""
    return max(
        (((by - ay) * nx - (bx - ax) * ny) / size, (ax, ay), (bx, by))
        for (ax, ay), (bx, by) in edges_of(points)
        if (size := length(bx - ax, by - ay))
    )


def _clipped_ends(a: Sequence[Point], b: Sequence[Point], nx: float, ny: float) -> list[Point]:
    """Clip the incident edge to the reference face, and return those of its ends that lie at or behind it."""
    reference = _facing(a, nx, ny)
    incident = _facing(b, -nx, -ny)
    if incident[0] > reference[0] + 1e-12:
        reference, incident = incident, reference
    _, (x, y), (end_x, end_y) = reference
    size = length(end_x - x, end_y - y)
    dx, dy = (end_x - x) / size, (end_y - y) / size

    def height(point: Point) -> float:
        return (point[0] - x) * dy - (point[1] - y) * dx

    _, (ax, ay), (bx, by) = incident
    a_along = (ax - x) * dx + (ay - y) * dy
    b_along = (bx - x) * dx + (by - y) * dy
    ends = []
    for along, end in ((a_along, (ax, ay)), (b_along, (bx, by))):
        clipped = min(max(along, 0.0), size)
        if clipped != along and a_along != b_along:
            share = min(max((clipped - a_along) / (b_along - a_along), 0.0), 1.0)
            end = ax + (bx - ax) * share, ay + (by - ay) * share
        ends.append(end)
    behind = [end for end in ends if height(end) <= 2 * TOUCH] or [min(ends, key=height)]
    same = length(behind[0][0] - behind[-1][0], behind[0][1] - behind[-1][1]) <= TOUCH
    return behind[:1] if same else behind
