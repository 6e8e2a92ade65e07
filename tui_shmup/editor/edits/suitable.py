"""Which prefabs, layers and actors suit a key, so that a new component starts harmless and a picker starts with them.

A shot suits its shooter if it hurts the other side, passes through the shooter, and fires nothing itself.
"""

from tui_shmup.content.schema.level import Blueprint, Level
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import Data, DataChange, Put, appended, value_at
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.edits.layers import NAMES, PAIRS, meeting_pairs
from tui_shmup.editor.edits.prefabs import fresh_prefab_name

_SHOT_KEYS = ("projectile", "bullet")
_SHOT_SPEED, _ENEMY_SHOT_SPEED = 18, 6  # units a second


def suitable_names(document: Document, path: KeyPath, kind: str) -> list[str]:
    """List, in order of name, the things of a kind that suit the key at `path`. Where any will do, it is empty."""
    level = document.level
    if kind == "prefab":
        names = [name for name, prefab in level.prefabs.items() if _suits(document, path, prefab)]
    elif kind == "layer" and path[-2] == "homing":
        names = _target_layers(document, path)
    elif kind == "actor" and "opens" in path:
        doors = (actor for actor in level.actors if actor.blueprint.spec.body and actor.blueprint.spec.collider)
        names = [door.name for door in doors if door.name and not door.blueprint.spec.pilot]
    else:
        names = []
    return sorted(names, key=str.casefold)


def new_prefab(document: Document, path: KeyPath) -> tuple[str, list[DataChange]]:
    """Make a prefab for a key that none suits. Return its name and the changes that add it."""
    if path[-1] not in _SHOT_KEYS:
        name = fresh_prefab_name(document, str(path[-2] if path[-1] == "prefab" else path[-1]))
        return name, [Put(("prefabs", name), {})]
    is_friendly = _is_friendly(document, path)
    name = fresh_prefab_name(document, "shot" if is_friendly else "enemy_shot")
    layer = "PlayerShot" if is_friendly else "EnemyShot"
    changes: list[DataChange] = [] if layer in document.level.layers else [appended(document.data, NAMES, layer)]
    pairs = ([target, layer] for target in _target_layers(document, path))
    changes += [
        appended(document.data, PAIRS, pair) for pair in pairs if frozenset(pair) not in meeting_pairs(document)
    ]
    shot = {
        "collider": {"layer": layer, "circle": 0.2},
        "mover": {"velocity": [0, _SHOT_SPEED if is_friendly else -_ENEMY_SHOT_SPEED]},
        "damage_on_contact": {},
    }
    return name, [*changes, Put(("prefabs", name), shot)]


def _suits(document: Document, path: KeyPath, prefab: Blueprint) -> bool:
    spec = prefab.spec
    if path[:2] == ("prefabs", prefab.prefab):
        return False
    match path:
        case (*_, "projectile" | "bullet"):
            return _is_shot(prefab) and _hurts_only_the_other_side(document, path, prefab)
        case (*_, "attack"):
            return bool(spec.pattern or spec.weapon) and not (spec.health or spec.damage_on_contact or spec.pilot)
        case (*_, "blast"):
            return spec.cancels_bullets
        case ("gems", "prefab"):
            return spec.pickup is not None and spec.pickup.gem
        case (*_, "drops", int(), "prefab"):
            return spec.pickup is not None
        case ("goal", "defeat") | ("waves", int(), "prefab"):
            return spec.health is not None and not spec.pilot
    return False


def _is_shot(prefab: Blueprint) -> bool:
    spec = prefab.spec
    is_used_up = spec.damage_on_contact is not None and spec.damage_on_contact.release_self_on_hit
    return is_used_up and not (spec.health or spec.weapon or spec.pattern or prefab.children)


def _hurts_only_the_other_side(document: Document, path: KeyPath, shot: Blueprint) -> bool:
    level = document.level
    if shot.spec.collider is None or (path[-1] == "projectile" and not shot.spec.mover):
        return False  # a pattern moves its bullets, and a weapon does not
    met = {layer for pair in level.collide for layer, other in (pair, pair[::-1]) if other == shot.spec.collider.layer}
    own = {owner["collider"].get("layer", "default") for owner in _owners(document, path) if "collider" in owner}
    ships = _layers_of(level, pilots=True)
    return met.isdisjoint(own) and (not ships or met.isdisjoint(ships) == _is_friendly(document, path))


def _owners(document: Document, path: KeyPath) -> list[Data]:
    """List the actor, wave or prefab that holds a key, and its children on the way to the key."""
    ends = [2, *(index + 2 for index, key in enumerate(path) if index >= 2 and key == "children")]
    return [document.merged(value_at(document.data, path[:end], {})) for end in ends]


def _is_friendly(document: Document, path: KeyPath) -> bool:
    """Tell whether a key belongs to a ship, to a part of one, or to something that hurts only enemies."""
    owners = _owners(document, path)
    layer = owners[-1].get("collider", {}).get("layer")
    fired_by_ships = [
        document.level.prefabs[ship.spec.weapon.projectile]
        for ship in document.level.blueprints
        if ship.spec.pilot and ship.spec.weapon
    ]
    friendly_layers = {shot.spec.collider.layer for shot in fired_by_ships if shot.spec.collider}
    parents = [actor for actor in document.level.actors if "parent" in owners[0] and actor.name == owners[0]["parent"]]
    is_on_a_ship = any("pilot" in owner for owner in owners) or any(one.blueprint.spec.pilot for one in parents)
    return is_on_a_ship or layer in friendly_layers


def _target_layers(document: Document, path: KeyPath) -> list[str]:
    return _layers_of(document.level, pilots=not _is_friendly(document, path))


def _layers_of(level: Level, *, pilots: bool) -> list[str]:
    """List the layers of the ships, or of all else that can be hurt."""
    specs = (blueprint.spec for blueprint in level.blueprints)
    side = (spec for spec in specs if (spec.pilot if pilots else spec.health and not spec.pilot))
    return list(dict.fromkeys(spec.collider.layer for spec in side if spec.collider))
