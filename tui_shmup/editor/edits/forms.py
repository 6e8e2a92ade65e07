"""The rows of a form, built from the schema that validates level files."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import inspect

from tui_shmup.content.schema.components import SHAPE_KEYS
from tui_shmup.content.schema.descriptions import description_of
from tui_shmup.content.sources import BUILT_IN, BUILT_IN_FOLDER
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import Data, value_at
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.document.references import schema_at, unwrapped
from tui_shmup.editor.edits.actors import actor_names

# text: typed in. flag: true or false. choice: picked from a list. shape: which of a collider's shapes it has.
# table: heads the rows below it. absent: a table that can be added. link: has a form of its own. new: adds a link.
FormRowKind = Literal["text", "flag", "choice", "shape", "table", "absent", "link", "new"]
ValueSource = Literal["own", "prefab", "default"]

# These have a mode of their own, or are art, which a text editor does better.
_NOT_IN_FORMS = {("format",), ("layers",), ("actors",), ("waves",), ("sprites",), ("backdrops",)}
_FIRST = ("name", "time", "prefab", "parent", "at", "count", "every", "spacing", "mirror")


class FormRow(NamedTuple):
    path: KeyPath
    label: str
    depth: int
    kind: FormRowKind
    value: Any = None
    origin: ValueSource = "default"


def form_rows(document: Document, path: KeyPath) -> list[FormRow]:
    """List the rows for an actor, a wave, a prefab or, with no path, the level. Keys that are set come first."""
    own = value_at(document.data, path)
    rows = list(_rows(path, own, document.merged(own), 0))
    if not path:
        return sorted(rows, key=lambda row: row.kind == "absent")
    leading = {row.label for row in rows if row.depth == 0 and (row.origin != "default" or row.label in _FIRST)}
    return sorted(rows, key=lambda row: (row.path[len(path)] not in leading, row.kind == "absent" and row.depth == 0))


def _rows(path: KeyPath, own: Data, merged: Data, depth: int) -> Iterator[FormRow]:
    table = unwrapped(schema_at(path))[0]
    assert isinstance(table, inspect.StructType)
    is_collider = path[-1:] == ("collider",) and depth > 0
    for field in sorted(table.fields, key=lambda field: (*_FIRST, field.name).index(field.name)):
        name = field.encode_name
        schema = unwrapped(field.type)[0]
        origin: ValueSource = "own" if name in own else "prefab" if name in merged else "default"
        row = FormRow((*path, name), name, depth, _kind_of(field.type), merged.get(name, _default_of(field)), origin)
        if row.path in _NOT_IN_FORMS:
            continue
        if is_collider and name in SHAPE_KEYS:
            if name in merged:
                yield from (row._replace(label="shape", kind="shape", value=name), row)
        elif isinstance(schema, inspect.StructType):
            if row.value is None:
                yield row._replace(kind="absent")
            else:
                yield row._replace(kind="table", value=None)
                yield from _rows(row.path, own.get(name, {}), merged.get(name, {}), depth + 1)
        elif _holds_tables(schema):
            empty: Any = {} if isinstance(schema, inspect.DictType) else []
            yield from _links(row._replace(value=merged.get(name, empty)), own.get(name, empty))
        else:
            yield row


def _holds_tables(schema: inspect.Type) -> bool:
    match schema:
        case inspect.VarTupleType(item_type=part) | inspect.DictType(value_type=part):
            return isinstance(unwrapped(part)[0], inspect.StructType)
    return False


def _links(row: FormRow, tables: Any) -> Iterator[FormRow]:
    yield row._replace(kind="new")
    for key, table in tables.items() if isinstance(tables, dict) else enumerate(tables):
        label = key if isinstance(key, str) else table.get("name") or table.get("text") or table.get("prefab")
        yield FormRow((*row.path, key), label or f"#{key + 1}", row.depth + 1, "link", origin="own")


def _kind_of(schema: inspect.Type) -> FormRowKind:
    plain, names = unwrapped(schema)
    if isinstance(plain, inspect.BoolType):
        return "flag"
    return "choice" if isinstance(plain, inspect.LiteralType) or names else "text"


def _default_of(field: inspect.Field) -> Any:
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    if default is None or default is msgspec.NODEFAULT:
        return None
    return msgspec.json.decode(msgspec.json.encode(default))  # lists and dicts, as TOML has them


def description_for(row: FormRow) -> str:
    """Say what a row's key means. An item of a list has the list's description."""
    *table, key = row.path[:-1] if row.kind == "link" else row.path
    holder = unwrapped(schema_at(tuple(table)))[0]
    assert isinstance(holder, inspect.StructType)
    return "Which kind of shape it has." if row.kind == "shape" else description_of(holder.cls, str(key))


def choices(document: Document, schema: inspect.Type) -> list[str]:
    """List the values that a key of this type may have. Names are sorted, but layers are as in the matrix."""
    plain, names = unwrapped(schema)
    if isinstance(plain, inspect.LiteralType):
        return [str(value) for value in plain.values]
    level = document.level
    match names:
        case "actor":
            return sorted(actor_names(document.data), key=str.casefold)
        case "file":
            used = [blueprint.spec.pattern.file for blueprint in level.blueprints if blueprint.spec.pattern]
            return _files_on_offer(document, "patterns", ".xml", used)
        case "tune":
            return _files_on_offer(document, "sound", ".tune", level.tunes)
        case "layer":
            return list(level.layers)
        case _:
            return sorted(getattr(level, f"{names}s"), key=str.casefold)


def _files_on_offer(document: Document, subfolder: str, suffix: str, used: Iterable[str]) -> list[str]:
    """List the files of a kind that are beside the level or in `subfolder`, those that it uses, and the built-in."""
    folder = document.path.parent
    beside = [*folder.glob(f"*{suffix}"), *folder.glob(f"{subfolder}/*{suffix}")]
    built_in = (BUILT_IN_FOLDER / subfolder).rglob(f"*{suffix}")
    names = sorted(path.relative_to(folder).as_posix() for path in beside) + sorted(used)
    names += sorted(BUILT_IN + path.relative_to(BUILT_IN_FOLDER).as_posix() for path in built_in)
    return list(dict.fromkeys(names))
