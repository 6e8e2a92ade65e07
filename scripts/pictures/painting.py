"""Paints an emulated terminal's screen as a picture."""

from functools import cache

import pyte
from PIL import Image, ImageDraw, ImageFont

from tui_shmup.render.output.octants import PATTERN_OF_GLYPH

CELL_WIDTH, CELL_HEIGHT = 10, 20
FONT_SIZE = 17
_DEFAULT_INK, _DEFAULT_PAPER = "#d0d0d0", "#000000"


def paint(screen: pyte.Screen) -> Image.Image:
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink, paper = _colour(cell.fg, _DEFAULT_INK), _colour(cell.bg, _DEFAULT_PAPER)
            if cell.reverse:
                ink, paper = paper, ink
            box = (column * CELL_WIDTH, row * CELL_HEIGHT, (column + 1) * CELL_WIDTH, (row + 1) * CELL_HEIGHT)
            image.paste(paper, box)
            image.paste(ink, box, _mask(cell.data, bold=cell.bold))
    return image


def _colour(name: str, default: str) -> str:
    """Turn one of pyte's colours into one of Pillow's."""
    if name == "default":
        return default
    basic = name.removeprefix("bright")
    return f"#{name}" if basic not in pyte.graphics.FG_ANSI.values() else basic.replace("brown", "olive")


@cache
def _mask(character: str, *, bold: bool) -> Image.Image:
    """Return a cell's ink. Block characters are drawn from their patterns, as terminals do, since fonts leave gaps."""
    if (pattern := PATTERN_OF_GLYPH.get(ord(character))) is not None:
        pixels = bytes(255 * (pattern >> bit & 1) for bit in range(8))
        return Image.frombytes("L", (2, 4), pixels).resize((CELL_WIDTH, CELL_HEIGHT), Image.Resampling.NEAREST)
    mask = Image.new("L", (CELL_WIDTH, CELL_HEIGHT))
    font = ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", FONT_SIZE)
    ImageDraw.Draw(mask).text((0, 0), character, 255, font)
    return mask
