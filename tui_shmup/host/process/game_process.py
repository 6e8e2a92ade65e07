"""The gateway's handle on one game process.

It must carry bytes between a client and the game's pty without buffering them, outlive a dropped connection, and always
release the process and its descriptors. The game is the fork server's child, so the gateway cannot wait for it: the end
of the message pipe is what shows that it has gone.

    playing --disconnect()--> suspended --resume()--> playing
    playing or suspended --end(), or the game's own exit--> ended

A game that has nothing to keep ends instead of suspending. One that has done neither within `GRACE_SECONDS` of the
request is killed. If a game goes without sending `Finished`, the gateway restores the player's terminal for it.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
from contextlib import ExitStack, suppress
from time import monotonic
from typing import Protocol

from tui_shmup.content.errors import printable
from tui_shmup.host import exit_reasons, metrics
from tui_shmup.host.exit_reasons import ExitReason
from tui_shmup.host.process import messages
from tui_shmup.host.process.fork_client import ForkClient
from tui_shmup.host.process.pseudoterminal import Pseudoterminal
from tui_shmup.host.process.store_pipes import StoreServer
from tui_shmup.store.service import PlayerStores
from tui_shmup.terminal import sequences

log = logging.getLogger(__name__)

_END_FRAME = sequences.END_FRAME.encode()


class Client(Protocol):
    """A player's terminal, at the other end of an SSH session."""

    @property
    def address(self) -> str: ...

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def environment(self) -> dict[str, str]: ...

    @property
    def write_blocked(self) -> bool: ...

    def write(self, data: bytes) -> None: ...

    def close_with(self, reason: ExitReason) -> None: ...

    async def check_alive(self) -> None:
        """Wait until the client has answered, or has been disconnected for its silence."""


