"""Stopping time while every pilot is dead and one is offered a continue.

The tick still counts, because a replay has an input for each. So everything that is stamped with a tick is put off by
one instead. A new stamp belongs in `stand_still`; the test that compares a short wait with a long one looks for any
that is missing.
"""

from msgspec.structs import replace

from tui_shmup.sim.state.world import World

_TICK_COLUMNS = ("grace_until", "shield_until", "rapid_until", "bombing_until", "wake", "steer_until")


def awaits_continue(world: World) -> bool:
    """Return whether time stands still. It does not once the last boss is beaten, since that run needs no continue."""
    return (
        world.rules.continue_stops_time
        and world.goal.pilot_died
        and world.save_point is None
        and not world.living_pilots()
        and bool(world.table.revive_at.any())
        and not (world.goal.defeated and any(fight.is_ending for fight in world.fights.values()))
    )


def stand_still(world: World) -> None:
    """Spend a tick in which nothing moves or ages but the offer of a continue."""
    table = world.table
    table.from_xy[:] = table.xy
    table.spawned_at[table.id > 0] += 1
    for name in _TICK_COLUMNS:
        column = getattr(table, name)
        column[column > 0] += 1
    table.ramps[:2] += table.ramps[1] > 0
    world.scripts = {
        actor: script._replace(thread=script.thread._replace(clock=script.thread.clock + 1))
        for actor, script in world.scripts.items()
    }
    world.fights = {actor: replace(fight, attacks_at=fight.attacks_at + 1) for actor, fight in world.fights.items()}
    world.collisions.contacts = replace(world.collisions.contacts, since=world.collisions.contacts.since + 1)
    world.collisions.last_hits = {pair: tick + 1 for pair, tick in world.collisions.last_hits.items()}
    world.waves.clock_offset -= 1
    world.scoring.chain_until += 1
    world.camera.area_since += 1
    world.camera.scroll = (0.0, 0.0)
    world.scenery.drift_offset -= 1
