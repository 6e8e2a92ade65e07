"""Handles, the points by which an item is dragged, and the edits that move, add and delete them."""

from typing import Literal, NamedTuple

import numpy as np

from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import (
    DataChange,
    Edit,
    EditError,
    Insert,
    Put,
    Remove,
    round_number,
    round_pair,
    value_at,
)
from tui_shmup.editor.edits.items import ItemTransform, LevelItem
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.trig import Point

HandleKind = Literal["whole", "point", "path point", "size"]
_LISTS: dict[HandleKind, KeyPath] = {"point": ("collider", "polygon"), "path point": ("path", "points")}
_SMALLEST_HALF = 0.05
_FIRST_PATH_POINT = [0, -4]


class Handle(NamedTuple):
    kind: HandleKind
    number: int = 0  # from 0

    def __str__(self) -> str:
        return f"{self.kind} {self.number + 1}" if self.kind in _LISTS else self.kind


WHOLE = Handle("whole")


def places_of(item: LevelItem, kind: HandleKind) -> Floats:
    """Return the (n, 2) world positions of an item's handles of one kind, which may be none."""
    match kind:
        case "whole":
            return np.array([item.pose.at])
        case "point" if item.collider.get("polygon"):
            return item.outline
        case "path point":
            return item.route_pose.to_world(item.route)
        case "size" if item.shape not in (None, "polygon"):
            return item.shape_pose.to_world(item.half_size * ((1, 0) if item.shape == "circle" else 1))
    return np.zeros((0, 2))


def place_of(item: LevelItem, handle: Handle) -> Point:
    x, y = places_of(item, handle.kind)[handle.number].tolist()
    return x, y


def move_handle(item: LevelItem, handle: Handle, to: Point) -> Edit:
    if handle == WHOLE:
        old = item.own.get("at", [0, 0])
        new = round_pair(item.frame.to_local(to), old)
        return Edit(f"move {item.label}", [Put((*item.key, "at"), new)] if new != old else [])
    if handle.kind == "size":
        return _resize(item, to)
    path, points = _list_of(item, handle.kind)
    new = round_pair(_pose_of(item, handle.kind).to_local(to), points[handle.number])
    changes = [*_copy_from_prefab(item, handle.kind), Put((*path, handle.number), new)]
    return Edit(f"move {handle}", changes if new != points[handle.number] else [])


def insert_point(item: LevelItem, handle: Handle, at: Point) -> Edit:
    """Insert a point. The new point becomes `handle`, and those from there on move up by one."""
    path, _ = _list_of(item, handle.kind)
    point = round_pair(_pose_of(item, handle.kind).to_local(at))
    return Edit(f"add {handle}", [*_copy_from_prefab(item, handle.kind), Insert(path, handle.number, point)])


def place_after(item: LevelItem, handle: Handle) -> Point:
    """Choose where a point added after this one goes: half way to the next, or on past the end of a path."""
    places = places_of(item, handle.kind)
    here = places[handle.number]
    if handle.kind == "path point" and handle.number == len(places) - 1:
        x, y = here + (here - (places[-2] if len(places) > 1 else item.pose.at)) / 2
    else:
        x, y = (here + places[(handle.number + 1) % len(places)]) / 2
    return float(x), float(y)


def start_path(item: LevelItem) -> Edit:
    return Edit("add a path", [Put((*item.key, "path", "points"), [_FIRST_PATH_POINT])])


def delete_point(item: LevelItem, handle: Handle) -> Edit:
    path, points = _list_of(item, handle.kind)
    if handle.kind == "point" and len(points) <= 3:
        raise EditError("An outline needs three points. To delete all of it, press m and then x")
    if len(points) == 1:
        if not value_at(item.own, _LISTS[handle.kind]):
            raise EditError(f"This path comes from the prefab {item.own['prefab']}, and needs a point")
        return Edit("delete the path", [Remove(path[:-1])])
    return Edit(f"delete {handle}", [*_copy_from_prefab(item, handle.kind), Remove((*path, handle.number))])


def _resize(item: LevelItem, corner: Point) -> Edit:
    half_x, half_y = (max(half, _SMALLEST_HALF) for half in item.shape_pose.to_local(corner))
    shape = item.shape or ""
    old = item.collider[shape]
    size = round_number(half_x) if shape == "circle" else round_pair((2 * half_x, 2 * half_y), old)
    return Edit(f"resize {item.label}", [Put((*item.key, "collider", shape), size)] if size != old else [])


def _pose_of(item: LevelItem, kind: HandleKind) -> ItemTransform:
    return item.shape_pose if kind == "point" else item.route_pose


def _list_of(item: LevelItem, kind: HandleKind) -> tuple[KeyPath, list[list[float]]]:
    """Return the path at which an item's points are edited, and the points."""
    keys = _LISTS[kind]
    in_prefab = value_at(item.own, keys) is None and value_at(item.private_prefab, keys)
    owner = ("prefabs", item.own["prefab"]) if in_prefab else item.key
    return (*owner, *keys), value_at(item.table, keys)


def _copy_from_prefab(item: LevelItem, kind: HandleKind) -> list[DataChange]:
    """Return the changes that copy an item's points from a prefab which is shared, or in another file."""
    is_written = value_at(item.own, _LISTS[kind]) or value_at(item.private_prefab, _LISTS[kind])
    return [] if is_written else [Put(*_list_of(item, kind))]
