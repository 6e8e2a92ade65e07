"""Finding what is legal in a level and surely a mistake."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, product

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.documents import read_documents
from tui_shmup.content.schema.level import Blueprint, Level
from tui_shmup.content.schema.level_file import Components, Library
from tui_shmup.content.schema.uses import fired_prefabs, prefabs_named_in
from tui_shmup.content.sources import BUILT_IN, Sources
from tui_shmup.content.toml.locations import Location

_Warning = tuple[Location, str]


def warnings_for(level: Level, sources: Sources) -> list[ContentError]:
    """List a level's warnings, each in the form of an error. `sources` holds its files."""
    checks = _Checks(level, sources)
    findings = islice(checks.findings(), limits.REPORTED_ERRORS)
    return [location.error(problem) for location, problem in findings]


class _Checks:
    def __init__(self, level: Level, sources: Sources) -> None:
        self._level = level
        self._documents = read_documents(level.main_file, sources)
        self._data, self._top = self._documents[-1]
        self._pairs = {*level.collide, *((b, a) for a, b in level.collide)}
        self._locations = self._locate_blueprints()
        self._fired_in = _through_children(fired_prefabs)
        self._layers_in = _through_children(lambda spec: [spec.collider.layer] if spec.collider else [])

    def findings(self) -> Iterator[_Warning]:
        if not self._data.keys() <= set(Library.__struct_fields__):  # a library leaves pairs to its includer
            yield from self._layers()
        yield from self._goal()
        yield from self._endless_fire()
        reported = set()
        for blueprint, location in self._locations.items():
            for key, problem in self._components(blueprint):
                # An actor inherits its prefab's mistakes, and one warning is enough.
                if (blueprint.prefab or blueprint, problem) not in reported:
                    reported.add((blueprint.prefab or blueprint, problem))
                    yield location / key, problem

    def _locate_blueprints(self) -> dict[Blueprint, Location]:
        """Find where the prefabs and the starting actors are written."""
        locations = {
            self._level.prefabs[name]: location / "prefabs" / name
            for data, location in self._documents
            for name in data.get("prefabs", {})
        }
        for i, actor in enumerate(self._level.actors):
            locations.setdefault(actor.blueprint, self._top / "actors" / i)
        return locations

    def _layers(self) -> Iterator[_Warning]:
        in_use = {layer for layer, _ in self._pairs}
        in_use |= {blueprint.spec.homing.layer for blueprint in self._level.blueprints if blueprint.spec.homing}
        for data, location in self._documents:
            for i, layer in enumerate(data.get("layers", {}).get("names", ())):
                if layer not in in_use and layer != "default" and not location.file.startswith(BUILT_IN):
                    in_use.add(layer)
                    yield location / "layers" / "names" / i, f"the layer {layer!r} meets nothing; pair it in collide"

    def _goal(self) -> Iterator[_Warning]:
        level, goal, location = self._level, self._level.goal, self._top / "goal"
        if goal is None:
            return
        spawned = self._spawned()
        if goal.defeat:
            targets = [blueprint for blueprint in spawned if blueprint.prefab == goal.defeat]
            if not targets:
                yield location / "defeat", f"{goal.defeat!r} never spawns, so the level cannot be won; give it a wave"
            elif not any(target.spec.health for target in targets):
                yield location / "defeat", f"{goal.defeat!r} has no health, so it cannot die"
        if goal.reach:
            target = next(actor.blueprint for actor in level.actors if actor.name == goal.reach)
            pilots = {layer for blueprint in spawned if blueprint.spec.pilot for layer in self._layers_in(blueprint)}
            if self._pairs.isdisjoint(product(pilots, self._layers_in(target))):
                yield location / "reach", f"no pilot's collider meets {goal.reach!r}, so the level cannot be won"
        if goal.clear and level.endless:
            yield location / "clear", "an endless level's waves never end, so it cannot be cleared"

    def _spawned(self) -> set[Blueprint]:
        """Find all that can come into play: what the level places, and all that those name in turn."""
        level = self._level
        arrivals = [*level.arrivals, *(arrival for group in level.groups for arrival in group)]
        waiting = [placed.blueprint for placed in (*level.actors, *(arrival.placement for arrival in arrivals))]
        waiting += [level.prefabs[name] for name in (*level.ships, *prefabs_named_in((level.gems, level.cues)))]
        found: set[Blueprint] = set()
        while waiting:
            if (blueprint := waiting.pop()) not in found:
                found.add(blueprint)
                waiting += [child.blueprint for child in blueprint.children]
                waiting += [level.prefabs[name] for name in prefabs_named_in(blueprint.spec)]
        return found

    def _endless_fire(self) -> Iterator[_Warning]:
        """Search depth first for a prefab that fires itself, directly or through others."""
        prefabs = self._level.prefabs
        finished: set[str] = set()
        for first in prefabs:
            chain = {first: self._fired_by(first)}  # each prefab on the way, with what is left to visit from it
            while chain:
                name = next(reversed(chain))
                fired = next(chain[name], None)
                if fired is None:
                    finished.add(name)
                    del chain[name]
                elif fired in chain and name not in finished:
                    through = "" if fired == name else f" through {name!r}"
                    yield self._locations[prefabs[fired]], f"{fired!r} fires itself{through}, so it multiplies for ever"
                elif fired not in finished:
                    chain[fired] = self._fired_by(fired)

    def _fired_by(self, prefab: str) -> Iterator[str]:
        return iter(self._fired_in(self._level.prefabs[prefab]))

    def _components(self, blueprint: Blueprint) -> Iterator[tuple[str, str]]:
        """Yield the keys of one blueprint that are mistakes, each with its problem."""
        spec = blueprint.spec
        for name in fired_prefabs(spec):
            shot = self._level.prefabs[name]
            damage = shot.spec.damage_on_contact
            if spec.health and damage and damage.damage > 0 and self._meet(blueprint, shot):
                key = "weapon" if spec.weapon else "pattern"
                yield key, f"it is hit by its own {name!r}, since their layers meet; fire a prefab on another layer"
        if spec.body and spec.body.gravity and spec.body.kind != "dynamic":
            yield "body", f"gravity moves only a dynamic body, and this one is {spec.body.kind}"

    def _meet(self, one: Blueprint, other: Blueprint) -> bool:
        a, b = one.spec.collider, other.spec.collider
        return a is not None and b is not None and (a.layer, b.layer) in self._pairs


def _through_children(own: Callable[[Components], list[str]]) -> Callable[[Blueprint], list[str]]:
    """Extend a function that lists one actor's names to all below it. Blueprints share children, so it is cached."""

    @cache
    def collect(blueprint: Blueprint) -> list[str]:
        below = (name for child in blueprint.children for name in collect(child.blueprint))
        return list(dict.fromkeys([*own(blueprint.spec), *below]))

    return collect
