"""One tick."""

from collections.abc import Sequence

from tui_shmup.sim.bodies.solver import move_bodies
from tui_shmup.sim.collision.contacts import end_broken_contacts, update_contacts
from tui_shmup.sim.combat.bombs import use_bombs
from tui_shmup.sim.combat.gems import steer_gems
from tui_shmup.sim.combat.hits import apply_hits
from tui_shmup.sim.combat.scoring import count_grazes, decay_chain
from tui_shmup.sim.combat.weapons import fire_weapons
from tui_shmup.sim.movement import camera
from tui_shmup.sim.movement.motion import move, release_off_screen, steer_chasers, steer_scripted
from tui_shmup.sim.movement.pilots import keep_pilots_on_screen, steer_pilots
from tui_shmup.sim.movement.timers import run_timers
from tui_shmup.sim.patterns.runner import run_patterns
from tui_shmup.sim.rules.boss_moves import steer_bosses
from tui_shmup.sim.rules.bosses import update_boss_fights
from tui_shmup.sim.rules.cues import play_level_cues
from tui_shmup.sim.rules.extra_hp import award_extra_hp
from tui_shmup.sim.rules.outcome import decide_outcome
from tui_shmup.sim.rules.revival import revive_pilots
from tui_shmup.sim.rules.squeeze import rescue_squeezed_pilots
from tui_shmup.sim.rules.standstill import awaits_continue, stand_still
from tui_shmup.sim.rules.team import update_team
from tui_shmup.sim.rules.waves import spawn_waves
from tui_shmup.sim.rules.zones import update_zones
from tui_shmup.sim.state.hierarchy import follow_parents
from tui_shmup.sim.state.inputs import Input
from tui_shmup.sim.state.world import World


def step(world: World, inputs: Sequence[Input]) -> None:
    """Advance by 1/60 s. Events wait in their queue until the caller delivers them."""
    world.tick += 1
    start_angles = world.table.angle.copy()
    if world.team:
        update_team(world, world.team, inputs)
    else:
        revive_pilots(world, inputs)
    if awaits_continue(world):
        stand_still(world)
        return
    world.waves.clock_offset -= bool(world.fights)
    living = world.living_pilots()
    by_pilot = {
        pilot: pilot_input
        for pilot, pilot_input in zip(world.pilots, inputs, strict=False)
        if world.slot_of.get(pilot) in living
    }

    # Decide.
    use_bombs(world, by_pilot)
    steer_pilots(world, by_pilot)
    fire_weapons(world, by_pilot)
    spawn_waves(world)
    play_level_cues(world)
    run_timers(world)
    steer_scripted(world)
    steer_chasers(world)
    steer_bosses(world)
    steer_gems(world)
    run_patterns(world)

    # Move. Bodies go last and stop at solids, so that they sweep no trigger behind a wall.
    camera.scroll(world)
    move(world)
    keep_pilots_on_screen(world)
    follow_parents(world)
    solver_contacts = move_bodies(world, start_angles)
    camera.follow(world)

    # Collide: broad phase, narrow phase, then Enter, Stay and Leave.
    update_contacts(world, solver_contacts)

    # Act on the contacts.
    apply_hits(world)
    update_zones(world)
    count_grazes(world)
    decay_chain(world)
    update_boss_fights(world)
    rescue_squeezed_pilots(world)
    release_off_screen(world)
    end_broken_contacts(world)
    decide_outcome(world)
    award_extra_hp(world)
