"""Which actors are lit, flashing or faded in this frame."""

from collections.abc import Collection

import numpy as np

from tui_shmup.geometry.arrays import Ints
from tui_shmup.render.art.appearances import DRAW_ORDER, Appearances
from tui_shmup.render.art.pictures import VisualState
from tui_shmup.render.passes.scene import Scene
from tui_shmup.sim.movement.timers import pulse_state

_BLINK_TICKS = 6


def states_of(scene: Scene, appearances: Appearances, flashing: Collection[int]) -> Ints:
    """Return a VisualState for each slot, as (capacity,). `flashing` is the ids of those that were just hit."""
    world, table = scene.world, scene.world.table
    states = np.zeros(table.capacity, dtype=np.int64)
    states[table.ramming] = VisualState.ACTIVE.value
    for slot in _zones_that_are_on(scene):
        states[slot] = VisualState.ACTIVE

    if world.team and world.pilots[-1] in world.slot_of:
        states[world.slot_of[world.pilots[-1]]] = VisualState.SECOND_PILOT

    is_scenery = appearances.role_order == DRAW_ORDER.index("scenery")
    states[(appearances.has_collider & ~is_scenery)[table.blueprint] & ~table.collides] = VisualState.FADED.value
    states[(table.max_hp > 0) & (table.hp == 0)] = VisualState.FADED.value
    if scene.look.calm or world.tick // _BLINK_TICKS % 2:
        is_boss = appearances.role_order == DRAW_ORDER.index("boss")
        states[(table.grace_until > world.tick) & ~is_boss[table.blueprint]] = VisualState.FADED.value
    for slot in world.scripted.values():
        if (pulse := table.info(slot).blueprint.spec.pulse) and not table.collides[slot]:
            warns = pulse_state(pulse, world.tick - table.spawned_at.item(slot)) == "warning"
            states[slot] = VisualState.WARNING if warns else VisualState.OFF
    if flashing and not scene.look.calm:
        states[[world.slot_of[actor] for actor in flashing if actor in world.slot_of]] = VisualState.HIT
    return states


def _zones_that_are_on(scene: Scene) -> list[int]:
    world, slots = scene.world, []
    if world.save_point and world.save_point.checkpoint in world.slot_of:
        slots.append(world.slot_of[world.save_point.checkpoint])
    if world.doors.open:
        for slot in world.table.is_zone.nonzero()[0].tolist():
            switch = world.table.info(slot).blueprint.spec.switch
            if switch and world.doors.open.issuperset(switch.opens):
                slots.append(slot)
    return slots
