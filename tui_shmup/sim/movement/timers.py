"""What happens to an actor as it ages: it grows, switches its collider on and off, and expires."""

from typing import Literal

from tui_shmup.content import limits
from tui_shmup.content.schema.components import Pulse
from tui_shmup.content.units import TICKS_PER_SECOND, to_ticks
from tui_shmup.sim.state.actors import release
from tui_shmup.sim.state.world import World

PulseState = Literal["off", "warning", "on"]


def pulse_state(pulse: Pulse, age: int) -> PulseState:
    warning = to_ticks(pulse.warning)
    on = to_ticks(pulse.on)
    elapsed = age - 1 - to_ticks(pulse.delay)
    if elapsed < 0:
        return "off"
    elapsed %= warning + on + to_ticks(pulse.off)
    if elapsed < warning:
        return "warning"
    return "on" if elapsed < warning + on else "off"


def warning_left(pulse: Pulse, age: int) -> int:
    """Count the ticks until a pulse is on, while it warns. Otherwise return 0."""
    cycle = to_ticks(pulse.warning) + to_ticks(pulse.on) + to_ticks(pulse.off)
    left = to_ticks(pulse.warning) - (age - 1 - to_ticks(pulse.delay)) % cycle
    return left if pulse_state(pulse, age) == "warning" else 0


def run_timers(world: World) -> None:
    table = world.table
    if "lifetime" in world.level.components and len(slots := table.expires.nonzero()[0]):
        expired = slots[world.tick - table.spawned_at[slots] > table.lifetime[slots]]
        for actor in sorted(map(table.id.item, expired.tolist())):
            release(world, actor, "expired")
    for slot in world.scripted.values():
        spec = table.info(slot).blueprint.spec
        if spec.grow:
            scale = table.scale.item(slot) + spec.grow / TICKS_PER_SECOND
            table.scale[slot] = min(max(scale, limits.SMALLEST_SIZE), limits.COORDINATE)
            table.stale[slot] = True
        if spec.pulse and spec.collider:
            age = world.tick - table.spawned_at.item(slot)
            was_on = pulse_state(spec.pulse, age - 1) == "on"
            is_on = pulse_state(spec.pulse, age) == "on"
            if was_on != is_on:
                table.collides[slot] = is_on and table.info(slot).name not in world.doors.open
