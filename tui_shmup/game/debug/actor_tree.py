"""The live actors as a tree to read. Bullets are sorted into groups by numpy, so no Python runs for each."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.content.schema.level import Level
from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.sim.state.world import World

MOST_UNGROUPED = 24  # more of one prefab than this are grouped too


class Group(NamedTuple):
    prefab: str
    ids: Ints  # oldest first


class ActorTree(NamedTuple):
    ids: Ints  # those in no group: oldest first, each followed by all below it
    groups: list[Group]


def actor_tree(world: World, wanted: str = "") -> ActorTree:
    """Arrange the actors whose name, prefab or layer contains `wanted`, whatever its case. "#7" is one id."""
    table = world.table
    matches = _matches(world, wanted.strip().lower())
    is_root = table.id > 0
    is_root[[world.slot_of[child] for children in world.children.values() for child in children]] = False
    unnamed = is_root.copy()
    unnamed[[world.slot_of[actor] for actor in world.names]] = False

    groups = []
    prefabs = world.level.prefab_numbers[table.blueprint]
    counts = np.bincount(prefabs[unnamed & (prefabs >= 0)], minlength=len(world.level.prefabs)).tolist()
    for number, prefab in enumerate(world.level.prefabs):
        if counts[number] > (0 if prefab in _bullet_prefabs(world.level) else MOST_UNGROUPED):
            members = unnamed & (prefabs == number)
            is_root &= ~members
            if len(ids := _with_descendants(world, members, matches)):
                groups.append(Group(prefab, ids))
    return ActorTree(_with_descendants(world, is_root, matches), groups)


def _with_descendants(world: World, roots: Flags, matches: Flags) -> Ints:
    ids = np.sort(world.table.id[roots])
    is_parent = np.isin(ids, list(world.children))
    below = [_descendants(world, parent) for parent in ids[is_parent].tolist()]
    places = np.repeat(is_parent.nonzero()[0] + 1, [len(family) for family in below])
    ids = np.insert(ids, places, [actor for family in below for actor in family])
    return ids[np.isin(ids, world.table.id[matches])]


def _descendants(world: World, parent: int) -> list[int]:
    return [actor for child in world.children.get(parent, ()) for actor in (child, *_descendants(world, child))]


def _matches(world: World, wanted: str) -> Flags:
    table = world.table
    if wanted.startswith("#"):
        matches = np.zeros(table.capacity, dtype=bool)
        if wanted[1:].isdecimal() and (actor := int(wanted[1:])) in world.slot_of:
            matches[world.slot_of[actor]] = True
        return matches
    level = world.level
    matching_layers = np.array([wanted in layer.lower() for layer in level.layers])
    matches = _matching_blueprints(level, wanted)[table.blueprint]
    matches |= matching_layers[table.layer] & level.has_collider[table.blueprint]
    matches[[world.slot_of[actor] for actor, name in world.names.items() if wanted in name.lower()]] = True
    return matches


@lru_cache(maxsize=4)
def _matching_blueprints(level: Level, wanted: str) -> Flags:
    """Flag the blueprints whose prefab's name contains `wanted`."""
    matches = [wanted in (blueprint.prefab or "").lower() for blueprint in level.blueprints]
    return np.array([*matches, False])  # a level may have no blueprints


@lru_cache(maxsize=4)
def _bullet_prefabs(level: Level) -> frozenset[str]:
    """List the prefabs that a weapon or a pattern fires, or that are drawn as bullets."""
    prefabs: set[str] = set()
    for blueprint in level.blueprints:
        spec = blueprint.spec
        if spec.weapon:
            prefabs.add(spec.weapon.projectile)
        if spec.pattern:
            prefabs.update([spec.pattern.bullet, *spec.pattern.bullets.values()])
        if blueprint.prefab and spec.role in ("bullet", "shot"):
            prefabs.add(blueprint.prefab)
    return frozenset(prefabs)
