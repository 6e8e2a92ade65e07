"""Which pixels a collider's shape covers, and how deep inside it each one is."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats, Ints


class PixelRect(NamedTuple):
    """A rectangle of pixels. The middle of pixel (x, y) is at (x + 0.5, y + 0.5), and y runs down."""

    left: int
    top: int
    width: int
    height: int

    def grown(self, margin: int) -> "PixelRect":
        return PixelRect(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def centres(self) -> tuple[Floats, Floats]:
        """Return the x of the pixels' centres as (1, width), and their y as (height, 1)."""
        xs: Floats = np.arange(self.width, dtype=np.float64) + (self.left + 0.5)
        ys: Floats = np.arange(self.height, dtype=np.float64) + (self.top + 0.5)
        return xs[None, :], ys[:, None]


def tiles_over(area: PixelRect, side: int) -> list[PixelRect]:
    """Return the squares of a fixed grid that cover an area."""
    lefts = range(area.left // side * side, area.left + area.width, side)
    tops = range(area.top // side * side, area.top + area.height, side)
    return [PixelRect(left, top, side, side) for top in tops for left in lefts]


@lru_cache(maxsize=512)
def ring_offsets(radius: int) -> tuple[Ints, Ints]:
    """Return the x and y of the pixels that are within half a pixel of a circle around pixel (0, 0)."""
    x = np.arange(-radius, radius + 1).repeat(3)
    y = np.rint(np.sqrt(radius**2 - x**2)).astype(np.int64) + np.resize((-1, 0, 1), len(x))
    on_circle = np.abs(np.hypot(x, y) - radius) < 0.5
    x, y = x[on_circle], y[on_circle]
    # That arc has gaps where it is steep, which its copies on the other three sides fill.
    return np.concatenate([x, x, y, -y]), np.concatenate([y, -y, x, x])


def transformed(points: Floats, angle: float, scale: float) -> Floats:
    """Turn (n, 2) points clockwise, and scale them."""
    sin = math.sin(math.radians(angle)) * scale
    cos = math.cos(math.radians(angle)) * scale
    x, y = points.T
    return np.stack([x * cos + y * sin, y * cos - x * sin], axis=1)


def coverage_mask(outline: Floats, radius: float, window: PixelRect) -> Flags:
    """Return which pixels an (n, 2) outline covers when grown by a radius, both in pixels.

    However small or thin it is, it covers some.
    """
    outline = outline - (float(window.left), float(window.top))
    width, height = window.width, window.height
    if radius:
        mask = _near_segment(outline[0], outline[-1], max(radius, 0.5), PixelRect(0, 0, width, height))
    else:
        mask = _scanline_fill(outline, width, height) | _scanline_fill(outline[:, ::-1], height, width).T
    if np.ptp(outline, axis=0).max() < 2:
        x, y = outline.mean(axis=0)
        if 0 <= x < width and 0 <= y < height:
            mask[int(y), int(x)] = True
    return mask


def _near_segment(start: Floats, end: Floats, radius: float, window: PixelRect) -> Flags:
    xs, ys = window.centres()
    xs = xs - start[0]
    ys = ys - start[1]
    dx, dy = end - start
    share = ((xs * dx + ys * dy) / max(dx * dx + dy * dy, 1e-30)).clip(0, 1)
    near: Flags = np.hypot(xs - share * dx, ys - share * dy) <= radius
    return near


def _scanline_fill(outline: Floats, width: int, height: int) -> Flags:
    """Fill each row between pairs of crossings. A span too short to hold a pixel's middle still gets one."""
    starts, ends = outline, np.concatenate([outline[1:], outline[:1]])
    centres = np.arange(height)[:, None] + 0.5
    row, edge = ((starts[:, 1] < centres) != (ends[:, 1] < centres)).nonzero()
    x0, y0 = starts[edge].T
    x1, y1 = ends[edge].T
    crossing = (x0 + (row + 0.5 - y0) / (y1 - y0) * (x1 - x0)).clip(-2, width + 2)
    order = np.lexsort((crossing, row))
    row = row[order][::2]
    enter = crossing[order][::2]
    leave = crossing[order][1::2]

    first, past = np.floor(enter + 0.5), np.floor(leave + 0.5)
    thin = first == past
    first[thin] = np.floor((enter + leave)[thin] / 2)
    past[thin] = first[thin] + 1

    changes = np.zeros((height, width + 1), dtype=np.int64)
    np.add.at(changes, (row, first.clip(0, width).astype(np.int64)), 1)
    np.add.at(changes, (row, past.clip(0, width).astype(np.int64)), -1)
    return changes.cumsum(axis=1)[:, :width] > 0


def depths(mask: Flags, most: int) -> Ints:
    """Return each pixel's depth in the mask: 0 outside, 1 on the rim, and so on up to `most`.

    The result is `most` pixels smaller on every side.
    """
    total = np.zeros((mask.shape[0] - 2 * most, mask.shape[1] - 2 * most), dtype=np.int64)
    for margin in range(most, 0, -1):
        total += mask[margin:-margin, margin:-margin]
        mask = mask[1:-1, 1:-1] & mask[:-2, 1:-1] & mask[2:, 1:-1] & mask[1:-1, :-2] & mask[1:-1, 2:]
    return total
