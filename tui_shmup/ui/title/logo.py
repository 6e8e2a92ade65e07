"""The name of the game, painted over the field."""

import math
from functools import cache

import numpy as np

from tui_shmup.render.art.sprites import scale2x
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import Material, Pixels, along, pixel
from tui_shmup.render.raster.viewport import OCTANTS, CellGeometry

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
_SMALLEST_FIELD = 45  # columns, for each column of a letter


def paint_logo(canvas: Canvas, look: Look) -> None:
    """In the middle, between a boss and the ship."""
    if look.ascii:
        _type_logo(canvas)
        return
    view, cell = canvas.view, canvas.view.cell
    logo = _logo(max(view.columns // _SMALLEST_FIELD, 1), cell)
    height, width = logo.shape
    # In steps of half a cell, so that the letters' straight edges fall where the glyphs can show them.
    left = max(canvas.width - width, 0) // 2 // cell.width * cell.width
    top = max(canvas.height - height, 0) // 2 // cell.width * cell.width
    canvas.paste(logo, left, top)
    rows = slice(top // cell.height, math.ceil((top + height) / cell.height))
    canvas.glyphs[rows, left // cell.width : (left + width) // cell.width] = 0  # stars and weather


def _type_logo(canvas: Canvas) -> None:
    width = max(map(len, _TYPED_LETTERS)) + 4
    lines = [f"  {line}".ljust(width) for line in ("", *_TYPED_LETTERS, "")]
    left, top = (canvas.width - width) // 2, (canvas.view.rows - len(lines)) // 2
    canvas.paste(np.full((2 * len(lines), width), _SHADOW, dtype=np.uint32), left, 2 * top)
    for row, line in enumerate(lines):
        canvas.text(left, top + row, line, pixel(along(_GRADIENT, row / len(lines)), Material.MARK))


@cache
def _logo(zoom: int, cell: CellGeometry) -> Pixels:
    """Draw the logo with each pixel of a letter `zoom` columns wide. Octants round its corners."""
    marks = np.array([list(map(ord, row)) for row in _LETTERS], dtype=np.uint32)
    if cell == OCTANTS:
        marks = scale2x(np.where(marks == ord("."), 0, marks))
    marks = marks.repeat(zoom, axis=0).repeat(zoom, axis=1)
    shades = [[pixel(along(_GRADIENT, row / (len(marks) - 1)), Material.MARK)] for row in range(len(marks))]
    letters = np.select([marks == ord("#"), marks == ord("=")], [np.array(shades), np.array(_WING)])
    letters = np.pad(letters, cell.width)
    # A dark plate, one column larger, keeps the letters clear of whatever flies behind them.
    reach = range(-cell.width, cell.width + 1)
    near = [np.roll(letters, (down, across), axis=(0, 1)) for down in reach for across in reach]
    rim = np.any(near, axis=0)
    plate = (rim.cumsum(axis=1) > 0) & (rim[:, ::-1].cumsum(axis=1)[:, ::-1] > 0)
    return np.where(letters != 0, letters, plate * _SHADOW).astype(np.uint32)
