"""The JSON Schema of a level file, made from the structs that validate one.

msgspec's own generator would require keys that an actor may leave to its prefab, and allow `null`, which TOML lacks.
It is draft 7, the newest that Taplo reads.
"""

import json
from typing import Any

from msgspec import inspect

from tui_shmup.content.schema.descriptions import description_of
from tui_shmup.content.schema.level_file import FORMAT, Components, LevelFile

_Schema = dict[str, Any]


def json_schema() -> str:
    """Return the schema as JSON text. It also accepts the files that a level includes."""
    definitions: dict[str, _Schema] = {}
    _schema_of(inspect.type_info(LevelFile), definitions)
    level = definitions.pop(LevelFile.__name__)
    level["properties"]["format"]["enum"] = [FORMAT]
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A tui-shmup level"}
    return json.dumps(heading | level | {"definitions": definitions}, indent=2) + "\n"


def _schema_of(kind: inspect.Type, definitions: dict[str, _Schema], *, is_component: bool = False) -> _Schema:
    """Describe one type. The tables that it holds are added to `definitions`."""
    match kind:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, *_)):
            return _schema_of(inner, definitions, is_component=is_component)
        case inspect.StructType():
            if kind.cls.__name__ not in definitions:
                _define_table(kind, definitions, is_component=is_component)
            return {"$ref": f"#/definitions/{kind.cls.__name__}"}
        case inspect.DictType():
            keys, values = _schema_of(kind.key_type, definitions), _schema_of(kind.value_type, definitions)
            return {"type": "object", "propertyNames": keys, "additionalProperties": values}
        case inspect.TupleType():
            items = [_schema_of(item, definitions) for item in kind.item_types]
            return _keywords(type="array", items=items, minItems=len(items), maxItems=len(items))
        case inspect.VarTupleType():
            item = _schema_of(kind.item_type, definitions)
            return _keywords(type="array", items=item, minItems=kind.min_length, maxItems=kind.max_length)
        case inspect.IntType():
            return _keywords(type="integer", minimum=kind.ge, maximum=kind.le)
        case inspect.FloatType():
            return _keywords(type="number", minimum=kind.ge, maximum=kind.le)
        case inspect.StrType():
            return _keywords(type="string", minLength=kind.min_length, maxLength=kind.max_length, pattern=kind.pattern)
        case inspect.LiteralType():
            return {"enum": list(kind.values)}
        case inspect.BoolType():
            return {"type": "boolean"}
    raise TypeError(f"the schema uses {kind}, which has no JSON Schema")


def _define_table(table: inspect.StructType, definitions: dict[str, _Schema], *, is_component: bool) -> None:
    properties: dict[str, _Schema] = {}
    definition = {"type": "object", "additionalProperties": False, "properties": properties}
    definitions[table.cls.__name__] = definition  # before its fields, since a child holds children
    for field in table.fields:
        schema = _schema_of(field.type, definitions, is_component=issubclass(table.cls, Components))
        if _is_plain(field.default):
            schema["default"] = field.default
        properties[field.encode_name] = _keywords(description=description_of(table.cls, field.name), **schema)
    required = [field.encode_name for field in table.fields if field.required]
    if required and not is_component:  # a component is merged with its prefab's, so any key may be left out
        definition["required"] = required


def _is_plain(default: object) -> bool:
    """Tell whether a default is a number, a flag, text or a list of those."""
    return all(map(_is_plain, default)) if isinstance(default, tuple) else isinstance(default, str | int | float)


def _keywords(**keywords: Any) -> _Schema:
    return {name: value for name, value in keywords.items() if value is not None}
