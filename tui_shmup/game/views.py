"""Frozen pictures of actors, pools and the HUD."""

from dataclasses import dataclass
from itertools import islice

from msgspec import Struct

from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.shapes import Shape
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.combat.scoring import gem_worth, multiplier
from tui_shmup.sim.rules.waves import coming_arrivals
from tui_shmup.sim.state.records import Bonus
from tui_shmup.sim.state.world import Outcome, World

_LONGEST_WARNING = 10 * TICKS_PER_SECOND
_AREA_HINT_TICKS = 8 * TICKS_PER_SECOND


@dataclass(frozen=True, slots=True)
class HealthView:
    """An actor's HP at one tick."""

    current: int
    max: int
    dead: bool
    invulnerable: bool  # for any reason: the flag, grace after a hit, or a shield
    remove_on_death: bool


@dataclass(frozen=True, slots=True)
class ActorView:
    """An actor at one tick."""

    id: int
    name: str | None
    prefab: str | None
    parent: int | None
    at: Point  # `at`, `angle` and `scale` are in the world
    angle: float
    scale: float
    velocity: Point  # its own, in units/s: without the camera's or its parent's
    layer: str | None  # None without a collider
    collider_enabled: bool
    health: HealthView | None
    shape: Shape | None  # the collider's, before scaling
    damage: int | None  # None without DamageOnContact


@dataclass(frozen=True, slots=True)
class PoolView:
    """The counts of one prefab's pool at one tick."""

    active: int
    idle: int
    peak: int
    created: int  # prewarm included
    reused: int  # spawns into a slot that had an earlier life
    prewarm: int
    max_size: int


class PilotView(Struct, frozen=True):
    id: int
    at: Point
    speed: float  # units/s
    focus_speed: float  # units/s, while focusing
    has_thrust: bool
    health: HealthView | None
    shield: float  # seconds left
    rapid_fire: float
    reviving: bool  # dead, and about to return at a checkpoint
    continue_in: float  # seconds left in which its bomb button takes a continue; otherwise 0
    power: int
    max_power: int
    bombs: int | None  # None if the ship has no bomb
    away: bool


class ChainView(Struct, frozen=True):
    multiplier: int
    best: int
    to_next: float  # from 0 to 1
    time_left: float  # from 1 to 0, when a step is lost


class BossView(Struct, frozen=True):
    id: int
    prefab: str | None
    title: str
    phase: int  # counted from 0
    phase_names: tuple[str, ...]
    hp: float  # from 1 to 0


class HudView(Struct, frozen=True):
    level_name: str
    score: int
    kills: int
    outcome: Outcome
    camera: Point
    pilots: tuple[PilotView, ...]
    area: str | None
    hint: str | None
    progress: float | None  # from 0 to 1, through the waves or the areas; None if the level has neither
    chain: ChainView | None
    grazes: int | None  # None if nothing in the level grazes
    boss: BossView | None
    warning: str | None  # the title of a boss that is about to come
    continues: int
    round: int | None  # how many groups an endless level has begun
    bonuses: tuple[Bonus, ...]  # the tally, once won; already in the score
    gem_worth: int | None = None  # None if the level has no gems
    phases: int = 0  # of bosses, that have ended
    captures: int = 0
    repaired: int = 0  # HP, for the clear

    @property
    def is_arcade(self) -> bool:
        """Whether there is more to the score than kills."""
        return self.chain is not None or self.gem_worth is not None


def _health(world: World, slot: int) -> HealthView | None:
    table = world.table
    health = table.info(slot).blueprint.spec.health
    if not health:
        return None
    hp, maximum = table.hp.item(slot), table.max_hp.item(slot)
    return HealthView(hp, maximum, hp == 0, world.is_invulnerable(slot), health.remove_on_death)


def actor_view(world: World, slot: int) -> ActorView:
    table = world.table
    info = table.info(slot)
    collider = info.blueprint.spec.collider
    return ActorView(
        id=info.id,
        name=info.name,
        prefab=info.blueprint.prefab,
        parent=info.ancestors[0] if info.ancestors else None,
        at=table.position(slot),
        angle=table.angle.item(slot),
        scale=table.scale.item(slot),
        velocity=(
            table.vx.item(slot) + table.flight_x.item(slot) * TICKS_PER_SECOND,
            table.vy.item(slot) + table.flight_y.item(slot) * TICKS_PER_SECOND,
        ),
        layer=world.layer_name(slot) if collider else None,
        collider_enabled=bool(table.collides[slot]),
        health=_health(world, slot),
        shape=info.blueprint.shape,
        damage=world.contact_damage(slot),
    )


