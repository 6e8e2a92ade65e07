"""A path component, measured so that an actor can fly it at an even speed."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from tui_shmup.content.schema.components import Path
from tui_shmup.geometry.trig import Point, length

_STEPS_PER_CURVE = 12
_NO_DISTANCE = 1e-9


class Route:
    """Distances along it include the wait, counted as the distance that would have been flown meanwhile."""

    def __init__(self, path: Path) -> None:
        stops = [(0.0, 0.0), *path.points]
        self.loop = path.loop
        if path.loop:
            stops.append(stops[path.loop_from])
        steps = _STEPS_PER_CURVE if path.smooth else 1
        self.points = _smoothed(stops, path.loop_from if path.loop else None) if path.smooth else stops
        self._distances = [0.0, *accumulate(length(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(self.points))]
        self._end = self._distances[-1]
        if self._end < _NO_DISTANCE:
            raise ValueError("a path needs a point other than [0, 0], where it starts")
        self._lap = self._end - self._distances[path.loop_from * steps]
        self._wait_at, self._wait = self._distances[path.wait_at * steps], path.wait * path.speed
        self._last_leg = bisect_left(self._distances, self._end)
        self.length = self._end + self._wait

    def at(self, distance: float) -> Point:
        """The position after flying this far. Past the end, it loops, stays if its loop is a point, or goes on."""
        distance -= min(max(distance - self._wait_at, 0.0), self._wait)
        if self.loop and distance > self._end:
            distance = self._end - (self._end - distance) % self._lap if self._lap > _NO_DISTANCE else self._end
        leg = min(bisect_right(self._distances, distance), self._last_leg)
        (ax, ay), (bx, by) = self.points[leg - 1], self.points[leg]
        share = (distance - self._distances[leg - 1]) / length(bx - ax, by - ay)
        return ax + (bx - ax) * share, ay + (by - ay) * share


def _smoothed(stops: list[Point], loop_from: int | None) -> list[Point]:
    """A Catmull-Rom curve through the stops."""
    before = stops[-2] if loop_from == 0 else stops[0]
    padded = [before, *stops, stops[-1] if loop_from is None else stops[loop_from + 1]]
    curve = []
    for i in range(len(stops) - 1):
        xs, ys = zip(*padded[i : i + 4], strict=True)
        shares = [step / _STEPS_PER_CURVE for step in range(_STEPS_PER_CURVE)]
        if stops[i] == stops[i + 1]:
            shares = [0.0] * _STEPS_PER_CURVE
        curve += [(_catmull_rom(xs, share), _catmull_rom(ys, share)) for share in shares]
    return [*curve, stops[-1]]


def _catmull_rom(values: tuple[float, ...], t: float) -> float:
    a, b, c, d = values
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
