"""Where a pattern's bullets are at a few moments, to compare with other BulletML engines."""

import math
from pathlib import Path
from typing import TypedDict

from tui_shmup.game.authoring.pattern_playlist import level_around, name_in_level, read_pattern
from tui_shmup.game.game import Game, world_of

TRACED_FRAMES = (30, 60, 120, 300)
_PIXELS_PER_UNIT = 32  # a power of two, so that the trace's pixels convert exactly

_TRACE_LEVEL = f"""
format = 1
prefabs.bullet.mover.despawn_margin = 1e9

[[actors]]
at = [{30 / _PIXELS_PER_UNIT}, {-200 / _PIXELS_PER_UNIT}]
pilot = {{}}

[[actors]]
[actors.pattern]
bullet = "bullet"
offscreen = true
pixels_per_unit = {_PIXELS_PER_UNIT}
"""


class Frame(TypedDict):
    """Bullets at one moment, in BulletML's frame: pixels from the emitter's start, y down."""

    fired: int
    live: int
    cx: float
    cy: float
    rms: float


def trace(pattern: Path, rank: float, rand: float | None) -> tuple[dict[str, Frame], list[str]]:
    """Run a pattern against a still target at (30, 200), culling nothing. Also returns why scripts were stopped."""
    game = Game(level_around(pattern, read_pattern(pattern), _TRACE_LEVEL, rank, rand))
    world = world_of(game)
    first_bullet = world.next_id
    frames = {}
    for frame in TRACED_FRAMES:
        while game.tick < frame:
            game.step()
        bullets = world.table.emitter_id > 0
        xs, ys = world.table.x[bullets] * _PIXELS_PER_UNIT, world.table.y[bullets] * -_PIXELS_PER_UNIT
        count = max(len(xs), 1)
        frames[str(frame)] = Frame(
            fired=world.next_id - first_bullet,
            live=len(xs),
            cx=round(math.fsum(xs) / count, 4) + 0.0,
            cy=round(math.fsum(ys) / count, 4) + 0.0,
            rms=round(math.sqrt(math.fsum(xs * xs + ys * ys) / count), 4),
        )
    return frames, [problem.replace(name_in_level(pattern), str(pattern), 1) for problem in world.problems]
