"""Converts a canvas of pixels to character cells.

A cell has one glyph and two colours, and must show two pixels, one above the other, or eight in octants. The result
must be readable in every Look, and equal pictures must give equal cells, since only changed cells are sent. It assumes
that every pixel has been painted and carries its material.

Each step works on the whole canvas at once:
1. Of a cell's two pixels, the one with the later material is the foreground. `octants.py` chooses two of eight.
2. The glyph is the block that covers the foreground's pixels. In ASCII, or without colour, the material chooses it.
3. Text on the canvas replaces the glyph, unless a pixel in the cell is in front of the text.
4. The colours are reduced to those that the terminal has, and cells of one colour become spaces.
"""

from functools import lru_cache

import numpy as np

from tui_shmup.render.output.cells import Cells
from tui_shmup.render.output.octants import fit_octants
from tui_shmup.render.output.palettes import to_terminal_colours
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import MATERIAL_SHIFT, Material, Pixels, dimmed, pixel
from tui_shmup.render.raster.viewport import OCTANTS

_SPACE = ord(" ")
_HALVES = np.array([ord("▄"), ord("▀")], dtype=np.uint32)  # by whether the upper pixel is in front
_DARK = pixel(0x05050A, Material.SKY)

# For a material that fills the upper half of a cell, the lower half, or both.
_ASCII = {
    Material.DEPTH: "...",
    Material.FILL: ":::",
    Material.RIM: "###",
    Material.ZONE: "-_I",
    Material.HAZARD: "~~~",
    Material.DOOR: "===",
    Material.PROP: "%%%",
    Material.BLAST: "'.*",
    Material.SHOT: "!!|",
    Material.PICKUP: "+++",
    Material.ENEMY: '"mW',
    Material.PLAYER: "^^A",
    Material.BULLET: "OoO",
    Material.GUIDE: "'.:",
    Material.MARK: '"=#',
    Material.CORE: "@@@",
}
_UNCOLOURED = _ASCII | {
    Material.DEPTH: "░░░",
    Material.FILL: "░░░",
    Material.RIM: "▒▒▒",
    Material.ZONE: "──│",
    Material.DOOR: "╪╪╪",
    Material.PROP: "▓▓▓",
    Material.SHOT: "╵╷│",
    Material.ENEMY: "▀▄▓",
    Material.PLAYER: "▀▄█",
    Material.BULLET: "●●●",
    Material.MARK: "▀▄█",
}


def _glyph_table(glyphs: dict[Material, str]) -> Pixels:
    """Build a (materials, 3) array of code points."""
    rows = [glyphs.get(Material(material or Material.SKY), "   ") for material in range(max(Material) + 1)]
    return np.array([list(map(ord, row)) for row in rows], dtype=np.uint32)


_GLYPH_TABLES = {True: _glyph_table(_ASCII), False: _glyph_table(_UNCOLOURED)}  # by Look.ascii


def cells_of(canvas: Canvas, look: Look, size: tuple[int, int] | None = None) -> Cells:
    """Convert a canvas to cells. `size` is the columns and rows to centre it in, if that is more than its own."""
    if canvas.view.cell == OCTANTS:
        glyph, foreground, background = fit_octants(canvas.pixels)
    else:
        glyph, foreground, background = _fit_halves(canvas.pixels, look)

    if np.count_nonzero(canvas.glyphs):
        _write_text(canvas, glyph, foreground, background)
    if size and size != (canvas.view.columns, canvas.view.rows):
        glyph = _centred(glyph, size, _SPACE)
        foreground = _centred(foreground, size, _DARK)
        background = _centred(background, size, _DARK)

    foreground = to_terminal_colours(foreground, look)
    background = to_terminal_colours(background, look)
    if look.colours != "none":
        # Every blank cell gets the same foreground, so that writing a run of them changes only the background.
        blank = (foreground == background) | (glyph == _SPACE)
        np.putmask(glyph, blank, _SPACE)
        np.putmask(foreground, blank, _blank_foreground(look))
    return Cells(glyph, foreground, background)


def _fit_halves(pixels: Pixels, look: Look) -> tuple[Pixels, Pixels, Pixels]:
    """Return the glyph, foreground and background of each cell of two pixels."""
    # Copied, because numpy is quicker on contiguous arrays.
    upper = pixels[0::2].copy()
    lower = pixels[1::2].copy()
    # The material is in the high bits, so the greater pixel is the one in front.
    foreground = np.maximum(upper, lower)
    background = np.minimum(upper, lower)
    if look.ascii or look.colours == "none":
        front = foreground >> MATERIAL_SHIFT
        half = np.where(front == background >> MATERIAL_SHIFT, 2, lower > upper)
        # A glyph is thin, and would be lost on a bright sky.
        return _GLYPH_TABLES[look.ascii][front, half], foreground, dimmed(background)
    return _HALVES.take(upper > lower), foreground, background


def _write_text(canvas: Canvas, glyph: Pixels, foreground: Pixels, background: Pixels) -> None:
    """Put the canvas's text into the cells, in place, wherever no pixel is in front of it."""
    front, back = np.maximum(foreground, background), np.minimum(foreground, background)
    written = (canvas.glyphs != 0) & (canvas.glyph_colours >> MATERIAL_SHIFT >= front >> MATERIAL_SHIFT)
    np.putmask(back, back >> MATERIAL_SHIFT > Material.FILL.value, _DARK)
    np.putmask(glyph, written, canvas.glyphs)
    np.putmask(foreground, written, canvas.glyph_colours)
    np.putmask(background, written, back)


@lru_cache(maxsize=8)
def _blank_foreground(look: Look) -> int:
    foreground: int = to_terminal_colours(np.array([_DARK], dtype=np.uint32), look).item()
    return foreground


def _centred(array: Pixels, size: tuple[int, int], border: int) -> Pixels:
    columns, rows = size
    height, width = array.shape
    whole = np.full((rows, columns), border, dtype=np.uint32)
    top, left = (rows - height) // 2, (columns - width) // 2
    whole[top : top + height, left : left + width] = array
    return whole
