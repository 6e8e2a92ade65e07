"""The waves laid out in time, under a ruler with the playhead on it."""

import math
from dataclasses import dataclass
from itertools import groupby

from rich.style import Style
from textual import events
from textual.message import Message
from textual.timer import Timer

from tui_shmup.editor.edits.items import LevelItem
from tui_shmup.editor.edits.waves import end_of, lanes_of, start_of
from tui_shmup.editor.selection import Selection
from tui_shmup.terminal.output.ascii import to_ascii
from tui_shmup.ui.editor.buttons import RAISED
from tui_shmup.ui.widgets.lines import Line, LinesPanel, blank_controls
from tui_shmup.ui.widgets.palette import ACCENT, CHOSEN, FAINT, GOLD, LABEL, TEXT

COLUMNS_PER_SECOND = 4
_MARGIN = 10  # columns kept between the playhead and an end
_LONGEST_NAME = 8
_RUN_STEP = 0.05  # seconds
_PLAYHEAD = Style(color="#08080f", bgcolor="#ffe070")


def _column_of(seconds: float) -> int:
    return math.floor(seconds * COLUMNS_PER_SECOND + 0.5)


class WaveTimeline(LinesPanel):
    """Pressing the ruler or a gap scrubs. Pressing a wave selects it, and dragging it changes its time."""

    @dataclass
    class WavePicked(Message):
        wave: LevelItem

    @dataclass
    class WaveDragged(Message):
        seconds: float  # its new time

    @dataclass
    class Scrubbed(Message):
        seconds: float  # the playhead's new time

    @dataclass
    class Stepped(Message):
        seconds: float  # how far the playhead moves

    class DragEnded(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._first = 0  # the column of all time that is at the left edge
        self._wave_in: dict[tuple[int, int], LevelItem] = {}  # by column and lane
        self._pressed: tuple[int, float | None] = (0, None)  # the column, and the time of the wave that was there
        self._runner: Timer | None = None

    def show_waves(self, selection: Selection) -> None:
        width, height = self.size
        now = _column_of(selection.time)
        self._first = max(min(max(self._first, now - width + _MARGIN + 1), now - _MARGIN), 0)
        rows = [self._ruler(selection.time), *self._lanes(selection, max(height - 1, 1), now)]
        self.show([self._line(row) for row in rows])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        column = self._first + event.x
        wave = self._wave_in.get((column, event.y - 1))
        self._pressed = column, start_of(wave) if wave else None
        self.capture_mouse()
        self.stop()
        self.post_message(self.WavePicked(wave) if wave else self.Scrubbed(column / COLUMNS_PER_SECOND))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is not self:
            return
        column = self._first + event.screen_x - self.region.x
        pressed, wave_time = self._pressed
        if wave_time is None:
            self.post_message(self.Scrubbed(column / COLUMNS_PER_SECOND))
        else:
            self.post_message(self.WaveDragged(wave_time + (column - pressed) / COLUMNS_PER_SECOND))

    def on_mouse_up(self) -> None:
        self.release_mouse()
        self.post_message(self.DragEnded())

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Stepped(-1))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Stepped(1))

    def run_or_stop(self) -> None:
        if self._runner:
            self.stop()
        else:
            self._runner = self.set_interval(_RUN_STEP, lambda: self.post_message(self.Stepped(_RUN_STEP)))

    def stop(self) -> None:
        if self._runner:
            self._runner.stop()
            self._runner = None

    def _ruler(self, seconds: float) -> dict[int, tuple[str, Style]]:
        now = _column_of(seconds)
        cells: dict[int, tuple[str, Style]] = {}
        for second in range(self._first // COLUMNS_PER_SECOND, (self._first + self.size.width) // COLUMNS_PER_SECOND):
            text, style = (f"{second}s", LABEL) if second % 2 == 0 else ("·", FAINT)
            cells |= {column: (glyph, style) for column, glyph in enumerate(text, _column_of(second))}
        label = f"▼{seconds:.2f}"
        cells |= dict.fromkeys(range(now - 2, now + len(label) + 2), (" ", LABEL))
        return cells | {column: (glyph, _PLAYHEAD) for column, glyph in enumerate(label, now)}

    def _lanes(self, selection: Selection, count: int, now: int) -> list[dict[int, tuple[str, Style]]]:
        """Draw each wave as a bar as long as its spawning, or as its name."""
        waves = selection.items
        selected = selection.selected
        names = [f"◆{to_ascii(blank_controls(wave.label))[:_LONGEST_NAME]}" for wave in waves]
        spans = [
            (_column_of(start_of(wave)), max(_column_of(end_of(wave)), _column_of(start_of(wave)) + len(name) - 1))
            for wave, name in zip(waves, names, strict=True)
        ]
        lanes = [{now: ("│", GOLD)} for _ in range(count)]
        self._wave_in = {}
        bars = zip(waves, names, spans, lanes_of(spans, count), strict=True)
        for wave, name, (first, last), lane in sorted(bars, key=lambda bar: bar[0] is selected):
            for column in range(max(first, self._first), min(last + 1, self._first + self.size.width)):
                glyph = name[column - first] if column - first < len(name) else "─"
                style = CHOSEN if wave is selected else RAISED + (ACCENT if column == first else TEXT)
                lanes[lane][column] = (glyph, style)
                self._wave_in[column, lane] = wave
        return lanes

    def _line(self, cells: dict[int, tuple[str, Style]]) -> Line:
        seen = (cells.get(column, (" ", LABEL)) for column in range(self._first, self._first + self.size.width))
        return [("".join(glyph for glyph, _ in run), style) for style, run in groupby(seen, key=lambda cell: cell[1])]
