"""The edits that a form's rows make."""

import re
from typing import Any

import tomli
from msgspec import inspect

from tui_shmup.content.schema.components import SHAPE_KEYS
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import DataChange, Edit, EditError, Put, Remove, appended, value_at
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.document.references import part_of, schema_at, unwrapped
from tui_shmup.editor.document.toml_patch import format_value
from tui_shmup.editor.edits.actors import rename_actor, set_parent
from tui_shmup.editor.edits.forms import FormRow, choices
from tui_shmup.editor.edits.prefabs import delete_prefab
from tui_shmup.editor.edits.suitable import new_prefab, suitable_names

_LARGEST_SHOWN_LIMIT = 1000  # a higher one is a guard, not advice
_SHAPES: dict[str, Any] = {
    "circle": 0.5,
    "box": [1, 1],
    "capsule": [1, 2],
    "polygon": [[0, 1], [1, -1], [-1, -1]],
}
# Tables that the schema's required keys alone would not make valid.
_INITIAL_VALUES: dict[str | int, Any] = {
    "collider": {"circle": _SHAPES["circle"]},
    "goal": {"clear": True},
    "path": {"points": [[0, -4]]},
}


def as_typed(row: FormRow) -> str:
    """Format the row's value as someone would type it."""
    if row.value is None or isinstance(row.value, str):
        return row.value or ""
    return re.sub(r"(?<=\d)\.0\b", "", format_value(row.value)) if row.origin == "default" else format_value(row.value)


def input_hint(row: FormRow) -> str:
    """Describe what to type into a row."""
    match unwrapped(schema_at(row.path))[0]:
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most) as number:
            noun = "A whole number" if isinstance(number, inspect.IntType) else "A number"
            if least is not None and most is not None and most <= _LARGEST_SHOWN_LIMIT:
                return f"{noun} from {least:g} to {most:g}"
            return noun
        case inspect.TupleType():
            return "Two numbers, such as 1.5, -2"
        case inspect.VarTupleType(item_type=part) if isinstance(unwrapped(part)[0], inspect.StrType):
            return "Names, with commas between them"
        case inspect.StrType(pattern=pattern):
            return "A colour, such as #40c0ff" if pattern and pattern.startswith("^#") else "Text"
        case _:
            return "As in a level file"


def type_into(document: Document, row: FormRow, typed: str) -> Edit:
    """Set a row from typed text. Text needs no quotes, and a list needs no brackets. Typing nothing resets the row."""
    typed = typed.strip()
    if not typed:
        return reset(document, row)
    return set_value(document, row, _parsed(typed, unwrapped(schema_at(row.path))[0]))


def _parsed(typed: str, schema: inspect.Type) -> Any:
    if isinstance(schema, inspect.StrType):
        return typed
    if isinstance(schema, inspect.TupleType | inspect.VarTupleType) and not typed.startswith("["):
        part = unwrapped(part_of(schema, 0))[0]
        if isinstance(part, inspect.StrType):
            return [word.strip() for word in typed.split(",")]
        if isinstance(part, inspect.FloatType):
            return [_parsed(word, part) for word in re.split(r"\s*,\s*|\s+", typed)]
    try:
        return tomli.loads("value = " + re.sub(r"^(-?)\.", r"\g<1>0.", typed))["value"]
    except (ValueError, RecursionError):
        is_number = isinstance(schema, inspect.IntType | inspect.FloatType)
        wanted = "a number such as 1.5" if is_number else "a TOML value such as [1, 2]"
        raise EditError(f"{typed!r} is not {wanted}") from None


def set_value(document: Document, row: FormRow, value: Any) -> Edit:
    match row.path:
        case ("actors", int(), "name"):
            return rename_actor(document, row.path[:2], value)
        case ("actors", int(), "parent"):
            return set_parent(document, row.path[:2], value)
    if row.kind == "shape":
        return _change_shape(row, value)
    return Edit(f"set {row.label}", [Put(row.path, value)] if value != row.value else [])


