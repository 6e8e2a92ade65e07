"""Which events stop play."""

from functools import partial

from tui_shmup.game.debug.breakpoints import Breakpoint
from tui_shmup.sim.state.events import EVENT_TYPES
from tui_shmup.ui.debugger.pages.events import kind_of
from tui_shmup.ui.debugger.rows import Rows, checkbox
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, KEY, LABEL

_KIND_WIDTH = 10
_COLUMN_WIDTH = 8


def breaks_page(state: DebuggerState, rows: Rows) -> None:
    debugger, breakpoints = state.debugger, state.debugger.breakpoints
    columns: dict[str, int | None] = {"anyone": None}
    if debugger.pilots:
        columns["player"] = debugger.pilots[0]
    if debugger.selected not in columns.values():
        columns["selected"] = debugger.selected
    active = breakpoints.active

    def box(point: Breakpoint, label: str = "") -> Span:
        return checkbox(point in active, label, partial(breakpoints.toggle, point))

    titles = "".join(title.ljust(_COLUMN_WIDTH) for title in columns)
    rows.add(Span("BREAK ON".ljust(_KIND_WIDTH), KEY + ACCENT), Span(titles, LABEL))
    for kind in EVENT_TYPES:
        name, style = kind_of(kind)
        spans = [Span(name.ljust(_KIND_WIDTH), style)]
        for actor in columns.values():
            spans += [box(Breakpoint(kind, actor)), Span(" " * (_COLUMN_WIDTH - len("[x]")))]
        rows.add(*spans)
    for point in active:
        if point.actor is not None and point.actor not in columns.values():
            rows.add(box(point, fit(f"{kind_of(point.kind)[0]} {debugger.label(point.actor)}", rows.width - 4)))
    rows.add()
    rows.prose("Play stops at the end of the tick, with the event's actor selected.", LABEL)
