"""One SSH session: a game, or a command's answer, or a refusal."""

import asyncio
import logging
from collections.abc import Mapping
from time import monotonic

import asyncssh

from tui_shmup.content.errors import printable
from tui_shmup.host import exit_reasons, metrics
from tui_shmup.host.arcade import Arcade
from tui_shmup.host.exit_reasons import ExitReason
from tui_shmup.host.process.environment import allowed_environment
from tui_shmup.host.process.game_process import GameProcess
from tui_shmup.host.process.messages import Destination
from tui_shmup.host.rate_limit import InputLimiter
from tui_shmup.host.ssh.commands import Answer, run_command
from tui_shmup.host.ssh.connection import ClientConnection
from tui_shmup.store.protocols import StoreError
from tui_shmup.terminal.sizes import FULL_SIZE

log = logging.getLogger(__name__)

_MOST_VARIABLES = 256
_MOST_ENVIRONMENT_BYTES = 1 << 16


class GameChannel(asyncssh.SSHServerSession[bytes]):
    """Serves one session, and is the `Client` of its game.

    Subsystems such as SFTP are refused, and signals and breaks ignored, because nothing here turns them on.
    """

    def __init__(self, arcade: Arcade, connection: ClientConnection, fingerprint: str | None, wanted_name: str) -> None:
        self._arcade = arcade
        self._limits = arcade.limits
        self._connection = connection
        self._fingerprint = fingerprint
        self._wanted_name = wanted_name
        self._channel: asyncssh.SSHServerChannel[bytes]
        self._game: GameProcess | None = None
        self._serving: asyncio.Task[None] | None = None
        self._input_limiter = InputLimiter(self._limits.input_rate)
        self._typed_ahead = b""
        self._size = FULL_SIZE
        self._window_full = False
        self._stalled_since: float | None = None
        self._open = False
        connection.channels.add(self)  # now, since many requests for channels can arrive before the first is open

    @property
    def address(self) -> str:
        return self._connection.address

    @property
    def size(self) -> tuple[int, int]:
        columns, rows = self._size
        return min(columns, self._limits.max_columns), min(rows, self._limits.max_rows)

    @property
    def environment(self) -> dict[str, str]:
        term = self._channel.get_terminal_type() or ""
        return allowed_environment({**self._channel.get_environment_bytes(), b"TERM": term.encode()})

    @property
    def has_game(self) -> bool:
        return self._game is not None

    @property
    def write_blocked(self) -> bool:
        return self._window_full or self._connection.write_blocked

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._open = True

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._connection.channels.discard(self)
        if self._serving is not None:
            self._serving.cancel()
        if game := self._game:
            self._game = None
            game.disconnect(keep_run=game.fingerprint is not None and self._limits.resume_seconds > 0)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.terminal_size_changed(*term_size)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept any command, so that its refusal can come with an explanation."""
        return True

    def session_started(self) -> None:
        self._serving = asyncio.create_task(self._serve())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._connection.count_input(len(data))
        allowed = self._input_limiter.filter(data)
        if self._game is not None:
            self._game.write_input(allowed)
        else:
            self._typed_ahead = (self._typed_ahead + allowed)[: self._limits.input_rate]

    def eof_received(self) -> bool:
        """Keep the output open: `ssh host scores < /dev/null` has no input from the start."""
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """Take the new size. A dimension of zero is ignored, as RFC 4254 says."""
        self._size = (width or self._size[0], height or self._size[1])
        if self._game is not None:
            self._game.resize(self.size)

    def pause_writing(self) -> None:
        self._window_full = True
        self.update_flow_control()

    def resume_writing(self) -> None:
        self._window_full = False
        self.update_flow_control()

    def update_flow_control(self) -> None:
        self._stalled_since = (self._stalled_since or monotonic()) if self.write_blocked else None
        if self._game is not None:
            self._game.update_flow_control()

    def limit_violation(self) -> str | None:
        if self._stalled_since is not None and monotonic() - self._stalled_since > self._limits.stall_seconds:
            return "it stopped reading"
        # asyncssh keeps every variable that it is sent.
        sent = self._channel.get_environment_bytes() if self._open else {}
        if len(sent) > _MOST_VARIABLES or sum(map(len, [*sent, *sent.values()])) > _MOST_ENVIRONMENT_BYTES:
            return "it sent too large an environment"
        return None

    async def check_alive(self) -> None:
        await self._connection.check_alive()

    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def close_with(self, reason: ExitReason) -> None:
        """Show the reason's message, and close the session with its exit status."""
        self._game = None
        if self._channel.is_closing():
            return
        if reason.message:
            # On a terminal there is one stream, and only that keeps the words behind the game's last output.
            stream = None if self._has_terminal else asyncssh.EXTENDED_DATA_STDERR
            self._channel.write(self._encode_message(reason.message), stream)
        self._channel.exit(reason.status)

    @property
    def _has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def _encode_message(self, text: str) -> bytes:
        return f"{text}\n".replace("\n", "\r\n" if self._has_terminal else "\n").encode()

    async def _serve(self) -> None:
        try:
            refusal = await self._handle_request()
        except (OSError, StoreError) as error:
            log.error("%s", printable(str(error)))
            refusal = exit_reasons.UNAVAILABLE
        if refusal is not None:
            log.info("%s turned away: %s", self.address, refusal.log_text)
            metrics.REFUSALS.labels(refusal.log_text).inc()
            self.close_with(refusal)

    async def _handle_request(self) -> ExitReason | None:
        """Start the game or answer the command, or else return the reason for refusing."""
        command = self._channel.get_command()
        if await self._arcade.is_banned(self._fingerprint):
            return exit_reasons.BANNED
        result = None if command is None else await run_command(self._arcade, command, has_terminal=self._has_terminal)
        if isinstance(result, ExitReason):
            return result
        if isinstance(result, Answer):
            self.write(result.output if isinstance(result.output, bytes) else self._encode_message(result.output))
            self.close_with(exit_reasons.QUIT)
            return None
        return await self._start_game(result) if self._has_terminal else exit_reasons.NO_TERMINAL

    async def _start_game(self, destination: Destination | None) -> ExitReason | None:
        admission = await self._arcade.admit(self, self._fingerprint, self._wanted_name, destination)
        if isinstance(admission, ExitReason):
            return admission
        self._game = admission
        admission.write_input(self._typed_ahead)
        return None
