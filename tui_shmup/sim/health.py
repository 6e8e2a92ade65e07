"""The one place that changes HP."""

from tui_shmup.content.schema import to_ticks
from tui_shmup.sim.actors import release
from tui_shmup.sim.events import Damaged, Died, HealthChanged
from tui_shmup.sim.table import Life
from tui_shmup.sim.world import World

_TICKS_UNTIL_REVIVAL = 50


def nearest_health(world: World, slot: int) -> int | None:
    """The slot that a hit on this one lands on: itself or its nearest ancestor with Health."""
    return next((row for row in world.lineage(slot) if world.table.max_hp[row]), None)


def is_invulnerable(world: World, slot: int) -> bool:
    table = world.table
    return (
        bool(table.invulnerable[slot]) or max(table.grace_until.item(slot), table.shield_until.item(slot)) > world.tick
    )


def set_invulnerable(world: World, slot: int, on: bool) -> None:
    """Turning it off also ends any grace or shield."""
    table = world.table
    if table.max_hp[slot]:
        table.invulnerable[slot] = on
        if not on:
            table.grace_until[slot] = table.shield_until[slot] = 0


def _set_hp(world: World, slot: int, hp: int) -> None:
    world.table.hp[slot] = hp
    world.report(HealthChanged, slot, current=hp, max=world.table.max_hp.item(slot))


def heal(world: World, slot: int, amount: int) -> None:
    hp = world.table.hp.item(slot)
    if hp > 0 and amount > 0:
        _set_hp(world, slot, min(hp + amount, world.table.max_hp.item(slot)))


def set_max_health(world: World, slot: int, maximum: int) -> None:
    """Refills, the dead too."""
    if world.table.max_hp[slot]:
        world.table.max_hp[slot], world.table.revive_at[slot] = max(maximum, 1), 0
        _set_hp(world, slot, max(maximum, 1))


def damage(world: World, slot: int, amount: int, source: Life | None = None) -> None:
    table = world.table
    health, hp = table.life(slot).blueprint.spec.health, table.hp.item(slot)
    if not health or hp == 0 or amount <= 0 or is_invulnerable(world, slot):
        return
    hp = max(hp - amount, 0)
    _set_hp(world, slot, hp)
    hit = {
        "amount": amount,
        "current": hp,
        "max": table.max_hp.item(slot),
        "source": source.id if source else None,
        "source_name": source.name if source else None,
        "source_prefab": source.blueprint.prefab if source else None,
    }
    world.report(Damaged, slot, **hit)
    if hp > 0:
        table.grace_until[slot] = world.tick + to_ticks(health.grace)
        return
    world.report(Died, slot, **hit)
    _account_for_death(world, slot)
    if health.remove_on_death:
        release(world, table.life(slot).id, "died")


def _account_for_death(world: World, slot: int) -> None:
    table, goal = world.table, world.level.goal
    blueprint = table.life(slot).blueprint
    table.shield_until[slot] = table.rapid_until[slot] = 0
    if blueprint.spec.score is not None:
        world.kills += 1
        world.score += blueprint.spec.score
    if goal and goal.defeat and goal.defeat == blueprint.prefab:
        world.goal_defeated = True
    if blueprint.spec.pilot:
        world.pilot_died = True
        if world.save_point and world.outcome == "playing":
            table.revive_at[slot] = world.tick + _TICKS_UNTIL_REVIVAL
