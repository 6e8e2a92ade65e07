"""Weapons: a pilot's fires on its input, and so do those of its children. Any other fires while on the screen."""

from collections.abc import Mapping

from tui_shmup.content.schema.components import Weapon
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.trig import turned
from tui_shmup.sim.state.actors import WORLD_IS_FULL, has_room, report_volley, spawn
from tui_shmup.sim.state.inputs import NO_INPUT, Input
from tui_shmup.sim.state.table import Origin
from tui_shmup.sim.state.world import World

_RAPID_FIRE_RATE = 2
_READY = 1e-9


def fire_weapons(world: World, inputs: Mapping[int, Input]) -> None:
    table = world.table
    for slot in list(world.scripted.values()):
        weapon = table.info(slot).blueprint.spec.weapon
        if not weapon:
            continue
        owner = _owner(world, slot)
        owner_info = table.info(owner)
        pilot_input = inputs.get(owner_info.id, NO_INPUT)
        firing = pilot_input.fire if owner_info.blueprint.spec.pilot else world.on_screen(slot)
        cooldown = table.cooldown.item(slot)
        if cooldown > 0:
            cooldown -= _RAPID_FIRE_RATE if table.rapid_until.item(owner) > world.tick else 1
        while firing and cooldown <= _READY and not world.is_part_of_dead(slot):
            _shoot(world, slot, weapon, max(table.power.item(owner), 1), "focus" if pilot_input.focus else "spread")
            cooldown += TICKS_PER_SECOND / weapon.shots_per_second
        table.cooldown[slot] = max(cooldown, 0.0)


def _owner(world: World, slot: int) -> int:
    """Find the slot of the pilot that a weapon is attached to. Any other weapon is its own owner."""
    for row in world.lineage(slot):
        if world.table.info(row).blueprint.spec.pilot:
            return row
    return slot


def _shoot(world: World, slot: int, weapon: Weapon, power: int, mode: str) -> None:
    table = world.table
    volley = table.volleys.item(slot)
    table.volleys[slot] = volley + 1
    x, y = table.position(slot)
    angle = table.angle.item(slot)
    scale = table.scale.item(slot)
    fired = []
    for muzzle in weapon.muzzles:
        if muzzle.power > power or muzzle.when not in ("always", mode) or volley % muzzle.every:
            continue
        blueprint = world.level.prefabs[muzzle.projectile or weapon.projectile]
        if not has_room(world, blueprint):
            world.report_problem(slot, "actors", WORLD_IS_FULL)
            break
        dx, dy = turned(muzzle.at, angle, scale)
        turn = angle + muzzle.angle
        mover = blueprint.spec.mover
        velocity = turned(mover.velocity, turn) if mover else None
        fired.append(world.next_id)
        spawn(world, blueprint, (x + dx, y + dy), velocity=velocity, turn=turn, origin=Origin(table.info(slot).id))
    report_volley(world, table.info(slot).id, (x, y), fired)
