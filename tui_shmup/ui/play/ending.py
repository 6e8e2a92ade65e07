"""The screen after the campaign's last stage: a sunrise, the end of the story, and the run stage by stage."""

import math
import textwrap
from collections.abc import Callable

from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup
from textual.screen import Screen
from textual.widgets import Static

from tui_shmup.geometry.trig import turned
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.render.output.compose import cells_of
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.pixels import Material, along, mix, pixel
from tui_shmup.render.raster.viewport import CellGeometry, Viewport
from tui_shmup.ui.base import story
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.play.naming import NameRequested, asks_for_name, name_offer
from tui_shmup.ui.play.notices import place_line
from tui_shmup.ui.play.stage_table import stage_lines
from tui_shmup.ui.widgets.field import FieldView
from tui_shmup.ui.widgets.lines import Line, as_content
from tui_shmup.ui.widgets.palette import GOLD, KEY, LABEL, TEXT

TEXT_WIDTH = 60
STAGE_WIDTH = 30
_SKY = (0x0C0C2A, 0x2C2058, 0x8A3C68, 0xF08850)
_SEA = (0x3C3C70, 0x14244C, 0x08080F)
_SUN = (0xFFFFE8, 0xFFE070, 0xFFA840)
# Where each bursts, as shares of the picture, and its colour.
_FIREWORKS = ((0.1, 0.35, 0x70E8FF), (0.27, 0.25, 0xFFE070), (0.73, 0.3, 0x70FFB8), (0.9, 0.25, 0xFFB060))
_SPARKS = 12


class EndingScreen(Screen[None]):
    CSS = """
    EndingScreen > Container { height: 1fr; }
    EndingScreen FieldView { height: 100%; }
    EndingScreen Static { text-align: center; }
    EndingScreen HorizontalGroup { align-horizontal: center; }
    EndingScreen HorizontalGroup Static { width: 32; padding: 0 1; text-wrap: nowrap; text-align: left; }
    """
    app = getters.app(BaseApp)

    def __init__(self, score: int, read_status: Callable[[], RunStatus]) -> None:
        """The status is read again after a dialog, which may have changed the name in it."""
        super().__init__()
        self._score = score
        self._read_status = read_status
        status = read_status()
        self._picture = FieldView()
        self._celebrates = not any(stage.continues for stage in status.stages)
        lines: list[Line] = [[(story.ENDING_TITLE, KEY + GOLD)], ()]
        for paragraph in story.ENDING:
            lines += [*([(line, TEXT)] for line in textwrap.wrap(paragraph, TEXT_WIDTH)), ()]
        self._story = Static(as_content(lines))
        table = stage_lines(status.stages, STAGE_WIDTH)
        half = math.ceil(len(table) / 2)
        self._tables = [Static(as_content(part)) for part in (table[:half], table[half:]) if part]
        self._result = Static()

    def compose(self) -> ComposeResult:
        yield Container(self._picture)
        yield self._story
        yield HorizontalGroup(*self._tables)
        yield self._result

    def on_mount(self) -> None:
        self.app.keep_drawn(self, self._draw)
        self.app.sound.enter(self, "ending")

    def on_unmount(self) -> None:
        self.app.sound.leave(self)

    def on_screen_resume(self) -> None:
        status = self._read_status()
        lines: list[Line] = [(), [(story.NO_CONTINUE, KEY + GOLD)]] if self._celebrates else [()]
        lines += [[("FINAL SCORE ", LABEL), (f"{self._score:,}", KEY)], *place_line(status.place)]
        keys = [("enter", KEY), (" title" if status.own_pilot is None else " back to the room", LABEL)]
        for offer in name_offer(status, self.app.keymap):
            keys += [("  ", LABEL), *offer]
        self._result.update(as_content([*lines, keys]))

    def on_key(self, event: events.Key) -> None:
        leaves = event.key in ("enter", "escape") or self.app.keymap.action_for(event) == "quit"
        if leaves and self.app.screen is self:
            event.stop()  # or the title's menu would take the same Enter
            self.dismiss()
        elif asks_for_name(event, self._read_status(), self.app.keymap):
            self.post_message(NameRequested(self))

    def _draw(self) -> None:
        if self._picture.size.area:
            canvas = _sunrise(*self._picture.size, self.app.look.cell)
            if self._celebrates:
                _draw_fireworks(canvas)
            self._picture.show(cells_of(canvas, self.app.look))


def _sunrise(columns: int, rows: int, cell: CellGeometry) -> Canvas:
    canvas = Canvas(Viewport.fit(columns, rows, cell=cell))
    horizon, middle = max(rows * 4 // 3, 1) * cell.width, canvas.width // 2
    radius = horizon * 0.7

    def light(y: int, reach: float, colour: int) -> None:
        canvas.pixels[y, max(middle - round(reach), 0) : middle + round(reach)] = pixel(colour, Material.MARK)

    for y in range(horizon):
        canvas.pixels[y] = pixel(along(_SKY, y / horizon), Material.SKY)
        if (height := horizon - y - 0.5) < radius:
            light(y, math.sqrt(radius**2 - height**2), along(_SUN, 1 - height / radius))
    for y in range(horizon, canvas.height):
        depth = (y - horizon) / (canvas.height - horizon)
        canvas.pixels[y] = pixel(along(_SEA, depth), Material.SKY)
        if (y - horizon) // cell.width % 2:
            light(y, radius * (1.1 - depth), mix(_SUN[-1], along(_SEA, depth), depth))
    return canvas


def _draw_fireworks(canvas: Canvas) -> None:
    radius = canvas.height / 4
    for across, down, colour in _FIREWORKS:
        for spark in range(_SPARKS):
            dx, dy = turned((0.0, radius), 360 * spark / _SPARKS)
            for share, shade in ((0.0, 0.0), (0.6, 0.45), (1.0, 0.0)):
                x, y = round(across * canvas.width + dx * share), round(down * canvas.height + dy * share)
                canvas.dot(x, y, pixel(mix(colour, _SKY[0], shade), Material.MARK))
