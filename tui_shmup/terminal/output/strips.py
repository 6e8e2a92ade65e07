"""Converts cells to strips, the rows of styled text that Textual's compositor takes."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tui_shmup.render.output.cells import DEFAULT, INDEXED, Cells


def row_strip(cells: Cells, row: int) -> Strip:
    """Convert one row, making a segment for each run of cells that share their colours."""
    foreground, background = cells.foreground[row], cells.background[row]
    text = "".join(map(chr, cells.glyph[row].tolist()))
    breaks = np.flatnonzero((foreground[1:] != foreground[:-1]) | (background[1:] != background[:-1])) + 1
    foregrounds, backgrounds = foreground.tolist(), background.tolist()
    runs = pairwise([0, *breaks.tolist(), len(text)])
    segments = [Segment(text[start:end], _style(foregrounds[start], backgrounds[start])) for start, end in runs]
    return Strip(segments, len(text))


@lru_cache(maxsize=8192)
def _style(foreground: int, background: int) -> Style:
    return Style.from_color(_colour(foreground), _colour(background))


def _colour(colour: int) -> Color:
    if colour & DEFAULT:
        return Color.default()
    if colour & INDEXED:
        return Color.from_ansi(colour & 255)
    return Color.from_rgb(colour >> 16, colour >> 8 & 255, colour & 255)
