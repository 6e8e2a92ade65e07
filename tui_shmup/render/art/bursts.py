"""The frames of explosions, sparks and rings."""

from functools import lru_cache
from typing import Literal

import numpy as np

from tui_shmup.render.art.pictures import Stamp
from tui_shmup.render.raster import noise
from tui_shmup.render.raster.coverage import PixelRect
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import Material, pixel

BurstKind = Literal["blast", "spark", "shock", "gleam"]
LIFETIMES: dict[BurstKind, int] = {"blast": 24, "spark": 6, "shock": 12, "gleam": 18}  # ticks
_LARGEST = 96  # pixels of radius

# Hottest first.
_COLOURS: dict[BurstKind, tuple[int, ...]] = {
    "blast": (0xFFFFF0, 0xFFE878, 0xFFB038, 0xF07020, 0xA83C18, 0x58302A),
    "spark": (0xFFFFFF, 0xFFF0B0, 0xE8B860, 0x987038),
    "shock": (0xFFFFFF, 0xFFA080, 0xE05030, 0x803020),
    "gleam": (0xF0FFF8, 0x90F8C8, 0x40B890, 0x206058),
}


def burst_stamp(kind: BurstKind, radius: float, age: int, variant: int, look: Look) -> Stamp:
    """Return a burst's current frame.

    `radius` is in pixels and `age` in ticks. A calm burst is never white hot, and one in low detail has fewer frames.
    """
    hold = 6 if look.low_detail else 3
    progress = (age // hold + 0.5) * hold / LIFETIMES[kind]
    return _frame(kind, min(max(round(radius), 1), _LARGEST), progress, variant, look.calm)


@lru_cache(maxsize=1024)
def _frame(kind: BurstKind, radius: int, progress: float, variant: int, calm: bool) -> Stamp:
    window = PixelRect(0, 0, 1, 1).grown(radius + 2)
    xs, ys = window.centres()
    x, y = (xs - 0.5) / radius, (ys - 0.5) / radius
    distance = np.hypot(x, y)
    if kind in ("shock", "gleam"):
        lit = np.abs(distance - 0.3 - 0.7 * progress) * radius < 0.55
        cooled = np.full(distance.shape, progress)
    else:
        # A ragged fireball that grows fast, cools from the outside, and burns out from the middle.
        lumps = noise.smooth(x * 2.6 + 9 * variant, y * 2.6) - 0.5
        depth = (distance + lumps * 0.5) / (0.5 + 0.55 * progress**0.5)
        lit = (depth < 1) & (depth > (progress - 0.35) * 1.5 + lumps * 0.4)
        cooled = depth.clip(0, 1) ** 2 * 0.5 + progress * 0.7 - 0.05
    colours = _COLOURS[kind][2:] if calm else _COLOURS[kind]
    palette = np.array([pixel(colour, Material.BLAST) for colour in colours], dtype=np.uint32)
    shades = palette[(cooled * len(palette)).astype(np.int64).clip(0, len(palette) - 1)]
    return Stamp(np.where(lit, shades, 0).astype(np.uint32), window.left, window.top)
