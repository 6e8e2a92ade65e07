"""The far end of a real pty, behind a simulated link. The terminal benchmarks and tests share it."""

import fcntl
import heapq
import itertools
import math
import os
import re
import select
import struct
import subprocess
import termios
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Self

import pyte

from tui_shmup.terminal.sequences import BEGIN_FRAME, END_FRAME

QUESTION = re.compile(rb"\x1b\[(?:5n|6n|c|\?u|>q)|\x1bP\$qm")
FRAME = re.compile(rb"\x1b\[\?2026h(.*?)\x1b\[\?2026l", re.DOTALL)
KITTY_SEQUENCE = re.compile(rb"\x1b\[[<>?]\d*u")
MODES_ON_IN_A_SHELL = {b"7", b"25"}  # line wrap and the cursor


def shown_length(output: bytes | bytearray) -> int:
    """Return how much of some output a terminal would show. A frame shows only once all of it has come."""
    begun = output.rfind(BEGIN_FRAME.encode())
    return begun if begun > output.rfind(END_FRAME.encode()) else len(output)


@dataclass(frozen=True)
class Wire:
    bytes_per_second: float = math.inf
    round_trip: float = 0.0
    input_batch: float = 0.0  # OpenSSH sends input only this often


PERFECT_WIRE = Wire()


def terminal_replies(name: str = "", *, truecolor: bool = False, width: int = 1) -> dict[bytes, bytes]:
    """Return a terminal's reply to each query. It draws every character that the game measures `width` cells wide."""
    return {
        b"\x1b[5n": b"\x1b[0n",
        b"\x1b[c": b"\x1b[?62c",
        b"\x1b[6n": b"\x1b[1;%dR" % (1 + width),
        b"\x1b[>q": b"\x1bP>|%s\x1b\\" % name.encode() if name else b"",
        b"\x1bP$qm": b"\x1bP1$r0;48:2::1:2:3m\x1b\\" if truecolor else b"",
    }


@dataclass(frozen=True)
class Arrival:
    written: float
    shown: float
    data: bytes


class Emulator:
    """A pyte screen that can be fed the game's output in any pieces."""

    def __init__(self, columns: int, rows: int) -> None:
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)

    def feed(self, data: bytes) -> None:
        self._stream.feed(KITTY_SEQUENCE.sub(b"", data))

    def cells(self) -> list[list[tuple[str, str, str, bool]]]:
        rows = [[self.screen.buffer[y][x] for x in range(self.screen.columns)] for y in range(self.screen.lines)]
        return [[(cell.data, cell.fg, cell.bg, cell.reverse) for cell in row] for row in rows]


