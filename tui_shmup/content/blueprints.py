"""Merging actors with their prefabs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tui_shmup.content import limits
from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.bulletml.program import Program
from tui_shmup.content.components import SHAPE_KEYS, Collider, Pattern, Pool
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.level import Blueprint, Placement
from tui_shmup.content.route import Route
from tui_shmup.content.schema import Components
from tui_shmup.content.sources import Sources
from tui_shmup.content.validation import Place, built
from tui_shmup.geometry.shapes import Figure, figure_of

_MOST_IN_A_FAMILY = 1_000
_COMPONENT_KEYS = frozenset(Components.__struct_fields__) - {"children"}


class Entry(NamedTuple):
    """A checked table, and where it was written."""

    data: dict[str, Any]
    place: Place


def overridden(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """`own` replaces `base` field by field inside each component, and naming a shape replaces the shape."""
    merged = {**base, **own}
    for key, value in own.items():
        if isinstance(value, dict) and key in base:
            replaced = SHAPE_KEYS if key == "collider" and any(shape in value for shape in SHAPE_KEYS) else ()
            merged[key] = {name: field for name, field in base[key].items() if name not in replaced} | value
    return merged


class BlueprintMaker:
    def __init__(self, prefabs: Mapping[str, Entry], layers: tuple[str, ...], sources: Sources) -> None:
        self.made: list[Blueprint] = []
        self.pools: dict[str, Pool] = {}
        self._entries, self._layers, self._sources = prefabs, layers, sources
        self._prefabs: dict[str, tuple[Blueprint, dict[str, Any]]] = {}  # with their merged keys
        self._unfinished: list[str] = []
        self._programs: dict[str, Program] = {}

    def prefab(self, name: str) -> Blueprint:
        if name not in self._prefabs:
            entry = self._entries[name]
            if name in self._unfinished:
                circle = " -> ".join([*self._unfinished[self._unfinished.index(name) :], name])
                entry.place.refuse(f"this prefab is made from itself: {circle}")
            if len(self._unfinished) >= limits.NESTING:
                entry.place.refuse(f"prefabs are nested more than {limits.NESTING} deep")
            self._unfinished.append(name)
            data = self._merged(entry)
            self._prefabs[name] = self._make(entry, data, name), data
            self._unfinished.pop()
            if "pool" in data:
                self.pools[name] = built(data["pool"], Pool, entry.place / "pool")
        return self._prefabs[name][0]

    def placement(self, entry: Entry, parent: int | None = None) -> Placement:
        prefab = entry.data.get("prefab")
        if prefab is not None and entry.data.keys() & Components.__struct_fields__ == {"prefab"}:
            blueprint = self.prefab(prefab)
        else:
            blueprint = self._make(entry, self._merged(entry), prefab)
        x, y = entry.data.get("at", (0.0, 0.0))
        return Placement(blueprint, entry.data.get("name"), (x, y), parent)

    def _merged(self, entry: Entry) -> dict[str, Any]:
        if "prefab" not in entry.data:
            return entry.data
        self.prefab(entry.data["prefab"])
        return overridden(self._prefabs[entry.data["prefab"]][1], entry.data)

    def _make(self, entry: Entry, data: dict[str, Any], prefab: str | None) -> Blueprint:
        place = entry.place
        if "pilot" in data and "health" in data:  # so that the HUD and the game-over screen can read it
            data = overridden({"health": {"remove_on_death": False}}, data)
        spec = built({key: value for key, value in data.items() if key in _COMPONENT_KEYS}, Components, place)
        for component, needed in (("boss", "health"), ("bomb", "pilot"), ("pulse", "collider"), ("graze", "collider")):
            if component in data and needed not in data:
                (place / component).refuse(f"{component} needs {needed} on the same actor")
        children = self._children(entry)
        family_size = 1 + sum(child.blueprint.family_size for child in children)
        if family_size > _MOST_IN_A_FAMILY:
            (place / "children").refuse(f"an actor may have at most {_MOST_IN_A_FAMILY:,} below it")
        try:
            route = Route(spec.path) if spec.path else None
        except ValueError as error:
            (place / "path").refuse(str(error))
        blueprint = Blueprint(
            index=len(self.made),
            prefab=prefab,
            spec=spec,
            layer=self._layers.index(spec.collider.layer) if spec.collider else 0,
            figure=_figure(spec.collider, place / "collider") if spec.collider else None,
            route=route,
            program=self._program(spec.pattern, place / "pattern") if spec.pattern else None,
            children=children,
            family_size=family_size,
        )
        self.made.append(blueprint)
        return blueprint

    def _children(self, entry: Entry) -> tuple[Placement, ...]:
        if "children" in entry.data:
            place = entry.place / "children"
            return tuple(self.placement(Entry(child, place / i)) for i, child in enumerate(entry.data["children"]))
        return self.prefab(entry.data["prefab"]).children if "prefab" in entry.data else ()

    def _program(self, pattern: Pattern, place: Place) -> Program:
        if pattern.file not in self._programs:
            try:
                data = self._sources.read(pattern.file)
            except ContentError as error:
                (place / "file").refuse(str(error))
            self._programs[pattern.file] = parse_pattern(data, self._sources.shown(pattern.file))
        program = self._programs[pattern.file]
        for label in pattern.bullets:
            if label not in program.bullets:
                problem = f"{pattern.file} has no bullet labelled {label!r}; {suggestion(label, program.bullets)}"
                (place / "bullets" / label).refuse(problem)
        return program


def _figure(collider: Collider, place: Place) -> Figure:
    try:
        return figure_of(collider.shape).posed(0, 1, collider.offset)
    except ValueError as error:
        (place / "polygon").refuse(str(error))
