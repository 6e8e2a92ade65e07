"""Boss fights: a phase ends when the boss's HP has fallen by that phase's share."""

import math

from tui_shmup.content.schema.arcade import Boss
from tui_shmup.content.units import to_ticks
from tui_shmup.sim.combat.health import set_hp
from tui_shmup.sim.combat.scoring import add_score
from tui_shmup.sim.state.actors import has_room, release, spawn
from tui_shmup.sim.state.events import PhaseEnded, PhaseEvent, PhaseStarted
from tui_shmup.sim.state.records import Fight
from tui_shmup.sim.state.world import World


def hp_after(boss: Boss, phases: int, maximum: int) -> int:
    """Return the HP that a boss has left once this many phases are over."""
    shares = [phase.share for phase in boss.phases]
    return math.ceil(maximum * math.fsum(shares[phases:]) / math.fsum(shares))


def update_boss_fights(world: World) -> None:
    """Start each boss's attack when it is due, and end its phase or its fight when its HP says so."""
    for actor, fight in list(world.fights.items()):
        slot = world.slot_of.get(actor)
        if slot is None or world.is_dead(slot):
            del world.fights[actor]
            _end_phase(world, fight, cleared=fight.killed)
            continue
        fight = world.fights[actor] = fight._replace(at=world.table.position(slot))
        boss = world.table.info(slot).blueprint.spec.boss
        assert boss
        phase = boss.phases[fight.phase]
        maximum = world.table.max_hp.item(slot)
        if fight.phase < min(world.first_phase, len(boss.phases) - 1):  # practice
            world.fights[actor] = fight._replace(phase=min(world.first_phase, len(boss.phases) - 1))
            set_hp(world, slot, hp_after(boss, world.fights[actor].phase, maximum))
        elif world.table.hp.item(slot) <= hp_after(boss, fight.phase + 1, maximum):
            add_score(world, phase.score)
            _end_phase(world, fight, cleared=True)
            world.fights[actor] = Fight(fight.boss, fight.at, fight.phase + 1, world.tick + to_ticks(boss.pause))
            world.table.grace_until[slot] = world.fights[actor].attacks_at
        elif fight.attack is None and world.tick >= fight.attacks_at:
            if not fight.started:
                fight = world.fights[actor] = fight._replace(started=True, flawless=True)
                _report(world, PhaseStarted, fight)
            attack = world.level.prefabs[phase.attack]
            if has_room(world, attack):
                child = spawn(world, attack, phase.at, parent=slot, mirror=bool(world.table.mirrored[slot]))
                world.fights[actor] = fight._replace(attack=world.table.id.item(child))
        world.first_phase = 0


def _report(world: World, kind: type[PhaseEvent], fight: Fight, **fields: bool) -> None:
    boss = fight.boss.blueprint.spec.boss
    if boss and kind in world.events.wanted:
        world.report_for(kind, fight.boss, fight.at, phase=fight.phase, title=boss.phases[fight.phase].name, **fields)


def _end_phase(world: World, fight: Fight, *, cleared: bool) -> None:
    """Release a phase's attack and every pattern's bullets, so that the next phase starts on a clear field."""
    if fight.started:
        captured = cleared and fight.flawless and not world.pending_hits
        _report(world, PhaseEnded, fight, captured=captured, timed_out=False)
    if fight.attack is not None:
        release(world, fight.attack, "parent")
    for bullet in sorted(world.table.id[world.table.emitter_id > 0].tolist()):
        release(world, bullet, "cancelled")
