"""The commands that add and delete things at the bench, and select what they made."""

import math
from collections.abc import Callable

import numpy as np

from tui_shmup.editor.document.changes import Edit, EditError
from tui_shmup.editor.edits import actors, handles, placing, waves
from tui_shmup.editor.edits.handles import WHOLE, Handle, Kind
from tui_shmup.editor.edits.items import SCREEN_CORNERS, actor_items
from tui_shmup.editor.selection import Selection
from tui_shmup.geometry.arrays import Floats
from tui_shmup.geometry.trig import Point

_ELBOW_ROOM = 0.8  # units around a ship that starts a try-out
_SEARCH_RINGS = 12


def add_point(bench: Selection) -> None:
    """After the point that is held, or on the edge nearest to the cursor. An actor or wave gets a path point."""
    bench.release()
    item = bench.require_selected()
    kind: Kind = "point" if bench.subject == "outlines" else "path point"
    if bench.handle and bench.handle.kind == kind:
        bench.add_point(Handle(kind, bench.handle.number + 1), handles.place_after(item, bench.handle))
    elif kind == "point":
        edge, place = item.nearest_edge(bench.cursor)
        bench.add_point(Handle(kind, edge + 1), place)
    elif item.route:
        bench.add_point(Handle(kind, len(item.route)), handles.place_after(item, Handle(kind, len(item.route) - 1)))
    else:
        bench.document.apply(handles.start_path(item))
        bench.select(item.key, Handle(kind))


def delete(bench: Selection) -> None:
    """The point that is held, or else the whole item."""
    bench.release()
    item, handle = bench.require_selected(), bench.handle
    if handle and handle.kind in ("point", "path point"):
        bench.document.apply(handles.delete_point(item, handle))
        bench.select(item.key, handle._replace(number=max(handle.number - 1, 0)))
    else:
        bench.document.apply(actors.delete_item(bench.document, item))
        bench.select(None)


def copy(bench: Selection) -> None:
    bench.release()
    item = bench.require_selected()
    _add(bench, actors.copy_item(bench.document, item, (item.pose.at[0] + 1, item.pose.at[1])))


def place_prefab(bench: Selection, prefab: str) -> None:
    """At the cursor: as an actor, or as a wave at the timeline's time."""
    bench.release()
    if bench.subject == "waves":
        _add(bench, waves.add_wave(bench.document, prefab, bench.time, bench.snapped(bench.cursor)))
    else:
        _add(bench, placing.place_prefab(bench.document, prefab, bench.snapped(bench.cursor)))


def place_stencil(bench: Selection, kind: str) -> None:
    bench.release()
    _add(bench, placing.place_stencil(bench.document, kind, bench.snapped(bench.cursor)))


def undo(bench: Selection) -> str:
    """Returns what was undone. While an outline is being drawn, that is its last point."""
    if bench.sketch:
        bench.unsketched.append(bench.sketch.pop())
        return f"add point {len(bench.sketch) + 1}"
    return _travel(bench, bench.document.undo)


def redo(bench: Selection) -> str:
    if bench.sketch is not None and bench.unsketched:
        bench.sketch.append(bench.unsketched.pop())
        return f"add point {len(bench.sketch)}"
    return _travel(bench, bench.document.redo)


def _travel(bench: Selection, step: Callable[[], str]) -> str:
    bench.release()
    count = len(bench.items)
    label = step()
    if len(bench.items) == count:
        bench.reselect()
    else:
        bench.select(None)  # another item may have the selected one's place now
    return label


def start_sketch(bench: Selection) -> None:
    bench.select(None)
    bench.sketch, bench.unsketched = [], []


def sketch_point(bench: Selection, point: Point, reach: float) -> None:
    """Add a point to the outline being drawn. Its first point closes it."""
    sketch, point = bench.sketch, bench.snapped(point)
    assert sketch is not None
    bench.cursor = point
    if len(sketch) >= 3 and math.dist(point, sketch[0]) <= reach:
        close_sketch(bench)
    elif point not in sketch:
        sketch.append(point)
        bench.unsketched.clear()


def sketch_edit(bench: Selection) -> Edit | None:
    """What closing the sketch would do, if it has the points for that."""
    return placing.place_outline(bench.document, bench.sketch) if bench.sketch and len(bench.sketch) >= 3 else None


def close_sketch(bench: Selection) -> None:
    if not (edit := sketch_edit(bench)):
        raise EditError("An outline needs three points")
    _add(bench, edit, Handle("point"))
    bench.sketch = None


def abandon_sketch(bench: Selection) -> None:
    """Redo brings it back, so that one stray key cannot lose a long outline."""
    if edit := sketch_edit(bench):
        bench.document.apply(edit)
        bench.document.undo()
    bench.sketch = None


def finish(bench: Selection) -> None:
    """Write down whatever is half done, as before saving or leaving."""
    bench.release()
    if sketch_edit(bench):
        close_sketch(bench)
    bench.sketch = None


def extent(bench: Selection) -> Floats:
    """(n, 2) points that span the selected item, or else the screen and all the items."""
    if item := bench.selected:
        points = np.concatenate([item.outline, handles.places_of(item, "path point")])
        return np.concatenate([points - _ELBOW_ROOM, points + _ELBOW_ROOM])
    return np.concatenate([SCREEN_CORNERS, *(item.outline for item in bench.shown_items)])


def free_spot(bench: Selection) -> Point:
    """The place nearest to the cursor where a ship would not start inside something."""
    obstacles = [item for item in actor_items(bench.document) if item.shape and "pilot" not in item.table]
    obstacles = [item for item in obstacles if item.table.keys() & {"body", "damage_on_contact"}]
    x, y = bench.cursor
    for ring in range(_SEARCH_RINGS):
        for turn in range(max(6 * ring, 1)):
            angle = math.tau * turn / max(6 * ring, 1)
            spot = x + ring * _ELBOW_ROOM * math.sin(angle), y + ring * _ELBOW_ROOM * math.cos(angle)
            if all(item.distance(spot) > _ELBOW_ROOM for item in obstacles):
                return spot
    raise EditError("There is no room for a ship at the cursor; move it into the open")


def _add(bench: Selection, edit: Edit, handle: Handle = WHOLE) -> None:
    bench.document.apply(edit)
    bench.select(("waves" if bench.subject == "waves" else "actors", placing.index_added(edit)), handle)
