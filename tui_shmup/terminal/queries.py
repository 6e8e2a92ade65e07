"""The batch of queries that finds a terminal's name, its colours and how wide it draws the game's characters.

It must cost one round trip and leave nothing on the screen. It assumes that a terminal answers in order, and ignores
the queries that it does not know. Answers are untrusted: one that does not fit its pattern counts as no answer.

- The name comes from XTVERSION.
- For colours, the batch sets a 24-bit background, and DECRQSS asks what the terminal made of it.
- For widths, it draws one character at a time at the left edge, asks where the cursor is, and at last erases the line.

The caller sends a status query after the batch. Nearly every terminal answers that, so its reply ends the wait.
"""

import re

from msgspec import Struct

from tui_shmup.render.raster.look import Colours
from tui_shmup.terminal.sequences import RESET_STYLE, STATUS_REPLY

_ASK_NAME = "\x1b[>q"
_NAME_REPLY = re.compile(rb"\x1bP>\|([ -~]{1,64})(?:\x1b\\|\x07)")
_ASK_COLOURS = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\" + RESET_STYLE
_TRUECOLOR_REPLY = re.compile(rb"\x1bP[01]\$r(?:[\d;]*;)?48[:;]2[:;](?:\d*:)?1[:;]2[:;]3m")
_INDEXED_REPLY = re.compile(rb"\x1bP[01]\$r(?:[\d;]*;)?48[:;]5[:;]\d+m")
_ASK_CURSOR = "\x1b[6n"
_CURSOR_REPLY = re.compile(rb"\x1b\[\d{1,4};(\d{1,4})R")
_ERASE_LINE = "\r\x1b[K"

# A Latin-1 terminal may obey some bytes of UTF-8 as controls. One byte of the block protects text from erasing, and one
# of the diamond ends that. The dot has no such byte, so it always shows there as two characters.
TEXT_SAMPLES = "▀◆·"
OCTANT_SAMPLE = "\U0001cd00"


class TerminalInfo(Struct, frozen=True):
    """What a terminal has said of itself. The defaults stand for no answer."""

    name: str = ""  # printable ASCII, such as "kitty(0.42.0)"
    colours: Colours | None = None
    widths: dict[str, int] = {}  # in cells, by character


NO_ANSWERS = TerminalInfo()


class QueryBatch:
    """The text of one batch, and its answers so far. It does no I/O."""

    def __init__(self, *, ask_colours: bool, samples: str) -> None:
        """`samples` are the characters to measure."""
        measurements = "".join(f"\r{sample}{_ASK_CURSOR}" for sample in samples)
        self.text = _ASK_NAME + (_ASK_COLOURS if ask_colours else "") + measurements + _ERASE_LINE
        self.complete = False
        self._samples = samples
        self._name = ""
        self._colours: Colours | None = None
        self._widths: list[int] = []

    @property
    def info(self) -> TerminalInfo:
        return TerminalInfo(self._name, self._colours, dict(zip(self._samples, self._widths, strict=False)))

    def receive(self, sequence: bytes) -> None:
        """Take note of an escape sequence from the terminal, if it is an answer to this batch."""
        if self.complete:
            return
        if sequence == STATUS_REPLY:
            self.complete = True
        elif name := _NAME_REPLY.fullmatch(sequence):
            self._name = name[1].decode()
        elif _TRUECOLOR_REPLY.match(sequence):
            self._colours = "truecolor"
        elif _INDEXED_REPLY.match(sequence):
            self._colours = "256"
        elif (cursor := _CURSOR_REPLY.fullmatch(sequence)) and len(self._widths) < len(self._samples):
            self._widths.append(int(cursor[1]) - 1)