def options_of(document: Document, row: FormRow) -> list[str]:
    """List the values that can be picked for a row. Those that suit it come first, and nothing may name itself."""
    schema = schema_at(row.path)
    options = list(SHAPE_KEYS) if row.kind == "shape" else choices(document, schema)
    if kind := unwrapped(schema)[1]:
        options = list(dict.fromkeys([*suitable_names(document, row.path, kind), *options]))
    if kind == "prefab" and row.path[0] == "prefabs":
        options = [name for name in options if name != row.path[1]]
    if row.label == "parent":
        options = [name for name in options if name != value_at(document.data, (*row.path[:-1], "name"))]
    if not options:
        raise EditError(f"This level has nothing to choose for {row.label}")
    return options


def reset(document: Document, row: FormRow) -> Edit:
    """Take the key out of the file, so that the prefab's value or the default holds."""
    if row.origin == "prefab":
        raise EditError(f"{row.label} comes from the prefab; it can be overridden, but not removed")
    if row.origin == "default":
        return Edit(f"reset {row.label}", [])
    if is_prefab(row):
        return delete_prefab(document, row.label)
    if row.path[0] == "actors" and row.path[2:] == ("parent",):
        return set_parent(document, row.path[:2], None)
    return Edit(f"remove {row.label}", [Remove(row.path)])


def add_table(document: Document, row: FormRow) -> Edit:
    needed: list[DataChange] = []
    table = _initial_value(document, row.path, needed)
    return Edit(f"add {row.label}", [Put(row.path, table), *needed])


def is_prefab(row: FormRow) -> bool:
    return row.path[:-1] == ("prefabs",)


def needs_name(row: FormRow) -> bool:
    """Whether the tables in this row's list have keys, as prefabs do."""
    return isinstance(row.value, dict)


def add_link(document: Document, row: FormRow, name: str = "") -> tuple[Edit, KeyPath]:
    """Add a table to a row's list, and return the edit and the new table's path."""
    if needs_name(row):
        if not name or name in row.value:
            raise EditError(f"There is one called {name} already" if name else "It needs a name")
        return Edit(f"add {name}", [Put((*row.path, name), {})]), (*row.path, name)
    path = (*row.path, len(row.value))
    needed: list[DataChange] = []
    table = _initial_value(document, path, needed)
    # A list replaces the prefab's, so that one is copied first.
    change = Put(row.path, [*row.value, table]) if row.origin == "prefab" else appended(document.data, row.path, table)
    return Edit(f"add to {row.label}", [change, *needed]), path


def _change_shape(row: FormRow, shape: str) -> Edit:
    if shape == row.value:
        return Edit("change the shape", [])
    old: list[DataChange] = [Remove(row.path)] if row.origin == "own" else []
    return Edit("change the shape", [Put((*row.path[:-1], shape), _SHAPES[shape]), *old])


def _initial_value(document: Document, path: KeyPath, needed: list[DataChange]) -> Any:
    """Build the smallest value that is valid at `path`, and add to `needed` any prefab that must be made for it."""
    schema = schema_at(path)
    plain, names = unwrapped(schema)
    if isinstance(plain, inspect.StructType):
        if path[-1] in _INITIAL_VALUES:
            return _INITIAL_VALUES[path[-1]]
        return {
            field.name: _initial_value(document, (*path, field.name), needed)
            for field in plain.fields
            if field.required
        }
    if isinstance(plain, inspect.TupleType | inspect.VarTupleType):
        length = len(plain.item_types) if isinstance(plain, inspect.TupleType) else plain.min_length or 0
        return [_initial_value(document, (*path, index), needed) for index in range(length)]
    if names and (suitable := suitable_names(document, path, names)):
        return suitable[0]
    if names == "prefab":
        name, changes = new_prefab(document, path)
        needed += changes
        return name
    if names == "actor":
        raise EditError("That needs a door: place a solid actor with a name first")
    if names or isinstance(plain, inspect.LiteralType):
        if not (options := choices(document, schema)):
            raise EditError(f"That needs a {names}, and this level has none yet")
        return options[0]
    return "new" if isinstance(plain, inspect.StrType) else 1
