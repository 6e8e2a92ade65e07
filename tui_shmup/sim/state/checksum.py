"""A hash of what matters to play. Stored replays depend on these fields and their order."""

import hashlib

import numpy as np

from tui_shmup.sim.state.world import World

_FLOAT_COLUMNS = ("x", "y", "angle", "scale", "vx", "vy", "flight_x", "flight_y", "path_distance", "cooldown")
_INT_COLUMNS = (
    *("id", "spawned_at", "layer", "collides", "hp", "max_hp", "invulnerable"),
    *("grace_until", "shield_until", "rapid_until", "revive_at", "wake", "power", "bombs"),
)


def checksum(world: World) -> str:
    table = world.table
    live = table.id.nonzero()[0]
    rows = live[table.id[live].argsort()]  # in order of id, so that slots do not matter
    digest = hashlib.blake2b(digest_size=8)
    totals = (
        world.tick,
        world.scoring.score,
        world.scoring.kills,
        world.outcome,
        world.next_id,
        world.random_state,
        world.waves.arrived,
    )
    arcade = (world.clock, world.scoring.grazes, world.continues, *(fight.phase for fight in world.fights.values()))
    saved = world.save_point.checkpoint if world.save_point else 0
    scalars = (*totals, *arcade, saved, *world.collisions.layer_masks, *sorted(world.doors.latched))
    digest.update(" ".join(map(str, scalars)).encode())
    for floats in (
        np.array([*world.camera.at, world.scoring.links, world.rank]),
        *(getattr(table, name)[rows] for name in _FLOAT_COLUMNS),
    ):
        digest.update((floats + 0.0).astype("<f8").tobytes())  # adding zero makes -0.0 and 0.0 the same
    for ints in (world.collisions.contacts.keys, *(getattr(table, name)[rows] for name in _INT_COLUMNS)):
        digest.update(ints.astype("<i8").tobytes())
    if world.rules.checksums_fights:
        digest.update(np.array(_fight_values(world), dtype="<f8").tobytes())
    if table.damage_change.any():  # rarely, and never in the oldest replays
        digest.update(table.damage_change[rows].astype("<i8").tobytes())
    if world.team:
        digest.update(np.array(world.team.values(), dtype="<i8").tobytes())
    return digest.hexdigest()


def _fight_values(world: World) -> list[float]:
    """List what decides the course and the rewards of boss fights, and what gems and extra HP will pay."""
    scoring = world.scoring
    values: list[float] = [scoring.gem_bonus, scoring.peak, scoring.captures, scoring.hits_taken]
    for fight in world.fights.values():
        values += (fight.attacks_at, fight.age, fight.is_ending, fight.flawless, fight.grazes, fight.spawn_score)
        if leg := fight.leg:
            values += (-1 if leg.move is None else leg.move, leg.age, leg.end[0] + 0.0, leg.end[1] + 0.0)
    return values
