"""Which actors are lit, flashing or faded in this frame."""

from collections.abc import Collection

import numpy as np

from tui_shmup.geometry.arrays import Ints
from tui_shmup.render.art.appearances import Appearances
from tui_shmup.render.art.pictures import VisualState
from tui_shmup.render.passes.scene import Scene
from tui_shmup.sim.movement.timers import pulse_state

_BLINK_TICKS = 6
# numpy is slow to take an enum.
_ACTIVE = VisualState.ACTIVE.value
_FADED = VisualState.FADED.value


def states_of(scene: Scene, appearances: Appearances, flashing: Collection[int]) -> Ints:
    """Return a VisualState for each slot, as (capacity,). `flashing` is the ids of those that were just hit."""
    world, table = scene.world, scene.world.table
    states = np.zeros(table.capacity, dtype=np.int64)
    states[table.ramming] = _ACTIVE
    for slot in _zones_that_are_on(scene):
        states[slot] = VisualState.ACTIVE

    if world.team and world.pilots[-1] in world.slot_of:
        states[world.slot_of[world.pilots[-1]]] = VisualState.SECOND_PILOT

    is_off = appearances.fades_when_off[scene.blueprints] & ~table.collides[scene.live]
    states[scene.live[is_off]] = _FADED
    states[scene.is_dead] = _FADED
    if scene.look.calm or world.tick // _BLINK_TICKS % 2:
        in_grace = (table.grace_until > world.tick).nonzero()[0]
        states[in_grace[~appearances.is_boss[table.blueprint[in_grace]]]] = _FADED
    for slot in scene.slots_of(appearances.pulses):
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
