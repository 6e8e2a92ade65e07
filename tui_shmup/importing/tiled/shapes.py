"""Where a map's objects are in the world, and what shapes they have there."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from tui_shmup.content import limits
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.geometry.outline import CrossingError, signed_area, simple_outline
from tui_shmup.geometry.trig import Point, length, sin_cos, turned
from tui_shmup.importing.tiled.reader import CAPSULE

_DECIMALS = 5
_ELLIPSE_POINTS = 32
_SMALL_LOOP = 0.02  # of the area of the rest of its polygon
_MOST_LOOPS = 20  # that are cut off one polygon


def rounded(numbers: Iterable[float]) -> list[float]:
    """Round numbers for a level file, and make whole ones ints."""
    return [int(number) if number.is_integer() else number for number in (round(float(n), _DECIMALS) for n in numbers)]


class MapToWorld(NamedTuple):
    """Converts the map's pixels, whose y runs down, so that its bottom left corner is the screen's."""

    left: float
    bottom: float
    pixels_per_unit: float

    def point(self, x: float, y: float) -> Point:
        across, up = self.vector(x - self.left, y - self.bottom)
        return across - SCREEN_WIDTH / 2, up - SCREEN_HEIGHT / 2

    def vector(self, x: float, y: float) -> Point:
        return x / self.pixels_per_unit, -y / self.pixels_per_unit

    def shifted(self, offset: Point) -> "MapToWorld":
        """Return the conversion for a layer with this offset."""
        return self._replace(left=self.left - offset[0], bottom=self.bottom - offset[1])


def keys_of(thing: TiledObject, to_world: MapToWorld) -> dict[str, Any]:
    """Return an object's `at`, with its `angle`, `collider` or `path`. Raises ValueError if it cannot be an actor."""
    if isinstance(thing, tiled_object.Text):
        raise ValueError("it is text")
    x, y = to_world.point(*thing.coordinates)

    def in_world(pixels: Sequence[float]) -> Point:
        dx, dy = turned(to_world.vector(*pixels), thing.rotation)
        return x + dx, y + dy

    if isinstance(thing, tiled_object.Polyline):
        return _path([in_world(point) for point in thing.points])
    angle = {"angle": rounded([thing.rotation])[0]} if thing.rotation else {}
    if isinstance(thing, tiled_object.Polygon):
        polygon = _polygon([to_world.vector(*point) for point in thing.points])
        return {"at": rounded((x, y)), **angle, "collider": polygon}
    if isinstance(thing, tiled_object.Point):
        return {"at": rounded((x, y)), **angle}
    width, height = thing.size
    keys = {"at": rounded(in_world((width / 2, height / 2))), **angle}
    if isinstance(thing, tiled_object.Tile) or width == height == 0:  # old maps mark a point with an empty rectangle
        return keys
    return keys | {"collider": _sized_shape(thing, *rounded(map(abs, to_world.vector(width, height))))}


def _sized_shape(thing: TiledObject, width: float, height: float) -> dict[str, Any]:
    if not (width and height):
        raise ValueError("it has no area")
    if CAPSULE in thing.properties:
        return {"capsule": [width, height]}
    if not isinstance(thing, tiled_object.Ellipse):
        return {"box": [width, height]}
    if width == height:
        return {"circle": width / 2}
    around = (sin_cos(360 * step / _ELLIPSE_POINTS) for step in range(_ELLIPSE_POINTS))
    return _polygon([(sin * width / 2, cos * height / 2) for sin, cos in around])


def _polygon(points: list[Point]) -> dict[str, Any]:
    _check_count(points)
    points = _without_small_loops([_rounded_point(point) for point in points])
    outline = simple_outline(points)
    xs, ys = zip(*outline, strict=True)
    if signed_area(outline) <= length(max(xs) - min(xs), max(ys) - min(ys)) * limits.SMALLEST_SIZE:
        raise ValueError("it has no area")
    return {"polygon": [list(point) for point in points]}


def _rounded_point(point: Point) -> Point:
    x, y = rounded(point)
    return x, y


def _without_small_loops(points: list[Point]) -> list[Point]:
    """Cut off the loops and spikes that a slip of the mouse leaves, as when the last click overshoots the first.

    Tiled allows those, and a collider does not. Raises CrossingError for a loop that is too large to be a slip.
    """
    for _ in range(_MOST_LOOPS):
        try:
            simple_outline(points)
            break
        except CrossingError as error:
            loop, points = sorted(_split_at_crossing(points, *error.edges), key=_area)
            if _area(loop) > _SMALL_LOOP * _area(points):
                raise
    return points


def _split_at_crossing(points: list[Point], first: tuple[int, int], second: tuple[int, int]) -> list[list[Point]]:
    """Return the two polygons on either side of where two edges meet. Each edge is the indexes of its ends."""
    a, b, c, d = (points[index] for index in (*first, *second))
    a_side, b_side = signed_area([c, d, a]), signed_area([c, d, b])
    crossing = []  # edges that lie along one line have none
    if a_side != b_side:
        share = a_side / (a_side - b_side)
        crossing = [_rounded_point((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])))]
    start, end = first[0] + 1, second[0] + 1
    return [points[start:end] + crossing, points[:start] + crossing + points[end:]]


def _area(points: list[Point]) -> float:
    return abs(signed_area(points))


def _path(points: list[Point]) -> dict[str, Any]:
    (x, y), *rest = points
    _check_count(rest)
    steps = [rounded((point[0] - x, point[1] - y)) for point in rest]
    if not any(map(any, steps)):
        raise ValueError("it has no length")
    return {"at": rounded((x, y)), "path": {"points": steps, "smooth": False}}


def _check_count(points: list[Point]) -> None:
    if len(points) > limits.OUTLINE_POINTS:
        raise ValueError(f"it has more than the limit of {limits.OUTLINE_POINTS:,} points")
