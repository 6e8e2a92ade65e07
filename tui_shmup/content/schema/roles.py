"""What each blueprint is to the player, worked out from its components unless the level says."""

from collections.abc import Iterator

from tui_shmup.content.schema.art import Role
from tui_shmup.content.schema.level import Blueprint, Level
from tui_shmup.content.schema.uses import fired_prefabs


def roles_of(level: Level) -> list[Role]:
    """Return the role of each of `level.blueprints`."""
    parents = _parents(level)
    given = _roles_from_use(level, parents)
    roles: list[Role] = []
    for blueprint in level.blueprints:
        found = (one.spec.role or given.get(one) or _own_role(one) for one in _self_and_ancestors(blueprint, parents))
        role = next(filter(None, found), "zone" if blueprint.figure else "scenery")
        if not blueprint.spec.health and (role == "boss" or (role == "hazard" and _is_armour(blueprint, parents))):
            role = "enemy"  # it is a part of one, with no health bar of its own
        roles.append(role)
    return roles


def _is_armour(blueprint: Blueprint, parents: dict[Blueprint, Blueprint]) -> bool:
    """Return whether hits on it pass up to an ancestor."""
    spec = blueprint.spec
    passes_hits = spec.role is None and not spec.pulse and spec.collider is not None and spec.collider.hurtbox
    return passes_hits and any(one.spec.health for one in _self_and_ancestors(blueprint, parents))


def _parents(level: Level) -> dict[Blueprint, Blueprint]:
    parents = {child.blueprint: blueprint for blueprint in level.blueprints for child in blueprint.children}
    for blueprint in level.blueprints:
        parents |= {level.prefabs[prefab]: blueprint for prefab in _later_parts(blueprint) if prefab}
    for actor in level.actors:
        if actor.parent is not None:
            parents[actor.blueprint] = level.actors[actor.parent].blueprint
    return parents


def _later_parts(blueprint: Blueprint) -> Iterator[str | None]:
    """Yield the prefabs that become an actor's children during play, or take its place."""
    bomb, boss = blueprint.spec.bomb, blueprint.spec.boss
    if bomb and bomb.attached:
        yield bomb.blast
    for phase in boss.phases if boss else ():
        yield phase.attack
        yield from (cue.attach for cue in phase.cues)
    if boss and boss.death:
        yield boss.death.wreck
        yield from (cue.attach for cue in boss.death.cues)


def _self_and_ancestors(blueprint: Blueprint, parents: dict[Blueprint, Blueprint]) -> Iterator[Blueprint]:
    """Yield a blueprint and its ancestors, each once: a parent and its child can share a blueprint."""
    seen: set[Blueprint] = set()
    while blueprint not in seen:
        seen.add(blueprint)
        yield blueprint
        blueprint = parents.get(blueprint, blueprint)


def _roles_from_use(level: Level, parents: dict[Blueprint, Blueprint]) -> dict[Blueprint, Role]:
    """Find the roles that come from being named somewhere else: as a projectile, a door or a goal."""
    by_prefab: dict[str | None, Role] = {}
    by_name: dict[str | None, Role] = {}
    for blueprint in level.blueprints:
        spec = blueprint.spec
        friendly = any(one.spec.pilot for one in _self_and_ancestors(blueprint, parents))
        for prefab in fired_prefabs(spec):
            if not level.prefabs[prefab].spec.health and by_prefab.get(prefab) != "bullet":
                by_prefab[prefab] = "shot" if friendly else "bullet"
        for door in spec.switch.opens if spec.switch else ():
            by_name[door] = "door"
    if level.goal and level.goal.defeat:
        by_prefab[level.goal.defeat] = "boss"
    if level.goal and level.goal.reach:
        by_name[level.goal.reach] = "zone"
    roles = {one: by_prefab[one.prefab] for one in level.blueprints if one.prefab in by_prefab}
    return roles | {actor.blueprint: by_name[actor.name] for actor in level.actors if actor.name in by_name}


def _own_role(blueprint: Blueprint) -> Role | None:
    """Infer a role from the blueprint's own components, if they suggest one."""
    spec = blueprint.spec
    is_solid = spec.body is not None and spec.collider is not None and not spec.collider.trigger
    if spec.pilot:
        return "player"
    if spec.boss:
        return "boss"
    if spec.cancels_bullets:
        return "shot"
    if spec.pickup:
        return "pickup"
    if spec.checkpoint or spec.switch:
        return "zone"
    if spec.damage_on_contact and not spec.health:
        return "bullet" if spec.mover and spec.damage_on_contact.release_self_on_hit else "hazard"
    if spec.damage_on_contact or spec.score is not None or spec.weapon or spec.pattern:
        return None if spec.weapon and not spec.health else "enemy"
    if is_solid and spec.body:
        return "prop" if spec.body.kind == "dynamic" or spec.health else "terrain"
    return "enemy" if spec.health else None
