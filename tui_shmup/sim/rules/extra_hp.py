"""HP that pilots earn: for score, and for clearing a stage."""

from tui_shmup.content.schema.arcade import ExtraHp
from tui_shmup.sim.combat.health import heal
from tui_shmup.sim.state.events import HpEarned
from tui_shmup.sim.state.world import World


def thresholds_passed(extra_hp: ExtraHp, score: int) -> int:
    return 0 if score < extra_hp.first else 1 + (score - extra_hp.first) // extra_hp.every


def most_hp(world: World, slot: int) -> int:
    """Return the HP that a pilot can reach by earning it. It is 0 for one without Health."""
    health = world.table.info(slot).blueprint.spec.health
    return health.max + (world.level.extra_hp.above_max if world.level.extra_hp else 0) if health else 0


def award_extra_hp(world: World) -> None:
    """Give each living pilot 1 HP for each threshold that the score has passed for the first time."""
    extra_hp = world.level.extra_hp
    scoring = world.scoring
    if not extra_hp or scoring.score <= scoring.peak:
        return
    earned = thresholds_passed(extra_hp, scoring.score) - thresholds_passed(extra_hp, scoring.peak)
    scoring.peak = scoring.score
    table = world.table
    for slot in world.living_pilots() if earned else ():
        hp = table.hp.item(slot)
        table.max_hp[slot] = max(table.max_hp.item(slot), min(hp + earned, most_hp(world, slot)))
        _give(world, slot, earned)


def repair_pilots(world: World) -> None:
    """Give each living pilot the HP that the tally pays for a clear."""
    if world.level.tally:
        for slot in world.living_pilots():
            world.scoring.repaired = max(world.scoring.repaired, _give(world, slot, world.level.tally.repair))


def _give(world: World, slot: int, amount: int) -> int:
    """Heal a pilot as far as it has room, and return by how much."""
    gained = min(amount, world.table.max_hp.item(slot) - world.table.hp.item(slot))
    if gained > 0:
        heal(world, slot, gained)
        world.report(HpEarned, slot, amount=gained)
    return gained