def sturdy_actors_on_screen(world: World, most: int) -> list[ActorView]:
    """Return the oldest living actors on screen that take more than one hit to kill, without the pilots."""
    table = world.table
    slots = ((table.id != 0) & (table.max_hp > 1) & (table.hp > 0)).nonzero()[0]
    oldest_first = slots[table.id[slots].argsort()].tolist()
    seen = (slot for slot in oldest_first if table.id.item(slot) not in world.pilots and world.on_screen(slot))
    return [actor_view(world, slot) for slot in islice(seen, most)]


def pool_views(world: World) -> dict[str, PoolView]:
    return {
        prefab: PoolView(
            pool.active,
            len(pool.idle),
            pool.peak,
            pool.created,
            pool.reused,
            pool.settings.prewarm,
            pool.settings.max_size,
        )
        for prefab, pool in world.pools.by_prefab.items()
    }


def pilot_views(world: World) -> tuple[PilotView, ...]:
    return tuple(_pilot(world, world.slot_of[pilot]) for pilot in world.pilots if pilot in world.slot_of)


def _pilot(world: World, slot: int) -> PilotView:
    table = world.table
    pilot = table.info(slot).blueprint.spec.pilot
    assert pilot
    waiting = max(table.revive_at.item(slot) - world.tick, 0)
    return PilotView(
        id=table.id.item(slot),
        at=table.position(slot),
        speed=pilot.speed,
        focus_speed=pilot.speed * pilot.focus,
        has_thrust=pilot.thrust > 0,
        health=_health(world, slot),
        shield=max(table.shield_until.item(slot) - world.tick, 0) / TICKS_PER_SECOND,
        rapid_fire=max(table.rapid_until.item(slot) - world.tick, 0) / TICKS_PER_SECOND,
        reviving=waiting > 0 and world.save_point is not None,
        continue_in=0.0 if world.save_point else waiting / TICKS_PER_SECOND,
        power=table.power.item(slot),
        max_power=pilot.max_power,
        bombs=table.bombs.item(slot) if table.info(slot).blueprint.spec.bomb else None,
        away=world.team is not None and table.id.item(slot) in world.team.away_ticks,
    )


def hud_view(world: World) -> HudView:
    level = world.level
    area = None if world.camera.area is None else level.areas[world.camera.area]
    hints = [hint.text for hint in level.hints if 0 <= world.clock - to_ticks(hint.time) < to_ticks(hint.seconds)]
    if area and area.hint and world.tick - world.camera.area_since < _AREA_HINT_TICKS:
        hints.insert(0, area.hint)
    progress = None
    if level.arrivals and not level.endless:
        progress = min(world.clock / max(level.arrivals[-1].tick, 1), 1.0)
    elif world.camera.area is not None and len(level.areas) > 1:
        progress = world.camera.area / (len(level.areas) - 1)
    return HudView(
        level_name=level.name,
        score=world.scoring.score,
        kills=world.scoring.kills,
        outcome=world.outcome,
        camera=world.camera.at,
        pilots=pilot_views(world),
        area=area.name if area else None,
        hint=hints[-1] if hints else None,
        progress=progress,
        chain=chain_view(world),
        grazes=world.scoring.grazes if level.has_grazing else None,
        boss=boss_view(world),
        warning=coming_boss(world),
        continues=world.continues,
        round=world.waves.groups_played if level.endless else None,
        bonuses=world.scoring.bonuses,
        gem_worth=gem_worth(world) if level.gems else None,
        phases=world.scoring.phases,
        captures=world.scoring.captures,
        repaired=world.scoring.repaired,
    )


def chain_view(world: World) -> ChainView | None:
    chain = world.level.chain
    if not chain:
        return None
    to_next = 1.0 if multiplier(world) == chain.max else world.scoring.links / chain.links % 1
    time_left = max(world.scoring.chain_until - world.tick, 0) / to_ticks(chain.seconds) if world.scoring.links else 0.0
    return ChainView(multiplier(world), world.scoring.best_multiplier, to_next, time_left)


def boss_view(world: World) -> BossView | None:
    for actor, fight in world.fights.items():
        if (slot := world.slot_of.get(actor)) is not None:
            blueprint, maximum = world.table.info(slot).blueprint, world.table.max_hp.item(slot)
            boss = blueprint.spec.boss
            assert boss
            names = tuple(phase.name for phase in boss.phases)
            hp = world.table.hp.item(slot) / maximum
            return BossView(actor, blueprint.prefab, boss.title, fight.phase, names, hp)
    return None


def coming_boss(world: World) -> str | None:
    arrivals, start = coming_arrivals(world)
    for index in range(world.waves.arrived, 0 if world.fights else len(arrivals)):
        arrival = arrivals[index]
        ticks_left, boss = start + arrival.tick - world.clock, arrival.placement.blueprint.spec.boss
        if ticks_left > _LONGEST_WARNING:
            break
        if boss and ticks_left <= to_ticks(boss.warning) and arrival.min_rank <= world.rank:
            return boss.title
    return None
