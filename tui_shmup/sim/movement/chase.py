"""Actors that keep in line with a pilot."""

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.sim.movement.pilots import toward_target
from tui_shmup.sim.state.world import World


def steer_chasers(world: World) -> None:
    """Slide each chaser sideways toward the nearest pilot. Its path or mover still moves it up and down."""
    if "chase" not in world.level.components:
        return
    table = world.table
    for slot in world.scripted.values():
        speed = table.info(slot).blueprint.spec.chase
        if speed and not table.ramming[slot]:
            dx, _ = toward_target(world, slot)
            table.vx[slot] = min(max(dx * TICKS_PER_SECOND, -speed), speed)
