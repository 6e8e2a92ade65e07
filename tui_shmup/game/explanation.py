"""Why one actor does not hurt another: every check that a hit must pass, and which of them fail."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.sweep import gap_between
from tui_shmup.sim.combat.health import nearest_health, protection_of
from tui_shmup.sim.state.contact_set import pair_key
from tui_shmup.sim.state.records import Protection, SpentAttack
from tui_shmup.sim.state.table import ActorInfo
from tui_shmup.sim.state.world import World

Cause = Literal["layers", "collider", "bodies", "position", "damage", "health"]

_RAISE_DAMAGE = "Raise damage_on_contact.damage above 0."
_TOUCH_AGAIN = "Part them and let them touch again, or set damage_on_contact.interval."
# For each, the words that follow "it was", and the remedy.
_PROTECTIONS: dict[Protection, tuple[str, str]] = {
    "flag": ("invulnerable", "Turn invulnerable off."),
    "grace": ("invulnerable, by grace", "Hit it once the grace has ended."),
    "shield": ("invulnerable, by a shield", "Hit it once the shield has ended."),
    "bomb": ("saved by an automatic bomb", "Play at a higher difficulty, or lower bomb.automatic_below_rank."),
}


class Failure(NamedTuple):
    cause: Cause
    owner: str  # the part that owns the failure, such as "the collider of player"
    reason: str
    remedy: str


@dataclass(frozen=True)
class Explanation:
    """Why one actor does or does not hurt another."""

    failures: tuple[Failure, ...]  # in the order in which the engine makes its checks
    summary: str | None  # the hit that will land or has landed, or the contact that spent the attacker
    notes: tuple[str, ...] = ()  # each actor's layer, body kind and whether it is a trigger

    @property
    def causes(self) -> tuple[Cause, ...]:
        """Every check that fails, in order."""
        return tuple(dict.fromkeys(failure.cause for failure in self.failures))

    @property
    def cause(self) -> Cause | None:
        """The first check that fails; None if nothing prevents a hit."""
        return self.failures[0].cause if self.failures else None

    @property
    def owner(self) -> str | None:
        """The part that owns the first failure."""
        return self.failures[0].owner if self.failures else None

    @property
    def reason(self) -> str:
        """What is wrong in the first failure, or else the summary."""
        return self.failures[0].reason if self.failures else self.summary or ""

    @property
    def remedy(self) -> str | None:
        """What to change for the first failure."""
        return self.failures[0].remedy if self.failures else None

    def __str__(self) -> str:
        lines = [
            f"{'Also' if number else 'No hit,'} because of {failure.owner}: {failure.reason} {failure.remedy}"
            for number, failure in enumerate(self.failures)
        ]
        return "\n".join(filter(None, [*lines, self.summary, *self.notes]))


def explain(world: World, attacker_id: int, target_id: int) -> Explanation:
    """Check a pair of actors as they are, or explain the contact between them that has consumed the attacker."""
    if spent := spent_on(world, attacker_id, target_id):
        return _explain_spent(spent)
    for actor in (attacker_id, target_id):
        if actor not in world.slot_of:
            failure = Failure("collider", f"the collider of #{actor}", "that actor is gone.", "Pick a live one.")
            return Explanation((failure,), None)
    attacker, target = world.slot_of[attacker_id], world.slot_of[target_id]
    notes = tuple(_describe(world, slot) for slot in dict.fromkeys((attacker, target)))
    failures = tuple(_failures(world, attacker, target))
    return Explanation(failures, None if failures else _coming_hit(world, attacker, target), notes)


def spent_on(world: World, attacker_id: int, target_id: int) -> SpentAttack | None:
    """Find the recent contact with this target, or with a hurtbox of its Health, that consumed this attacker."""
    if attacker_id in world.slot_of:
        return None
    for spent in reversed(world.collisions.spent_attacks):
        if spent.attacker.id == attacker_id and target_id in (spent.target.id, (spent.receiver or spent.target).id):
            return spent
    return None


def _explain_spent(spent: SpentAttack) -> Explanation:
    failures = []
    if spent.amount <= 0:
        failures.append(_no_damage(spent.attacker, spent.amount))
    if spent.receiver is None:
        reason = "it is a wall, and neither it nor any ancestor has living Health."
        failures.append(Failure("health", f"the Health of {spent.target.label}", reason, "Give it health."))
    elif spent.protection:
        state, remedy = _PROTECTIONS[spent.protection]
        failures.append(Failure("health", f"the Health of {spent.receiver.label}", f"it was {state}.", remedy))

    touch = f"{spent.attacker.label} touched {spent.target.label} at tick {spent.tick} and was consumed"
    if failures or spent.receiver is None:
        return Explanation(tuple(failures), f"{touch}, doing no harm.")
    loss = f"{spent.amount} HP from {spent.receiver.label}"
    result = f"It takes {loss} unless a late bomb cancels it" if spent.delayed else f"It took {loss}"
    return Explanation((), f"Nothing prevented the hit: {touch}. {result}.")


def _failures(world: World, attacker: int, target: int) -> Iterator[Failure]:
    """Make every check that applies to two live actors, in the order in which the engine does."""
    table = world.table
    a, b = table.info(attacker), table.info(target)
    both_have_colliders = a.blueprint.spec.collider and b.blueprint.spec.collider
    if both_have_colliders and not world.layers_meet(table.layer.item(attacker), table.layer.item(target)):
        one, other = world.layer_name(attacker), world.layer_name(target)
        reason = f"the layers {one} and {other} do not meet, so the pair is never tested."
        yield Failure("layers", "the layer matrix", reason, f'Add ["{one}", "{other}"] to layers.collide.')
    yield from _collider_failures(world, attacker, target)
    if table.is_static[attacker] and table.is_static[target]:
        owner = f"the bodies of {a.label} and {b.label}"
        reason = "two static bodies get no events about each other."
        yield Failure("bodies", owner, reason, "Make one kinematic, or remove its body.")

    entered = world.collisions.contacts.entered(a.id, b.id)
    gap = gap_between(world.placed(attacker), world.placed(target)) if both_have_colliders else 0.0
    if gap > TOUCH and not _met_while_moving(world, a, b):
        entered = None
        reason = f"they do not touch: the gap is {gap:.3g} units."
        yield Failure("position", "their shapes and positions", reason, "Move one closer, or make a collider larger.")
    yield from _damage_and_health_failures(world, attacker, target, entered)


def _met_while_moving(world: World, a: ActorInfo, b: ActorInfo) -> bool:
    """Whether the last tick's contact between the two is one that they have already passed or bounced out of."""
    contacts = world.collisions.contacts
    key = pair_key(a.id, b.id)
    return contacts.entered(a.id, b.id) == world.tick and (key in contacts.swept or key in contacts.solver_poses)


