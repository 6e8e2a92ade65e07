"""The layer matrix."""

from functools import partial

from rich.cells import cell_len
from rich.style import Style

from tui_shmup.game.commands import SetLayersCollide
from tui_shmup.render.passes.gizmos import layer_colour
from tui_shmup.ui.debugger.rows import Rows, checkbox
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Row, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import GOLD, LABEL

_BOX_WIDTH = 3
_LEAST_NAME_WIDTH = 13


def layers_page(state: DebuggerState, rows: Rows) -> None:
    """Show half of the matrix, which is symmetric. Columns that do not fit go into further blocks below."""
    count = len(state.debugger.level.layers)
    per_block = max((rows.width - _LEAST_NAME_WIDTH) // _BOX_WIDTH, 1)
    longest = max(map(cell_len, state.debugger.level.layers)) + len(f"{count}  ")
    name_width = min(rows.width - _BOX_WIDTH * min(count, per_block), longest)
    for first in range(0, count, per_block):
        columns = range(first, min(first + per_block, count))
        if first:
            rows.add()
        rows.add(Span(" " * name_width), *(Span(f"{b + 1:^{_BOX_WIDTH}}", _style(b)) for b in columns))
        rows.add_many(count - first, partial(_layer_row, state, columns, name_width))
    rows.add()
    rows.prose("Only the pairs marked x are tested. A change acts at once.", LABEL)


def _layer_row(state: DebuggerState, columns: range, name_width: int, place: int) -> Row:
    a = columns.start + place
    name = fit(f"{a + 1} {state.debugger.level.layers[a]}", name_width - 1) + " "
    return [Span(name, _style(a)), *(_box(state, a, b) for b in columns if b <= a)]


def _box(state: DebuggerState, a: int, b: int) -> Span:
    level, on = state.debugger.level, state.debugger.layers_meet(a, b)
    pair = level.layers[a], level.layers[b]
    box = checkbox(on, "", partial(state.edit, SetLayersCollide(*pair, not on)))
    as_written = pair in level.collide or pair[::-1] in level.collide
    return box if on == as_written else box._replace(style=GOLD)


def _style(layer: int) -> Style:
    """Return the colour that the gizmos give the layer."""
    return Style(color=f"#{layer_colour(layer):06x}")
