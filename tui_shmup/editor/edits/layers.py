"""Edits to the layers and their matrix. What an included file says is shown, and cannot be changed from here."""

from tui_shmup.editor.document.changes import Data, DataChange, Edit, EditError, Put, Remove, appended, value_at
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.document.references import owner_of, references

NAMES = ("layers", "names")
PAIRS = ("layers", "collide")


def _pairs(data: Data) -> list[frozenset[str]]:
    return [frozenset(pair) for pair in value_at(data, PAIRS, [])]


def meeting_pairs(document: Document) -> dict[frozenset[str], str | None]:
    """Map each pair that collides to the included file that says so, or to None if only this level does."""
    included = {pair: file for file, data in document.snapshot.includes.items() for pair in _pairs(data)}
    return dict.fromkeys(_pairs(document.data)) | included


def users_of(document: Document, layer: str) -> list[str]:
    """Name the actors, waves and prefabs whose colliders are on the layer."""
    files = (document.data, *document.snapshot.includes.values())
    uses = [(data, use.path) for data in files for use in references(data, "layer") if use.name == layer]
    return list(dict.fromkeys(owner_of(data, path) for data, path in uses if path[0] != "layers"))


def toggle_pair(document: Document, one: str, other: str) -> Edit:
    pair = frozenset((one, other))
    pairs = meeting_pairs(document)
    if pair not in pairs:
        return Edit(f"tick {one} × {other}", [appended(document.data, PAIRS, [one, other])])
    if file := pairs[pair]:
        raise EditError(f"This pair is ticked in {file}; change it there")
    listed = [Remove((*PAIRS, i)) for i, written in enumerate(_pairs(document.data)) if written == pair]
    return Edit(f"untick {one} × {other}", listed[::-1])


def add_layer(document: Document, name: str) -> Edit:
    _require_new(document, name)
    return Edit(f"add layer {name}", [appended(document.data, NAMES, name)])


def rename_layer(document: Document, old: str, new: str) -> Edit:
    require_own(document, old)
    if new != old:
        _require_new(document, new)
    uses = [Put(use.path, new) for use in references(document.data, "layer") if use.name == old]
    return Edit(f"rename layer {old}", [Put((*NAMES, value_at(document.data, NAMES).index(old)), new), *uses])


def remove_layer(document: Document, name: str) -> Edit:
    """Remove an unused layer, and its pairs in the matrix."""
    if name != "default" and (users := users_of(document, name)):
        raise EditError(f"{name} is used by {', '.join(users)}")
    require_own(document, name)
    ticks: list[DataChange] = [Remove((*PAIRS, i)) for i, pair in enumerate(_pairs(document.data)) if name in pair]
    return Edit(f"remove layer {name}", [*ticks[::-1], Remove((*NAMES, value_at(document.data, NAMES).index(name)))])


def _require_new(document: Document, name: str) -> None:
    if not name:
        raise EditError("A layer needs a name")
    if name in document.level.layers:
        raise EditError(f"There is a layer called {name} already")


def require_own(document: Document, name: str) -> None:
    if name == "default":
        raise EditError("The layer default always exists, under that name")
    for file, data in document.snapshot.includes.items():
        if name in value_at(data, NAMES, []) or any(use.name == name for use in references(data, "layer")):
            raise EditError(f"{name} belongs to {file}; change it there")
