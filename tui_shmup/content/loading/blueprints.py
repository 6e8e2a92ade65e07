"""Building blueprints: each prefab, actor and wave with the keys of its prefab merged in.

A prefab is built on first use, after the prefab that it extends and its children, and a stack of those in progress
finds cycles. An actor that overrides nothing shares its prefab's blueprint. Slow work (checking outlines,
measuring paths) waits for `finish`, when the level is known to be within its limits.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tui_shmup.content import limits
from tui_shmup.content.budget import TotalLimit
from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.bulletml.program import Program
from tui_shmup.content.bulletml.xml import ENCODING_ADVICE
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.loading.boss_checks import check_bosses
from tui_shmup.content.schema.components import SHAPE_KEYS, Pattern, Pool
from tui_shmup.content.schema.level import Blueprint, Placement
from tui_shmup.content.schema.level_file import Components
from tui_shmup.content.sources import Sources
from tui_shmup.content.toml.locations import LocatedTable, Location
from tui_shmup.content.toml.validation import to_struct
from tui_shmup.geometry.outline import edges_of, signed_area
from tui_shmup.geometry.shapes import Figure
from tui_shmup.geometry.trig import Point, length

_COMPONENT_KEYS = frozenset(Components.__struct_fields__)
_NEEDS = (("boss", "health"), ("bomb", "pilot"), ("pulse", "collider"), ("graze", "collider"))
_TOO_DEEP = f"prefabs and children may be nested at most {limits.NESTING} deep"


class _BuildInfo(NamedTuple):
    """What is known of a blueprint only while loading."""

    data: dict[str, Any]  # merged with its prefab's
    location: Location
    nesting: int  # of prefabs and children
    has_boss: bool  # itself or below it


def merge_overrides(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Merge `own` over `base`, field by field inside each component. Naming a shape replaces the shape."""
    merged = {**base, **own}
    for key, value in own.items():
        if isinstance(value, dict) and key in base:
            replaced = SHAPE_KEYS if key == "collider" and any(shape in value for shape in SHAPE_KEYS) else ()
            merged[key] = {name: field for name, field in base[key].items() if name not in replaced} | value
    return merged


