"""From a canvas to character cells."""

from functools import lru_cache

import numpy as np

from tui_shmup.render.output.cells import Cells
from tui_shmup.render.output.palettes import shown
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import MATERIAL_SHIFT, Material, Pixels, dimmed, pixel

M = Material
_SPACE, _UPPER_HALF, _LOWER_HALF = map(ord, " ▀▄")
_DARK = pixel(0x05050A, M.SKY)

# For a material that fills the upper half of a cell, the lower half, or both.
_ASCII = {
    M.DEPTH: "...",
    M.FILL: ":::",
    M.RIM: "###",
    M.ZONE: "-_I",
    M.HAZARD: "~~~",
    M.DOOR: "===",
    M.PROP: "%%%",
    M.BLAST: "'.*",
    M.SHOT: "!!|",
    M.PICKUP: "+++",
    M.ENEMY: '"mW',
    M.PLAYER: "^^A",
    M.BULLET: "OoO",
    M.GUIDE: "'.:",
    M.MARK: '"=#',
    M.CORE: "@@@",
}
_UNCOLOURED = _ASCII | {
    M.DEPTH: "░░░",
    M.FILL: "░░░",
    M.RIM: "▒▒▒",
    M.ZONE: "──│",
    M.DOOR: "╪╪╪",
    M.PROP: "▓▓▓",
    M.SHOT: "╵╷│",
    M.ENEMY: "▀▄▓",
    M.PLAYER: "▀▄█",
    M.BULLET: "●●●",
    M.MARK: "▀▄█",
}


def _glyph_table(glyphs: dict[Material, str]) -> Pixels:
    """(materials, 3)."""
    rows = [glyphs.get(M(material or M.SKY), "   ") for material in range(max(M) + 1)]
    return np.array([list(map(ord, row)) for row in rows], dtype=np.uint32)


_GLYPH_TABLES = {True: _glyph_table(_ASCII), False: _glyph_table(_UNCOLOURED)}  # by Look.ascii


def cells_of(canvas: Canvas, look: Look, size: tuple[int, int] | None = None) -> Cells:
    """`size` is the columns and rows to centre the canvas in, if that is more than its own."""
    upper, lower = canvas.pixels[0::2].copy(), canvas.pixels[1::2].copy()  # numpy is quicker on whole arrays
    # The material is in the high bits, so the greater pixel is the one in front.
    foreground, background = np.maximum(upper, lower), np.minimum(upper, lower)
    front = foreground >> MATERIAL_SHIFT
    if look.ascii or look.colours == "none":
        half = np.where(front == background >> MATERIAL_SHIFT, 2, lower > upper)
        glyph = _GLYPH_TABLES[look.ascii][front, half]
        background = dimmed(background)  # a glyph is thin, and would be lost on a bright sky
    else:
        glyph = np.where(upper > lower, np.uint32(_UPPER_HALF), np.uint32(_LOWER_HALF))

    if np.count_nonzero(canvas.glyphs):
        written = (canvas.glyphs != 0) & (canvas.inks >> MATERIAL_SHIFT >= front)
        np.putmask(glyph, written, canvas.glyphs)
        np.putmask(foreground, written, canvas.inks)
        np.putmask(background, written & (background >> MATERIAL_SHIFT > M.FILL.value), _DARK)
    if size and size != (canvas.view.columns, canvas.view.rows):
        glyph, foreground, background = (
            _centred(glyph, size, _SPACE),
            _centred(foreground, size, _DARK),
            _centred(background, size, _DARK),
        )

    foreground, background = shown(foreground, look), shown(background, look)
    if look.colours != "none":
        # Every blank cell gets the same ink, so that writing a run of them changes only the paper.
        blank = (foreground == background) | (glyph == _SPACE)
        glyph[blank], foreground[blank] = _SPACE, _blank_ink(look)
    return Cells(glyph, foreground, background)


@lru_cache(maxsize=8)
def _blank_ink(look: Look) -> int:
    foreground: int = shown(np.array([_DARK], dtype=np.uint32), look).item()
    return foreground


def _centred(array: Pixels, size: tuple[int, int], border: int) -> Pixels:
    (columns, rows), (height, width) = size, array.shape
    whole = np.full((rows, columns), border, dtype=np.uint32)
    top, left = (rows - height) // 2, (columns - width) // 2
    whole[top : top + height, left : left + width] = array
    return whole
