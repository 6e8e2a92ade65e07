"""The name of the game, painted over the field."""

from functools import cache

import numpy as np

from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import Material, Pixels, along, pixel

_LETTERS = """\
==========.#####.#...#.#.==========
.............#...#...#.#...........
..========...#...#...#.#.========..
.............#....###..#...........
...................................
.#####.##..##.##...##.##..##.#####.
######.##..##.###.###.##..##.######
##.....##..##.#######.##..##.##..##
#####..######.##.#.##.##..##.##..##
.#####.######.##...##.##..##.######
....##.##..##.##...##.##..##.#####.
######.##..##.##...##.######.##....
#####..##..##.##...##..####..##....""".splitlines()
# ASCII has no half cells, so these letters are made of whole ones.
_TYPED_LETTERS = """\
==============   T U I   ==============

 #####  ##  ##  ##   ##  ##  ##  #####
##      ##  ##  ### ###  ##  ##  ##  ##
 ####   ######  ## # ##  ##  ##  #####
    ##  ##  ##  ##   ##  ##  ##  ##
#####   ##  ##  ##   ##   ####   ##""".splitlines()
_GRADIENT = (0xFFFFFF, 0xB8F0FF, 0x5AD1FF, 0x7C8CFF, 0xB070F0)
_WING = pixel(0xFFC850, Material.MARK)
_SHADOW = pixel(0x05050A, Material.SKY)
_SMALLEST_FIELD = 45  # pixels across, for each pixel of a letter


def paint_logo(canvas: Canvas, look: Look) -> None:
    """In the middle, between a boss and the ship."""
    if look.ascii:
        _type_logo(canvas)
        return
    logo = _logo(max(canvas.width // _SMALLEST_FIELD, 1))
    height, width = logo.shape
    left, top = max(canvas.width - width, 0) // 2, max(canvas.height - height, 0) // 2
    canvas.paste(logo, left, top)
    canvas.glyphs[top // 2 : (top + height + 1) // 2, left : left + width] = 0  # stars and weather


def _type_logo(canvas: Canvas) -> None:
    width = max(map(len, _TYPED_LETTERS)) + 4
    lines = [f"  {line}".ljust(width) for line in ("", *_TYPED_LETTERS, "")]
    left, top = (canvas.width - width) // 2, (canvas.view.rows - len(lines)) // 2
    canvas.paste(np.full((2 * len(lines), width), _SHADOW, dtype=np.uint32), left, 2 * top)
    for row, line in enumerate(lines):
        canvas.text(left, top + row, line, pixel(along(_GRADIENT, row / len(lines)), Material.MARK))


@cache
def _logo(zoom: int) -> Pixels:
    marks = np.array([list(row) for row in _LETTERS]).repeat(zoom, axis=0).repeat(zoom, axis=1)
    shades = [[pixel(along(_GRADIENT, row / (len(marks) - 1)), Material.MARK)] for row in range(len(marks))]
    letters = np.pad(np.select([marks == "#", marks == "="], [np.array(shades), np.array(_WING)]), 1)
    # A dark plate, one pixel larger, keeps the letters clear of whatever flies behind them.
    near = [np.roll(letters, (down, across), axis=(0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    rim = np.any(near, axis=0)
    plate = (rim.cumsum(axis=1) > 0) & (rim[:, ::-1].cumsum(axis=1)[:, ::-1] > 0)
    return np.where(letters != 0, letters, plate * _SHADOW).astype(np.uint32)
