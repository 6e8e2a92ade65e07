"""The four collider shapes, and the form in which contact tests use them."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.bounds import Bounds, BoxList
from tui_shmup.geometry.convex import ConvexPiece
from tui_shmup.geometry.outline import contains, edges_of, signed_area, simple_outline
from tui_shmup.geometry.slabs import convex_pieces
from tui_shmup.geometry.trig import Point, length, turned

Outlines = Iterable[Sequence[Point]]


def finite_point(what: str, point: Sequence[float]) -> Point:
    if len(point) != 2 or not (math.isfinite(point[0]) and math.isfinite(point[1])):
        raise ValueError(f"{what} must be two finite numbers, not {point!r}")
    return float(point[0]), float(point[1])


def _require_positive(**sizes: float) -> None:
    for name, size in sizes.items():
        if not 0 < size < math.inf:
            raise ValueError(f"{name} must be a finite number above 0, not {size!r}")


@dataclass(frozen=True)
class Circle:
    """A disc around its actor's position."""

    radius: float

    def __post_init__(self) -> None:
        _require_positive(radius=self.radius)


@dataclass(frozen=True)
class Box:
    """A rectangle around its actor's position."""

    width: float
    height: float

    def __post_init__(self) -> None:
        _require_positive(width=self.width, height=self.height)


@dataclass(frozen=True)
class Capsule:
    """A box of this overall size with round ends: upright, or lying down if it is wider than it is tall."""

    width: float
    height: float

    def __post_init__(self) -> None:
        _require_positive(width=self.width, height=self.height)


@dataclass(frozen=True, init=False)
class Polygon:
    """A simple polygon, concave or not, solid inside. Raises ValueError if its outline crosses itself."""

    points: tuple[Point, ...]

    def __init__(self, points: Iterable[Sequence[float]]) -> None:
        object.__setattr__(self, "points", tuple(finite_point("a polygon's point", point) for point in points))
        _polygon_figure(self.points)


Shape = Circle | Box | Capsule | Polygon


def _bounds(points: Sequence[Point], radius: float) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return Bounds(min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius)


class Figure:
    """A shape as an outline grown by a radius, and as the convex pieces that cover it."""

    def __init__(self, outline: Sequence[Point], radius: float, cut: Callable[[], Outlines] | None = None) -> None:
        """`cut` makes the pieces of an outline that may be concave. It can be slow, so it waits until they are used."""
        self.outline = tuple(outline)  # counter-clockwise; one point for a circle, two for a capsule
        self.radius = radius
        self.is_round = self.outline == ((0.0, 0.0),)  # so that turning does not change it
        self._cut = cut
        self.bounds = _bounds(outline, radius)

    @cached_property
    def pieces(self) -> tuple[ConvexPiece, ...]:
        return tuple(ConvexPiece(points, self.radius) for points in (self._cut() if self._cut else [self.outline]))

    @cached_property
    def half_width(self) -> float:
        """At most half of the narrowest gap that the figure fits through."""
        if self.radius:
            return self.radius
        left, bottom, right, top = self.bounds
        return signed_area(self.outline) / length(right - left, top - bottom) / 2

    @cached_property
    def edge_vectors(self) -> Floats:
        """(4, edges): the x and y at which each edge of the outline starts, and the x and y by which it goes on."""
        return np.array([(ax, ay, bx - ax, by - ay) for (ax, ay), (bx, by) in edges_of(self.outline)]).T.copy()

    @cached_property
    def piece_bounds(self) -> Floats:
        return np.array([_bounds(piece.points, self.radius) for piece in self.pieces]).T.copy()  # (4, pieces)

    @cached_property
    def _piece_boxes(self) -> BoxList:
        return BoxList(self.piece_bounds)

    def pieces_within(self, left: float, bottom: float, right: float, top: float) -> Sequence[ConvexPiece]:
        own_left, own_bottom, own_right, own_top = self.bounds
        if own_left > right or own_right < left or own_bottom > top or own_top < bottom:
            return ()
        pieces = self.pieces
        if len(pieces) == 1:
            return pieces
        return [pieces[i] for i in self._piece_boxes.overlapping(left, bottom, right, top)]

    def contains_point(self, x: float, y: float) -> bool:
        """Tell whether a point is inside the outline."""
        return any(contains(piece.points, x, y) for piece in self.pieces_within(x, y, x, y))

    def posed(self, angle: float, scale: float = 1.0, offset: Point = (0.0, 0.0)) -> "Figure":
        """Return the figure turned clockwise, scaled and then shifted."""
        if scale == 1 and offset == (0, 0) and (angle == 0 or self.is_round):
            return self
        return _posed(self, angle, scale, offset)


@lru_cache(maxsize=512)
def _posed(figure: Figure, angle: float, scale: float, offset: Point) -> Figure:
    pose = partial(_posed_points, turned((1, 0), angle, scale), turned((0, 1), angle, scale), offset)
    return Figure(pose(figure.outline), figure.radius * scale, partial(_posed_pieces, figure, pose))


def _posed_points(x_axis: Point, y_axis: Point, offset: Point, points: Sequence[Point]) -> list[Point]:
    (xx, xy), (yx, yy) = x_axis, y_axis
    return [(x * xx + y * yx + offset[0], x * xy + y * yy + offset[1]) for x, y in points]


def _posed_pieces(figure: Figure, pose: Callable[[Sequence[Point]], list[Point]]) -> Outlines:
    return [pose(piece.points) for piece in figure.pieces]


@lru_cache(maxsize=512)
def _polygon_figure(points: tuple[Point, ...]) -> Figure:
    outline = simple_outline(points)
    return Figure(outline, 0.0, partial(convex_pieces, outline))


def figure_of(shape: Shape) -> Figure:
    """Return a shape's figure. Equal shapes usually share one."""
    if not isinstance(shape, Shape):
        raise TypeError(f"expected a Circle, Box, Capsule or Polygon, not {shape!r}")
    return _polygon_figure(shape.points) if isinstance(shape, Polygon) else _convex_figure(shape)


@lru_cache(maxsize=512)
def _convex_figure(shape: Circle | Box | Capsule) -> Figure:
    core: list[Point]
    match shape:
        case Circle(radius):
            core = [(0.0, 0.0)]
        case Box(width, height):
            x, y = width / 2, height / 2
            radius = 0.0
            core = [(-x, -y), (x, -y), (x, y), (-x, y)]
        case Capsule(width, height):
            radius = min(width, height) / 2
            x, y = width / 2 - radius, height / 2 - radius
            core = [(-x, -y), (x, y)] if x or y else [(0.0, 0.0)]
    return Figure(core, float(radius))


class Placed(NamedTuple):
    """A figure, already turned and scaled, somewhere in the world."""

    figure: Figure
    x: float
    y: float

    def shifted(self, dx: float, dy: float) -> "Placed":
        return Placed(self.figure, self.x + dx, self.y + dy)
