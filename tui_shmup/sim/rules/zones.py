"""Pickups, checkpoints, switches, blasts and the goal: triggers that do something other than damage."""

import numpy as np

from tui_shmup.content.schema.components import Pickup
from tui_shmup.content.units import to_ticks
from tui_shmup.sim.combat.health import heal
from tui_shmup.sim.combat.scoring import pay
from tui_shmup.sim.state.actors import release
from tui_shmup.sim.state.records import SavePoint
from tui_shmup.sim.state.table import ActorInfo
from tui_shmup.sim.state.world import World


def visit_zones(world: World) -> None:
    touches = world.collisions.contacts
    held_doors: set[str] = set()
    zones = world.table.is_zone[touches.slots]
    if np.count_nonzero(zones):
        for i, side in zip(*(axis.tolist() for axis in zones.T.nonzero()), strict=True):
            zone, visitor = world.info_of(touches.ids.item(side, i)), world.info_of(touches.ids.item(1 - side, i))
            if zone.id not in world.slot_of or visitor.id not in world.slot_of:
                continue
            if switch := zone.blueprint.spec.switch:
                held_doors.update(switch.opens)
                if switch.latch:
                    world.doors.latched |= set(switch.opens)
            if zone.blueprint.spec.cancels_bullets and _is_bullet(visitor):
                release(world, visitor.id, "cancelled")
            elif (pilot := _living_pilot(world, world.slot_of[visitor.id])) is not None:
                _welcome(world, zone, pilot)
    _work_doors(world, world.doors.latched | held_doors)


def _is_bullet(info: ActorInfo) -> bool:
    spec = info.blueprint.spec
    return spec.damage_on_contact is not None and spec.damage_on_contact.release_self_on_hit and not spec.health


def _living_pilot(world: World, slot: int) -> int | None:
    pilot = next((row for row in world.lineage(slot) if world.table.info(row).blueprint.spec.pilot), None)
    return None if pilot is None or world.is_dead(pilot) else pilot


def _welcome(world: World, zone: ActorInfo, pilot: int) -> None:
    spec, goal = zone.blueprint.spec, world.level.goal
    if goal and goal.reach and goal.reach == zone.name:
        world.goal.reached = True
    if spec.checkpoint and not (world.save_point and world.save_point.checkpoint == zone.id):
        (x, y), (dx, dy) = world.table.position(world.slot_of[zone.id]), spec.checkpoint.respawn
        world.save_point = SavePoint(zone.id, (x + dx, y + dy), world.camera.scrolled)
    if spec.pickup:
        _collect(world, spec.pickup, pilot)
        release(world, zone.id, "collected")


def _collect(world: World, pickup: Pickup, pilot: int) -> None:
    table, spec = world.table, world.table.info(pilot).blueprint.spec
    assert spec.pilot
    heal(world, pilot, pickup.heal)
    pay(world, pickup.score)
    table.power[pilot] = min(table.power.item(pilot) + pickup.power, spec.pilot.max_power)
    if spec.bomb:
        table.bombs[pilot] = min(table.bombs.item(pilot) + pickup.bombs, max(spec.bomb.max, spec.bomb.count))
    if pickup.shield:
        table.shield_until[pilot] = world.tick + to_ticks(pickup.shield)
    if pickup.rapid_fire:
        table.rapid_until[pilot] = world.tick + to_ticks(pickup.rapid_fire)


def _work_doors(world: World, open_doors: frozenset[str]) -> None:
    for name in open_doors ^ world.doors.open:
        if (door := world.find(name)) is not None:
            slot = world.slot_of[door]
            collider = world.table.info(slot).blueprint.spec.collider
            world.table.collides[slot] = collider is not None and collider.enabled and name not in open_doors
    world.doors.open = open_doors