class GameProcess:
    def __init__(
        self,
        fork_client: ForkClient,
        launch_config: messages.LaunchConfig,
        client: Client,
        fingerprint: str | None,
        stores: PlayerStores,
    ) -> None:
        """Start the game, or raise OSError. A guest has no `fingerprint`."""
        self.name = launch_config.profile.name
        self.fingerprint = fingerprint
        self.only_watches = launch_config.destination is not None and launch_config.destination.kind == "watch"
        self.address = client.address
        self.client: Client | None = client
        self.suspended = False
        self.last_active = monotonic()  # its last use, or the disconnect
        self.exit_reason: ExitReason | None = None
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self._suspended_or_ended = asyncio.Event()  # since the last disconnect
        self._pid: int | None = None
        self._finished: messages.Finished | None = None
        self._has_drawn = False
        self._knows_of_crowd = False
        self._kill_timer: asyncio.TimerHandle | None = None
        self.stores = stores
        self._store_server = StoreServer(stores)
        self.stores_released = self._store_server.closed  # its last write is in the outbox, and its claims are gone
        self._start(fork_client, launch_config, client.size)

    def write_input(self, data: bytes) -> None:
        self._pty.write_input(data)

    def resize(self, size: tuple[int, int]) -> None:
        self._pty.resize(*size)

    def update_flow_control(self) -> None:
        """Leave the output in the pty while the client is behind. The game notices, and stops drawing."""
        self._pty.set_reading(on=self.client is None or not self.client.write_blocked)

    def disconnect(self, *, keep_run: bool) -> None:
        """Detach the client. The game suspends if `keep_run` is set and a run is in progress, and otherwise ends."""
        self.client = None
        self.last_active = monotonic()
        self.update_flow_control()
        self._suspended_or_ended.clear()
        if not keep_run:
            self.exit_reason = self.exit_reason or exit_reasons.DROPPED
        self._request(messages.Disconnect(keep_run))

    async def wait_until_suspended_or_ended(self) -> None:
        """Wait for the game to act on `disconnect`."""
        await self._suspended_or_ended.wait()

    def resume(self, client: Client) -> None:
        """Attach a new client to a suspended game."""
        self._pty.drain()  # what was meant for the old terminal
        self.client = client
        self.address = client.address
        self.suspended = False
        self.last_active = monotonic()
        self.resize(client.size)
        self._send(messages.Resume(client.environment))

    def refresh_saved_runs(self) -> None:
        if not self.ended.done():
            self._send(messages.SavedRunsChanged())

    def report_crowd(self) -> None:
        if not (self._knows_of_crowd or self.ended.done()):
            self._knows_of_crowd = True
            self._send(messages.Crowded())

    def end(self, reason: ExitReason) -> None:
        """Ask the game to save and exit. The first reason given is the one that the player is told."""
        if self.exit_reason is None and not self.ended.done():
            self.exit_reason = reason
            self.suspended = False
            self._request(messages.Quit())

    def _start(self, fork_client: ForkClient, launch_config: messages.LaunchConfig, size: tuple[int, int]) -> None:
        with ExitStack() as handed_over, ExitStack() as on_failure:
            store_pipes = [handed_over.enter_context(end).fileno() for end in self._store_server.game_ends]
            self._pty = Pseudoterminal(self._forward_output)
            handed_over.callback(os.close, self._pty.game_end)
            on_failure.callback(self._pty.close)
            self._pipe, game_end = multiprocessing.Pipe()
            handed_over.callback(game_end.close)
            on_failure.callback(self._pipe.close)
            self.live_socket, live_end = socket.socketpair()  # the caller serves it, and closes it
            handed_over.callback(live_end.close)
            on_failure.callback(self.live_socket.close)
            self.resize(size)
            self._pipe.send(launch_config)
            fork_client.fork(self._pty.game_end, game_end.fileno(), live_end.fileno(), store_pipes)
            on_failure.pop_all()
        self._loop.add_reader(self._pipe.fileno(), self._receive)
        self.update_flow_control()

    def _forward_output(self, data: bytes) -> None:
        if self.client is not None:
            self._has_drawn = True
            metrics.FRAMES.inc(data.count(_END_FRAME))
            self.client.write(data)

    def _send(self, message: object) -> None:
        with suppress(OSError):  # the game has just ended, as `_receive` is about to find
            self._pipe.send(message)

    def _request(self, message: object) -> None:
        """Send a message that the game must act on in time, or be killed."""
        self._send(message)
        self._kill_timer = self._kill_timer or self._loop.call_later(messages.GRACE_SECONDS, self._kill)

    def _cancel_kill(self) -> None:
        if self._kill_timer is not None:
            self._kill_timer.cancel()
            self._kill_timer = None

    def _receive(self) -> None:
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            self._clean_up()
            return
        match message:
            case messages.Started(pid):
                self._pid = pid
            case messages.Suspended() if self.exit_reason is None:
                log.info("%s %s: dropped, and the run is kept", self.address, self.name)
                self.suspended = True
                self._cancel_kill()
                self._suspended_or_ended.set()
            case messages.Active() if self.client is not None:
                self.last_active = monotonic()
            case messages.LateTicks(count):
                metrics.LATE_TICKS.inc(count)
            case messages.LogLine(text):
                log.info("%s %s: %s", self.address, self.name, printable(text))
            case messages.Finished():
                self._finished = message

    def _kill(self) -> None:
        if self._pid is not None:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)
        self._clean_up()

    def _clean_up(self) -> None:
        """Flush the last output, close the descriptors and the client's session, and resolve `ended`."""
        self._cancel_kill()
        self._loop.remove_reader(self._pipe.fileno())
        self._pipe.close()
        self._pty.drain()
        if self._finished is None and self._has_drawn:
            self._forward_output((sequences.END_FRAME + sequences.HAND_BACK).encode())
        self._pty.close()
        self.exit_reason = self.exit_reason or self._infer_exit_reason()
        self.suspended = False
        log.info("%s %s: game ended: %s", self.address, self.name, self.exit_reason.log_text)
        if self.client is not None:
            self.client.close_with(self._with_word_on_saving(self.exit_reason))
            self.client = None
        self._suspended_or_ended.set()
        self.ended.set_result(None)

    def _with_word_on_saving(self, reason: ExitReason) -> ExitReason:
        if self._finished is None:
            doubted = reason._replace(message=f"{reason.message} {exit_reasons.MAYBE_UNSAVED}", status=1)
            return reason if reason.status else doubted
        word = self._finished.not_stored or (exit_reasons.ALL_SAVED if reason is exit_reasons.CLOSING else "")
        return reason._replace(message=f"{reason.message} {word}".strip())

    def _infer_exit_reason(self) -> ExitReason:
        if self._finished is None or self._finished.crashed:
            return exit_reasons.CRASHED
        return exit_reasons.DROPPED if self.client is None else exit_reasons.QUIT
