"""Winning and losing."""

from tui_shmup.content.schema.level_file import Goal
from tui_shmup.content.units import to_ticks
from tui_shmup.sim.combat.scoring import award_tally
from tui_shmup.sim.rules.bosses import judge_killed_bosses
from tui_shmup.sim.rules.extra_hp import repair_pilots
from tui_shmup.sim.rules.team import update_countdown
from tui_shmup.sim.state.world import World


def decide_outcome(world: World) -> None:
    """Mark the run as won or lost, if it now is.

    A tie goes to the player, and a decided outcome never changes.
    """
    if world.outcome != "playing":
        return
    if world.team:
        update_countdown(world, world.team)
    if world.level.goal and _is_met(world, world.level.goal):
        if not any(fight.is_ending for fight in world.fights.values()):  # a staged death plays out first
            world.outcome = "won"
            judge_killed_bosses(world)
            award_tally(world)
            repair_pilots(world)
    elif world.goal.pilot_died and not world.living_pilots() and not world.table.revive_at.any():
        world.outcome = "lost"


def _is_met(world: World, goal: Goal) -> bool:
    return (
        (goal.reach is None or world.goal.reached)
        and (goal.defeat is None or world.goal.defeated)
        and (goal.survive is None or world.clock >= to_ticks(goal.survive))
        and (not goal.clear or _is_clear(world))
    )


def _is_clear(world: World) -> bool:
    if world.level.endless or world.waves.arrived < len(world.level.arrivals):
        return False
    alive = world.table.infos[world.table.hp > 0]
    return not any(info.blueprint.spec.score is not None for info in alive)
