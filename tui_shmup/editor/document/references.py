"""Every place where a level names a layer, a prefab, an actor or a file, found by walking the schema."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from tui_shmup.content.schema.level_file import LevelFile
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import Data


class NameUse(NamedTuple):
    path: KeyPath
    kind: str
    name: str


@cache
def level_schema() -> inspect.Type:
    return inspect.type_info(LevelFile)


def unwrapped(schema: inspect.Type) -> tuple[inspect.Type, str | None]:
    """Return the type without `| None` and annotations, and the kind of thing that it names, if any."""
    if isinstance(schema, inspect.UnionType):
        return unwrapped(schema.types[0])
    if isinstance(schema, inspect.Metadata):
        plain, kind = unwrapped(schema.type)
        return plain, (schema.extra or {}).get("names", kind)
    return schema, None


def part_of(schema: inspect.Type, key: str | int) -> inspect.Type:
    """Return the type of one key of a table, or of one item of a list."""
    match unwrapped(schema)[0]:
        case inspect.StructType(fields=fields):
            return next(field.type for field in fields if field.encode_name == key)
        case inspect.DictType(value_type=part) | inspect.VarTupleType(item_type=part):
            return part
        case inspect.TupleType(item_types=parts):
            return parts[int(key)]
        case other:
            raise TypeError(f"{other} has no parts")


def schema_at(path: KeyPath) -> inspect.Type:
    schema = level_schema()
    for key in path:
        schema = part_of(schema, key)
    return schema


def references(data: Data, kind: str) -> list[NameUse]:
    """List every use of a name of this kind. `data` must have passed validation."""
    return [reference for reference in _walk(data, level_schema(), ()) if reference.kind == kind]


def _walk(value: Any, schema: inspect.Type, path: KeyPath) -> Iterator[NameUse]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(part, part_of(schema, key), (*path, key))
    elif kind := unwrapped(schema)[1]:
        yield NameUse(path, kind, value)


def owner_of(data: Data, path: KeyPath) -> str:
    """Name the actor, wave or prefab that holds a key."""
    match path:
        case ("prefabs", name, *_):
            return f"prefab {name}"
        case ("actors" | "waves" as section, int(index), *_):
            return f"{section[:-1]} {data[section][index].get('name', index + 1)}"
        case _:
            return f"the {path[0]}"
