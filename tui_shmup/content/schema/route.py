"""A path component, measured so that an actor can fly it at an even speed."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from tui_shmup.content.schema.components import Path
from tui_shmup.geometry.trig import Point, length

_STEPS_PER_CURVE = 12
_NO_DISTANCE = 1e-9


class Route:
    """A path as a polyline, indexed by distance. A wait counts as the distance that it would take to fly."""

    def __init__(self, path: Path) -> None:
        waypoints = [(0.0, 0.0), *path.points]
        self.loop = path.loop
        if path.loop:
            waypoints.append(waypoints[path.loop_from])
        steps = _STEPS_PER_CURVE if path.smooth else 1
        self.points = _smoothed(waypoints, path.loop_from if path.loop else None) if path.smooth else waypoints
        self._lengths = [length(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(self.points)]
        self._distances = [0.0, *accumulate(self._lengths)]
        self._end = self._distances[-1]
        if self._end < _NO_DISTANCE:
            raise ValueError("a path needs a point other than [0, 0], where it starts")
        self._loop_length = self._end - self._distances[path.loop_from * steps]
        self._wait_at = self._distances[path.wait_at * steps]
        self._wait = path.wait * path.speed
        self._last_segment = bisect_left(self._distances, self._end)
        self.length = self._end + self._wait

    def at(self, distance: float) -> Point:
        """Return the position at a distance. Past the end, it loops, stays if its loop is a point, or goes on."""
        if self._wait and distance > self._wait_at:
            distance -= min(distance - self._wait_at, self._wait)
        if self.loop and distance > self._end:
            distance = (
                self._end - (self._end - distance) % self._loop_length
                if self._loop_length > _NO_DISTANCE
                else self._end
            )
        segment = bisect_right(self._distances, distance, 0, self._last_segment)
        (ax, ay), (bx, by) = self.points[segment - 1], self.points[segment]
        fraction = (distance - self._distances[segment - 1]) / self._lengths[segment - 1]
        return ax + (bx - ax) * fraction, ay + (by - ay) * fraction


def _smoothed(waypoints: list[Point], loop_from: int | None) -> list[Point]:
    """Sample a Catmull-Rom curve through the waypoints."""
    before = waypoints[-2] if loop_from == 0 else waypoints[0]
    padded = [before, *waypoints, waypoints[-1] if loop_from is None else waypoints[loop_from + 1]]
    curve = []
    for i in range(len(waypoints) - 1):
        xs, ys = zip(*padded[i : i + 4], strict=True)
        fractions = [step / _STEPS_PER_CURVE for step in range(_STEPS_PER_CURVE)]
        if waypoints[i] == waypoints[i + 1]:
            fractions = [0.0] * _STEPS_PER_CURVE
        curve += [(_catmull_rom(xs, fraction), _catmull_rom(ys, fraction)) for fraction in fractions]
    return [*curve, waypoints[-1]]


def _catmull_rom(values: tuple[float, ...], t: float) -> float:
    a, b, c, d = values
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
