"""Encodes the difference between two pictures as escape sequences.

It runs for every frame, so it must be quick, and its output must be small enough for a slow link. It assumes that the
terminal shows the old picture, that every glyph is one cell wide, and that line wrap is off. It assumes nothing about
the cursor or the current colours, and leaves both changed.

A colour change costs more bytes than a cursor move. So the changed cells are sorted by their pair of colours, and each
pair is set once, with an SGR (Select Graphic Rendition) sequence. Each cell then needs a cursor move, a colour change
and its glyph, of which the first two are often empty. They are looked up for all cells at once and joined.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tui_shmup.render.output.cells import DEFAULT, INDEXED, Cells

_SGR_FOREGROUND = 30
_SGR_BACKGROUND = 40


def encode_changes(old: Cells, new: Cells, left: int, top: int, visible: NDArray[np.bool_]) -> str:
    """Return the text that turns `old` into `new` on screen, touching only `visible` cells.

    (left, top) is the screen position of the pictures' corner, counted from 0.
    """
    differs = (old.glyph != new.glyph) | (old.foreground != new.foreground) | (old.background != new.background)
    indices = (differs & visible).ravel().nonzero()[0]
    if not indices.size:
        return ""
    foregrounds, backgrounds = new.foreground.ravel()[indices], new.background.ravel()[indices]
    # Both colours of a cell in one number, so that one sort groups the cells that share them.
    colours = backgrounds.astype(np.int64) << 32 | foregrounds
    order = colours.argsort(kind="stable")
    indices, colours = indices[order], colours[order]

    glyphs = new.glyph.ravel()[indices].tobytes().decode("utf-32")  # in the machine's own byte order
    parts = [""] * (3 * len(glyphs))  # for each cell: its move, its colours and its glyph
    parts[::3] = _moves(indices, left, top, *new.glyph.shape).tolist()
    parts[2::3] = glyphs
    starts = [0, *((colours[1:] != colours[:-1]).nonzero()[0] + 1).tolist()]  # of the runs that share their colours
    firsts = order[starts]
    for start, change in zip(starts, _colour_changes(foregrounds[firsts], backgrounds[firsts]), strict=True):
        parts[3 * start + 1] = change
    return "".join(parts)


def _moves(indices: NDArray[np.intp], left: int, top: int, rows: int, columns: int) -> NDArray[np.object_]:
    """Return the cursor move to each cell from the one before: nothing, a step to the right, or a jump."""
    jumps, steps = _move_tables(left, top, rows, columns)
    moves = jumps[indices]
    row = indices // columns
    ahead = indices[1:] - indices[:-1]
    along_row = ((row[1:] == row[:-1]) & (ahead > 0)).nonzero()[0]
    moves[1:][along_row] = steps[ahead[along_row] - 1]
    return moves


@lru_cache(maxsize=4)
def _move_tables(left: int, top: int, rows: int, columns: int) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
    """Build the jump to every cell, by flat index, and the step over every number of cells."""
    jumps = [f"\x1b[{top + row + 1};{left + column + 1}H" for row in range(rows) for column in range(columns)]
    steps = ["", "\x1b[C", *(f"\x1b[{count}C" for count in range(2, columns))]
    return np.array(jumps, dtype=object), np.array(steps, dtype=object)


def _colour_changes(foregrounds: NDArray[np.uint32], backgrounds: NDArray[np.uint32]) -> list[str]:
    """Return the sequence that changes to each pair of colours from the one before. It sets only what differs."""
    changes = []
    last_foreground = last_background = None
    for foreground, background in zip(foregrounds.tolist(), backgrounds.tolist(), strict=True):
        if background == last_background:
            changes.append(f"\x1b[{_as_foreground(foreground)}m")
        elif foreground == last_foreground:
            changes.append(f"\x1b[{_as_background(background)}m")
        else:
            changes.append(f"\x1b[{_as_foreground(foreground)};{_as_background(background)}m")
        last_foreground, last_background = foreground, background
    return changes


@lru_cache(maxsize=4096)
def _as_foreground(colour: int) -> str:
    return _sgr_parameters(colour, _SGR_FOREGROUND)


@lru_cache(maxsize=4096)
def _as_background(colour: int) -> str:
    return _sgr_parameters(colour, _SGR_BACKGROUND)


def _sgr_parameters(colour: int, base: int) -> str:
    """Return the parameters that select a colour. `base` says whether as foreground or background."""
    if colour & DEFAULT:
        return str(base + 9)
    if not colour & INDEXED:
        return f"{base + 8};2;{colour >> 16};{colour >> 8 & 255};{colour & 255}"
    index = colour & 255
    if index < 8:
        return str(base + index)
    if index < 16:
        return str(base + 60 + index - 8)  # the bright colours
    return f"{base + 8};5;{index}"
