"""Bringing a dead pilot back, before the outcome is decided: at a checkpoint, or in place with a continue."""

from collections.abc import Sequence

from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.sim.combat.bombs import spawn_blast
from tui_shmup.sim.combat.health import CONTINUE_TICKS, set_max_health
from tui_shmup.sim.movement import camera
from tui_shmup.sim.state.hierarchy import teleport
from tui_shmup.sim.state.inputs import Input
from tui_shmup.sim.state.world import World

_INPUT_LOCKOUT_TICKS = 45  # a bomb pressed in a panic just after dying must not spend a continue
_CONTINUE_GRACE = 3 * TICKS_PER_SECOND


def revive_pilots(world: World, inputs: Sequence[Input]) -> None:
    table = world.table
    for index, actor in enumerate(world.pilots):
        slot = world.slot_of.get(actor)
        if slot is None or not table.revive_at[slot]:
            continue
        left = table.revive_at.item(slot) - world.tick
        if world.save_point:
            if left <= 0:
                _return_to_checkpoint(world, slot)
        elif left <= 0 or not world.continues:
            table.revive_at[slot] = 0
        elif index < len(inputs) and asks_to_continue(inputs[index], left):
            spend_continue(world)
            revive_in_place(world, slot)


def _return_to_checkpoint(world: World, slot: int) -> None:
    table = world.table
    health = world.table.info(slot).blueprint.spec.health
    assert world.save_point and health
    camera.scroll_to(world, world.save_point.scrolled)
    teleport(world, slot, world.save_point.at)
    table.vx[slot] = table.vy[slot] = 0.0
    table.grace_until[slot] = world.tick + to_ticks(health.grace)
    set_max_health(world, slot, table.max_hp.item(slot))


def asks_to_continue(pilot_input: Input, ticks_left: int) -> bool:
    return pilot_input.bomb and ticks_left <= CONTINUE_TICKS - _INPUT_LOCKOUT_TICKS


def spend_continue(world: World) -> None:
    """Use up a continue. It resets the score, as in an arcade."""
    world.continues -= 1
    world.scoring.score = world.scoring.peak = world.scoring.gem_bonus = 0


def revive_in_place(world: World, slot: int) -> None:
    """Refill a pilot's HP and bombs, and clear the field with a blast."""
    table = world.table
    spec = world.table.info(slot).blueprint.spec
    table.grace_until[slot] = table.bombing_until[slot] = world.tick + _CONTINUE_GRACE
    set_max_health(world, slot, table.max_hp.item(slot))
    if spec.bomb:
        table.bombs[slot] = spec.bomb.count
        spawn_blast(world, slot, spec.bomb)
