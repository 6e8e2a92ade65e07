"""A Textual driver for POSIX terminals that paces its output, reports key releases and always cleans up.

It must never block on a slow terminal, and must restore the terminal however the app ends or is suspended. It assumes
that standard input and output are one terminal, and that it is created on the main thread's event loop, where it
handles signals.

How it works:
- Start: a batch of queries asks the terminal what it is. The app waits for the answers before it draws.
- Input: the event loop calls `_read`. `Splitter` cuts the bytes into tokens, `Link` notes those that answer its
  queries, and `Decoder` turns the rest into events for the app.
- Output: all that is written before a flush becomes one synchronised update. `Link` appends its query, and `Writer`
  sends the bytes without blocking.
- Exit: the terminal's modes are reset, answers still on their way are read and dropped, and raw mode ends.
"""

import asyncio
import os
import signal
from contextlib import suppress
from time import monotonic
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui_shmup.terminal import sequences
from tui_shmup.terminal.connection import KITTY_KEYS_DISABLED, AnsweredLate, Interrupted, TerminalConnection
from tui_shmup.terminal.detect import plan_queries
from tui_shmup.terminal.input.decoder import Decoder
from tui_shmup.terminal.input.splitter import SEQUENCE_WAIT, Splitter, Token
from tui_shmup.terminal.keys import HeldKey
from tui_shmup.terminal.output.link import QUERY_TIMEOUT, Link
from tui_shmup.terminal.posix.control import STDIN, STDOUT, RawMode, read_input, stop_until_continued, window_size
from tui_shmup.terminal.posix.writer import Writer
from tui_shmup.terminal.queries import TerminalInfo

