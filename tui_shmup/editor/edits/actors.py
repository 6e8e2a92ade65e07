"""Edits to a whole actor or wave."""

from itertools import count

from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import (
    Data,
    DataChange,
    Edit,
    EditError,
    Insert,
    Put,
    Remove,
    round_number,
    round_pair,
)
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.document.references import NameUse, owner_of, references
from tui_shmup.editor.edits.items import ItemTransform, LevelItem, actor_items
from tui_shmup.geometry.trig import Point


def actor_names(data: Data) -> list[str]:
    return [actor["name"] for actor in data.get("actors", []) if "name" in actor]


def fresh_name(data: Data, wanted: str) -> str:
    taken = actor_names(data)
    stem = wanted.rstrip("0123456789").removesuffix("_")
    return wanted if wanted not in taken else next(name for n in count(2) if (name := f"{stem}_{n}") not in taken)


def _uses_of(data: Data, key: KeyPath) -> list[NameUse]:
    name = data[str(key[0])][key[1]].get("name") if key[0] == "actors" else None
    return [reference for reference in references(data, "actor") if reference.name == name]


def _users_of(data: Data, key: KeyPath) -> str:
    """Name whatever else refers to this actor."""
    return ", ".join(dict.fromkeys(owner_of(data, one.path) for one in _uses_of(data, key) if one.path[:2] != key))


def delete_item(document: Document, item: LevelItem) -> Edit:
    if users := _users_of(document.data, item.key):
        raise EditError(f"{item.label} is used by {users}; change that first")
    return Edit(f"delete {item.label}", [Remove(item.key)])


def copy_item(document: Document, item: LevelItem, at: Point) -> Edit:
    """Insert a copy of an item after it in the file."""
    table: Data = item.own | {"at": round_pair(item.frame.to_local(at))}
    if "name" in table:
        table["name"] = fresh_name(document.data, table["name"])
    return Edit(f"copy {item.label}", [Insert(item.key[:1], item.index + 1, table)])


def rename_actor(document: Document, key: KeyPath, name: str) -> Edit:
    """Rename an actor, also in its children, its switches and the goal."""
    mentions = [Put(mention.path, name) for mention in _uses_of(document.data, key)]
    return Edit(f"rename to {name}", [Put((*key, "name"), name), *mentions])


def set_parent(document: Document, key: KeyPath, parent: str | None) -> Edit:
    """Change an actor's parent, keeping its place, angle and size in the world."""
    items = actor_items(document)
    item = items[int(key[1])]
    if parent == item.own.get("parent"):
        return Edit("set the parent", [])
    frame = (
        ItemTransform() if parent is None else next(other.pose for other in items if other.own.get("name") == parent)
    )
    changes: list[DataChange] = [Remove((*key, "parent")) if parent is None else Put((*key, "parent"), parent)]
    changes.append(Put((*key, "at"), round_pair(frame.to_local(item.pose.at))))
    if frame.angle != item.frame.angle:
        changes.append(Put((*key, "angle"), round_number(item.pose.angle - frame.angle)))
    if frame.scale != item.frame.scale:
        changes.append(Put((*key, "scale"), round_number(item.pose.scale / frame.scale)))
    return Edit("set the parent", changes)
