"""Boss fights.

Each phase is a wait, in which the boss is invulnerable, and then an attack. The phase is cleared when the boss's HP has
fallen by its share, and times out if it has a limit. The boss's death ends the fight, after a staged death if it has
one. So does the last phase's time-out, after the boss has flown off. The stage's clock waits until the fight is over.

The rules go in one direction: `health.py` only notes on the fight that the boss was killed or a pilot was hit, and
everything follows from that here, once a tick.
"""

import math

from msgspec.structs import replace

from tui_shmup.content.schema.arcade import Boss, BossMove
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.combat.gems import cancel_into_gems
from tui_shmup.sim.combat.health import set_hp
from tui_shmup.sim.combat.scoring import award, halve_gem_worth
from tui_shmup.sim.rules.boss_moves import begin_leg
from tui_shmup.sim.rules.cues import Anchor, play_cues, skip_boss_cues, spawn_if_room
from tui_shmup.sim.state.actors import has_room, release, spawn
from tui_shmup.sim.state.events import PhaseEnded, PhaseEvent, PhaseStarted
from tui_shmup.sim.state.fights import Fight, Leg
from tui_shmup.sim.state.hierarchy import descendants
from tui_shmup.sim.state.world import World

_ESCAPE_SECONDS = 2.0
_ESCAPE_TO = (0.0, 18.0)  # far enough above the screen for a large boss


def hp_after(boss: Boss, phases: int, maximum: int) -> int:
    """Return the HP that a boss has left once this many phases are over."""
    shares = [phase.share for phase in boss.phases]
    return math.ceil(maximum * math.fsum(shares[phases:]) / math.fsum(shares))


def update_boss_fights(world: World) -> None:
    """Advance each fight by one tick."""
    for actor in list(world.fights):
        fight = _advance(world, world.fights[actor])
        if fight is None:
            del world.fights[actor]
        else:
            world.fights[actor] = replace(fight, age=fight.age + 1)


def _advance(world: World, fight: Fight) -> Fight | None:
    """Return the fight's next state, or None if it is over."""
    if fight.state == "dying":
        return _advance_death(world, fight)
    slot = world.slot_of.get(fight.boss.id)
    if fight.state == "escaping":
        return _advance_escape(world, fight)
    if slot is None or world.is_dead(slot):
        _end_phase(world, fight, cleared=fight.killed)
        return _begin_death(world, fight) if fight.killed and fight.spec.death else None

    fight = replace(fight, at=world.table.position(slot))
    last_phase = len(fight.spec.phases) - 1
    first_phase = min(world.first_phase, last_phase)
    world.first_phase = 0
    if fight.phase < first_phase:
        fight = _skip_to(world, slot, fight, first_phase)
    elif world.table.hp.item(slot) <= _hp_at_start(world, slot, fight, fight.phase + 1):
        award(world, fight.phase_spec.score, "phase", fight.boss, fight.at)
        _end_phase(world, fight, cleared=True)
        fight = _next_phase(world, slot, fight)
    elif fight.state == "attacking" and fight.ticks_left(world.tick) == 0:
        _end_phase(world, fight, cleared=False, timed_out=True)
        if fight.phase == last_phase:
            return _begin_escape(world, slot, fight)
        set_hp(world, slot, max(_hp_at_start(world, slot, fight, fight.phase + 1), 1))
        fight = _next_phase(world, slot, fight)
    elif fight.attack is None and world.tick >= fight.attacks_at:
        fight = _begin_attack(world, slot, fight)

    if fight.age == 0:
        fight = _transform(world, slot, fight)
    if cues := fight.phase_spec.cues:
        play_cues(world, cues, fight.age, _anchor(fight, fight.boss.id))
    return fight


def _hp_at_start(world: World, slot: int, fight: Fight, phase: int) -> int:
    return hp_after(fight.spec, phase, world.table.max_hp.item(slot))


def _anchor(fight: Fight, owner: int | None) -> Anchor:
    return Anchor(fight.boss, fight.at, fight.mirrored, owner)


def _skip_to(world: World, slot: int, fight: Fight, phase: int) -> Fight:
    """Start the fight at a later phase, for practice, with the boss as the earlier ones would have left it."""
    for skipped in fight.spec.phases[:phase]:
        _set_sprite(world, slot, skipped.sprite)
        skip_boss_cues(world, skipped.cues, _anchor(fight, fight.boss.id))
        fight = _fly_home(world, slot, fight, skipped.home)
    set_hp(world, slot, _hp_at_start(world, slot, fight, phase))
    return replace(fight, phase=phase, age=0)


def _next_phase(world: World, slot: int, fight: Fight) -> Fight:
    attacks_at = world.tick + to_ticks(fight.spec.pause)
    world.table.grace_until[slot] = attacks_at
    halt = Leg(None, fight.at, fight.at, fight.at, warning=0, flight=1, wait=0, ease=False) if fight.leg else None
    return Fight(fight.boss, fight.at, fight.mirrored, fight.phase + 1, attacks_at, leg=halt)


def _transform(world: World, slot: int, fight: Fight) -> Fight:
    """Give the boss its phase's look and send it to the phase's home, as the wait before the phase begins."""
    _set_sprite(world, slot, fight.phase_spec.sprite)
    return _fly_home(world, slot, fight, fight.phase_spec.home)


def _set_sprite(world: World, slot: int, sprite: str | None) -> None:
    if sprite:
        world.table.blueprint[slot] = world.level.variants[world.table.info(slot).blueprint, sprite].index


