"""A Textual driver for POSIX terminals that paces its output, hears key releases and always cleans up."""

import asyncio
import signal
from time import monotonic
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui_shmup.terminal import sequences
from tui_shmup.terminal.connection import Connection, Interrupted
from tui_shmup.terminal.decoder import Decoder
from tui_shmup.terminal.link import Link
from tui_shmup.terminal.modes import STDIN, STDOUT, RawMode, read_input, stop_until_continued, window_size
from tui_shmup.terminal.splitter import Piece, Splitter
from tui_shmup.terminal.writer import Writer

# Seconds to wait at exit for answers that are on their way, so that they do not land on the shell's prompt.
DRAIN_ANSWERING = 2.0
DRAIN_SILENT = 0.3
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class GameDriver(Driver, Connection):
    """Input is read on the event loop, so keys, answers and frames need no locks."""

    def __init__(
        self, app: App[Any], *, debug: bool = False, mouse: bool = True, size: tuple[int, int] | None = None
    ) -> None:
        Driver.__init__(self, app, debug=debug, mouse=mouse, size=size or window_size())
        Connection.__init__(self)
        self._raw_mode = RawMode()
        self._splitter = Splitter()
        self._decoder = Decoder()
        self._writer: Writer | None = None
        self._unflushed: list[str] = []
        self._give_up_timer: asyncio.TimerHandle | None = None
        self._loop.add_signal_handler(signal.SIGWINCH, self._report_size)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self._continued)
        for number in ENDING_SIGNALS:
            self._loop.add_signal_handler(number, self._end, number)

    @property
    def can_suspend(self) -> bool:
        return True

    @property
    def takes_frames(self) -> bool:
        return self._writer is not None

    @property
    def reports_releases(self) -> bool:
        return self._decoder.reports_releases

    def has_room(self) -> bool:
        return self._writer is not None and not self._writer.backed_up and self.link.has_room(monotonic())

    def stalled(self) -> bool:
        if self._writer is not None and not self._writer.backed_up:
            self._writer.write(self.link.fence(monotonic()))
        return self.link.stalled(monotonic())

    def stop_waiting(self) -> None:
        self.link.stop_waiting(monotonic())

    def send_frame(self, frame: str) -> None:
        self._unflushed.append(frame)
        self.flush()

    def write(self, data: str) -> None:
        if not self._unflushed:
            self._loop.call_soon(self.flush)  # Textual does not flush after a bell or a clipboard request
        self._unflushed.append(data)

    def flush(self) -> None:
        if self._unflushed:
            self._send(sequences.BEGIN_FRAME + "".join(self._unflushed) + sequences.END_FRAME)
            self._unflushed.clear()

    def start_application_mode(self) -> None:
        self._raw_mode.enter()
        self.link = Link()
        self._writer = Writer(STDOUT)
        self._send(sequences.TAKE_OVER + sequences.ASK_KEYBOARD + (sequences.MOUSE_ON if self._mouse else ""))
        self._loop.add_reader(STDIN, self._read)
        self._report_size()

    def disable_input(self) -> None:
        self._loop.remove_reader(STDIN)
        self._decoder.release_all()

    def stop_application_mode(self) -> None:
        if self._writer is None:
            return
        self.disable_input()
        self._unflushed.clear()
        answering = self.link.answering and not self.link.stalled(monotonic())
        self._send(sequences.HAND_BACK)
        self._drain(monotonic() + (DRAIN_ANSWERING if answering else DRAIN_SILENT))
        self._writer.close(DRAIN_ANSWERING)
        self._writer = None
        self._raw_mode.leave()

    def detach(self) -> None:
        if self._writer is not None:
            self.disable_input()
            self._writer.close(DRAIN_ANSWERING)
            self._writer = None
            self._raw_mode.leave()
            self.link, self._splitter, self._decoder = Link(), Splitter(), Decoder()

    def attach(self) -> None:
        self.start_application_mode()
        self._app.post_message(Interrupted())

    def close(self) -> None:
        self.stop_application_mode()

    def _send(self, text: str) -> None:
        if self._writer is not None:
            self._writer.write(self.link.send(text.encode(errors="replace"), monotonic()))

    def _read(self) -> None:
        data = read_input(0)
        if data is None:
            self.disable_input()
            self._end(signal.SIGHUP)
            return
        if self._give_up_timer is not None:
            self._give_up_timer.cancel()
        self._deliver(self._split(data))
        if (patience := self._splitter.patience) is not None:
            self._give_up_timer = self._loop.call_later(patience, lambda: self._deliver(self._splitter.give_up()))

    def _split(self, data: bytes) -> list[Piece]:
        now = monotonic()
        pieces = self._splitter.feed(data, now)
        for piece in pieces:
            if isinstance(piece, bytes):
                self.link.receive(piece, now)
        return pieces

    def _deliver(self, pieces: list[Piece]) -> None:
        messages: list[Message] = []
        for piece in pieces:
            message = self._decoder.decode(piece)
            if messages and _is_hover(message) and _is_hover(messages[-1]):
                messages.pop()  # only the pointer's latest place matters
            if message is not None:
                messages.append(message)
        for message in messages:
            self.process_message(message)

    def _drain(self, deadline: float) -> None:
        while not self.link.idle and monotonic() < deadline:
            data = read_input(deadline - monotonic())
            if data is None:
                return
            self._split(data)

    def _report_size(self) -> None:
        size = Size(*window_size())
        self.send_message(events.Resize(size, size))
        # Textual ignores a window that has shrunk and grown back, but the terminal has cropped the picture.
        self._app.call_later(self._app.refresh)

    def _suspend(self) -> None:
        if self._writer is not None:
            self.stop_application_mode()
            stop_until_continued()
            self.attach()

    def _continued(self) -> None:
        """After SIGSTOP, which cannot be caught, the shell has put its own settings back."""
        if self._writer is not None:
            self._raw_mode.enter()
            self._decoder.release_all()
            self._app.post_message(Interrupted())

    def _end(self, number: int) -> None:
        self._app.exit(return_code=0 if number == signal.SIGINT else 128 + number)


def _is_hover(message: Message | None) -> bool:
    return isinstance(message, events.MouseMove) and not message.button
