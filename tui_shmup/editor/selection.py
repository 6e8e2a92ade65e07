"""What is selected in the level, and what a mouse press, a drag or an arrow key does to it.

The selection is an item (an actor or a wave), known by its path in the file, and perhaps one of its handles. Items are
read again from the document whenever its data changes, so nothing here goes stale after an undo.

A move is always worked out from the item as it was when the move began, and shown with `Document.preview`, which does
not touch the text. `release` commits it. So a whole drag, or a run of arrow keys, is one step of undo.
"""

import math
from typing import Literal, NamedTuple

import numpy as np

from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import Data, EditError
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.edits.handles import WHOLE, Handle, HandleKind, insert_point, move_handle, place_of, places_of
from tui_shmup.editor.edits.items import LevelItem, actor_items, wave_items
from tui_shmup.editor.edits.waves import end_of, retime, start_of, within_limits
from tui_shmup.geometry.trig import Point

Subject = Literal["outlines", "actors", "waves"]
GRIDS = (0.0, 1.0, 0.5, 0.25)  # units; 0 is no snapping
_EDGE_SHARE = 0.55  # of the reach, so that a press beside an edge does not add a point
_NEAR_SECONDS = 2.0


class _DragStart(NamedTuple):
    item: LevelItem  # as it was when the move began
    start: Point  # where the handle was then


