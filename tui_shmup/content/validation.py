"""Checking TOML data against the schema, with errors that name the line and the key."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NoReturn, TypeVar

import msgspec
from msgspec import inspect

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.toml_layout import KeyPath, line_of, show_path

_Table = TypeVar("_Table")
# Given the kind of name ("layer", "prefab"...) and the name, returns it as it should be stored, or raises ValueError.
NameResolver = Callable[[str, str], str]


@dataclass(frozen=True)
class Place:
    """A key in a TOML file."""

    file: str
    text: str
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Place":
        return Place(self.file, self.text, (*self.path, key))

    def refuse(self, problem: str) -> NoReturn:
        key = f"{show_path(self.path)}: " if self.path else ""
        raise ContentError(self.file, line_of(self.text, self.path), key + problem)


@cache
def _schema(table: type) -> inspect.Type:
    return inspect.type_info(table)


def checked(data: dict[str, Any], table: type, place: Place, resolve: NameResolver) -> dict[str, Any]:
    """`data` with each value checked. Keys may be missing, since a prefab may still supply them."""
    result: dict[str, Any] = _check(data, _schema(table), place, resolve)
    return result


def built(data: dict[str, Any], table: type[_Table], place: Place) -> _Table:
    """Checked data as its frozen table. Refuses missing keys, and keys that do not go together."""
    try:
        return msgspec.convert(data, table)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
            place /= key or int(index)
        place.refuse(re.sub(r"Object missing required field `(\w+)`", r"the key '\1' is missing", problem))


def _check(value: Any, schema: inspect.Type, place: Place, resolve: NameResolver) -> Any:
    if len(place.path) > limits.NESTING:
        place.refuse(f"nested more than {limits.NESTING} deep")
    match schema:
        case inspect.Metadata():
            return _check_annotated(value, schema, place, resolve)
        case inspect.UnionType():  # always `something | None`, and TOML has no None
            return _check(value, schema.types[0], place, resolve)
        case inspect.StructType():
            _expect(isinstance(value, dict), "a table such as { key = value }", value, place)
            fields = {field.encode_name: field.type for field in schema.fields}
            for key in value:
                if key not in fields:
                    (place / key).refuse(f"unknown key {key!r}; {suggestion(key, fields)}")
            return {key: _check(item, fields[key], place / key, resolve) for key, item in value.items()}
        case inspect.DictType():
            _expect(isinstance(value, dict), "a table", value, place)
            return {key: _check(item, schema.value_type, place / key, resolve) for key, item in value.items()}
        case inspect.TupleType():
            size = len(schema.item_types)
            _expect(isinstance(value, list) and len(value) == size, f"a list of {size} values", value, place)
            return [_check(item, schema.item_types[i], place / i, resolve) for i, item in enumerate(value)]
        case inspect.VarTupleType():
            _expect(isinstance(value, list), "a list", value, place)
            _check_length(value, schema, "items", place)
            return [_check(item, schema.item_type, place / i, resolve) for i, item in enumerate(value)]
        case inspect.IntType() | inspect.FloatType():
            return _check_number(value, schema, place)
        case inspect.LiteralType():
            if value not in schema.values:
                place.refuse(f"{_show(value)} is not allowed; {suggestion(str(value), map(str, schema.values))}")
        case inspect.StrType():
            _expect(isinstance(value, str), "text in quotes", value, place)
            _check_length(value, schema, "characters", place)
        case inspect.BoolType():
            _expect(isinstance(value, bool), "true or false", value, place)
        case _:
            raise TypeError(f"the schema uses {schema}, which cannot be checked")
    return value


def _check_annotated(value: Any, schema: inspect.Metadata, place: Place, resolve: NameResolver) -> Any:
    value = _check(value, schema.type, place, resolve)
    if isinstance(schema.type, inspect.StrType) and schema.type.pattern:
        description = (schema.extra_json_schema or {})["description"]
        _expect(re.fullmatch(schema.type.pattern, value) is not None, description, value, place)
    if kind := (schema.extra or {}).get("names"):
        try:
            return resolve(kind, value)
        except ValueError as error:
            place.refuse(str(error))
    return value


def _check_number(value: Any, schema: inspect.IntType | inspect.FloatType, place: Place) -> float:
    _expect(type(value) in (int, float) and abs(value) < float("inf"), "a finite number", value, place)
    if schema.ge is not None and value < schema.ge:
        place.refuse(f"must be at least {schema.ge:,}, not {_show(value)}")
    if schema.le is not None and value > schema.le:
        place.refuse(f"must be at most {schema.le:,}, not {_show(value)}")
    if isinstance(schema, inspect.FloatType):
        return float(value)
    _expect(value == int(value), "a whole number", value, place)
    return int(value)


def _check_length(value: Any, schema: inspect.StrType | inspect.VarTupleType, unit: str, place: Place) -> None:
    if schema.min_length is not None and len(value) < schema.min_length:
        place.refuse(f"has {len(value)} {unit}; it needs at least {schema.min_length}")
    if schema.max_length is not None and len(value) > schema.max_length:
        place.refuse(f"has {len(value):,} {unit}; the limit is {schema.max_length:,}")


def _expect(holds: bool, wanted: str, value: Any, place: Place) -> None:
    if not holds:
        place.refuse(f"expected {wanted}, not {_show(value)}")


def _show(value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that large"
    text = repr(value) if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:40] + "..."
