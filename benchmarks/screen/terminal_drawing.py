"""Shows the same frames through FieldView and through a full Line API refresh. `benchmarks.screen.terminal` runs it."""

import asyncio
import json
import sys
from pathlib import Path
from time import process_time

from textual.strip import Strip
from textual.widget import Widget

from benchmarks.screen.terminal_scenes import FILL_SECONDS
from tui_shmup import Game, load_level
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.renderer import Renderer
from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.output.strips import row_strip
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.widgets.field import FieldView
from tui_shmup.ui.widgets.layout import split_window

FRAMES = 180


class LineApiField(Widget):
    """The best that plain Textual offers: runs of one colour are merged, and styles are cached."""

    cells: Cells | None = None

    def show(self, cells: Cells) -> None:
        self.cells = cells
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return row_strip(self.cells, y) if self.cells else Strip.blank(self.size.width)


class Comparison(BaseApp):
    def __init__(self, level: str, report: Path) -> None:
        super().__init__()
        self._level = level
        self._report = report

    def on_ready(self) -> None:
        self.run_worker(self._compare)

    async def _compare(self) -> None:
        columns, _ = split_window(self.size, debugging=False)
        game = Game(load_level(self._level))
        renderer = Renderer(game, self.look)
        frames = []
        while len(frames) < FRAMES:
            game.step()
            renderer.advance()
            if game.tick > FILL_SECONDS * 60:
                frames.append(renderer.draw(columns, self.size.height))
        costs = {"diff": await self._cost(FieldView(), frames), "lines": await self._cost(LineApiField(), frames)}
        self._report.write_text(json.dumps(costs))
        self.exit()

    async def _cost(self, field: FieldView | LineApiField, frames: list[Cells]) -> tuple[float, float]:
        """CPU seconds and bytes for a frame. Each frame is on its way before the next is offered."""
        field.styles.height, field.styles.width = frames[0].glyph.shape
        await self.mount(field)
        field.show(frames[0])
        await asyncio.sleep(0.5)
        link = connection_of(self).link
        cpu, sent = process_time(), link.bytes_sent
        for cells in frames[1:]:
            before = link.bytes_sent
            field.show(cells)
            await asyncio.sleep(1 / 60)
            while link.bytes_sent == before:
                await asyncio.sleep(1 / 60)
        cost = (process_time() - cpu) / (len(frames) - 1), (link.bytes_sent - sent) / (len(frames) - 1)
        await field.remove()
        return cost


if __name__ == "__main__":
    Comparison(sys.argv[1], Path(sys.argv[2])).run()
