"""A path component, measured so that an actor can fly it at an even speed."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from tui_shmup.content.components import Path
from tui_shmup.geometry.trig import Point, length

_STEPS_PER_CURVE = 12


class Route:
    def __init__(self, path: Path) -> None:
        stops = _distinct([(0.0, 0.0), *path.points, *([(0.0, 0.0)] if path.loop else [])])
        if len(stops) < 2:
            raise ValueError("a path needs a point other than [0, 0], where it starts")
        self.loop = path.loop
        self.points = _distinct(_smoothed(stops, path.loop)) if path.smooth else stops
        self._distances = [0.0, *accumulate(length(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(self.points))]
        self.length = self._distances[-1]

    def at(self, distance: float) -> Point:
        """The position after flying this far. Past the end, it loops or goes straight on."""
        if self.loop:
            distance %= self.length
        leg = min(bisect_right(self._distances, distance), len(self.points) - 1)
        (ax, ay), (bx, by) = self.points[leg - 1], self.points[leg]
        share = (distance - self._distances[leg - 1]) / length(bx - ax, by - ay)
        return ax + (bx - ax) * share, ay + (by - ay) * share


def _distinct(points: list[Point]) -> list[Point]:
    kept = points[:1]
    for x, y in points[1:]:
        if length(x - kept[-1][0], y - kept[-1][1]) > 1e-9:
            kept.append((x, y))
    return kept


def _smoothed(stops: list[Point], loop: bool) -> list[Point]:
    """A Catmull-Rom curve through the stops."""
    padded = [stops[-2], *stops, stops[1]] if loop else [stops[0], *stops, stops[-1]]
    curve = []
    for i in range(len(stops) - 1):
        xs, ys = zip(*padded[i : i + 4], strict=True)
        shares = (step / _STEPS_PER_CURVE for step in range(_STEPS_PER_CURVE))
        curve += [(_catmull_rom(xs, share), _catmull_rom(ys, share)) for share in shares]
    return [*curve, stops[-1]]


def _catmull_rom(values: tuple[float, ...], t: float) -> float:
    a, b, c, d = values
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
