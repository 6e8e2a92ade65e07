import numpy as np
import pytest
from rich.console import Console

from benchmarks.screen.terminal_pty import Emulator
from tui_shmup.render.output.cells import DEFAULT, INDEXED, Cells
from tui_shmup.terminal.output.frames import encode_changes
from tui_shmup.terminal.output.strips import row_strip

ROWS, COLUMNS, LEFT, TOP = 6, 14, 3, 2
EVERYWHERE = np.ones((ROWS, COLUMNS), dtype=bool)
COLOURS = [0x000000, 0x102030, 0xFF80C0, DEFAULT, INDEXED | 1, INDEXED | 12, INDEXED | 200]


def random_cells(rng) -> Cells:
    def pick(values):
        return rng.choice(values, size=(ROWS, COLUMNS)).astype(np.uint32)

    return Cells(pick([ord(glyph) for glyph in " ▀▄*"]), pick(COLOURS), pick(COLOURS))


def mixed(first: Cells, second: Cells, use_second) -> Cells:
    return Cells(
        *(
            np.where(use_second, getattr(second, part), getattr(first, part))
            for part in ("glyph", "foreground", "background")
        )
    )


def painted(cells: Cells) -> Emulator:
    """The picture as Textual would write it, row by row, up against the right edge."""
    emulator = Emulator(LEFT + COLUMNS, TOP + ROWS)
    console = Console(color_system="truecolor", force_terminal=True)
    for row in range(ROWS):
        emulator.feed(f"\x1b[?7l\x1b[{TOP + row + 1};{LEFT + 1}H{row_strip(cells, row).render(console)}".encode())
    return emulator


@pytest.mark.parametrize("seed", range(30))
def test_the_changes_turn_the_old_picture_into_the_new_except_under_cover(seed):
    rng = np.random.default_rng(seed)
    old = random_cells(rng)
    new = mixed(old, random_cells(rng), rng.random((ROWS, COLUMNS)) < rng.random())
    visible = rng.random((ROWS, COLUMNS)) < 0.8
    emulator = painted(old)
    emulator.feed(encode_changes(old, new, LEFT, TOP, visible).encode())
    assert emulator.cells() == painted(mixed(old, new, visible)).cells()


def test_an_unchanged_picture_costs_nothing():
    cells = random_cells(np.random.default_rng(0))
    assert encode_changes(cells, cells, 0, 0, EVERYWHERE) == ""


def test_each_colour_is_sent_once_however_scattered_its_cells_are():
    old = random_cells(np.random.default_rng(0))
    stripes = np.resize(np.array([0x111111, 0x222222], dtype=np.uint32), (ROWS, COLUMNS))
    new = Cells(old.glyph, stripes, np.zeros_like(stripes))
    changes = encode_changes(old, new, 0, 0, EVERYWHERE)
    assert (changes.count("38;2;"), changes.count("48;2;")) == (2, 1)
