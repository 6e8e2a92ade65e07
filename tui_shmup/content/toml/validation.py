"""Checking TOML data against the schema, with errors that name the line and the key.

The schema is a set of annotated msgspec structs. There are two steps, because an actor may leave keys to its prefab:
`validate` checks each value that is present, and `to_struct` builds the struct once the prefab's keys are merged in.
For speed, each struct's annotations are turned once into a tree of check functions.
"""

import math
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.toml.error_log import ErrorLog
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.content.toml.locations import Location
from tui_shmup.content.values import Vector

_Table = TypeVar("_Table")
_NUMBERS = (int, float)  # and not bool
_VECTOR = inspect.type_info(Vector)
_SCHEMAS: dict[type, inspect.Type] = {}

# Given the kind of name ("layer", "prefab"...), the name and its place, returns it as it should be stored.
NameResolver = Callable[[str, str, Location], str]


class _Context(NamedTuple):
    resolve: NameResolver
    log: ErrorLog


# Returns a value as it should be stored, or refuses it.
_Check = Callable[[Any, Location, _Context], Any]


def check_format(version: Any, newest: int, location: Location) -> None:
    """Refuse any format but `newest`. Call it before `validate`, which would take newer keys for mistakes."""
    if type(version) in _NUMBERS and newest < version < limits.WHOLE_NUMBER:
        location.refuse(f"format {version:g} is newer than this release reads ({newest}); upgrade tui-shmup")
    if version != newest or isinstance(version, bool):
        location.refuse(f"write format = {newest}, as a number with no quotes")


def validate(
    data: dict[str, Any], table: type, location: Location, resolve: NameResolver, log: ErrorLog | None = None
) -> dict[str, Any]:
    """Check each value, and return the data normalised. Keys may be missing, since a prefab may supply them.

    With a log that gathers errors, the faulty keys are left out of the result.
    """
    result: dict[str, Any] = _table_check(table)(data, location, _Context(resolve, log or ErrorLog()))
    return result


def to_struct(data: dict[str, Any], table: type[_Table], location: Location, log: ErrorLog | None = None) -> _Table:
    """Convert validated data to its frozen struct. Refuses missing keys, and keys that do not go together."""
    try:
        return msgspec.convert(data, table)
    except msgspec.ValidationError as error:
        path, problem = _path_and_problem(error)
    log = log or ErrorLog()
    _report(location, path, problem, log)
    match path:
        case (str(key), int(first), *_):  # the list's later items may be faulty too
            for index, item in list(enumerate(data[key]))[first + 1 :]:
                try:
                    msgspec.convert({key: [item]} | {name: data[name] for name in data if name != key}, table)
                except msgspec.ValidationError as error:
                    path, problem = _path_and_problem(error)
                    if path[:2] == (key, 0):
                        _report(location, (key, index, *path[2:]), problem, log)
    raise log.first


