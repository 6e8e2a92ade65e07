"""Changing a level within its schema, toward the ends of each range, so that most results load and are played."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import inspect

from scripts.fuzzing.mutators import AWKWARD_TEXT
from tui_shmup.content.schema.components import SHAPE_KEYS

# The names that a level defines, by kind: "layer", "prefab" and so on.
Names = Mapping[str, Sequence[str]]

_NUMBERS = (0, 0, 1, -1, 2, 3, 0.5, -0.5, 0.01, 1e-6, 1e-13, 1e-300, 5e-324, 9, 90, 180, -360, 1e3, -1e6)
_COORDINATES = (0, 0, 1, -1, 3, 1e-6, -1e-6, 1e-9, 1e-13, 1e-160, 5e-324, 1e9, -1e9)
# Their greatest values are allowed, and only make a case slow.
_CROWD_KEYS = ("count", "prewarm")


def push_to_extreme(chance: Random, table: dict[str, Any], schema: inspect.Type, names: Names) -> None:
    """Set one key of one of the tables in `table`."""
    chosen, struct = chance.choice(list(_tables(table, schema)))
    field = chance.choice([field for field in struct.fields if field.name not in ("format", "include")])
    if field.name in SHAPE_KEYS:
        for shape in SHAPE_KEYS:
            chosen.pop(shape, None)
    if not isinstance(_plain(field.type), inspect.DictType):
        value = _value(chance, field.type, names)
        chosen[field.encode_name] = min(value, 50) if field.name in _CROWD_KEYS else value


def awkward_body(chance: Random) -> dict[str, Any]:
    """An actor with a collider, which may be tiny, huge, thin or far from its actor."""

    def point(scale: float = 1) -> list[float]:
        return [chance.choice(_COORDINATES) * scale for _ in range(2)]

    scale = chance.choice((1, 1, 1, 1e-5, 1e-155))
    outline = [point(scale) for _ in range(chance.randint(3, 5))]
    sizes = chance.choices((1e-6, 1, 1e9), k=2)
    shapes = {"polygon": outline, "box": sizes, "capsule": sizes, "circle": sizes[0]}
    shape = chance.choice(("polygon", *shapes))
    optional = {
        "at": point(),
        "angle": chance.choice((30, 90, 1e-9)),
        "scale": chance.choice((1e-6, 1e-6, 1e9)),
        "mover": {"velocity": point()},
        "path": {"points": [point(), point()], "loop": chance.random() < 0.5, "speed": chance.choice((4, 1e9))},
    }
    return {
        "collider": {shape: shapes[shape], "offset": point() if chance.random() < 0.3 else [0, 0]},
        "body": {"kind": chance.choice(("static", "kinematic", "dynamic", "dynamic")), "gravity": 9},
    } | {key: value for key, value in optional.items() if chance.random() < 0.3}


def _plain(schema: inspect.Type) -> inspect.Type:
    if isinstance(schema, inspect.UnionType):
        return _plain(schema.types[0])
    return _plain(schema.type) if isinstance(schema, inspect.Metadata) else schema


def _tables(value: Any, schema: inspect.Type) -> Iterator[tuple[dict[str, Any], inspect.StructType]]:
    match _plain(schema):
        case inspect.StructType() as struct:
            yield value, struct
            for field in struct.fields:
                if field.encode_name in value:
                    yield from _tables(value[field.encode_name], field.type)
        case inspect.DictType(value_type=inner) | inspect.VarTupleType(item_type=inner):
            for item in value.values() if isinstance(value, dict) else value:
                yield from _tables(item, inner)


def _value(chance: Random, schema: inspect.Type, names: Names) -> Any:
    match schema:
        case inspect.UnionType():
            return _value(chance, schema.types[0], names)
        case inspect.Metadata(extra={"names": kind}):
            return chance.choice(names.get(kind) or [""])
        case inspect.Metadata():
            return _value(chance, schema.type, names)
        case inspect.StructType():
            share = min(0.4, 2 / len(schema.fields))
            fields = [field for field in schema.fields if field.required or chance.random() < share]
            table = {field.encode_name: _value(chance, field.type, names) for field in fields}
            return _with_one_shape(chance, table, schema, names)
        case inspect.TupleType():
            return [_value(chance, item, names) for item in schema.item_types]
        case inspect.VarTupleType():
            return [_value(chance, schema.item_type, names) for _ in range(chance.choice((0, 1, 1, 2, 3, 3, 4)))]
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            assert least is not None and most is not None
            number = min(max(chance.choice((*_NUMBERS, *[least, most] * 3, chance.uniform(-9, 9))), least), most)
            return int(number) if isinstance(schema, inspect.IntType) else float(number)
        case inspect.LiteralType():
            return chance.choice(schema.values)
        case inspect.StrType():
            return chance.choice(("#000000", "#ffffff", "|") if schema.pattern else AWKWARD_TEXT)
        case inspect.BoolType():
            return chance.random() < 0.5
    return {}


def _with_one_shape(chance: Random, table: dict[str, Any], schema: inspect.StructType, names: Names) -> dict[str, Any]:
    if shapes := [field for field in schema.fields if field.name in SHAPE_KEYS]:
        shape = chance.choice(shapes)
        table = {key: value for key, value in table.items() if key not in SHAPE_KEYS}
        table[shape.name] = _value(chance, shape.type, names)
    return table
