"""Fits the 2×4 pixels of each cell to one octant glyph and two colours.

A bullet and a ship's core must keep their colour in every cell that they touch, and a bullet its exact shape. All else
should look as much like its pixels as two colours allow. It runs for every frame, and assumes that most cells have
one or two colours already.

How it works:
1. A cell of one colour is blank, and a cell of two is exact.
2. In any other cell, each pair of its own pixels is tried as the two colours, and the pair with the least error wins.
   No colour is an average, so art keeps its palette and each colour keeps its material.
3. A pixel's error is its squared distance from the nearer of the pair, plus a penalty if that one shows another kind of
   thing. The penalties keep outlines sharp, and those for bullets and cores outweigh all else in a cell.
4. Each pixel that takes the front colour sets one bit, and the eight bits choose the glyph.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tui_shmup.render.raster.pixels import MATERIAL_SHIFT, Material, Pixels

# A pattern has a bit for each pixel, in reading order from the lowest. These had a character before Unicode 16.
_BLOCK_ELEMENTS = {0x00: " ", 0x05: "▘", 0x0A: "▝", 0x0F: "▀", 0x50: "▖", 0x55: "▌", 0x5A: "▞", 0x5F: "▛", 0xA0: "▗"}
_BLOCK_ELEMENTS |= {0xA5: "▚", 0xAA: "▐", 0xAF: "▜", 0xF0: "▄", 0xF5: "▙", 0xFA: "▟", 0xFF: "█", 0xC0: "▂", 0xFC: "▆"}
# Unicode has these outside the run of octants, where a terminal that draws the run may still need a font for them. So
# each is drawn as its opposite, with the colours swapped.
_INVERTED_PATTERNS = (0x01, 0x02, 0x03, 0x14, 0x28, 0x3F, 0x40, 0x80)
_FIRST_OCTANT = 0x1CD00  # all other patterns follow in order

_BITS = (1 << np.arange(8, dtype=np.uint8))[:, None]
_FIRST_OF_PAIR, _SECOND_OF_PAIR = np.array(list(combinations(range(8), 2))).T
_CHANNEL_SHIFTS = np.array([16, 8, 0], dtype=np.uint32)[:, None, None]
_CHANNEL_WEIGHTS = np.array([0.55, 0.72, 0.42], dtype=np.float32)[:, None, None]  # their squares add up to about 1

# Errors are on a scale where black for white is 65,000. Each of the last three outweighs a cell full of those before.
_USUAL_PENALTY = 5_000
_PENALTIES = {Material.PLAYER: 10_000, Material.MARK: 1e6, Material.BULLET: 1e8, Material.CORE: 1e8}
_FALSE_BULLET_PENALTY = 2e6  # for any other pixel that takes a bullet's colour
_SAME_KIND = {
    **dict.fromkeys((Material.STAR, Material.SCENERY, Material.WEATHER), Material.SKY),
    **dict.fromkeys((Material.DEPTH, Material.FILL), Material.RIM),
}
_MATERIALS = [Material(number or Material.SKY) for number in range(max(Material) + 1)]
_KIND_OF = np.array([_SAME_KIND.get(material, material) for material in _MATERIALS], dtype=np.uint8)
_PENALTY_OF = np.array([_PENALTIES.get(material, _USUAL_PENALTY) for material in _MATERIALS], dtype=np.float32)


def _glyph_table() -> Pixels:
    """Build the code point for each of the 256 patterns."""
    octants = [pattern for pattern in range(256) if pattern not in (*_BLOCK_ELEMENTS, *_INVERTED_PATTERNS)]
    table = np.zeros(256, dtype=np.uint32)
    table[octants] = _FIRST_OCTANT + np.arange(len(octants))
    table[list(_BLOCK_ELEMENTS)] = list(map(ord, _BLOCK_ELEMENTS.values()))
    table[list(_INVERTED_PATTERNS)] = table[[pattern ^ 0xFF for pattern in _INVERTED_PATTERNS]]
    return table


_GLYPHS = _glyph_table()
_IS_INVERTED = np.isin(np.arange(256), _INVERTED_PATTERNS)
PATTERN_OF_GLYPH = {_GLYPHS.item(pattern): pattern for pattern in range(256) if pattern not in _INVERTED_PATTERNS}


def fit_octants(pixels: Pixels) -> tuple[Pixels, Pixels, Pixels]:
    """Return the glyph, foreground and background of each cell, as (rows, columns). Colours keep their materials."""
    rows, columns = pixels.shape[0] // 4, pixels.shape[1] // 2
    # (8, cells), so that every step works along contiguous rows.
    cells = pixels.reshape(rows, 4, columns, 2).transpose(1, 3, 0, 2).reshape(8, rows * columns)
    foreground, background = cells.max(axis=0), cells.min(axis=0)
    glyph = np.full(rows * columns, ord(" "), dtype=np.uint32)

    mixed = (foreground != background).nonzero()[0]
    cells, front, back = cells.take(mixed, axis=1), foreground[mixed], background[mixed]
    in_front = cells == front
    inexact = (~in_front & (cells != back)).any(axis=0).nonzero()[0]
    if len(inexact):
        front[inexact], back[inexact], in_front[:, inexact] = _best_pair(cells.take(inexact, axis=1))

    patterns = (in_front * _BITS).sum(axis=0, dtype=np.uint8)
    inverted = _IS_INVERTED[patterns]
    glyph[mixed] = _GLYPHS[patterns]
    foreground[mixed] = np.where(inverted, back, front)
    background[mixed] = np.where(inverted, front, back)
    return glyph.reshape(rows, columns), foreground.reshape(rows, columns), background.reshape(rows, columns)


def _best_pair(cells: Pixels) -> tuple[Pixels, Pixels, NDArray[np.bool_]]:
    """Choose two colours for each of (8, n) cells. Returns the front and back ones, and which pixels take the front."""
    errors = _errors(cells)
    totals = np.minimum(errors[_FIRST_OF_PAIR], errors[_SECOND_OF_PAIR]).sum(axis=1)
    best, each = totals.argmin(axis=0), np.arange(cells.shape[1])
    first, second = _FIRST_OF_PAIR[best], _SECOND_OF_PAIR[best]
    first_colour, second_colour = cells[first, each], cells[second, each]
    takes_first = (errors[first, :, each] <= errors[second, :, each]).T
    in_front = takes_first == (first_colour > second_colour)
    return np.maximum(first_colour, second_colour), np.minimum(first_colour, second_colour), in_front


def _errors(cells: Pixels) -> NDArray[np.float32]:
    """Return (8, 8, n): at [colour, pixel], the error of showing one pixel of a cell in the colour of another."""
    channels = (cells >> _CHANNEL_SHIFTS & np.uint32(255)).astype(np.float32) * _CHANNEL_WEIGHTS
    differences = channels[:, :, None] - channels[:, None]
    differences *= differences
    errors: NDArray[np.float32] = differences.sum(axis=0)

    materials = cells >> MATERIAL_SHIFT
    kinds = _KIND_OF.take(materials)
    false_bullet = (kinds == Material.BULLET.value) * np.float32(_FALSE_BULLET_PENALTY)
    penalties = _PENALTY_OF.take(materials) + false_bullet[:, None]
    penalties *= kinds[:, None] != kinds
    errors += penalties
    return errors
