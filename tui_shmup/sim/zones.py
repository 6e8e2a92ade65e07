"""Pickups, checkpoints, switches and the goal: triggers that do something other than damage."""

from tui_shmup.content.components import Pickup
from tui_shmup.content.schema import to_ticks
from tui_shmup.sim import camera
from tui_shmup.sim.actors import release
from tui_shmup.sim.health import heal, set_max_health
from tui_shmup.sim.hierarchy import jump
from tui_shmup.sim.table import Life
from tui_shmup.sim.world import SavePoint, World


def visit_zones(world: World) -> None:
    touches = world.touches
    held_doors: set[str] = set()
    if len(touches):
        for i, side in zip(*(axis.tolist() for axis in world.table.is_zone[touches.slots].T.nonzero()), strict=True):
            zone, visitor = touches.lives[side, i], touches.lives[1 - side, i]
            if zone.id not in world.slot_of or visitor.id not in world.slot_of:
                continue
            if switch := zone.blueprint.spec.switch:
                held_doors.update(switch.opens)
                if switch.latch:
                    world.latched_doors |= set(switch.opens)
            if (pilot := _living_pilot(world, world.slot_of[visitor.id])) is not None:
                _welcome(world, zone, pilot)
    _work_doors(world, world.latched_doors | held_doors)


def _living_pilot(world: World, slot: int) -> int | None:
    pilot = next((row for row in world.lineage(slot) if world.table.life(row).blueprint.spec.pilot), None)
    return None if pilot is None or world.is_dead(pilot) else pilot


def _welcome(world: World, zone: Life, pilot: int) -> None:
    spec, goal = zone.blueprint.spec, world.level.goal
    if goal and goal.reach and goal.reach == zone.name:
        world.goal_reached = True
    if spec.checkpoint and not (world.save_point and world.save_point.checkpoint == zone.id):
        (x, y), (dx, dy) = world.table.position(world.slot_of[zone.id]), spec.checkpoint.respawn
        world.save_point = SavePoint(zone.id, (x + dx, y + dy), world.scrolled)
    if spec.pickup:
        _collect(world, spec.pickup, pilot)
        release(world, zone.id, "collected")


def _collect(world: World, pickup: Pickup, pilot: int) -> None:
    heal(world, pilot, pickup.heal)
    if pickup.shield:
        world.table.shield_until[pilot] = world.tick + to_ticks(pickup.shield)
    if pickup.rapid_fire:
        world.table.rapid_until[pilot] = world.tick + to_ticks(pickup.rapid_fire)


def _work_doors(world: World, open_doors: frozenset[str]) -> None:
    for name in open_doors ^ world.open_doors:
        if (door := world.find(name)) is not None:
            slot = world.slot_of[door]
            collider = world.table.life(slot).blueprint.spec.collider
            world.table.collides[slot] = collider is not None and collider.enabled and name not in open_doors
    world.open_doors = open_doors


def revive_pilots(world: World) -> None:
    table = world.table
    for actor in world.pilots:
        slot = world.slot_of.get(actor)
        if slot is None or table.revive_at.item(slot) != world.tick or not world.save_point:
            continue
        health = table.life(slot).blueprint.spec.health
        camera.scroll_back(world, world.save_point.scrolled)
        jump(world, slot, world.save_point.at)
        table.vx[slot] = table.vy[slot] = 0.0
        table.grace_until[slot] = world.tick + to_ticks(health.grace if health else 0)
        set_max_health(world, slot, table.max_hp.item(slot))