def _fly_home(world: World, slot: int, fight: Fight, home: Point | None) -> Fight:
    if home is None:
        return fight
    leg = begin_leg(world, slot, BossMove(to=home))
    return replace(fight, leg=leg._replace(flight=max(fight.attacks_at - world.tick, 1)))


def _begin_attack(world: World, slot: int, fight: Fight) -> Fight:
    if fight.state == "waiting":
        fight = replace(fight, state="attacking", flawless=True, grazes=0, spawn_score=0)
        _report(world, PhaseStarted, fight)
    attack = world.level.prefabs[fight.phase_spec.attack]
    if not has_room(world, attack):
        return fight  # it is tried again in the next tick
    child = spawn(world, attack, fight.phase_spec.at, parent=slot, mirror=fight.mirrored)
    return replace(fight, attack=world.table.id.item(child))


def judge_killed_bosses(world: World) -> None:
    """Judge the phase of each boss that a command has just killed, so that it counts before the stage is won."""
    for actor, fight in world.fights.items():
        if fight.killed:
            world.fights[actor] = _judge_phase(world, fight, cleared=True, timed_out=False)


def _judge_phase(world: World, fight: Fight, *, cleared: bool, timed_out: bool) -> Fight:
    """Report the end of a phase, once, and pay for its capture."""
    if fight.state == "waiting" and cleared:  # by its very first hit, or by one that went through the phase before
        fight = replace(fight, state="attacking", flawless=world.tick >= fight.attacks_at)
        _report(world, PhaseStarted, fight)
    if fight.state != "attacking":
        return fight
    captured = cleared and fight.flawless and not world.pending_hits
    _report(world, PhaseEnded, fight, captured=captured, timed_out=timed_out)
    world.scoring.phases += 1
    if captured:
        world.scoring.captures += 1
        award(world, fight.capture_bonus(world.tick), "capture", fight.boss, fight.at)
    if timed_out:
        halve_gem_worth(world)
    return replace(fight, state="judged", captured=captured)


def _end_phase(world: World, fight: Fight, *, cleared: bool, timed_out: bool = False) -> None:
    """Judge a phase, and release its attack and every pattern's bullets, so that the field is clear."""
    captured = _judge_phase(world, fight, cleared=cleared, timed_out=timed_out).captured
    if fight.attack is not None:
        release(world, fight.attack, "parent")
    bullets = sorted(world.table.id[world.table.emitter_id > 0].tolist())
    if cleared:
        cancel_into_gems(world, bullets, make_up_at=fight.at if captured else None)
    for bullet in bullets:
        release(world, bullet, "cancelled")


def _report(world: World, kind: type[PhaseEvent], fight: Fight, **fields: bool) -> None:
    if kind in world.events.wanted:
        world.report_for(kind, fight.boss, fight.at, phase=fight.phase, title=fight.phase_spec.name, **fields)


def _begin_death(world: World, fight: Fight) -> Fight | None:
    death = fight.spec.death
    assert death
    _protect_pilots(world, to_ticks(death.seconds))
    if death.hold_fire:
        _pause_weapons(world, to_ticks(death.seconds))
    wreck = spawn_if_room(world, death.wreck, fight.at, mirror=fight.mirrored) if death.wreck else None
    return _advance_death(world, replace(fight, state="dying", age=0, attack=None, wreck=wreck, leg=None))


def _advance_death(world: World, fight: Fight) -> Fight | None:
    death = fight.spec.death
    assert death
    if fight.wreck is not None and fight.wreck in world.slot_of:
        fight = replace(fight, at=world.table.position(world.slot_of[fight.wreck]))
    play_cues(world, death.cues, fight.age, _anchor(fight, fight.wreck))
    if fight.age < to_ticks(death.seconds):
        return fight
    if fight.wreck is not None:
        release(world, fight.wreck, "expired")
    return None


def _begin_escape(world: World, slot: int, fight: Fight) -> Fight:
    """Send off a boss whose last phase has timed out. It can no longer hurt or be hurt."""
    for actor in (fight.boss.id, *descendants(world, fight.boss.id)):
        part = world.slot_of[actor]
        world.emitters.pop(actor, None)
        world.scripted.pop(actor, None)
        world.table.spins[part] = world.table.expires[part] = False
        world.table.deals_damage[part] = world.table.repeats_damage[part] = False
        world.table.invulnerable[part] = True
    _protect_pilots(world, to_ticks(_ESCAPE_SECONDS))
    if world.level.goal and world.level.goal.defeat and world.level.goal.defeat == fight.boss.blueprint.prefab:
        world.goal.defeated = True
    leg = begin_leg(world, slot, BossMove(to=_ESCAPE_TO, seconds=_ESCAPE_SECONDS))
    return replace(fight, state="escaping", age=0, attack=None, leg=leg)


def _advance_escape(world: World, fight: Fight) -> Fight | None:
    if fight.age < to_ticks(_ESCAPE_SECONDS):
        return fight
    release(world, fight.boss.id, "left_screen")
    return None


def _protect_pilots(world: World, ticks: int) -> None:
    """Shield the pilots while a fight that is already decided plays out."""
    for slot in world.living_pilots():
        world.pending_hits.pop(world.table.id.item(slot), None)
        world.table.shield_until[slot] = max(world.table.shield_until.item(slot), world.tick + ticks + 1)


def _pause_weapons(world: World, ticks: int) -> None:
    """Put the weapons of the pilots and of their children on a cooldown."""
    for pilot in world.living_pilots():
        children = descendants(world, world.table.id.item(pilot))
        for slot in (pilot, *(world.slot_of[child] for child in children)):
            if world.table.info(slot).blueprint.spec.weapon:
                world.table.cooldown[slot] = ticks
