"""The rules for two pilots: a ship whose pilot is away, rescuing a partner, and one continue for both.

A pilot is flying, away or down. While one is flying, play goes on, and a partner who is down can be rescued. Once
neither is flying and one is down, time stands still for a countdown. In it a pilot who is away may return, or either
may take a continue. The run is lost when it ends.
"""

from collections.abc import Sequence

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.trig import length
from tui_shmup.sim.combat.health import CONTINUE_TICKS, set_hp
from tui_shmup.sim.rules.revival import asks_to_continue, revive_in_place, revive_pilots, spend_continue
from tui_shmup.sim.state.hierarchy import teleport
from tui_shmup.sim.state.inputs import Input
from tui_shmup.sim.state.records import TeamState
from tui_shmup.sim.state.world import World

RESCUE_REACH = 1.8  # units
_FIRST_RESCUE_TICKS = 90
_MORE_RESCUE_TICKS = 45  # for each earlier rescue in the stage, so that rescues are not endless lives
_RESCUED_HP = 1
_GRACE_TICKS = 2 * TICKS_PER_SECOND
_RETURN_TO_PARTNER_AFTER = 3 * TICKS_PER_SECOND  # away; by then a wall may have scrolled over the ship
_WAIT_FOR_PARTNER_TICKS = 5 * TICKS_PER_SECOND


def ticks_to_rescue(team: TeamState) -> int:
    return _FIRST_RESCUE_TICKS + team.rescues * _MORE_RESCUE_TICKS


def update_team(world: World, team: TeamState, inputs: Sequence[Input]) -> None:
    """Apply the pilots' comings and goings, and bring back any who is down. It takes the place of `revive_pilots`."""
    for pilot, pilot_input in zip(world.pilots, inputs, strict=False):
        if pilot in world.slot_of:
            _update_presence(world, team, pilot, away=pilot_input.away)
    update_countdown(world, team)
    if not world.goal.pilot_died and not team.rescue_ticks:
        return
    if world.save_point:
        revive_pilots(world, inputs)
    elif world.living_pilots():
        _update_rescue(world, team)
    else:
        team.rescue_ticks = 0
        _count_down(world, inputs)


def update_countdown(world: World, team: TeamState) -> None:
    """Start the countdown when the last pilot stops flying, and cancel it when one flies again."""
    down = _down_pilots(world)
    world.goal.pilot_died = bool(down) or not all(map(world.slot_of.__contains__, world.pilots))
    if world.save_point or not (down or team.is_counting_down):
        return
    if world.outcome != "playing" or world.living_pilots():
        team.is_counting_down = False
        for slot in down:
            world.table.revive_at[slot] = 0
    elif down and not team.is_counting_down:
        team.is_counting_down = True
        if world.continues:
            world.table.revive_at[down] = world.tick + CONTINUE_TICKS
        elif len(down) < len(world.pilots):
            world.table.revive_at[down] = world.tick + _WAIT_FOR_PARTNER_TICKS


def _down_pilots(world: World) -> list[int]:
    return [slot for slot in map(world.slot_of.get, world.pilots) if slot is not None and world.is_dead(slot)]


def _update_presence(world: World, team: TeamState, pilot: int, *, away: bool) -> None:
    """Keep an absent pilot's ship out of all contacts, and give it a moment's grace on its return."""
    table = world.table
    slot = world.slot_of[pilot]
    if away:
        team.away_ticks[pilot] = team.away_ticks.get(pilot, 0) + 1
        table.collides[slot] = False
        table.grace_until[slot] = max(table.grace_until.item(slot), world.tick + _GRACE_TICKS)
    elif pilot in team.away_ticks:
        partners = world.living_pilots()
        if team.away_ticks.pop(pilot) >= _RETURN_TO_PARTNER_AFTER and partners and not world.is_dead(slot):
            teleport(world, slot, table.position(partners[0]))
        collider = table.info(slot).blueprint.spec.collider
        table.collides[slot] = collider is not None and collider.enabled


def _update_rescue(world: World, team: TeamState) -> None:
    """Count the ticks that the partner stays beside a pilot who is down. They run back while the partner is not."""
    table = world.table
    down = _down_pilots(world)
    if not down or world.outcome != "playing":
        team.rescue_ticks = 0
        return
    slot = down[0]
    rescuer = world.living_pilots()[0]
    distance = length(table.x.item(rescuer) - table.x.item(slot), table.y.item(rescuer) - table.y.item(slot))
    team.rescue_ticks = max(team.rescue_ticks + (1 if distance <= RESCUE_REACH else -1), 0)
    if team.rescue_ticks >= ticks_to_rescue(team):
        team.rescue_ticks = 0
        team.rescues += 1
        teleport(world, slot, table.position(rescuer))  # which, unlike the wreck, cannot be inside a wall
        table.grace_until[slot] = world.tick + _GRACE_TICKS
        set_hp(world, slot, _RESCUED_HP)


def _count_down(world: World, inputs: Sequence[Input]) -> None:
    """End the countdown if its time is up, or spend one continue on both pilots if either asks."""
    down = _down_pilots(world)
    ticks_left = max((world.table.revive_at.item(slot) for slot in down), default=0) - world.tick
    if ticks_left <= 0:
        world.table.revive_at[down] = 0
    elif world.continues and any(asks_to_continue(one, ticks_left) for one in inputs[: len(world.pilots)]):
        spend_continue(world)
        for slot in down:
            revive_in_place(world, slot)
