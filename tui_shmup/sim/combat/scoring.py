"""The score: the chain that multiplies it, the worth of gems, grazes, and the limits on what a boss fight pays."""

from msgspec.structs import replace

from tui_shmup.content import limits
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state.events import Grazed, Scored, ScoreReason
from tui_shmup.sim.state.fights import Fight
from tui_shmup.sim.state.records import Bonus
from tui_shmup.sim.state.table import ActorInfo
from tui_shmup.sim.state.world import World

_OVERTIME = 60 * TICKS_PER_SECOND  # in one boss phase; after it grazing pays nothing, so stalling earns nothing


def multiplier(world: World) -> int:
    chain = world.level.chain
    return min(1 + int(world.scoring.links / chain.links), chain.max) if chain else 1


def add_score(world: World, points: int) -> None:
    """Add points to the score, times the chain's multiplier."""
    world.scoring.score = min(world.scoring.score + points * multiplier(world), limits.SCORE)


def award(world: World, points: int, reason: ScoreReason, actor: ActorInfo, at: Point) -> None:
    """Add points to the score, and report where they were earned."""
    before = world.scoring.score
    add_score(world, points)
    if points and Scored in world.events.wanted:
        world.report_for(Scored, actor, at, points=world.scoring.score - before, reason=reason)


def limiting_fight(world: World, actor: int) -> Fight | None:
    """Find the fight whose `spawn_score` covers this actor: one that is neither a boss nor came with or before it."""
    for boss, fight in world.fights.items():
        came_later = actor >= boss + fight.boss.blueprint.subtree_size
        if fight.spec.spawn_score is not None and came_later and actor not in world.fights:
            return fight
    return None


def score_kill(world: World, slot: int, points: int) -> None:
    """Count a kill and pay for it, as far as the boss that is being fought allows."""
    info = world.table.info(slot)
    world.scoring.kills += 1
    if fight := limiting_fight(world, info.id):
        points = min(points, (fight.spec.spawn_score or 0) - fight.spawn_score)
        world.fights[fight.boss.id] = replace(fight, spawn_score=fight.spawn_score + max(points, 0))
    if points or not fight:
        extend_chain(world, 1.0)
    award(world, points, "kill", info, world.table.position(slot))


def gem_worth(world: World) -> int:
    return world.level.gems.worth + world.scoring.gem_bonus if world.level.gems else 0


def halve_gem_worth(world: World) -> None:
    if world.level.gems:
        world.scoring.gem_bonus = max(gem_worth(world) // 2 - world.level.gems.worth, 0)


def extend_chain(world: World, links: float) -> None:
    """Add links to the chain and restart its timer."""
    if chain := world.level.chain:
        world.scoring.links = min(world.scoring.links + links, chain.links * chain.max)
        world.scoring.chain_until = world.tick + to_ticks(chain.seconds)
        world.scoring.best_multiplier = max(world.scoring.best_multiplier, multiplier(world))


def decay_chain(world: World) -> None:
    """Take one multiplier step off the chain when its timer runs out."""
    chain = world.level.chain
    if chain and world.scoring.links and world.tick >= world.scoring.chain_until:
        extend_chain(world, -min(chain.links, world.scoring.links))


def forfeit_captures(world: World) -> None:
    """Note that a pilot was hit or has bombed, so that no phase under way can be captured."""
    world.fights = {boss: replace(fight, flawless=False) for boss, fight in world.fights.items()}


def count_grazes(world: World) -> None:
    """Score each harmful actor the first time that it enters a graze ring."""
    table = world.table
    contacts = world.collisions.contacts
    for i, side in contacts.sides_where(table.grazes) if "graze" in world.level.components else ():
        if contacts.since.item(i) != world.tick:
            continue
        ring = world.info_of(contacts.ids.item(side, i))
        other = world.slot_of.get(contacts.ids.item(1 - side, i))
        if other is None or table.grazed[other] or not table.deals_damage[other] or ring.id not in world.slot_of:
            continue
        if any(world.is_dead(row) or world.is_invulnerable(row) for row in world.lineage(world.slot_of[ring.id])):
            continue  # a graze scores only when the pilot could have been hurt
        table.grazed[other] = True
        world.scoring.grazes += 1
        assert ring.blueprint.spec.graze
        score_before = world.scoring.score
        if _spend_graze(world):
            world.scoring.gem_bonus += world.level.gems.per_graze if world.level.gems else 0
            extend_chain(world, ring.blueprint.spec.graze.chain)
            add_score(world, ring.blueprint.spec.graze.score)
        if Grazed in world.events.wanted:
            grazer = next((actor for actor in (ring.id, *ring.ancestors) if actor in world.pilots), ring.id)
            world.report_meeting(Grazed, world.slot_of[grazer], other, points=world.scoring.score - score_before)


def _spend_graze(world: World) -> bool:
    """Count a graze against each fight's limit, and return whether it pays."""
    pays = True
    for boss, fight in world.fights.items():
        world.fights[boss] = replace(fight, grazes=fight.grazes + 1)
        within_limit = fight.spec.grazes is None or fight.grazes < fight.spec.grazes
        pays = pays and within_limit and world.tick - fight.attacks_at < _OVERTIME
    return pays


def award_tally(world: World) -> None:
    """Add the bonuses for a stage that is won."""
    tally = world.level.tally
    pilots = world.living_pilots()
    if tally:
        counts = {
            "clear": 1,
            "hp": sum(world.table.hp.item(slot) for slot in pilots),
            "bombs": sum(world.table.bombs.item(slot) for slot in pilots),
            "no_hit": int(world.scoring.hits_taken == 0),
        }
        paid = {name: getattr(tally, name) for name in counts}
        world.scoring.bonuses = tuple(Bonus(name, n, n * paid[name]) for name, n in counts.items() if paid[name])
        world.scoring.score = min(
            world.scoring.score + sum(bonus.points for bonus in world.scoring.bonuses), limits.SCORE
        )
