"""Why one actor does not hurt another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.sweep import gap_between
from tui_shmup.sim.combat.health import nearest_health
from tui_shmup.sim.state.table import BodyKind
from tui_shmup.sim.state.world import World

Cause = Literal["layers", "collider", "bodies", "position", "damage", "health"]
_Failure = tuple[Cause, str, str, str]  # the cause, its owner, what is wrong and what to change


@dataclass(frozen=True)
class Explanation:
    cause: Cause | None  # the first thing that prevents a hit; None if nothing does
    owner: str | None  # the part that owns the failure, such as "the collider of player"
    reason: str
    remedy: str | None
    notes: tuple[str, ...]  # each actor's layer, body kind and whether it is a trigger

    def __str__(self) -> str:
        verdict = f"No hit, because of {self.owner}: {self.reason} {self.remedy}" if self.cause else self.reason
        return "\n".join([verdict, *self.notes])


def explain(world: World, attacker_id: int, target_id: int) -> Explanation:
    for actor in (attacker_id, target_id):
        if actor not in world.slot_of:
            return Explanation("collider", f"the collider of #{actor}", "that actor is gone.", "Pick a live one.", ())
    attacker, target = world.slot_of[attacker_id], world.slot_of[target_id]
    notes = tuple(_describe(world, slot) for slot in dict.fromkeys((attacker, target)))
    if failure := next(_failures(world, attacker, target), None):
        return Explanation(*failure, notes)
    return Explanation(None, None, _the_hit(world, attacker, target), None, notes)


def _failures(world: World, attacker: int, target: int) -> Iterator[_Failure]:
    """In the order in which the engine meets them. Each check may assume that those before it passed."""
    table = world.table
    a, b = table.info(attacker), table.info(target)
    a_collider, b_collider = a.blueprint.spec.collider, b.blueprint.spec.collider
    if a_collider and b_collider and not world.layers_meet(a.blueprint.layer, b.blueprint.layer):
        pair = f'["{a_collider.layer}", "{b_collider.layer}"]'
        reason = f"the layers {a_collider.layer} and {b_collider.layer} do not meet, so the pair is never tested."
        yield "layers", "the layer matrix", reason, f"Add {pair} to layers.collide."
    yield from _collider_failures(world, attacker, target)
    if table.body.item(attacker) == table.body.item(target) == BodyKind.STATIC:
        reason = "two static bodies get no events about each other."
        yield "bodies", f"the bodies of {a.label} and {b.label}", reason, "Make one kinematic, or remove its body."
    if (gap := gap_between(world.placed(attacker), world.placed(target))) > TOUCH:
        reason = f"they do not touch: the gap is {gap:.3g} units."
        yield "position", "their shapes and positions", reason, "Move one closer, or make a collider larger."

    owner, effect = f"the DamageOnContact of {a.label}", a.blueprint.spec.damage_on_contact
    if not effect:
        yield "damage", owner, "it has none, so they touch and nothing more.", "Give it damage_on_contact."
        return
    if effect.damage <= 0:
        yield "damage", owner, f"its damage is {effect.damage}.", "Raise damage_on_contact.damage above 0."
    entered = None if effect.interval else world.collisions.contacts.entered(a.id, b.id)
    again = "Part them and let them touch again, or set damage_on_contact.interval."
    if entered is not None and world.collisions.last_hits.get((a.id, b.id), 0) >= entered:
        yield "damage", owner, f"it is already spent on this overlap: it hit on Enter, at tick {entered}.", again
    yield from _health_failures(world, target)
    if entered is not None:
        yield "damage", owner, f"it is already spent on this overlap: its Enter, at tick {entered}, did no harm.", again


def _collider_failures(world: World, attacker: int, target: int) -> Iterator[_Failure]:
    for slot in (attacker, target):
        info = world.table.info(slot)
        owner, collider = f"the collider of {info.label}", info.blueprint.spec.collider
        if not collider:
            remedy = "Give it one, or ask about one of its children." if world.children.get(info.id) else "Give it one."
            yield "collider", owner, "it is missing.", remedy
        elif not world.table.collides[slot]:
            is_door = info.name in world.doors.open
            yield "collider", owner, f"it is disabled{', as an open door' if is_door else ''}.", "Enable it."
        elif slot == target and not collider.hurtbox:
            yield "collider", owner, "it is no hurtbox: it reports contacts and takes no damage.", "Set hurtbox = true."
    if attacker == target:
        yield "collider", owner, "a collider never meets itself.", "Pick two different actors."


def _health_failures(world: World, target: int) -> Iterator[_Failure]:
    table, victim = world.table, nearest_health(world, target)
    owner = f"the Health of {table.info(target if victim is None else victim).label}"
    if victim is None:
        yield "health", owner, "it has none, and nor does any ancestor.", "Give it health."
    elif world.is_dead(victim):
        yield "health", owner, "it is dead.", "Set its maximum, which refills it."
    elif table.invulnerable[victim]:
        yield "health", owner, "it is invulnerable.", "Turn invulnerable off."
    elif world.is_invulnerable(victim):
        until, why = max((table.shield_until.item(victim), "a shield"), (table.grace_until.item(victim), "grace"))
        reason = f"it is invulnerable for {(until - world.tick) / TICKS_PER_SECOND:.2f} s more, by {why}."
        yield "health", owner, reason, "Wait, or turn invulnerable off."


def _the_hit(world: World, attacker: int, target: int) -> str:
    a, b, victim = world.table.info(attacker), world.table.info(target), nearest_health(world, target)
    effect, entered = a.blueprint.spec.damage_on_contact, world.collisions.contacts.entered(a.id, b.id)
    assert effect and victim is not None
    when = "in the next tick, if they still touch"
    if entered is not None:
        interval = to_ticks(effect.interval)
        when = f"again in {interval - (world.tick - entered) % interval} ticks"
    return f"Nothing prevents a hit: {a.label} takes {effect.damage} HP from {world.table.info(victim).label} {when}."


def _describe(world: World, slot: int) -> str:
    info = world.table.info(slot)
    collider, body = info.blueprint.spec.collider, info.blueprint.spec.body
    kind = f"a {body.kind} body" if body else "no body"
    if not collider:
        return f"{info.label} has no collider and {kind}."
    return f"{info.label} is {'solid' if world.table.solid[slot] else 'a trigger'} on {collider.layer}, with {kind}."
