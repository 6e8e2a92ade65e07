"""Renaming, duplicating and deleting the prefabs of the open file."""

from itertools import count

from tui_shmup.editor.document.changes import Data, Edit, EditError, Put, Remove, Rename
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.document.references import NameUse, owner_of, references


def fresh_prefab_name(document: Document, wanted: str) -> str:
    taken = document.level.prefabs
    return wanted if wanted not in taken else next(name for n in count(2) if (name := f"{wanted}_{n}") not in taken)


def rename_prefab(document: Document, old: str, new: str) -> Edit:
    """Rename a prefab, also wherever this file uses it."""
    if new == old:
        return Edit(f"rename {old}", [])
    _require_new(document, new)
    if users := _included_users(document, old):
        raise EditError(f"{old} is used by {', '.join(users)}, which the editor does not change")
    mentions = [Put(use.path, new) for use in _uses_in(document.data, old)]
    return Edit(f"rename {old}", [*mentions, Rename(("prefabs", old), new)])


def duplicate_prefab(document: Document, original: str, name: str) -> Edit:
    _require_new(document, name)
    return Edit(f"duplicate {original}", [Put(("prefabs", name), document.data["prefabs"][original])])


def delete_prefab(document: Document, name: str) -> Edit:
    """Delete a prefab that nothing else uses."""
    own = [
        owner_of(document.data, use.path) for use in _uses_in(document.data, name) if use.path[:2] != ("prefabs", name)
    ]
    if users := [*dict.fromkeys(own), *_included_users(document, name)]:
        raise EditError(f"{name} is used by {', '.join(users)}")
    return Edit(f"delete {name}", [Remove(("prefabs", name))])


def _uses_in(data: Data, name: str) -> list[NameUse]:
    return [use for use in references(data, "prefab") if use.name == name]


def _included_users(document: Document, name: str) -> list[str]:
    files = document.snapshot.includes.items()
    return list(
        dict.fromkeys(f"{owner_of(data, use.path)} in {file}" for file, data in files for use in _uses_in(data, name))
    )


def _require_new(document: Document, name: str) -> None:
    if not name:
        raise EditError("A prefab needs a name")
    if name in document.level.prefabs:
        raise EditError(f"There is a prefab called {name} already")
