"""One running game as the gateway sees it: a pty, a pipe, and the seat in front of it, which may change."""

import asyncio
import logging
import multiprocessing
import os
import re
import signal
from contextlib import ExitStack, suppress
from time import monotonic
from typing import Protocol

from tui_shmup.content.errors import printable
from tui_shmup.host import exit_reasons, messages
from tui_shmup.host.exit_reasons import ExitReason
from tui_shmup.host.fork_client import ForkClient
from tui_shmup.host.pseudoterminal import Pseudoterminal
from tui_shmup.terminal import sequences

log = logging.getLogger(__name__)

_ANSWERS = re.compile(re.escape(sequences.STATUS_REPLY) + b"|" + sequences.IDENTITY_REPLY.pattern)


class Client(Protocol):
    """A player's terminal."""

    @property
    def address(self) -> str: ...

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def environment(self) -> dict[str, str]: ...

    @property
    def backed_up(self) -> bool: ...

    def show(self, data: bytes) -> None: ...

    def dismiss(self, farewell: ExitReason) -> None: ...

    async def check_pulse(self) -> None:
        """Return once the client has shown that it is there, or has been dropped."""


class GameProcess:
    def __init__(
        self, forker: ForkClient, ticket: messages.LaunchConfig, seat: Client, fingerprint: str | None
    ) -> None:
        """Starts the game, or raises OSError. A guest has no `fingerprint`."""
        self.name, self.fingerprint, self.address = ticket.profile.name, fingerprint, seat.address
        self.seat: Client | None = seat
        self.parked = False
        self.last_active = monotonic()  # the last key, or the drop
        self.ending: ExitReason | None = None
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self._settled = asyncio.Event()  # since the last drop, the game has parked or ended
        self._pid: int | None = None
        self._last_word: messages.Finished | None = None
        self._has_drawn = False
        self._kill_timer: asyncio.TimerHandle | None = None
        self._start(forker, ticket, seat.size)

    def type(self, data: bytes) -> None:
        if _ANSWERS.sub(b"", data):
            self.last_active = monotonic()
        self._pty.type(data)

    def resize(self, size: tuple[int, int]) -> None:
        self._pty.resize(*size)

    def pace(self) -> None:
        """Leave the output in the pty while the client is behind. The game notices, and stops drawing."""
        self._pty.flow(on=self.seat is None or not self.seat.backed_up)

    def drop(self, *, keep_run: bool) -> None:
        self.seat = None
        self.last_active = monotonic()
        self.pace()
        self._settled.clear()
        if not keep_run:
            self.ending = self.ending or exit_reasons.DROPPED
        self._order(messages.Disconnect(keep_run))

    async def settle(self) -> None:
        """After a drop, wait for the game to park or end."""
        await self._settled.wait()

    def resume(self, seat: Client) -> None:
        self._pty.drain()  # what was meant for the old terminal
        self.seat, self.address, self.parked = seat, seat.address, False
        self.last_active = monotonic()
        self.resize(seat.size)
        self._send(messages.Resume(seat.environment))

    def end(self, farewell: ExitReason) -> None:
        if self.ending is None and not self.ended.done():
            self.ending, self.parked = farewell, False
            self._order(messages.Leave())

    def _start(self, forker: ForkClient, ticket: messages.LaunchConfig, size: tuple[int, int]) -> None:
        with ExitStack() as handed_over, ExitStack() as on_failure:
            self._pty = Pseudoterminal(self._show)
            handed_over.callback(os.close, self._pty.game_end)
            on_failure.callback(self._pty.close)
            self._pipe, game_end = multiprocessing.Pipe()
            handed_over.callback(game_end.close)
            on_failure.callback(self._pipe.close)
            self.resize(size)
            self._pipe.send(ticket)
            forker.fork(self._pty.game_end, game_end.fileno())
            on_failure.pop_all()
        self._loop.add_reader(self._pipe.fileno(), self._listen)
        self.pace()

    def _show(self, data: bytes) -> None:
        if self.seat is not None:
            self._has_drawn = True
            self.seat.show(data)

    def _send(self, message: object) -> None:
        with suppress(OSError):  # the game has just ended, as `_listen` is about to find
            self._pipe.send(message)

    def _order(self, message: object) -> None:
        self._send(message)
        self._kill_timer = self._kill_timer or self._loop.call_later(messages.GRACE_SECONDS, self._kill)

    def _cancel_kill(self) -> None:
        if self._kill_timer is not None:
            self._kill_timer.cancel()
            self._kill_timer = None

    def _listen(self) -> None:
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            self._clear_away()
            return
        match message:
            case messages.Started(pid):
                self._pid = pid
            case messages.Parked() if self.ending is None:
                log.info("%s %s: dropped, and the run is kept", self.address, self.name)
                self.parked = True
                self._cancel_kill()
                self._settled.set()
            case messages.Note(text):
                log.info("%s %s: %s", self.address, self.name, printable(text))
            case messages.Finished():
                self._last_word = message

    def _kill(self) -> None:
        if self._pid is not None:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)
        self._clear_away()

    def _clear_away(self) -> None:
        self._cancel_kill()
        self._loop.remove_reader(self._pipe.fileno())
        self._pipe.close()
        self._pty.drain()
        if self._last_word is None and self._has_drawn:
            self._show((sequences.END_FRAME + sequences.HAND_BACK).encode())
        self._pty.close()
        self.ending = self.ending or self._own_reason_to_end()
        self.parked = False
        log.info("%s %s: game ended: %s", self.address, self.name, self.ending.logged)
        if self.seat is not None:
            self.seat.dismiss(self.ending)
            self.seat = None
        self._settled.set()
        self.ended.set_result(None)

    def _own_reason_to_end(self) -> ExitReason:
        if self._last_word is None or self._last_word.crashed:
            return exit_reasons.CRASHED
        return exit_reasons.DROPPED if self.seat is None else exit_reasons.QUIT
