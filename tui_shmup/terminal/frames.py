"""Encodes the difference between two pictures in as few bytes as is quick to find."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tui_shmup.render.output.cells import DEFAULT, INDEXED, Cells

_INK = 30
_PAPER = 40


def encode_changes(old: Cells, new: Cells, left: int, top: int, visible: NDArray[np.bool_]) -> str:
    """What turns `old` into `new` on a screen where their corner is at (left, top), touching only `visible` cells.

    A colour costs more bytes than a cursor move, so the cells are written colour by colour.
    """
    changed = (
        (old.glyph != new.glyph) | (old.foreground != new.foreground) | (old.background != new.background)
    ) & visible
    places = np.flatnonzero(changed)
    if not places.size:
        return ""
    colours = new.background.take(places).astype(np.int64) << 32 | new.foreground.take(places)
    order = np.argsort(colours, kind="stable")
    places, colours = places[order], colours[order]

    pieces = np.empty((places.size, 3), dtype=object)  # for each cell: its move, its colours and its glyph
    pieces[:, 0] = _moves(places, left, top, *new.glyph.shape)
    pieces[:, 1] = _colour_changes(colours)
    pieces[:, 2] = new.glyph.take(places).view("U1")
    return "".join(pieces.ravel().tolist())


def _moves(places: NDArray[np.intp], left: int, top: int, rows: int, columns: int) -> NDArray[np.object_]:
    """The shortest way to each place from the one before: nothing, a step to the right, or a jump."""
    jumps, steps = _move_tables(left, top, rows, columns)
    moves = jumps[places]
    row = places // columns
    skipped = places[1:] - places[:-1] - 1
    along_row = (row[1:] == row[:-1]) & (skipped >= 0)
    moves[1:][along_row] = steps[skipped[along_row]]
    return moves


@lru_cache(maxsize=4)
def _move_tables(left: int, top: int, rows: int, columns: int) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
    jumps = [f"\x1b[{top + row + 1};{left + column + 1}H" for row in range(rows) for column in range(columns)]
    steps = ["", "\x1b[C", *(f"\x1b[{count}C" for count in range(2, columns))]
    return np.array(jumps, dtype=object), np.array(steps, dtype=object)


def _colour_changes(colours: NDArray[np.int64]) -> NDArray[np.object_]:
    """For each cell, the sequence that sets whichever of its colours differ from those of the cell before."""
    changes = np.empty(colours.size, dtype=object)
    changes.fill("")
    starts = np.concatenate(([0], np.flatnonzero(colours[1:] != colours[:-1]) + 1))
    pairs = colours[starts].tolist()
    changes[starts] = list(map(_change, [-1, *pairs], pairs))
    return changes


@lru_cache(maxsize=8192)
def _change(old_pair: int, new_pair: int) -> str:
    old_background, old_foreground = divmod(old_pair, 1 << 32)
    background, foreground = divmod(new_pair, 1 << 32)
    codes = []
    if foreground != old_foreground:
        codes.append(_code(foreground, _INK))
    if background != old_background:
        codes.append(_code(background, _PAPER))
    return f"\x1b[{';'.join(codes)}m"


@lru_cache(maxsize=8192)
def _code(colour: int, base: int) -> str:
    if colour & DEFAULT:
        return str(base + 9)
    if not colour & INDEXED:
        return f"{base + 8};2;{colour >> 16};{colour >> 8 & 255};{colour & 255}"
    index = colour & 255
    if index < 8:
        return str(base + index)
    return str(base + 60 + index - 8) if index < 16 else f"{base + 8};5;{index}"
