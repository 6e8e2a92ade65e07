"""Spawning and releasing actors."""

from tui_shmup.content import limits
from tui_shmup.content.schema.components import Mover
from tui_shmup.content.schema.level import Blueprint
from tui_shmup.content.schema.level_file import Components
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.state.events import Fired, HealthChanged, Released, ReleaseReason, Spawned
from tui_shmup.sim.state.fights import Fight
from tui_shmup.sim.state.hierarchy import place_children
from tui_shmup.sim.state.scripts import new_emitter
from tui_shmup.sim.state.table import ActorInfo, Origin, Table
from tui_shmup.sim.state.world import HALF_HEIGHT, HALF_WIDTH, World

_PLAIN_MOVER = Mover()
_TEAM_BOSS_HP_PERCENT = 170  # under twice, since two ships are seldom both under the boss
WORLD_IS_FULL = f"the world is full: it holds at most {limits.LIVE_ACTORS:,} actors"


def has_room(world: World, blueprint: Blueprint) -> bool:
    return len(world.slot_of) + blueprint.subtree_size <= limits.LIVE_ACTORS


def spawn(
    world: World,
    blueprint: Blueprint,
    at: Point,
    *,
    velocity: Point | None = None,
    turn: float = 0.0,
    name: str | None = None,
    parent: int | None = None,
    mirror: bool = False,
    origin: Origin | None = None,
    reserved_id: int | None = None,
) -> int:
    """Create an actor and its children from a blueprint, and return its slot.

    `parent` is a slot too, and `at` is relative to it. `turn` adds to the blueprint's angle.
    """
    table = world.table
    spec = blueprint.spec
    actor = reserved_id or world.next_id
    world.next_id = max(world.next_id, actor + 1)
    slot = world.slot_of[actor] = world.pools.take(blueprint.prefab, table)
    ancestors = () if parent is None else (table.info(parent).id, *table.info(parent).ancestors)
    table.infos[slot] = ActorInfo(actor, blueprint, name, ancestors, origin)
    table.id[slot] = actor
    table.blueprint[slot] = blueprint.index
    table.spawned_at[slot] = world.tick
    table.mirrored[slot] = mirror

    angle = (-spec.angle if mirror else spec.angle) + turn
    if parent is None:
        table.x[slot], table.y[slot] = at
        table.angle[slot] = angle
        table.scale[slot] = spec.scale
    else:
        table.local_x[slot], table.local_y[slot] = at
        table.local_angle[slot] = angle
        table.has_parent[slot] = True
        scale = table.scale.item(parent) * spec.scale
        table.scale[slot] = min(max(scale, limits.SMALLEST_SIZE), limits.COORDINATE)
        place_children(world, parent, [actor], teleport=True)
        world.children[ancestors[0]] = (*world.children.get(ancestors[0], ()), actor)
    table.from_x[slot], table.from_y[slot] = table.position(slot)

    _fill_collider(table, slot, blueprint)
    if not table.is_static[slot]:
        _fill_motion(table, slot, spec, velocity, mirror)
    _register(world, slot, actor, blueprint, name)
    world.report(Spawned, slot)
    if spec.health:
        hp = spec.health.max * _TEAM_BOSS_HP_PERCENT // 100 if world.team and spec.boss else spec.health.max
        table.hp[slot] = table.max_hp[slot] = hp
        world.report(HealthChanged, slot, current=hp, max=hp)
    for child in blueprint.children:
        x, y = child.at
        spawn(world, child.blueprint, (-x if mirror else x, y), name=child.name, parent=slot, mirror=mirror)
    return slot


def spawn_beside(world: World, slot: int, prefab: str, dx: float = 0.0) -> None:
    """Spawn a prefab where an actor is, with that actor as its origin."""
    blueprint = world.level.prefabs[prefab]
    x, y = world.table.position(slot)
    if has_room(world, blueprint):
        spawn(world, blueprint, (x + dx, y), origin=Origin(world.table.info(slot).id))
    else:
        world.report_problem(slot, "actors", WORLD_IS_FULL)


def report_volley(world: World, shooter: int, at: Point, projectiles: list[int]) -> None:
    """Report that an actor fired these projectiles, if there are any. All are ids, and may have just been released."""
    if projectiles and Fired in world.events.wanted:
        info = world.info_of(shooter)
        world.report_for(
            Fired,
            info,
            at,
            projectiles=tuple(projectiles),
            projectile_prefab=world.info_of(projectiles[0]).blueprint.prefab,
            by_pilot=any(actor in world.pilots for actor in (shooter, *info.ancestors)),
        )