class BlueprintBuilder:
    """Builds all the blueprints of one level."""

    def __init__(self, prefabs: Mapping[str, LocatedTable], layers: tuple[str, ...], sources: Sources) -> None:
        self.pools: dict[str, Pool] = {}
        self._entries = prefabs
        self._layers = layers
        self._sources = sources
        self.log = sources.log
        self._info: dict[Blueprint, _BuildInfo] = {}
        self._prefabs: dict[str, Blueprint] = {}
        self._failed: dict[str, ContentError] = {}  # prefabs, when the log lets loading go on
        self._in_progress: list[str | None] = []  # prefabs' names; None for a child or an actor
        self._programs: dict[str, Program] = {}
        self._unreadable: dict[str, ContentError] = {}  # pattern files
        self._outlines: set[tuple[Point, ...]] = set()

    def prefab(self, name: str) -> Blueprint:
        """Return a prefab's blueprint, building it on first use."""
        if name in self._failed:
            raise self._failed[name].with_traceback(None)
        if name not in self._prefabs:
            entry = self._entries[name]
            if name in self._in_progress:
                cycle = " -> ".join(filter(None, [*self._in_progress[self._in_progress.index(name) :], name]))
                entry.location.refuse(f"this prefab is made from itself: {cycle}")
            try:
                self._prefabs[name] = self._build(entry, name)
            except ContentError as error:
                self._failed[name] = error
                raise
            if (pool := self._info[self._prefabs[name]].data.get("pool")) is not None:
                with self.log.catching():
                    self.pools[name] = to_struct(pool, Pool, entry.location / "pool", self.log)
        return self._prefabs[name]

    def placement(self, entry: LocatedTable, parent: int | None = None) -> Placement:
        """Return the blueprint, name and position of an actor, a child or a wave."""
        is_plain = _COMPONENT_KEYS.intersection(entry.data) == {"prefab"}
        try:
            blueprint = self.prefab(entry.data["prefab"]) if is_plain else self._build(entry, None)
        except ContentError as error:
            self.log.add(error)
            blueprint = self._build(LocatedTable({}, entry.location), None)  # so that the others keep their places
        x, y = entry.data.get("at", (0.0, 0.0))
        return Placement(blueprint, entry.data.get("name"), (x, y), parent)

    def finish(self) -> tuple[Blueprint, ...]:
        """Return every blueprint, with their outlines checked and their paths measured."""
        locations = {blueprint: info.location for blueprint, info in self._info.items()}
        with self.log.catching():
            check_bosses(locations, lambda prefab: self._info[self.prefab(prefab)].has_boss)
        for blueprint in locations:
            self._add_variants(blueprint)
        faults: dict[object, ContentError] = {}  # by the outline or path, which many blueprints may inherit
        for blueprint, info in self._info.items():
            try:
                _check_thickness(blueprint.figure)
            except ValueError as error:
                fault = (info.location / "collider" / "polygon").error(str(error))
                self.log.add(faults.setdefault(blueprint.spec.collider and blueprint.spec.collider.polygon, fault))
            try:
                _ = blueprint.route
            except ValueError as error:
                self.log.add(faults.setdefault(blueprint.spec.path, (info.location / "path").error(str(error))))
        return tuple(self._info)

    def _add_variants(self, blueprint: Blueprint) -> None:
        """Add a copy of a boss's blueprint for each sprite that its phases give it."""
        info = self._info[blueprint]
        phases = blueprint.spec.boss.phases if blueprint.spec.boss else ()
        for sprite in dict.fromkeys(phase.sprite for phase in phases if phase.sprite):
            spec = self._spec(info.data | {"sprite": sprite}, info.location)
            self._info[replace(blueprint, index=len(self._info), spec=spec, children=(), variant_of=blueprint)] = info

    def _build(self, entry: LocatedTable, name: str | None) -> Blueprint:
        location = entry.location
        if len(self._in_progress) >= limits.NESTING:
            self.log.refuse_and_stop(location, _TOO_DEEP)
        self._in_progress.append(name)
        try:
            base = [self.prefab(entry.data["prefab"])] if "prefab" in entry.data else []
            children = self._children(entry)
        finally:
            self._in_progress.pop()

        below = [child.blueprint for child in children]
        nesting = 1 + max((self._info[part].nesting for part in base + below), default=0)
        if nesting > limits.NESTING:
            self.log.refuse_and_stop(location, _TOO_DEEP)
        subtree_size = 1 + sum(child.subtree_size for child in below)
        if subtree_size - 1 > limits.FAMILY:
            self.log.refuse_and_stop(location / "children", f"an actor may have at most {limits.FAMILY:,} below it")
        data = merge_overrides(self._info[base[0]].data, entry.data) if base else entry.data
        spec = self._spec(data, location)
        program = None
        if spec.pattern:
            with self.log.catching():
                program = self._program(spec.pattern, location / "pattern")
        blueprint = Blueprint(
            index=len(self._info),
            prefab=name or entry.data.get("prefab"),
            spec=spec,
            layer=self._layers.index(spec.collider.layer) if spec.collider else 0,
            program=program,
            children=children,
            subtree_size=subtree_size,
        )
        has_boss = spec.boss is not None or any(self._info[child].has_boss for child in below)
        self._info[blueprint] = _BuildInfo(data, location, nesting, has_boss)
        return blueprint

    def _spec(self, data: dict[str, Any], location: Location) -> Components:
        budget = self._sources.budget
        data = {key: value for key, value in data.items() if key in _COMPONENT_KEYS and key != "children"}
        if "pilot" in data and "health" in data:  # so that the HUD and the game-over screen can read it
            data = merge_overrides({"health": {"remove_on_death": False}}, data)
        budget.spend(TotalLimit.BLUEPRINTS, 1, location.refuse)
        budget.spend(TotalLimit.INHERITED, _value_count(data), location.refuse)
        try:
            spec = to_struct(data, Components, location, self.log)
        except ContentError:
            for key, value in data.items():  # more than one component may be faulty
                with self.log.catching():
                    to_struct({key: value}, Components, location, self.log)
            raise
        for component, needed in _NEEDS:
            if component in data and needed not in data and not self.log.has_lost_key(location):
                self.log.add((location / component).error(f"{component} needs {needed} on the same actor"))
        if spec.path:
            budget.spend(TotalLimit.PATH_POINTS, len(spec.path.points), (location / "path" / "points").refuse)
        if spec.collider and (outline := spec.collider.polygon):
            refuse = (location / "collider" / "polygon").refuse
            budget.spend(TotalLimit.OUTLINE_POINTS, len(outline), refuse)
            if outline not in self._outlines:
                self._outlines.add(outline)
                budget.spend(TotalLimit.EDGE_PAIRS, _pairs_at_one_height(outline), refuse)
        return spec

    def _children(self, entry: LocatedTable) -> tuple[Placement, ...]:
        if "children" in entry.data:
            location = entry.location / "children"
            return tuple(
                self.placement(LocatedTable(child, location / i)) for i, child in enumerate(entry.data["children"])
            )
        return self.prefab(entry.data["prefab"]).children if "prefab" in entry.data else ()

    def _program(self, pattern: Pattern, location: Location) -> Program:
        if pattern.file in self._unreadable:
            raise self._unreadable[pattern.file].with_traceback(None)
        if pattern.file not in self._programs:
            try:
                self._programs[pattern.file] = self._read_program(pattern.file, location)
            except ContentError as error:
                self._unreadable[pattern.file] = error
                raise
        program = self._programs[pattern.file]
        for label in pattern.bullets:
            may_be_undecoded = "\\x" in label or not (label.isascii() or label in program.bullets)
            if program.has_undecodable_bytes and may_be_undecoded:
                problem = f"{pattern.file} has bytes that do not decode, so {label!r} is not found; {ENCODING_ADVICE}"
                (location / "bullets" / label).refuse(problem)
            if label not in program.bullets:
                problem = f"{pattern.file} has no bullet labelled {label!r}; {suggestion(label, program.bullets)}"
                (location / "bullets" / label).refuse(problem)
        return program

    def _read_program(self, file: str, location: Location) -> Program:
        try:
            data = self._sources.read(file)
        except ContentError as error:
            (location / "file").refuse(str(error))
        return parse_pattern(data, self._sources.display_name(file), self._sources.budget, self.log)


def _check_thickness(figure: Figure | None) -> None:
    """Raise ValueError if an outline is too thin. Its offset counts: far from the origin, points round together."""
    if figure and not figure.radius:
        left, bottom, right, top = figure.bounds
        if not signed_area(figure.outline) > length(right - left, top - bottom) * limits.SMALLEST_SIZE / 4:
            raise ValueError(f"the outline is too small or thin; make it over {limits.SMALLEST_SIZE:f} thick")


def _value_count(holder: dict[str, Any] | list[Any]) -> int:
    values = holder.values() if isinstance(holder, dict) else holder
    return len(values) + sum(_value_count(value) for value in values if type(value) in (dict, list))


def _pairs_at_one_height(outline: Sequence[Point]) -> int:
    """Count the pairs of edges whose heights overlap. Checking an outline and cutting it up take time for each."""
    spans = sorted((min(a[1], b[1]), max(a[1], b[1])) for a, b in edges_of(outline))
    bottoms = [bottom for bottom, _ in spans]
    return sum(bisect_right(bottoms, top) - i - 1 for i, (_, top) in enumerate(spans))
