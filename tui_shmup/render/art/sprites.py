"""Text art as pixels, at any size and angle."""

import math

import numpy as np

from tui_shmup.content.schema.art import CLEAR, PIXELS_PER_UNIT, Sprite, frame_rows
from tui_shmup.render.raster.coverage import PixelRect
from tui_shmup.render.raster.pixels import Material, Pixels, parse_colour, pixel

_SNAP = 0.22  # art this close to a whole zoom is drawn at it, because uneven pixels look worse than a small error
OVERDRAW = 1 / (1 - _SNAP)  # how much larger than its true size that can make it
_FINE_FROM = 1.45  # zoom
_FINEST_FROM = 3.5


def reach_of(sprite: Sprite) -> float:
    """Return how far from its middle a sprite can be drawn, in units, at any angle."""
    reach = 0.0
    for frames, density in ((sprite.frames, PIXELS_PER_UNIT), (sprite.fine_frames, 2 * PIXELS_PER_UNIT)):
        for rows in map(frame_rows, frames):
            width = 2 * len(rows[0]) - 1 if sprite.symmetric else len(rows[0])
            reach = max(reach, math.hypot(width, len(rows)) / 2 / density)
    return reach


def zoom_at(scale: float) -> float:
    """Return how many pixels wide a pixel of a frame is drawn, at `scale` pixels to a unit."""
    zoom = scale / PIXELS_PER_UNIT
    whole = max(round(zoom), 1)
    return whole if abs(zoom - whole) <= _SNAP else zoom


def frame_pixels(sprite: Sprite, frame: int, material: Material, *, detail: int, active: bool) -> Pixels:
    """Convert one frame of a sprite to pixels.

    `detail` multiplies its resolution by 1, 2 or 4: with the fine frames if there are any, and then by rounding it off.
    """
    colours = sprite.palette | (sprite.active_palette if active else {})
    palette = {CLEAR: 0} | {key: pixel(parse_colour(colour), material) for key, colour in colours.items()}
    frames, drawn_detail = (sprite.fine_frames, 2) if detail > 1 and sprite.fine_frames else (sprite.frames, 1)
    rows = frame_rows(frames[frame])
    if sprite.symmetric:
        rows = [row + row[-2::-1] for row in rows]
    art = np.array([[palette[key] for key in row] for row in rows], dtype=np.uint32)
    while drawn_detail < detail:
        art, drawn_detail = scale2x(art), 2 * drawn_detail
    return art


def detail_at(zoom: float) -> int:
    """Return how many times finer than its plain frames a sprite is drawn at this zoom."""
    return 4 if zoom >= _FINEST_FROM else 2 if zoom >= _FINE_FROM else 1


def scale2x(art: Pixels) -> Pixels:
    """Double the art's size: a corner takes the colour of its two neighbours where they form a diagonal edge."""
    around = _bordered(art)
    above = around[:-2, 1:-1]
    below = around[2:, 1:-1]
    left = around[1:-1, :-2]
    right = around[1:-1, 2:]
    on_edge = (above != below) & (left != right)
    doubled = np.empty((2 * art.shape[0], 2 * art.shape[1]), dtype=np.uint32)
    for y, upright in enumerate((above, below)):
        for x, beside in enumerate((left, right)):
            doubled[y::2, x::2] = np.where(on_edge & (upright == beside), upright, art)
    return doubled


def sampled(art: Pixels, zoom: float, angle: float, window: PixelRect) -> Pixels:
    """Resample the art, zoomed and turned clockwise, with its middle on pixel (0, 0)."""
    xs, ys = window.centres()
    xs, ys = (xs - 0.5) / zoom, (ys - 0.5) / zoom
    sin = math.sin(math.radians(angle))
    cos = math.cos(math.radians(angle))
    height, width = art.shape
    # The small shift settles which way a pixel that falls exactly between two goes.
    across = np.floor(xs * cos + ys * sin + width / 2 + 1e-6).clip(-1, width)
    down = np.floor(ys * cos - xs * sin + height / 2 + 1e-6).clip(-1, height)
    pixels: Pixels = _bordered(art)[down.astype(np.int64) + 1, across.astype(np.int64) + 1]
    return pixels


def _bordered(art: Pixels) -> Pixels:
    """Add a clear pixel on every side. `np.pad` takes many times as long."""
    bordered = np.zeros((art.shape[0] + 2, art.shape[1] + 2), dtype=np.uint32)
    bordered[1:-1, 1:-1] = art
    return bordered
