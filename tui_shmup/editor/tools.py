"""The commands that add, copy and delete things, and select what they made."""

import math
from collections.abc import Callable

import numpy as np

from tui_shmup.editor.document.changes import Edit, EditError
from tui_shmup.editor.edits import actors, handles, placing, waves
from tui_shmup.editor.edits.handles import WHOLE, Handle, HandleKind
from tui_shmup.editor.edits.items import SCREEN_CORNERS, actor_items
from tui_shmup.editor.selection import Selection
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.trig import Point

_CLEARANCE = 0.8  # units around a ship that starts a try-out
_SEARCH_RINGS = 12


def add_point(selection: Selection) -> None:
    """Add a point after the selected one, or on the edge nearest to the cursor. Actors and waves get path points."""
    selection.release()
    item = selection.require_selected()
    kind: HandleKind = "point" if selection.subject == "outlines" else "path point"
    if selection.handle and selection.handle.kind == kind:
        selection.add_point(Handle(kind, selection.handle.number + 1), handles.place_after(item, selection.handle))
    elif kind == "point":
        edge, place = item.nearest_edge(selection.cursor)
        selection.add_point(Handle(kind, edge + 1), place)
    elif item.route:
        selection.add_point(Handle(kind, len(item.route)), handles.place_after(item, Handle(kind, len(item.route) - 1)))
    else:
        selection.document.apply(handles.start_path(item))
        selection.select(item.key, Handle(kind))


def delete(selection: Selection) -> None:
    """Delete the selected point, or else the whole item."""
    selection.release()
    item = selection.require_selected()
    handle = selection.handle
    if handle and handle.kind in ("point", "path point"):
        selection.document.apply(handles.delete_point(item, handle))
        selection.select(item.key, handle._replace(number=max(handle.number - 1, 0)))
    else:
        selection.document.apply(actors.delete_item(selection.document, item))
        selection.select(None)


def copy(selection: Selection) -> None:
    selection.release()
    item = selection.require_selected()
    _add(selection, actors.copy_item(selection.document, item, (item.pose.at[0] + 1, item.pose.at[1])))


def place_prefab(selection: Selection, prefab: str) -> None:
    """Place a prefab at the cursor: as an actor, or as a wave at the playhead."""
    selection.release()
    if selection.subject == "waves":
        _add(selection, waves.add_wave(selection.document, prefab, selection.time, selection.snapped(selection.cursor)))
    else:
        _add(selection, placing.place_prefab(selection.document, prefab, selection.snapped(selection.cursor)))


def place_preset(selection: Selection, kind: str) -> None:
    selection.release()
    _add(selection, placing.place_preset(selection.document, kind, selection.snapped(selection.cursor)))


def undo(selection: Selection) -> str:
    """Undo the last edit, or the last point of the outline being drawn, and return its label."""
    if selection.sketch:
        selection.undone_points.append(selection.sketch.pop())
        return f"add point {len(selection.sketch) + 1}"
    return _step_history(selection, selection.document.undo)


def redo(selection: Selection) -> str:
    if selection.sketch is not None and selection.undone_points:
        selection.sketch.append(selection.undone_points.pop())
        return f"add point {len(selection.sketch)}"
    return _step_history(selection, selection.document.redo)


def _step_history(selection: Selection, step: Callable[[], str]) -> str:
    selection.release()
    count = len(selection.items)
    label = step()
    if len(selection.items) == count:
        selection.reselect()
    else:
        selection.select(None)  # another item may have the selected one's place now
    return label


def start_sketch(selection: Selection) -> None:
    selection.select(None)
    selection.sketch = []
    selection.undone_points = []


def sketch_point(selection: Selection, point: Point, pick_radius: float) -> None:
    """Add a point to the outline being drawn. Its first point closes it."""
    sketch, point = selection.sketch, selection.snapped(point)
    assert sketch is not None
    selection.cursor = point
    if len(sketch) >= 3 and math.dist(point, sketch[0]) <= pick_radius:
        close_sketch(selection)
    elif point not in sketch:
        sketch.append(point)
        selection.undone_points.clear()


def sketch_edit(selection: Selection) -> Edit | None:
    """Return the edit that would close the outline being drawn, if it has enough points."""
    if selection.sketch is None or len(selection.sketch) < 3:
        return None
    return placing.place_outline(selection.document, selection.sketch)


def close_sketch(selection: Selection) -> None:
    if not (edit := sketch_edit(selection)):
        raise EditError("An outline needs three points")
    _add(selection, edit, Handle("point"))
    selection.sketch = None


def abandon_sketch(selection: Selection) -> None:
    """Cancel the outline being drawn. Redo brings it back, so that one stray key cannot lose a long outline."""
    if edit := sketch_edit(selection):
        selection.document.apply(edit)
        selection.document.undo()
    selection.sketch = None


def finish(selection: Selection) -> None:
    """Commit any unfinished move or drawing, as before saving or leaving."""
    selection.release()
    if sketch_edit(selection):
        close_sketch(selection)
    selection.sketch = None


def extent(selection: Selection) -> Floats:
    """Return (n, 2) points that span the selected item, or else the screen and all the items."""
    if item := selection.selected:
        points = np.concatenate([item.outline, handles.places_of(item, "path point")])
        return np.concatenate([points - _CLEARANCE, points + _CLEARANCE])
    return np.concatenate([SCREEN_CORNERS, *(item.outline for item in selection.shown_items)])


def free_spot(selection: Selection) -> Point:
    """Find the place nearest to the cursor where a ship would not start inside something."""
    obstacles = [item for item in actor_items(selection.document) if item.shape and "pilot" not in item.table]
    obstacles = [item for item in obstacles if item.table.keys() & {"body", "damage_on_contact"}]
    x, y = selection.cursor
    for ring in range(_SEARCH_RINGS):
        for turn in range(max(6 * ring, 1)):
            angle = math.tau * turn / max(6 * ring, 1)
            spot = x + ring * _CLEARANCE * math.sin(angle), y + ring * _CLEARANCE * math.cos(angle)
            if all(item.distance(spot) > _CLEARANCE for item in obstacles):
                return spot
    raise EditError("There is no room for a ship at the cursor; move it into the open")


def _add(selection: Selection, edit: Edit, handle: Handle = WHOLE) -> None:
    selection.document.apply(edit)
    selection.select(("waves" if selection.subject == "waves" else "actors", placing.index_added(edit)), handle)
