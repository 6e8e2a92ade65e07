"""Cells in the form that Textual composes."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tui_shmup.render.cells import DEFAULT, INDEXED, Cells


def row_strip(cells: Cells, row: int) -> Strip:
    """One row, with a segment for each run of cells that share their colours."""
    ink, paper = cells.ink[row], cells.paper[row]
    text = "".join(map(chr, cells.glyph[row].tolist()))
    breaks = np.flatnonzero((ink[1:] != ink[:-1]) | (paper[1:] != paper[:-1])) + 1
    inks, papers = ink.tolist(), paper.tolist()
    runs = pairwise([0, *breaks.tolist(), len(text)])
    return Strip([Segment(text[start:end], _style(inks[start], papers[start])) for start, end in runs], len(text))


@lru_cache(maxsize=8192)
def _style(ink: int, paper: int) -> Style:
    return Style.from_color(_colour(ink), _colour(paper))


def _colour(colour: int) -> Color:
    if colour & DEFAULT:
        return Color.default()
    if colour & INDEXED:
        return Color.from_ansi(colour & 255)
    return Color.from_rgb(colour >> 16, colour >> 8 & 255, colour & 255)
