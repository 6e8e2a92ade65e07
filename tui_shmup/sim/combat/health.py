"""The one place that changes HP."""

from msgspec.structs import replace

from tui_shmup.content.units import to_ticks
from tui_shmup.sim.combat.drops import drop_items
from tui_shmup.sim.combat.gems import cancel_bullets_of
from tui_shmup.sim.combat.scoring import extend_chain, forfeit_captures, halve_gem_worth, score_kill
from tui_shmup.sim.state.actors import release, spawn_beside
from tui_shmup.sim.state.events import Damaged, Died, HealthChanged
from tui_shmup.sim.state.records import Protection
from tui_shmup.sim.state.table import ActorInfo
from tui_shmup.sim.state.world import World

_TICKS_UNTIL_REVIVAL = 50
CONTINUE_TICKS = 600  # in which to decide


def nearest_health(world: World, slot: int) -> int | None:
    """Find the slot that a hit on this one lands on: itself or its nearest ancestor with Health."""
    return next((row for row in world.lineage(slot) if world.table.max_hp[row]), None)


def protection_of(world: World, slot: int) -> Protection | None:
    """Say what makes an actor invulnerable, if anything does: of several, the one that lasts longest."""
    table = world.table
    if not world.is_invulnerable(slot):
        return None
    if table.invulnerable[slot]:
        return "flag"
    return "shield" if table.shield_until[slot] > table.grace_until[slot] else "grace"


def set_invulnerable(world: World, slot: int, on: bool) -> None:
    """Turn invulnerability on or off. Turning it off also ends any grace or shield."""
    table = world.table
    if table.max_hp[slot]:
        table.invulnerable[slot] = on
        if not on:
            table.grace_until[slot] = table.shield_until[slot] = 0


def set_hp(world: World, slot: int, hp: int) -> None:
    world.table.hp[slot] = hp
    world.report(HealthChanged, slot, current=hp, max=world.table.max_hp.item(slot))


def heal(world: World, slot: int, amount: int) -> None:
    hp = world.table.hp.item(slot)
    if hp > 0 and amount > 0:
        set_hp(world, slot, min(hp + amount, world.table.max_hp.item(slot)))


def set_max_health(world: World, slot: int, maximum: int) -> None:
    """Set an actor's maximum HP and refill it, even if it is dead."""
    if world.table.max_hp[slot]:
        world.table.max_hp[slot] = max(maximum, 1)
        world.table.revive_at[slot] = 0
        set_hp(world, slot, max(maximum, 1))


def damage(world: World, slot: int, amount: int, source: ActorInfo | None = None, struck_at: int | None = None) -> None:
    """Take HP from a living, vulnerable actor, and handle its death if none is left."""
    table = world.table
    health = table.info(slot).blueprint.spec.health
    hp = table.hp.item(slot)
    if not health or hp == 0 or amount <= 0 or world.is_invulnerable(slot):
        return
    hp = max(hp - amount, 0)
    set_hp(world, slot, hp)
    hit = {
        "amount": amount,
        "current": hp,
        "max": table.max_hp.item(slot),
        "struck_at": world.tick if struck_at is None else struck_at,
        "source": source.id if source else None,
        "source_name": source.name if source else None,
        "source_prefab": source.blueprint.prefab if source else None,
    }
    world.report(Damaged, slot, **hit)
    _account_for_hit(world, slot)
    if health.spawn_on_hit:
        spawn_beside(world, slot, health.spawn_on_hit)
    if hp > 0:
        table.grace_until[slot] = world.tick + to_ticks(health.grace)
        return
    world.report(Died, slot, **hit)
    _account_for_death(world, slot)
    if health.remove_on_death:
        release(world, table.info(slot).id, "died")


def _account_for_hit(world: World, slot: int) -> None:
    if world.table.info(slot).blueprint.spec.pilot:
        world.scoring.hits_taken += 1
        world.scoring.links = 0.0
        halve_gem_worth(world)
        forfeit_captures(world)
    else:
        extend_chain(world, 0.0)


def _account_for_death(world: World, slot: int) -> None:
    table = world.table
    goal = world.level.goal
    blueprint = table.info(slot).blueprint
    table.shield_until[slot] = table.rapid_until[slot] = 0
    if blueprint.spec.score is not None:
        score_kill(world, slot, blueprint.spec.score)
        cancel_bullets_of(world, slot)
    if blueprint.spec.drops:
        drop_items(world, slot, blueprint.spec.drops)
    if fight := world.fights.get(table.id.item(slot)):
        world.fights[fight.boss.id] = replace(fight, at=table.position(slot), killed=True)
    if goal and goal.defeat and goal.defeat == blueprint.prefab:
        world.goal.defeated = True
    if blueprint.spec.pilot:
        world.goal.pilot_died = True
        if world.outcome == "playing" and (world.save_point or world.continues):
            table.revive_at[slot] = world.tick + (_TICKS_UNTIL_REVIVAL if world.save_point else CONTINUE_TICKS)
