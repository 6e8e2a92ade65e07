"""New actors: from a prefab, from a preset that needs none, or from a drawn outline."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_shmup.editor.document.changes import Data, DataChange, Edit, Insert, Put, appended, round_pair
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.edits.actors import fresh_name
from tui_shmup.editor.edits.layers import NAMES, PAIRS
from tui_shmup.geometry.outline import signed_area
from tui_shmup.geometry.trig import Point


class ActorPreset(NamedTuple):
    about: str
    layer: str  # made, and ticked against the ship's layer, if the level lacks it
    shape: Data
    components: Data


_SOLID = {"body": {"kind": "static"}}
_HURTS = {"damage_on_contact": {"release_self_on_hit": False, "interval": 0.5}}
_DOOR_BESIDE = 4.0  # units from its switch
PRESETS = {
    "checkpoint": ActorPreset("a ship that dies comes back here", "Zone", {"box": [4, 2]}, {"checkpoint": {}}),
    "goal": ActorPreset("touching it wins the level", "Zone", {"box": [4, 2]}, {}),
    "pickup": ActorPreset("heals, shields or speeds up fire", "Zone", {"circle": 0.6}, {"pickup": {"heal": 1}}),
    "switch": ActorPreset("with a door that it opens", "Zone", {"circle": 0.8}, {}),
    "hazard": ActorPreset("hurts for as long as it is touched", "Hazard", {"box": [4, 2]}, _HURTS),
    "block": ActorPreset("a solid box", "Terrain", {"box": [4, 2]}, _SOLID),
}


def place_prefab(document: Document, prefab: str, at: Point) -> Edit:
    actor = {"name": fresh_name(document.data, prefab), "prefab": prefab, "at": round_pair(at)}
    return Edit(f"place {prefab}", [appended(document.data, ("actors",), actor)])


def place_preset(document: Document, kind: str, at: Point) -> Edit:
    actor, changes = _new_actor(document, kind, PRESETS[kind], at)
    if kind == "goal":
        changes.append(Put(("goal", "reach"), actor["name"]))
    if kind == "switch":
        door, door_changes = _new_actor(document, "door", PRESETS["block"], (at[0] + _DOOR_BESIDE, at[1]))
        actor["switch"] = {"opens": [door["name"]], "latch": True}
        changes = door_changes + changes
    return Edit(f"place {kind}", changes)


def place_outline(document: Document, points: Sequence[Point]) -> Edit:
    """Add solid terrain, written clockwise from its first point, which is also its `at`."""
    x, y = points[0]
    clockwise = points if signed_area(points) <= 0 else [points[0], *points[:0:-1]]
    polygon = [round_pair((point[0] - x, point[1] - y)) for point in clockwise]
    _, changes = _new_actor(document, "outline", PRESETS["block"]._replace(shape={"polygon": polygon}), (x, y))
    return Edit("draw an outline", changes)


def _new_actor(document: Document, name: str, preset: ActorPreset, at: Point) -> tuple[Data, list[DataChange]]:
    """Return a new actor's table, and the changes that add it."""
    collider = {"layer": preset.layer} | preset.shape
    actor = {"name": fresh_name(document.data, name), "at": round_pair(at), **preset.components, "collider": collider}
    return actor, [*_layer_for_ships(document, preset.layer), appended(document.data, ("actors",), actor)]


def _layer_for_ships(document: Document, layer: str) -> list[DataChange]:
    level = document.level
    if layer in level.layers:
        return []
    ships = dict.fromkeys(level.layers[blueprint.layer] for blueprint in level.blueprints if blueprint.spec.pilot)
    ticks: list[Insert] = [appended(document.data, PAIRS, [ship, layer]) for ship in ships]
    return [appended(document.data, NAMES, layer), *ticks]


def index_added(edit: Edit) -> int:
    """Return the index that the actor or wave added by an edit has in its list."""
    added = (change for change in edit.changes if isinstance(change, Insert) and len(change.path) == 1)
    return next(added).index


def describe_prefab(document: Document, prefab: str) -> str:
    """List the components that set a prefab apart."""
    table = document.merged({"prefab": prefab})
    plain = ("prefab", "collider", "sprite", "paint", "pool", "damage_on_contact", "score")
    return ", ".join(key for key in table if key not in plain)
