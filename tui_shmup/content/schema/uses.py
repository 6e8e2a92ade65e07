"""Which prefabs an actor's components can bring into play."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct, inspect

from tui_shmup.content.schema.level_file import Components


def fired_prefabs(spec: Components) -> list[str]:
    """List the prefabs that a weapon or a pattern fires."""
    fired = [muzzle.projectile or spec.weapon.projectile for muzzle in spec.weapon.muzzles] if spec.weapon else []
    fired += [spec.pattern.bullet, *spec.pattern.bullets.values()] if spec.pattern else []
    return list(dict.fromkeys(fired))


def prefabs_named_in(value: object) -> Iterator[str]:
    """Yield the prefabs that a table, or a tuple of them, names at any depth, but for one that an actor extends."""
    if isinstance(value, tuple):
        for item in value:
            yield from prefabs_named_in(item)
    elif isinstance(value, Struct):
        for key, names_prefabs in _keys_of(type(value)):
            part = getattr(value, key)
            if not names_prefabs:
                yield from prefabs_named_in(part)
            elif part and not (key == "prefab" and isinstance(value, Components)):
                yield from [part] if isinstance(part, str) else part.values() if isinstance(part, dict) else part


@cache
def _keys_of(table: type) -> list[tuple[str, bool]]:
    schema = inspect.type_info(table)
    assert isinstance(schema, inspect.StructType)
    return [(field.name, _names_prefabs(field.type)) for field in schema.fields]


def _names_prefabs(schema: inspect.Type) -> bool:
    match schema:
        case inspect.Metadata(extra={"names": "prefab"}):
            return True
        case (
            inspect.Metadata(type=inner)
            | inspect.UnionType(types=(inner, *_))
            | inspect.VarTupleType(item_type=inner)
            | inspect.DictType(value_type=inner)
        ):
            return _names_prefabs(inner)
    return False
