"""Edits to a whole actor or wave."""

from itertools import count

from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import Change, Data, Edit, EditError, Insert, Put, Remove, tidy, tidy_pair
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.document.references import Reference, owner_of, references
from tui_shmup.editor.edits.items import Item, Pose, actor_items
from tui_shmup.geometry.trig import Point


def actor_names(data: Data) -> list[str]:
    return [actor["name"] for actor in data.get("actors", []) if "name" in actor]


def fresh_name(data: Data, wanted: str) -> str:
    taken, stem = actor_names(data), wanted.rstrip("0123456789").removesuffix("_")
    return wanted if wanted not in taken else next(name for n in count(2) if (name := f"{stem}_{n}") not in taken)


def _mentions(data: Data, key: KeyPath) -> list[Reference]:
    name = data[str(key[0])][key[1]].get("name") if key[0] == "actors" else None
    return [reference for reference in references(data, "actor") if reference.name == name]


def _needs(data: Data, key: KeyPath) -> str:
    """Who else names this actor, in words."""
    return ", ".join(dict.fromkeys(owner_of(data, one.path) for one in _mentions(data, key) if one.path[:2] != key))


def delete_item(document: Document, item: Item) -> Edit:
    if users := _needs(document.data, item.key):
        raise EditError(f"{item.label} is used by {users}; change that first")
    return Edit(f"delete {item.label}", [Remove(item.key)])


def copy_item(document: Document, item: Item, at: Point) -> Edit:
    """The copy comes next in the file."""
    table: Data = item.own | {"at": tidy_pair(item.frame.to_local(at))}
    if "name" in table:
        table["name"] = fresh_name(document.data, table["name"])
    return Edit(f"copy {item.label}", [Insert(item.key[:1], item.index + 1, table)])


def rename_actor(document: Document, key: KeyPath, name: str) -> Edit:
    """Its children, its switches and the goal follow."""
    mentions = [Put(mention.path, name) for mention in _mentions(document.data, key)]
    return Edit(f"rename to {name}", [Put((*key, "name"), name), *mentions])


def set_parent(document: Document, key: KeyPath, parent: str | None) -> Edit:
    """The actor stays where it is, at the same angle and size."""
    items = actor_items(document)
    item = items[int(key[1])]
    if parent == item.own.get("parent"):
        return Edit("set the parent", [])
    frame = Pose() if parent is None else next(other.pose for other in items if other.own.get("name") == parent)
    changes: list[Change] = [Remove((*key, "parent")) if parent is None else Put((*key, "parent"), parent)]
    changes.append(Put((*key, "at"), tidy_pair(frame.to_local(item.pose.at))))
    if frame.angle != item.frame.angle:
        changes.append(Put((*key, "angle"), tidy(item.pose.angle - frame.angle)))
    if frame.scale != item.frame.scale:
        changes.append(Put((*key, "scale"), tidy(item.pose.scale / frame.scale)))
    return Edit("set the parent", changes)
