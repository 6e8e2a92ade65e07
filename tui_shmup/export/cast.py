"""Writing a clip as an asciinema recording, in asciicast version 2."""

import json

import numpy as np

from tui_shmup.content.errors import printable
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.export.clip import Clip
from tui_shmup.export.frames import COLUMNS, PANEL_LEFT, ROWS, ClipFrame, frames_of
from tui_shmup.render.output.cells import Cells
from tui_shmup.terminal.output.frames import encode_changes

_TICKS_APART = 2
_CLEAR_AND_HIDE_CURSOR = "\x1b[2J\x1b[?25l"
_RESET_COLOURS = "\x1b[0m"
_CLEAR_REST_OF_LINE = "\x1b[K"
_RESTORE = f"{_RESET_COLOURS}\x1b[{ROWS};{COLUMNS}H\x1b[?25h"


def encode_cast(clip: Clip) -> bytes:
    seconds = round((clip.end - clip.start) / TICKS_PER_SECOND, 4)
    title = printable(clip.replay.stages[0].level.name)
    records: list[object] = [{"version": 2, "width": COLUMNS, "height": ROWS, "duration": seconds, "title": title}]
    before = None
    for frame in frames_of(clip, _TICKS_APART):
        if output := _changes(before, frame):
            records.append([round(frame.tick / TICKS_PER_SECOND, 4), "o", output])
        before = frame
    records.append([seconds, "o", _RESTORE])
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def _changes(before: ClipFrame | None, frame: ClipFrame) -> str:
    """Return the output that turns one frame into the next. With none before, it starts from a clear screen."""
    nothing = np.zeros_like(frame.field.glyph)
    old_field = before.field if before else Cells(nothing, nothing, nothing)
    output = "" if before else _CLEAR_AND_HIDE_CURSOR
    output += encode_changes(old_field, frame.field, 0, 0, np.ones(nothing.shape, dtype=np.bool_))
    for row, line in enumerate(frame.panel):
        if before is None or line != before.panel[row]:
            text = "".join(style.render(words) for words, style in line)
            output += f"\x1b[{row + 1};{PANEL_LEFT + 1}H{_RESET_COLOURS}{text}{_CLEAR_REST_OF_LINE}"
    return output