class PtyTerminal:
    """Runs a command with a pty as its controlling terminal. Time passes only inside `wait` and `until`."""

    def __init__(
        self,
        command: Sequence[str],
        home: Path,
        *,
        size: tuple[int, int] = (80, 24),
        wire: Wire = PERFECT_WIRE,
        kitty: bool = False,
        answers: bool = True,
        replies: Mapping[bytes, bytes] | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.wire = wire
        self.answers = answers
        self.arrivals: list[Arrival] = []
        self._replies = {**(replies or terminal_replies()), b"\x1b[?u": b"\x1b[?31u" if kitty else b""}
        self._outbox: list[tuple[float, int, bytes]] = []
        self._order = itertools.count()
        self._wire_free_at = 0.0
        self._unscanned = b""
        self._emulator = Emulator(*size)
        self._emulated = 0
        self._unfinished_frame = b""
        self._master, self._slave = os.openpty()
        os.set_blocking(self._master, False)
        self.resize(*size)
        self._found = termios.tcgetattr(self._slave)
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8", "TUI_SHMUP_HOME": str(home)}
        self.process = subprocess.Popen(
            command,
            cwd=Path(__file__).parents[2],
            env={"PATH": os.environ["PATH"], **usual, **(env or {})},
            preexec_fn=lambda: os.login_tty(self._slave),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.process.kill()
        self.hang_up()
        self.process.wait()

    @property
    def output(self) -> bytes:
        return b"".join(arrival.data for arrival in self.arrivals)

    def fileno(self) -> int:
        return self._master

    def take_turn(self) -> None:
        """Send what is due and take what has come, without waiting."""
        self._send_due(monotonic())
        if select.select([self._master], [], [], 0)[0]:
            self._receive(os.read(self._master, 1 << 16))
            self._send_due(monotonic())

    def hang_up(self) -> None:
        if self._master >= 0:
            os.close(self._master)
            os.close(self._slave)
            self._master = -1

    def resize(self, columns: int, rows: int) -> None:
        self.emulator().screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def type(self, data: bytes) -> None:
        self._post(data, monotonic())

    def wait(self, seconds: float) -> None:
        end = monotonic() + seconds
        while (now := monotonic()) < end:
            self._send_due(now)
            wake = min(end, self._outbox[0][0]) if self._outbox else end
            if select.select([self._master], [], [], max(wake - now, 0.0005))[0]:
                self._receive(os.read(self._master, 1 << 16))

    def until(self, condition: Callable[[], object], timeout: float = 20.0) -> None:
        end = monotonic() + timeout
        while not condition():
            if monotonic() > end:
                raise TimeoutError(f"Still waiting after {timeout} s. The screen shows:\n{self.text()}")
            self.wait(0.03)

    def until_shown(self, text: str) -> None:
        self.until(lambda: text in self.text())

    def until_exit(self) -> int:
        self.until(lambda: self.process.poll() is not None)
        self.wait(0.05)
        return self.process.returncode

    def emulator(self) -> Emulator:
        data = self._unfinished_frame + b"".join(arrival.data for arrival in self.arrivals[self._emulated :])
        self._emulated = len(self.arrivals)
        end = shown_length(data)
        self._emulator.feed(data[:end])
        self._unfinished_frame = data[end:]
        return self._emulator

    def text(self) -> str:
        return "\n".join(self.emulator().screen.display)

    def changes_left(self) -> list[str]:
        """How the terminal differs from the way it was found."""
        output = self.output
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", output))
        changes = [f"mode {mode}" for mode, state in modes.items() if (state == b"h") != (mode in MODES_ON_IN_A_SHELL)]
        if len(re.findall(rb"\x1b\[>\d+u", output)) != output.count(b"\x1b[<u"):
            changes.append("keyboard flags")
        if termios.tcgetattr(self._slave) != self._found:
            changes.append("termios")
        return changes

    def _post(self, data: bytes, sent: float) -> None:
        if self.wire.input_batch:
            sent = math.ceil(sent / self.wire.input_batch) * self.wire.input_batch
        heapq.heappush(self._outbox, (sent + self.wire.round_trip / 2, next(self._order), data))

    def _send_due(self, now: float) -> None:
        while self._outbox and self._outbox[0][0] <= now and select.select([], [self._master], [], 0)[1]:
            due, order, data = heapq.heappop(self._outbox)
            if rest := data[os.write(self._master, data[:2048]) :]:
                heapq.heappush(self._outbox, (due, order, rest))

    def _receive(self, data: bytes) -> None:
        """Output is taken at once and queued, as the buffers of SSH do."""
        now = monotonic()
        starts = max(now, self._wire_free_at) + self.wire.round_trip / 2
        self._wire_free_at = max(now, self._wire_free_at) + len(data) / self.wire.bytes_per_second
        self.arrivals.append(Arrival(now, self._wire_free_at + self.wire.round_trip / 2, data))
        text, scanned = self._unscanned + data, 0
        for question in QUESTION.finditer(text):
            scanned = question.end()
            if self.answers and self._replies[question[0]]:
                self._post(self._replies[question[0]], starts + scanned / self.wire.bytes_per_second)
        self._unscanned = text[max(scanned, len(text) - 4) :]


def wait_on_all(terminals: Sequence[PtyTerminal], seconds: float) -> None:
    """Let time pass for several terminals at once, so that each of them goes on answering."""
    end = monotonic() + seconds
    while monotonic() < end:
        for terminal in terminals:
            terminal.take_turn()
        select.select(terminals, [], [], 0.004)
