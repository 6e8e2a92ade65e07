"""Bringing on a level's actors: those it starts with, and its waves."""

from collections.abc import Sequence

from tui_shmup.content.level import Blueprint
from tui_shmup.sim.actors import WORLD_IS_FULL, has_room, spawn
from tui_shmup.sim.world import World


def place_actors(world: World, ships: Sequence[Blueprint]) -> None:
    """Ids follow the order of the file, though a parent is spawned before its children. `ships` replace the pilots."""
    actors = world.level.actors
    pilots = [i for i, actor in enumerate(actors) if actor.blueprint.spec.pilot]
    replacements = dict(zip(pilots, ships, strict=False))
    world.next_id = len(actors) + 1

    def place(index: int) -> int:
        if index + 1 not in world.slot_of:
            actor = actors[index]
            parent = None if actor.parent is None else place(actor.parent)
            blueprint = replacements.get(index, actor.blueprint)
            spawn(world, blueprint, actor.at, name=actor.name, parent=parent, reserved_id=index + 1)
        return world.slot_of[index + 1]

    for index in range(len(actors)):
        place(index)
    world.pilots = tuple(sorted(world.pilots))
    if world.level.goal and world.level.goal.reach and (goal := world.find(world.level.goal.reach)):
        world.table.is_zone[world.slot_of[goal]] = True


def bring_waves(world: World) -> None:
    arrivals = world.level.arrivals
    while world.arrived < len(arrivals) and arrivals[world.arrived].tick <= world.tick:
        arrival = arrivals[world.arrived]
        world.arrived += 1
        blueprint, (x, y) = arrival.placement.blueprint, arrival.placement.at
        if has_room(world, blueprint):
            at = world.camera[0] + x, world.camera[1] + y
            spawn(world, blueprint, at, name=arrival.placement.name, mirror=arrival.mirror)
        else:
            world.report_problem(next(iter(world.slot_of.values())), WORLD_IS_FULL)