def _fill_collider(table: Table, slot: int, blueprint: Blueprint) -> None:
    spec = blueprint.spec
    if spec.body:
        table.is_static[slot] = spec.body.kind == "static"
        table.is_dynamic[slot] = spec.body.kind == "dynamic"
    if spec.collider and blueprint.figure:
        table.is_round[slot] = blueprint.figure.is_round
        table.collides[slot] = spec.collider.enabled and not spec.pulse
        table.layer[slot] = blueprint.layer
        table.stale[slot] = True
        table.solid[slot] = spec.body is not None and not spec.collider.trigger
    if spec.damage_on_contact:
        table.deals_damage[slot] = True
        table.repeats_damage[slot] = spec.damage_on_contact.interval > 0
    if spec.pickup or spec.checkpoint or spec.switch or spec.cancels_bullets:
        table.is_zone[slot] = True
    if spec.graze:
        table.grazes[slot] = True


def _fill_motion(table: Table, slot: int, spec: Components, velocity: Point | None, mirror: bool) -> None:
    """Set a new actor's velocity and despawn range.

    Whatever has a velocity, a ram or a path with an end counts as a mover, so that it is released when it leaves.
    """
    leaves = velocity is not None or spec.ram or (spec.path and not spec.path.loop)
    mover = spec.mover or (_PLAIN_MOVER if leaves else None)
    if mover:
        vx, vy = velocity or mover.velocity
        table.vx[slot], table.vy[slot] = -vx if mirror else vx, vy
        table.despawns[slot] = not (spec.path or spec.pilot)
        table.range_x[slot] = HALF_WIDTH + mover.despawn_margin
        table.range_y[slot] = HALF_HEIGHT + mover.despawn_margin
    if not table.info(slot).ancestors:
        table.follows_camera[slot] = spec.pilot is not None or (mover is not None and mover.frame == "camera")


def _register(world: World, slot: int, actor: int, blueprint: Blueprint, name: str | None) -> None:
    """Add a new actor to the world's lists for its components."""
    spec = blueprint.spec
    if name is not None:
        world.names[actor] = name
    if world.level.is_gem[blueprint.index]:
        world.table.is_gem[slot] = True
    if spec.pilot:
        world.pilots += (actor,)
        world.table.power[slot] = min(world.level.power, spec.pilot.max_power)
        world.table.bombs[slot] = spec.bomb.count if spec.bomb else 0
    if spec.body and spec.body.kind == "dynamic":
        world.dynamic[actor] = slot
    elif spec.body and world.table.solid[slot]:
        world.walls[actor] = slot
    if spec.health and spec.health.entrance:
        world.table.grace_until[slot] = world.tick + to_ticks(spec.health.entrance)
    if spec.boss:
        attacks_at = world.tick + to_ticks(spec.boss.entrance)
        mirrored = bool(world.table.mirrored[slot])
        world.fights[actor] = Fight(world.table.info(slot), world.table.position(slot), mirrored, 0, attacks_at)
        world.table.grace_until[slot] = world.fights[actor].attacks_at
    steered = spec.path or spec.ram or spec.track or spec.chase or spec.homing
    if steered or spec.weapon or spec.pulse or spec.grow:
        world.scripted[actor] = slot
    if spec.spin:
        world.table.spins[slot] = True
        world.table.spin[slot] = spec.spin / TICKS_PER_SECOND * (-1 if world.table.mirrored[slot] else 1)
    if spec.lifetime is not None:
        world.table.expires[slot] = True
        world.table.lifetime[slot] = to_ticks(spec.lifetime)
    if spec.pattern and blueprint.program:
        world.emitters[actor] = new_emitter(blueprint.program, spec.pattern.delay)
        world.table.flight[0, slot] = world.table.angle[slot] * (-1 if world.table.mirrored[slot] else 1) % 360


def is_bullet(info: ActorInfo) -> bool:
    """Return whether an actor can be cancelled: it has no Health, and is consumed by its own hit."""
    spec = info.blueprint.spec
    return spec.damage_on_contact is not None and spec.damage_on_contact.release_self_on_hit and not spec.health


def release(world: World, actor: int, reason: ReleaseReason) -> None:
    """Remove an actor and its descendants from the world. Does nothing if it is already gone."""
    slot = world.slot_of.pop(actor, None)
    if slot is None:
        return
    info = world.collisions.released[actor] = world.table.info(slot)
    world.report(Released, slot, reason=reason)
    world.table.clear(slot)
    world.pools.put_back(info.blueprint.prefab, slot)
    for registry in (world.names, world.scripted, world.dynamic, world.walls, world.emitters, world.scripts):
        registry.pop(actor, None)
    if info.ancestors and (siblings := world.children.get(info.ancestors[0])):
        world.children[info.ancestors[0]] = tuple(sibling for sibling in siblings if sibling != actor)
    for child in world.children.pop(actor, ()):
        release(world, child, "parent")
