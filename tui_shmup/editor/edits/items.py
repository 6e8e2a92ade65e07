"""Actors and waves as things with a place and a shape, read from the data so that they follow a drag."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tui_shmup.content.schema.components import SHAPE_KEYS
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.editor.document.changes import Data, value_at
from tui_shmup.editor.document.document import Document
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.outline import CrossingError, contains
from tui_shmup.geometry.shapes import Polygon, figure_of
from tui_shmup.geometry.trig import Point, sin_cos, turned

CORNERS = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
SCREEN_CORNERS = CORNERS * (SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2)
_TURNS = (np.arange(32) + 0.5) * math.tau / 32
_ROUND = np.stack([np.sin(_TURNS), np.cos(_TURNS)], axis=1)
_NO_SHAPE = [[0, 0.4], [0.4, 0], [0, -0.4], [-0.4, 0]]


class ItemTransform(NamedTuple):
    """A frame of reference. Mirroring swaps left and right before anything else."""

    at: Point = (0.0, 0.0)
    angle: float = 0.0
    scale: float = 1.0
    mirror: bool = False

    def to_world(self, points: ArrayLike) -> Floats:
        """Transform (n, 2) local points to the world."""
        sin, cos = sin_cos(self.angle)
        side = -1 if self.mirror else 1
        turn = np.array([[side * cos, side * -sin], [sin, cos]]) * self.scale
        placed: Floats = np.reshape(points, (-1, 2)) @ turn + self.at
        return placed

    def point_to_world(self, point: ArrayLike) -> Point:
        x, y = self.to_world(point)[0].tolist()
        return x, y

    def to_local(self, point: Point) -> Point:
        x, y = turned((point[0] - self.at[0], point[1] - self.at[1]), -self.angle, 1 / self.scale)
        return -x if self.mirror else x, y


class OutlineCheck(NamedTuple):
    """What the collision engine makes of an outline."""

    corners: tuple[Point, ...]  # in the collider's own frame; none if there is a fault
    fault: str | None = None
    crossing: tuple[tuple[int, int], ...] = ()  # the edges that meet, each as two point indexes


@dataclass(frozen=True, eq=False)
class LevelItem:
    key: KeyPath  # ("actors", 3) or ("waves", 0)
    own: Data  # as written
    table: Data  # with its prefab's keys
    frame: ItemTransform  # what its `at` is relative to
    private_prefab: Data  # as written, if it is in this file and nothing else uses it; otherwise empty

    @property
    def index(self) -> int:
        return int(self.key[1])

    @property
    def label(self) -> str:
        names = (self.own[key] for key in ("name", "prefab", "sprite") if key in self.own)
        return next(names, f"{str(self.key[0])[:-1]} {self.index + 1}")

    @cached_property
    def pose(self) -> ItemTransform:
        angle = self.table.get("angle", 0) * (-1 if self.frame.mirror else 1)
        at = self.frame.point_to_world(self.table.get("at", (0, 0)))
        return ItemTransform(at, self.frame.angle + angle, self.frame.scale * self.table.get("scale", 1))

    @property
    def collider(self) -> Data:
        collider: Data = self.table.get("collider", {})
        return collider

    @property
    def layer(self) -> str:
        layer: str = self.collider.get("layer", "default")
        return layer

    @property
    def shape(self) -> str | None:
        return next((key for key in SHAPE_KEYS if key in self.collider), None)

    @cached_property
    def shape_pose(self) -> ItemTransform:
        return self.pose._replace(at=self.pose.point_to_world(self.collider.get("offset", (0, 0))))

    @property
    def route_pose(self) -> ItemTransform:
        """The frame of its path, which starts at the actor and does not turn with it."""
        return self.frame._replace(at=self.pose.at)

    @property
    def route(self) -> list[list[float]]:
        points: list[list[float]] = value_at(self.table, ("path", "points"), [])
        return points

    @property
    def half_size(self) -> Floats:
        """Half the width and height of a circle, box or capsule."""
        size = self.collider[self.shape or ""]
        return np.array([size, size], dtype=np.float64) if self.shape == "circle" else np.array(size) / 2

    @cached_property
    def outline(self) -> Floats:
        """The shape's (n, 2) points in the world. A polygon's are its own, in order."""
        if self.shape in (None, "polygon"):
            return self.shape_pose.to_world(self.collider.get("polygon") or _NO_SHAPE)
        if self.shape == "box":
            return self.shape_pose.to_world(CORNERS * self.half_size)
        radius = self.half_size.min()
        return self.shape_pose.to_world(_ROUND * radius + np.sign(_ROUND) * (self.half_size - radius))

    @cached_property
    def regenerated(self) -> OutlineCheck:
        """The polygon as the collision engine takes it, or the reason why it cannot."""
        try:
            return OutlineCheck(figure_of(Polygon(self.collider["polygon"])).outline)
        except CrossingError as error:
            one, other = (f"{start + 1}-{end + 1}" for start, end in error.edges)
            return OutlineCheck((), f"edge {one} crosses edge {other}", error.edges)
        except ValueError:
            return OutlineCheck((), "its points are on one line")

    def contains(self, point: Point) -> bool:
        return contains(self.outline.tolist(), *point)

    def nearest_edge(self, point: Point) -> tuple[int, Point]:
        """Find the edge nearest to a point: the index at which it starts, and the nearest place on it."""
        starts = self.outline
        ways = np.roll(starts, -1, axis=0) - starts
        shares = ((point - starts) * ways).sum(axis=1) / np.maximum((ways * ways).sum(axis=1), 1e-30)
        nearest = starts + ways * shares.clip(0, 1)[:, None]
        edge = int(np.hypot(*(nearest - point).T).argmin())
        return edge, (nearest.item(edge, 0), nearest.item(edge, 1))

    def distance(self, point: Point) -> float:
        """Measure from a point to the outline, or return 0 inside it."""
        return 0.0 if self.contains(point) else math.dist(point, self.nearest_edge(point)[1])


def _private_prefab(document: Document, own: Data) -> Data:
    is_private = "prefab" in own and own["prefab"] in document.snapshot.unshared_prefabs
    return document.data["prefabs"][own["prefab"]] if is_private else {}


def actor_items(document: Document) -> list[LevelItem]:
    actors = document.data.get("actors", [])
    index_of = {actor["name"]: index for index, actor in enumerate(actors) if "name" in actor}
    made: dict[int, LevelItem] = {}

    def item(index: int) -> LevelItem:
        if index not in made:
            own = actors[index]
            frame = item(index_of[own["parent"]]).pose if "parent" in own else ItemTransform()
            made[index] = LevelItem(("actors", index), own, document.merged(own), frame, _private_prefab(document, own))
        return made[index]

    return [item(index) for index in range(len(actors))]


def wave_items(document: Document) -> list[LevelItem]:
    """List the waves in order of time. They are placed on the screen, whose middle is (0, 0) wherever the camera is."""
    items = []
    for index, own in enumerate(document.data.get("waves", [])):
        frame = ItemTransform(mirror=own.get("mirror", False))
        items.append(LevelItem(("waves", index), own, document.merged(own), frame, _private_prefab(document, own)))
    return sorted(items, key=lambda wave: wave.own.get("time", 0))
