"""The values of a contact between two figures."""

from collections.abc import Sequence
from dataclasses import dataclass

from tui_shmup.geometry.contact_points import TOUCH, contact_points
from tui_shmup.geometry.convex import ConvexPiece, MinkowskiDifference, Separation
from tui_shmup.geometry.shapes import Figure, Placed, Shape, figure_of, finite_point
from tui_shmup.geometry.sweep import escape_moves, piece_pairs, touching
from tui_shmup.geometry.trig import Point

_PROBE = 1e-6


@dataclass(frozen=True, slots=True)
class Contact:
    """How two shapes touch."""

    normal: Point  # unit, from the first shape to the second
    penetration: float  # depth along the normal
    contact_points: tuple[Point, ...]  # one or two, in world space

    def reversed(self) -> "Contact":
        """The same contact as the other shape sees it."""
        return Contact((0.0 - self.normal[0], 0.0 - self.normal[1]), self.penetration, self.contact_points)


def contact(
    a: Shape, a_at: Sequence[float], b: Shape, b_at: Sequence[float], *, a_angle: float = 0, b_angle: float = 0
) -> Contact | None:
    """Find how two shapes touch, or return None if they do not. Angles are degrees, clockwise."""
    a_angle, b_angle = finite_point("a_angle and b_angle", (a_angle, b_angle))
    first = Placed(figure_of(a).posed(a_angle), *finite_point("a_at", a_at))
    second = Placed(figure_of(b).posed(b_angle), *finite_point("b_at", b_at))
    return contact_between(first, second) if touching(first, second) else None


def contact_between(a: Placed, b: Placed) -> Contact:
    """Find the deepest contact that is on the figures' outlines. Figures that are apart give their nearest points."""
    x, y = a.x - b.x, a.y - b.y
    pairs = piece_pairs(a, b, margin=_PROBE) or piece_pairs(a, b, margin=float("inf"))
    ranked = sorted(((pair.nearest(x, y), pair) for pair in pairs), key=lambda found: found[0].gap)
    for nearest, pair in ranked:
        if nearest.gap > max(ranked[0][0].gap, 0.0) + TOUCH:
            break
        points = contact_points(pair, nearest, (-x, -y))
        if not _crosses_seam(a.figure, b.figure, pair, nearest, points, (x, y)):
            return _in_world(a, (nearest.out_x, nearest.out_y), -nearest.gap, points)

    # Every piece would push into its neighbour, so measure the way out of the whole figure.
    nearest, pair = ranked[0]
    points = contact_points(pair, nearest, (-x, -y))
    if len(a.figure.pieces) > len(b.figure.pieces):
        depth, (nx, ny) = escape_moves(b, [a])[0]
        return _in_world(a, (-nx, -ny), depth, points)
    depth, out = escape_moves(a, [b])[0]
    return _in_world(a, out, depth, points)


def _in_world(a: Placed, out: Point, depth: float, points: list[Point]) -> Contact:
    return Contact((0.0 - out[0], 0.0 - out[1]), max(0.0, depth), tuple((x + a.x, y + a.y) for x, y in points))


def _crosses_seam(
    a: Figure, b: Figure, pair: MinkowskiDifference, nearest: Separation, points: list[Point], a_at: Point
) -> bool:
    """Tell whether a contact's normal points into a neighbouring piece of either figure."""
    x = (points[0][0] + points[-1][0]) / 2
    y = (points[0][1] + points[-1][1]) / 2
    return _leads_inside(a, pair.a, x, y, -nearest.out_x, -nearest.out_y) or _leads_inside(
        b, pair.b, x + a_at[0], y + a_at[1], nearest.out_x, nearest.out_y
    )


def _leads_inside(figure: Figure, piece: ConvexPiece, x: float, y: float, dx: float, dy: float) -> bool:
    """Tell whether leaving `piece` from (x, y) along (dx, dy) ends in another part of the figure."""
    if len(figure.pieces) == 1:
        return False
    distance = piece.extent_along(dx, dy) - (x * dx + y * dy) + _PROBE
    return figure.contains_point(x + dx * distance, y + dy * distance)
