"""One SSH session: a game, or the scores, or a refusal."""

import asyncio
import logging
from collections.abc import Mapping
from time import monotonic

import asyncssh

from tui_shmup.content.errors import printable
from tui_shmup.host import exit_reasons
from tui_shmup.host.arcade import Arcade
from tui_shmup.host.environment import allowed_environment
from tui_shmup.host.exit_reasons import ExitReason
from tui_shmup.host.game_process import GameProcess
from tui_shmup.host.rate_limit import InputGate
from tui_shmup.host.ssh.connection import ClientConnection
from tui_shmup.store.database import StoreError
from tui_shmup.store.score_text import boards_text
from tui_shmup.store.scores import Scores

log = logging.getLogger(__name__)

SCORES_COMMAND = "scores"
_MOST_VARIABLES = 256
_MOST_ENVIRONMENT_BYTES = 1 << 16


class GameChannel(asyncssh.SSHServerSession[bytes]):
    """Subsystems such as SFTP are refused, and signals and breaks ignored, because nothing here turns them on."""

    def __init__(self, arcade: Arcade, line: ClientConnection, fingerprint: str | None, wanted_name: str) -> None:
        self._arcade, self._limits, self._line = arcade, arcade.limits, line
        self._fingerprint, self._wanted_name = fingerprint, wanted_name
        self._channel: asyncssh.SSHServerChannel[bytes]
        self._cabinet: GameProcess | None = None
        self._serving: asyncio.Task[None] | None = None
        self._gate = InputGate(self._limits.input_rate)
        self._typed_ahead = b""
        self._window_full = False
        self._stuck_since: float | None = None
        self._open = False
        line.channels.add(self)  # now, since many requests for channels can arrive before the first is open

    @property
    def address(self) -> str:
        return self._line.address

    @property
    def size(self) -> tuple[int, int]:
        columns, rows, _, _ = self._channel.get_terminal_size()
        return min(columns, self._limits.max_columns), min(rows, self._limits.max_rows)

    @property
    def environment(self) -> dict[str, str]:
        term = self._channel.get_terminal_type() or ""
        return allowed_environment({**self._channel.get_environment_bytes(), b"TERM": term.encode()})

    @property
    def in_play(self) -> bool:
        return self._cabinet is not None

    @property
    def backed_up(self) -> bool:
        return self._window_full or self._line.backed_up

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._open = chan, True

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._line.channels.discard(self)
        if self._serving is not None:
            self._serving.cancel()
        if cabinet := self._cabinet:
            self._cabinet = None
            cabinet.drop(keep_run=cabinet.fingerprint is not None and self._limits.resume_seconds > 0)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Any command is accepted here, so that its refusal can come with an explanation."""
        return True

    def session_started(self) -> None:
        self._serving = asyncio.create_task(self._serve())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        allowed = self._gate.admit(data)
        if self._cabinet is not None:
            self._cabinet.type(allowed)
        else:
            self._typed_ahead = (self._typed_ahead + allowed)[: self._limits.input_rate]

    def eof_received(self) -> bool:
        """Output goes on: `ssh host scores < /dev/null` has no input from the start."""
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._cabinet is not None:
            self._cabinet.resize(self.size)

    def pause_writing(self) -> None:
        self._window_full = True
        self.pace()

    def resume_writing(self) -> None:
        self._window_full = False
        self.pace()

    def pace(self) -> None:
        self._stuck_since = (self._stuck_since or monotonic()) if self.backed_up else None
        if self._cabinet is not None:
            self._cabinet.pace()

    def offence(self) -> str | None:
        if self._stuck_since is not None and monotonic() - self._stuck_since > self._limits.stall_seconds:
            return "it stopped reading"
        # asyncssh keeps every variable that it is sent.
        sent = self._channel.get_environment_bytes() if self._open else {}
        if len(sent) > _MOST_VARIABLES or sum(map(len, [*sent, *sent.values()])) > _MOST_ENVIRONMENT_BYTES:
            return "it sent too large an environment"
        return None

    async def check_pulse(self) -> None:
        await self._line.check_pulse()

    def show(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def dismiss(self, farewell: ExitReason) -> None:
        self._cabinet = None
        if self._channel.is_closing():
            return
        if farewell.told:
            # On a terminal there is one stream, and only that keeps the words behind the game's last output.
            stream = None if self._has_terminal else asyncssh.EXTENDED_DATA_STDERR
            self._channel.write(self._lines(farewell.told), stream)
        self._channel.exit(farewell.status)

    @property
    def _has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def _lines(self, text: str) -> bytes:
        return f"{text}\n".replace("\n", "\r\n" if self._has_terminal else "\n").encode()

    async def _serve(self) -> None:
        try:
            refusal = await self._answer()
        except (OSError, StoreError) as error:
            log.error("%s", printable(str(error)))
            refusal = exit_reasons.UNAVAILABLE
        if refusal is not None:
            log.info("%s turned away: %s", self.address, refusal.logged)
            self.dismiss(refusal)

    async def _answer(self) -> ExitReason | None:
        """Returns the refusal, if there is one."""
        command = self._channel.get_command()
        if await self._arcade.has_banned(self._fingerprint):
            return exit_reasons.BANNED
        if command is None:
            return await self._play() if self._has_terminal else exit_reasons.NO_TERMINAL
        if command.strip() != SCORES_COMMAND:
            return exit_reasons.NO_SUCH_COMMAND
        self.show(self._lines(await asyncio.to_thread(boards_text, Scores(self._arcade.setup.folders.scores))))
        self.dismiss(exit_reasons.QUIT)
        return None

    async def _play(self) -> ExitReason | None:
        admission = await self._arcade.admit(self, self._fingerprint, self._wanted_name)
        if isinstance(admission, ExitReason):
            return admission
        self._cabinet = admission
        admission.type(self._typed_ahead)
        return None
