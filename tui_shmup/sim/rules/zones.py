"""Pickups, checkpoints, switches, blasts and the goal: triggers that do something other than damage."""

from tui_shmup.content.schema.components import Pickup
from tui_shmup.content.units import to_ticks
from tui_shmup.sim.combat.drops import recipient
from tui_shmup.sim.combat.health import heal
from tui_shmup.sim.combat.scoring import add_score, gem_worth
from tui_shmup.sim.state.actors import is_bullet, release
from tui_shmup.sim.state.events import Collected
from tui_shmup.sim.state.records import SavePoint
from tui_shmup.sim.state.table import ActorInfo
from tui_shmup.sim.state.world import World


def update_zones(world: World) -> None:
    """Apply each zone to the actors that touch it, and open or close doors to match their switches."""
    contacts = world.collisions.contacts
    held_doors: set[str] = set()
    for i, side in contacts.sides_where(world.table.is_zone):
        zone = world.info_of(contacts.ids.item(side, i))
        other = world.info_of(contacts.ids.item(1 - side, i))
        if zone.id not in world.slot_of or other.id not in world.slot_of:
            continue
        if switch := zone.blueprint.spec.switch:
            held_doors.update(switch.opens)
            if switch.latch:
                world.doors.latched |= set(switch.opens)
        if zone.blueprint.spec.cancels_bullets and is_bullet(other):
            release(world, other.id, "cancelled")
        elif (pilot := _living_pilot(world, world.slot_of[other.id])) is not None:
            _apply_zone(world, zone, pilot)
    _update_doors(world, world.doors.latched | held_doors)


def _living_pilot(world: World, slot: int) -> int | None:
    pilot = next((row for row in world.lineage(slot) if world.table.info(row).blueprint.spec.pilot), None)
    return pilot if pilot in world.living_pilots() else None


def _apply_zone(world: World, zone: ActorInfo, pilot: int) -> None:
    spec = zone.blueprint.spec
    goal = world.level.goal
    if goal and goal.reach and goal.reach == zone.name:
        world.goal.reached = True
    if spec.checkpoint and not (world.save_point and world.save_point.checkpoint == zone.id):
        x, y = world.table.position(world.slot_of[zone.id])
        dx, dy = spec.checkpoint.respawn
        world.save_point = SavePoint(zone.id, (x + dx, y + dy), world.camera.scrolled)
    if spec.pickup:
        score_before = world.scoring.score
        pilot = recipient(world, zone.id, pilot)
        _collect(world, spec.pickup, pilot)
        if Collected in world.events.wanted:
            gives = tuple(key for key in spec.pickup.__struct_fields__ if getattr(spec.pickup, key))
            points = world.scoring.score - score_before
            world.report_meeting(Collected, pilot, world.slot_of[zone.id], gives=gives, points=points)
        release(world, zone.id, "collected")


def _collect(world: World, pickup: Pickup, pilot: int) -> None:
    table = world.table
    spec = world.table.info(pilot).blueprint.spec
    assert spec.pilot
    heal(world, pilot, pickup.heal)
    add_score(world, gem_worth(world) if pickup.gem and world.level.gems else pickup.score)
    table.power[pilot] = min(table.power.item(pilot) + pickup.power, spec.pilot.max_power)
    if spec.bomb:
        table.bombs[pilot] = min(table.bombs.item(pilot) + pickup.bombs, max(spec.bomb.max, spec.bomb.count))
    if pickup.shield:
        table.shield_until[pilot] = world.tick + to_ticks(pickup.shield)
    if pickup.rapid_fire:
        table.rapid_until[pilot] = world.tick + to_ticks(pickup.rapid_fire)


def _update_doors(world: World, open_doors: frozenset[str]) -> None:
    for name in open_doors ^ world.doors.open:
        if (door := world.find(name)) is not None:
            slot = world.slot_of[door]
            collider = world.table.info(slot).blueprint.spec.collider
            world.table.collides[slot] = collider is not None and collider.enabled and name not in open_doors
    world.doors.open = open_doors
