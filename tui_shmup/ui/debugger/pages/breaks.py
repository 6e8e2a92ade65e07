"""Which events stop play."""

from functools import partial

from tui_shmup.game.breakpoints import Breakpoint
from tui_shmup.sim.events import EVENT_TYPES
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.pages.events import kind_of
from tui_shmup.ui.debugger.rows import Rows, checkbox
from tui_shmup.ui.palette import ACCENT, KEY, LABEL
from tui_shmup.ui.panels.buttons import Piece
from tui_shmup.ui.panels.lines import fit

_KIND_WIDTH = 10
_COLUMN_WIDTH = 8


def breaks_page(desk: Desk, rows: Rows) -> None:
    investigation, breakpoints = desk.investigation, desk.investigation.breakpoints
    columns: dict[str, int | None] = {"anyone": None}
    if desk.world.pilots:
        columns["player"] = desk.world.pilots[0]
    if investigation.selected not in columns.values():
        columns["selected"] = investigation.selected
    active = breakpoints.active

    def box(point: Breakpoint, label: str = "") -> Piece:
        return checkbox(point in active, label, partial(breakpoints.toggle, point))

    titles = "".join(title.ljust(_COLUMN_WIDTH) for title in columns)
    rows.add(Piece("BREAK ON".ljust(_KIND_WIDTH), KEY + ACCENT), Piece(titles, LABEL))
    for kind in EVENT_TYPES:
        name, style = kind_of(kind)
        pieces = [Piece(name.ljust(_KIND_WIDTH), style)]
        for actor in columns.values():
            pieces += [box(Breakpoint(kind, actor)), Piece(" " * (_COLUMN_WIDTH - len("[x]")))]
        rows.add(*pieces)
    for point in active:
        if point.actor is not None and point.actor not in columns.values():
            rows.add(box(point, fit(f"{kind_of(point.kind)[0]} {investigation.label(point.actor)}", rows.width - 4)))
    rows.add()
    rows.prose("Play stops at the end of the tick, with the event's actor selected.", LABEL)