def _collider_failures(world: World, attacker: int, target: int) -> Iterator[Failure]:
    for slot in dict.fromkeys((attacker, target)):
        info = world.table.info(slot)
        owner = f"the collider of {info.label}"
        collider = info.blueprint.spec.collider
        if not collider:
            remedy = "Give it one, or ask about one of its children." if world.children.get(info.id) else "Give it one."
            yield Failure("collider", owner, "it is missing.", remedy)
            continue
        if not world.table.collides[slot]:
            reason = "it is disabled, as an open door." if info.name in world.doors.open else "it is disabled."
            yield Failure("collider", owner, reason, "Enable it.")
        if slot == target and not collider.hurtbox:
            reason = "it is no hurtbox: it reports contacts and takes no damage."
            yield Failure("collider", owner, reason, "Set hurtbox = true.")
    if attacker == target:
        yield Failure("collider", owner, "a collider never meets itself.", "Pick two different actors.")


def _damage_and_health_failures(world: World, attacker: int, target: int, entered: int | None) -> Iterator[Failure]:
    """Check what follows a contact. `entered` is the tick of the pair's Enter, if they touch."""
    a, b = world.table.info(attacker), world.table.info(target)
    owner = f"the DamageOnContact of {a.label}"
    effect = a.blueprint.spec.damage_on_contact
    amount = world.contact_damage(attacker)
    health_failure = _health_failure(world, target)
    if effect is None or amount is None:
        yield Failure("damage", owner, "it has none, so a touch does nothing more.", "Give it damage_on_contact.")
    elif amount <= 0:
        yield _no_damage(a, amount)
    elif entered is not None and not effect.interval:
        spent = "it is already spent on this overlap"
        if world.collisions.last_hits.get((a.id, b.id), 0) >= entered:
            yield Failure("damage", owner, f"{spent}: it hit on Enter, at tick {entered}.", _TOUCH_AGAIN)
        elif not health_failure:  # which would be the better explanation
            yield Failure("damage", owner, f"{spent}: its Enter, at tick {entered}, did no harm.", _TOUCH_AGAIN)
    if health_failure:
        yield health_failure


def _no_damage(attacker: ActorInfo, amount: int) -> Failure:
    return Failure("damage", f"the DamageOnContact of {attacker.label}", f"its damage is {amount}.", _RAISE_DAMAGE)


def _health_failure(world: World, target: int) -> Failure | None:
    table = world.table
    receiver = nearest_health(world, target)
    owner = f"the Health of {table.info(target if receiver is None else receiver).label}"
    if receiver is None:
        return Failure("health", owner, "it has none, and nor does any ancestor.", "Give it health.")
    if world.is_dead(receiver):
        return Failure("health", owner, "it is dead.", "Set its maximum, which refills it.")
    protection = protection_of(world, receiver)
    if protection == "flag":
        return Failure("health", owner, "it is invulnerable.", "Turn invulnerable off.")
    if protection:
        ticks = max(table.shield_until.item(receiver), table.grace_until.item(receiver)) - world.tick
        source = "a shield" if protection == "shield" else "grace"
        reason = f"it is invulnerable for {ticks / TICKS_PER_SECOND:.2f} s more, by {source}."
        return Failure("health", owner, reason, "Wait, or turn invulnerable off.")
    return None


def _coming_hit(world: World, attacker: int, target: int) -> str:
    """Say when the next hit lands, for a pair that passes every check."""
    a, b = world.table.info(attacker), world.table.info(target)
    receiver = nearest_health(world, target)
    effect = a.blueprint.spec.damage_on_contact
    assert effect and receiver is not None
    entered = world.collisions.contacts.entered(a.id, b.id)
    when = "in the next tick, if they still touch"
    if entered is not None:
        interval = to_ticks(effect.interval)
        when = f"again in {interval - (world.tick - entered) % interval} ticks"
    loss = f"{world.contact_damage(attacker)} HP from {world.table.info(receiver).label}"
    return f"Nothing prevents a hit: {a.label} takes {loss} {when}."


def _describe(world: World, slot: int) -> str:
    info = world.table.info(slot)
    body = info.blueprint.spec.body
    kind = f"a {body.kind} body" if body else "no body"
    if not info.blueprint.spec.collider:
        return f"{info.label} has no collider and {kind}."
    solidity = "solid" if world.table.solid[slot] else "a trigger"
    return f"{info.label} is {solidity} on {world.layer_name(slot)}, with {kind}."