FIRST_FRAME_WAIT = 0.3  # seconds for which drawing waits for answers; later ones cause a repaint
REATTACH_WAIT = 1.5  # the same for a player who comes back, whose link may still be poor
# Seconds to wait at exit for answers that are on their way, so that they do not land on the shell's prompt.
DRAIN_ANSWERING = 2.0
DRAIN_SILENT = 0.3
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class GameDriver(Driver, TerminalConnection):
    """Connects an app to its terminal. Input is read on the event loop, so nothing here needs a lock."""

    def __init__(
        self, app: App[Any], *, debug: bool = False, mouse: bool = True, size: tuple[int, int] | None = None
    ) -> None:
        Driver.__init__(self, app, debug=debug, mouse=mouse, size=size or window_size())
        TerminalConnection.__init__(self)
        # The base class keeps these three too, but under private names.
        self._textual_app = app
        self._event_loop = asyncio.get_running_loop()
        self._wants_mouse = mouse
        self._raw_mode = RawMode()
        self._splitter = Splitter()
        self._decoder = Decoder()
        self._queries = plan_queries(os.environ)
        self._asked_at = monotonic()
        self._wait_is_over = asyncio.Event()  # the batch has been answered, or the app has stopped waiting
        self._is_reattaching = False  # the app still draws for the terminal it had before, so its output is dropped
        self._writer: Writer | None = None
        self._unflushed: list[str] = []
        self._input_timer: asyncio.TimerHandle | None = None
        self._hold_timer: asyncio.TimerHandle | None = None
        self._event_loop.add_signal_handler(signal.SIGWINCH, self._report_size)
        self._event_loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._event_loop.add_signal_handler(signal.SIGCONT, self._on_continued)
        for number in ENDING_SIGNALS:
            self._event_loop.add_signal_handler(number, self._exit_on_signal, number)

    @property
    def can_suspend(self) -> bool:
        return True

    @property
    def takes_frames(self) -> bool:
        return self._writer is not None and self._wait_is_over.is_set() and not self._is_reattaching

    @property
    def reports_releases(self) -> bool:
        return self._decoder.reports_releases

    @property
    def info(self) -> TerminalInfo:
        return self._queries.info

    async def wait_for_answers(self) -> None:
        seconds = REATTACH_WAIT if self._is_reattaching else FIRST_FRAME_WAIT
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wait_is_over.wait(), seconds)
        self._wait_is_over.set()
        self._is_reattaching = False

    def has_room(self) -> bool:
        return self._writer is not None and not self._writer.backed_up and self.link.has_room(monotonic())

    def stalled(self) -> bool:
        if self.link.idle:
            return False
        if self._writer is not None and not self._writer.backed_up:
            self._writer.write(self.link.fence(monotonic()))
        return self.link.stalled(monotonic())

    def stop_waiting(self) -> None:
        self.link.stop_waiting(monotonic())

    def send_frame(self, frame: str) -> None:
        self._unflushed.append(frame)
        self.flush()

    def write(self, data: str) -> None:
        if self._is_reattaching:
            return
        if not self._unflushed:
            self._event_loop.call_soon(self.flush)  # Textual does not flush after a bell or a clipboard request
        self._unflushed.append(data)

    def flush(self) -> None:
        if self._unflushed:
            self._send(sequences.BEGIN_FRAME + "".join(self._unflushed) + sequences.END_FRAME)
            self._unflushed.clear()

    def start_application_mode(self) -> None:
        """Take over the terminal, and start reading from it."""
        self._raw_mode.enter()
        self.link = Link()
        self._writer = Writer(STDOUT)
        self._queries = plan_queries(os.environ)
        self._asked_at = monotonic()
        self._wait_is_over.clear()
        keyboard_on = "" if KITTY_KEYS_DISABLED else sequences.PUSH_KEYBOARD + sequences.ASK_KEYBOARD
        # Not through the link, which would put a status query first: the first status reply ends the batch.
        self._writer.write((sequences.TAKE_OVER + keyboard_on + self._queries.text).encode())
        self._send(sequences.MOUSE_ON if self._wants_mouse else "")
        self._event_loop.add_reader(STDIN, self._read)
        self._report_size()

    def disable_input(self) -> None:
        self._event_loop.remove_reader(STDIN)
        self._decoder.holds.release_all()

    def stop_application_mode(self) -> None:
        """Put the terminal back as it was found."""
        if self._writer is None:
            return
        self.disable_input()
        self._unflushed.clear()
        answering = self.link.answering and not self.link.stalled(monotonic())
        self._send(sequences.RESTORE_SCREEN if KITTY_KEYS_DISABLED else sequences.HAND_BACK)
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
            self.link = Link()
            self._splitter = Splitter()
            self._decoder = Decoder()

    def attach(self) -> None:
        self._is_reattaching = True
        self._unflushed.clear()
        self.start_application_mode()
        self._textual_app.post_message(Interrupted())

    def close(self) -> None:
        self.stop_application_mode()

    def _send(self, text: str) -> None:
        if self._writer is not None:
            self._writer.write(self.link.send(text.encode(errors="replace"), monotonic()))

    def _read(self) -> None:
        """Read the input that is waiting, and deliver its events."""
        data = read_input(0)
        if data is None:
            self.disable_input()
            self._exit_on_signal(signal.SIGHUP)
            return
        if self._input_timer is not None:
            self._input_timer.cancel()
        tokens = self._split(data)
        self._collect_answers(tokens)
        self._deliver(tokens)
        if (timeout := self._splitter.timeout) is not None:
            if not self._queries.complete and monotonic() < self._asked_at + QUERY_TIMEOUT:
                timeout = SEQUENCE_WAIT  # a lone ESC is more likely the start of an answer than the Escape key
            self._input_timer = self._event_loop.call_later(timeout, self._on_input_timeout)

    def _collect_answers(self, tokens: list[Token]) -> None:
        """Show escape sequences to the batch of queries, and let the app know when it is complete."""
        if self._queries.complete:
            return
        for token in tokens:
            if isinstance(token, bytes):
                self._queries.receive(token)
        if self._queries.complete:
            if self._wait_is_over.is_set():
                self._textual_app.post_message(AnsweredLate())
            self._wait_is_over.set()

    def _on_input_timeout(self) -> None:
        self._deliver(self._splitter.give_up())

    def _split(self, data: bytes) -> list[Token]:
        """Cut input into tokens, and show each escape sequence to the link, since it may be an answer."""
        now = monotonic()
        tokens = self._splitter.feed(data, now)
        for token in tokens:
            if isinstance(token, bytes):
                self.link.receive(token, now)
        return tokens

    def _deliver(self, tokens: list[Token]) -> None:
        """Decode tokens, and send their events to the app."""
        messages: list[Message] = []
        for token in tokens:
            message = self._decoder.decode(token)
            if messages and _is_hover(message) and _is_hover(messages[-1]):
                messages.pop()  # only the pointer's latest place matters
            if message is not None:
                messages.append(message)
        for message in messages:
            self.process_message(message)
        if any(isinstance(message, HeldKey) for message in messages):
            self._restart_hold_timer()

    def _restart_hold_timer(self) -> None:
        """Arrange to let go of keys whose release may never come."""
        if self._hold_timer is not None:
            self._hold_timer.cancel()
        holds = self._decoder.holds
        if (timeout := holds.timeout) is not None:
            self._hold_timer = self._event_loop.call_later(timeout, holds.give_up)

    def _drain(self, deadline: float) -> None:
        """Read and drop input until every query has been answered or the deadline passes."""
        while not self.link.idle and monotonic() < deadline:
            data = read_input(deadline - monotonic())
            if data is None:
                return
            self._split(data)

    def _report_size(self) -> None:
        size = Size(*window_size())
        self.send_message(events.Resize(size, size))
        # Textual ignores a window that has shrunk and grown back, but the terminal has cropped the picture.
        self._textual_app.call_later(self._textual_app.refresh)

    def _suspend(self) -> None:
        """Hand the terminal to the shell, stop, and take it over again when continued."""
        if self._writer is not None:
            self.stop_application_mode()
            stop_until_continued()
            self.attach()

    def _on_continued(self) -> None:
        """Enter raw mode again: after SIGSTOP, which cannot be caught, the shell has put its own settings back."""
        if self._writer is not None:
            self._raw_mode.enter()
            self._decoder.holds.release_all()
            self._textual_app.post_message(Interrupted())

    def _exit_on_signal(self, number: int) -> None:
        self._textual_app.exit(return_code=0 if number == signal.SIGINT else 128 + number)


def _is_hover(message: Message | None) -> bool:
    return isinstance(message, events.MouseMove) and not message.button
