"""What the debugger writes over the field, besides the renderer's frame around the selection."""

from tui_shmup.geometry.trig import Point
from tui_shmup.render.output.cells import DEFAULT, INDEXED, Cells
from tui_shmup.render.raster.look import Colours, Look
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.ui.debugger.state import DebuggerState

_BLACK_ON_YELLOW: dict[Colours, tuple[int, int]] = {
    "truecolor": (0x000000, 0xFFF060),
    "256": (INDEXED | 16, INDEXED | 227),
    "16": (INDEXED | 0, INDEXED | 11),
    "none": (DEFAULT, DEFAULT),
}


def draw_marks(cells: Cells, view: Viewport, look: Look, state: DebuggerState) -> None:
    def write(point: Point, text: str, *, beside: int = 0) -> None:
        column, row = view.to_cell(point)
        column += beside
        if 0 <= column < view.columns and 0 <= row < view.rows:
            cells.glyph[row, column] = ord(text)
            cells.foreground[row, column], cells.background[row, column] = _BLACK_ON_YELLOW[look.colours]

    debugger = state.debugger
    for role, actor in debugger.chosen.items():
        ending = debugger.endings.ending(actor)
        if live := debugger.game.inspect(actor):
            if role != "selection" and state.page == "Why":
                write(live.at, role[0].upper(), beside=-3 if role == "target" else 3)
        elif role == "selection" and ending and ending.released.tick <= debugger.game.tick:
            write(ending.released.at, "x")
    if state.crosshair:
        write(state.crosshair, ">", beside=-1)
        write(state.crosshair, "<", beside=1)