def _path_and_problem(error: msgspec.ValidationError) -> tuple[KeyPath, str]:
    problem, _, written = str(error).partition(" - at `$")
    path = tuple(key or int(index) for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", written))
    return path, re.sub(r"Object missing required field `(\w+)`", r"the key '\1' is missing", problem)


def _report(table: Location, path: KeyPath, problem: str, log: ErrorLog) -> None:
    location = table._replace(path=(*table.path, *path))
    if not log.is_incomplete(location):  # or the key that is missing has been reported already
        log.add(location.error(problem))


@cache
def _table_check(table: type) -> _Check:
    if table not in _SCHEMAS:  # its bases come almost free with it, and reading a schema is slow
        structs = [base for base in table.__mro__ if getattr(base, "__struct_fields__", None)]
        _SCHEMAS.update(zip(structs, inspect.multi_type_info(structs), strict=True))
    schema = _SCHEMAS[table]
    assert isinstance(schema, inspect.StructType)
    return _struct_check(schema)


def _struct_check(schema: inspect.StructType) -> _Check:
    return partial(_check_table, {field.encode_name: _check_for(field.type) for field in schema.fields})


def _check_for(schema: inspect.Type) -> _Check:
    """Build the function that checks a value of this type."""
    match schema:
        case inspect.Metadata():
            return partial(_check_annotated, schema, _check_for(schema.type))
        case inspect.UnionType():  # always `something | None`, and TOML has no None
            return _check_for(schema.types[0])
        case inspect.StructType():  # built on first use, since a child holds children
            get_check = cache(partial(_struct_check, schema))
            return lambda value, location, context: get_check()(value, location, context)
        case inspect.DictType():
            return partial(_check_dict, _check_for(schema.key_type), _check_for(schema.value_type))
        case inspect.TupleType():
            check = partial(_check_tuple, [_check_for(item) for item in schema.item_types])
            return partial(_check_vector, check) if schema == _VECTOR else check
        case inspect.VarTupleType():
            return partial(_check_list, schema, _check_for(schema.item_type))
        case inspect.IntType() | inspect.FloatType():
            return partial(_check_number, schema)
        case inspect.LiteralType():
            return partial(_check_choice, [str(value) for value in schema.values])
        case inspect.StrType():
            return partial(_check_text, schema)
        case inspect.BoolType():
            return _check_flag
    raise TypeError(f"the schema uses {schema}, which cannot be checked")


def _check_annotated(schema: inspect.Metadata, check: _Check, value: Any, location: Location, context: _Context) -> Any:
    value = check(value, location, context)
    if isinstance(schema.type, inspect.StrType) and schema.type.pattern:
        description = (schema.extra_json_schema or {})["description"]
        _expect(re.fullmatch(schema.type.pattern, value) is not None, description, value, location)
    return context.resolve(schema.extra["names"], value, location) if schema.extra else value


def _check_table(fields: dict[str, _Check], value: Any, location: Location, context: _Context) -> dict[str, Any]:
    _expect(isinstance(value, dict), "a table such as { key = value }", value, location)
    if len(location.path) > limits.NESTING:
        location.refuse(f"lists and tables may be nested at most {limits.NESTING} deep")
    for key in value:
        if key not in fields:
            _leave_out(
                location / key, (location / key).error(f"unknown key {key!r}; {suggestion(key, fields)}"), context
            )
    result = {}
    for key, item in value.items():
        if key in fields:
            try:
                result[key] = fields[key](item, location / key, context)
            except ContentError as error:
                _leave_out(location / key, error, context)
    return result


def _leave_out(location: Location, error: ContentError, context: _Context) -> None:
    context.log.add(error)
    context.log.note_left_out(location)


def _check_dict(keys: _Check, items: _Check, value: Any, location: Location, context: _Context) -> dict[str, Any]:
    _expect(isinstance(value, dict), "a table", value, location)
    names = [keys(key, location / key, context) for key in value]
    return dict(zip(names, _check_each(value.items(), items, location, context), strict=True))


def _check_each(parts: Iterable[tuple[Any, Any]], check: _Check, location: Location, context: _Context) -> list[Any]:
    """Check every part of a list or a dict, given with its key. If any is faulty, so is the whole."""
    result, last_error = [], None
    for key, part in parts:
        try:
            result.append(check(part, location / key, context))
        except ContentError as error:
            context.log.add(error)
            last_error = error
    if last_error:
        raise last_error
    return result


def _check_tuple(items: list[_Check], value: Any, location: Location, context: _Context) -> list[Any]:
    if not (isinstance(value, list) and len(value) == len(items)):
        location.refuse(f"expected a list of {len(items)} values, not {_describe(value)}")
    return [items[i](item, location / i, context) for i, item in enumerate(value)]


def _check_vector(check: _Check, value: Any, location: Location, context: _Context) -> Any:
    """Check a vector, with a fast path for a valid one, since most values in a large level are in vectors."""
    if type(value) is list and len(value) == 2:
        x, y = value
        if type(x) in _NUMBERS and type(y) in _NUMBERS and abs(x) <= limits.COORDINATE and abs(y) <= limits.COORDINATE:
            return [float(x), float(y)]
    return check(value, location, context)


def _check_list(schema: inspect.VarTupleType, items: _Check, value: Any, location: Location, context: _Context) -> Any:
    _expect(isinstance(value, list), "a list", value, location)
    _check_length(value, schema, "items", location)
    return _check_each(enumerate(value), items, location, context)


def _check_choice(choices: list[str], value: Any, location: Location, _: _Context) -> str:
    text = f"{value:g}" if type(value) in _NUMBERS and abs(value) < 1000 else value  # 256 for "256"
    if text not in choices:
        location.refuse(
            f"{_describe(value)} is not allowed; {suggestion(text if isinstance(text, str) else '', choices)}"
        )
    return str(text)


def _check_text(schema: inspect.StrType, value: Any, location: Location, _: _Context) -> Any:
    _expect(isinstance(value, str), "text in quotes", value, location)
    _check_length(value, schema, "characters", location)
    return value


def _check_flag(value: Any, location: Location, _: _Context) -> Any:
    _expect(isinstance(value, bool), "true or false", value, location)
    return value


def _check_number(schema: inspect.IntType | inspect.FloatType, value: Any, location: Location, _: _Context) -> float:
    _expect(type(value) in _NUMBERS and abs(value) < math.inf, "a finite number", value, location)
    if schema.ge is not None and value < schema.ge:
        location.refuse(f"must be at least {_format_bound(schema.ge)}, not {_describe(value)}")
    if schema.le is not None and value > schema.le:
        location.refuse(f"must be at most {_format_bound(schema.le)}, not {_describe(value)}")
    if isinstance(schema, inspect.FloatType):
        return float(value)
    _expect(value == int(value), "a whole number", value, location)
    return int(value)


def _format_bound(number: float) -> str:
    return f"{number:,f}".rstrip("0").rstrip(".")


def _check_length(value: Any, schema: inspect.StrType | inspect.VarTupleType, unit: str, location: Location) -> None:
    if schema.min_length is not None and len(value) < schema.min_length:
        location.refuse(f"has {len(value)} {unit}; it needs at least {schema.min_length}")
    if schema.max_length is not None and len(value) > schema.max_length:
        location.refuse(f"has {len(value):,} {unit}; the limit is {schema.max_length:,}")


def _expect(condition: bool, wanted: str, value: Any, location: Location) -> None:
    if not condition:
        location.refuse(f"expected {wanted}, not {_describe(value)}")


def _describe(value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that large"
    text = repr(value) if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:40] + "..."
