"""Spawning a level's actors: those it starts with, and its waves."""

from collections.abc import Sequence

from tui_shmup.content.schema.level import Arrival, Blueprint
from tui_shmup.content.units import to_ticks
from tui_shmup.sim.movement import camera
from tui_shmup.sim.rules.cues import skip_level_cues
from tui_shmup.sim.state.actors import WORLD_IS_FULL, has_room, spawn
from tui_shmup.sim.state.randomness import next_random
from tui_shmup.sim.state.world import World

_GROUPS_TO_HALVE_PAUSE = 60  # so that endless play goes on getting harder once $rank is 1


def place_actors(world: World, ships: Sequence[Blueprint]) -> None:
    """Spawn the actors that a level starts with.

    Ids follow the order of the file, though a parent is spawned before its children. `ships` replace the pilots.
    """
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


def skip_to(world: World, clock: int) -> None:
    """Start a new world part-way through its stage, without the waves that would have come."""
    level = world.level
    world.waves.clock_offset = clock
    world.waves.arrived = sum(arrival.tick < clock for arrival in level.arrivals)
    skip_level_cues(world, clock)
    if level.camera.scroll != (0, 0):
        stop = level.camera.stop_after
        camera.scroll_to(world, clock if stop is None else min(clock, to_ticks(stop)))


def coming_arrivals(world: World) -> tuple[Sequence[Arrival], int]:
    """Return the list that `world.waves.arrived` counts in, and the clock time from which its ticks count."""
    if world.waves.group is None:
        return world.level.arrivals, 0
    return world.level.groups[world.waves.group], world.waves.group_start


def spawn_waves(world: World) -> None:
    arrivals, start = coming_arrivals(world)
    while world.waves.arrived < len(arrivals) and start + arrivals[world.waves.arrived].tick <= world.clock:
        if arrivals[world.waves.arrived].min_rank <= world.rank:
            _spawn_arrival(world, arrivals[world.waves.arrived])
        world.waves.arrived += 1
    if world.level.endless and world.waves.arrived == len(arrivals):
        _choose_group(world)


def _spawn_arrival(world: World, arrival: Arrival) -> None:
    blueprint = arrival.placement.blueprint
    x, y = arrival.placement.at
    if has_room(world, blueprint):
        at = world.camera.at[0] + x, world.camera.at[1] + y
        spawn(world, blueprint, at, name=arrival.placement.name, mirror=arrival.mirror)
    else:
        world.report_problem(next(iter(world.slot_of.values())), "actors", WORLD_IS_FULL)


def _choose_group(world: World) -> None:
    """Raise the rank and pick an endless level's next group.

    It is any that the rank allows, other than the last. The order depends on the seed alone.
    """
    groups = world.level.groups
    endless = world.level.endless
    assert endless
    world.rank = min(world.rank + endless.rank_step, 1.0)
    allowed = [i for i, group in enumerate(groups) if group[0].min_rank <= world.rank and i != world.waves.group]
    choices = allowed or list(range(len(groups)))
    world.waves.random_state, number = next_random(world.waves.random_state)
    world.waves.group = choices[int(number * len(choices))]
    world.waves.arrived = 0
    world.waves.group_start = world.clock + to_ticks(
        endless.pause / (1 + world.waves.groups_played / _GROUPS_TO_HALVE_PAUSE)
    )
    world.waves.groups_played += 1