class Selection:
    """The selected item and handle, the cursor and the playhead. A `pick_radius` is in units."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.subject: Subject = "outlines"
        self.cursor: Point = (0.0, 0.0)
        self.time = 0.0  # seconds, on the waves' timeline
        self.grid = 0.0
        self.handle: Handle | None = None  # the selected one, of the selected item
        self.sketch: list[Point] | None = None  # the outline being drawn
        self.undone_points: list[Point] = []  # its points that have been undone
        self._key: KeyPath | None = None
        self._drag_start: _DragStart | None = None
        self._listed: tuple[Data, Subject, list[LevelItem]] | None = None

    @property
    def items(self) -> list[LevelItem]:
        data = self.document.data
        if self._listed is None or self._listed[0] is not data or self._listed[1] != self.subject:
            items = wave_items(self.document) if self.subject == "waves" else actor_items(self.document)
            if self.subject == "outlines":
                items = [item for item in items if item.shape == "polygon"]
            self._listed = data, self.subject, items
        return self._listed[2]

    @property
    def shown_items(self) -> list[LevelItem]:
        """The items to draw: of the waves, only the selected one and those near the playhead."""
        if self.subject != "waves":
            return self.items
        return [wave for wave in self.items if wave.key == self._key or self._is_near(wave)]

    @property
    def selected(self) -> LevelItem | None:
        return next((item for item in self.items if item.key == self._key), None)

    @property
    def handle_kinds(self) -> tuple[HandleKind, ...]:
        return ("point",) if self.subject == "outlines" else ("whole", "size", "path point")

    def require_selected(self) -> LevelItem:
        if item := self.selected:
            return item
        raise EditError("Select something first: click it, or press Tab")

    def select(self, key: KeyPath | None, handle: Handle | None = None) -> None:
        """Select an item, or nothing. The cursor goes to the handle, if the item has it."""
        self.release()
        self._key = key
        self.handle = None
        item = self.selected
        if item and handle and handle.number < len(places_of(item, handle.kind)):
            self.handle = handle
            self.cursor = place_of(item, handle)

    def reselect(self) -> None:
        """Select again whatever still exists, after an edit from elsewhere such as an undo."""
        self.select(self._key, self.handle)

    def select_item(self, item: LevelItem) -> None:
        """Select an item by its default handle."""
        self.select(item.key, Handle("point") if self.subject == "outlines" else WHOLE)
        if self.subject == "waves":
            self.time = start_of(item)

    def cycle_item(self, step: int) -> None:
        if not (items := self.items):
            raise EditError(f"This level has no {self.subject} yet")
        if selected := self.selected:
            index = items.index(selected) + step
        elif self.subject == "waves":
            index = sum(start_of(wave) < self.time for wave in items) + min(step, 0)
        else:
            index = min(range(len(items)), key=lambda i: items[i].distance(self.cursor))
        self.select_item(items[index % len(items)])

    def cycle_handle(self, step: int) -> None:
        item = self.require_selected()
        handles = [Handle(kind, number) for kind in self.handle_kinds for number in range(len(places_of(item, kind)))]
        if handles:
            index = handles.index(self.handle) + step if self.handle in handles else min(step, 0)
            self.select(item.key, handles[index % len(handles)])

    def deselect(self) -> None:
        """Deselect the handle or, if none is selected, the item."""
        self.select(self._key if self.handle else None)

    def snapped(self, point: Point) -> Point:
        grid = self.grid or 0.01
        return round(point[0] / grid) * grid, round(point[1] / grid) * grid

    def press(self, point: Point, pick_radius: float) -> None:
        """Select what is at a point: a handle, a new point on the selected outline's edge, or a whole item."""
        self.release()
        selected = self.selected
        others = self.shown_items if self.subject == "outlines" else []
        if self._select_handle([selected] if selected else [], point, pick_radius):
            return
        if selected and self.subject == "outlines":
            edge, place = selected.nearest_edge(point)
            if math.dist(place, point) <= pick_radius * _EDGE_SHARE:
                self.add_point(Handle("point", edge + 1), place)
                return
        if not self._select_handle(others, point, pick_radius):
            item = self._item_at(point, pick_radius)
            self.select(item.key if item else None, WHOLE)
            self.cursor = point if item else self.snapped(point)

    def add_point(self, handle: Handle, at: Point) -> None:
        self.release()
        item = self.require_selected()
        self.document.apply(insert_point(item, handle, at))
        self.select(item.key, handle)

    def drag(self, offset: Point) -> None:
        """Move the selected handle by this much from where the drag began."""
        if origin := self._begin_drag():
            x, y = origin.start[0] + round(offset[0], 2), origin.start[1] + round(offset[1], 2)
            self._move_handle(origin, self.snapped((x, y)) if self.grid else (x, y))

    def nudge(self, dx: int, dy: int, step: float) -> None:
        """Move the selected handle, or else the cursor. A run of nudges is one edit, until `release`."""
        item = self.selected
        origin = self._begin_drag()
        x, y = place_of(item, self.handle) if item and self.handle else self.cursor
        step = self.grid or step
        to = x + dx * step, y + dy * step
        if self.grid or not origin:
            to = round(to[0] / step) * step if dx else x, round(to[1] / step) * step if dy else y
        if origin:
            self._move_handle(origin, to)
        else:
            self.cursor = to

    def seek(self, seconds: float) -> None:
        """Move the playhead to a time."""
        self.time = within_limits(seconds)

    def scrub(self, seconds: float) -> None:
        """Move the playhead by this much."""
        self.seek(self.time + seconds)

    def retime(self, seconds: float) -> None:
        """Move the selected wave, and the timeline's time with it. It is one edit, until `release`."""
        if self._drag_start:
            self.release()
        self.document.preview(None)
        self.document.preview(retime(self.require_selected(), seconds))
        self.time = within_limits(seconds)

    def release(self) -> None:
        """End a move, and write it into the text."""
        self._drag_start = None
        self.document.commit()

    def _begin_drag(self) -> _DragStart | None:
        if self._drag_start is None and self.handle:
            self.document.commit()
            item = self.require_selected()
            self._drag_start = _DragStart(item, place_of(item, self.handle))
        return self._drag_start

    def _move_handle(self, origin: _DragStart, to: Point) -> None:
        assert self.handle
        before = place_of(self.require_selected(), self.handle)
        self.document.preview(move_handle(origin.item, self.handle, to))
        after = place_of(self.require_selected(), self.handle)
        self.cursor = self.cursor[0] + after[0] - before[0], self.cursor[1] + after[1] - before[1]

    def _select_handle(self, items: list[LevelItem], point: Point, pick_radius: float) -> bool:
        found = []
        for item in items:
            for kind in self.handle_kinds:
                distances = np.hypot(*(places_of(item, kind) - point).T)
                if len(distances) and distances.min() <= pick_radius:
                    found.append((distances.min(), item.key, Handle(kind, int(distances.argmin()))))
        if found:
            _, key, handle = min(found, key=lambda candidate: candidate[0])
            self.select(key, handle)
        return bool(found)

    def _item_at(self, point: Point, pick_radius: float) -> LevelItem | None:
        """Find the smallest item at a point, so that what stands in front of terrain can be picked."""
        near = [item for item in self.shown_items if item.distance(point) <= pick_radius * _EDGE_SHARE]
        return min(near, key=lambda item: float(np.ptp(item.outline, axis=0).prod()), default=None)

    def _is_near(self, wave: LevelItem) -> bool:
        return start_of(wave) - _NEAR_SECONDS <= self.time <= end_of(wave) + _NEAR_SECONDS
