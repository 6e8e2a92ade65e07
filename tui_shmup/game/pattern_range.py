"""A level made around one BulletML file: to fly against it, or to trace it."""

import math
from pathlib import Path
from typing import TypedDict

from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.files import read_bytes
from tui_shmup.content.level import Level
from tui_shmup.content.loader import level_from_files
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
file = "pattern.xml"
bullet = "bullet"
offscreen = true
scale = {_PIXELS_PER_UNIT}
"""


class Frame(TypedDict):
    """Bullets at one moment, in BulletML's frame: pixels from the emitter's start, y down."""

    fired: int
    live: int
    cx: float
    cy: float
    rms: float


def level_around(pattern: Path, level_text: str, rank: float, rand: float | None) -> Level:
    """`level_text` ends inside a pattern table that names `pattern.xml`. Raises ContentError for a bad pattern."""
    data = read_bytes(pattern)
    parse_pattern(data, str(pattern))  # so that errors name the real file
    text = f"{level_text}rank = {rank!r}\n" + ("" if rand is None else f"rand = {rand!r}\n")
    return level_from_files("pattern.toml", {"pattern.toml": text.encode(), "pattern.xml": data})


def trace(pattern: Path, rank: float, rand: float | None) -> tuple[dict[str, Frame], list[str]]:
    """Run a pattern against a still target at (30, 200), culling nothing. Also returns why scripts were stopped."""
    game = Game(level_around(pattern, _TRACE_LEVEL, rank, rand))
    world = world_of(game)
    first_bullet = world.next_id
    frames = {}
    for frame in TRACED_FRAMES:
        while game.tick < frame:
            game.step()
        bullets = world.table.family > 0
        xs, ys = world.table.x[bullets] * _PIXELS_PER_UNIT, world.table.y[bullets] * -_PIXELS_PER_UNIT
        count = max(len(xs), 1)
        frames[str(frame)] = Frame(
            fired=world.next_id - first_bullet,
            live=len(xs),
            cx=round(math.fsum(xs) / count, 4) + 0.0,
            cy=round(math.fsum(ys) / count, 4) + 0.0,
            rms=round(math.sqrt(math.fsum(xs * xs + ys * ys) / count), 4),
        )
    return frames, [problem.replace("pattern.xml", str(pattern), 1) for problem in world.problems]
