"""One TCP connection. asyncssh alone would read it at any rate, and buffer for it without bound."""

import asyncio
from time import monotonic
from typing import Any, Protocol

import asyncssh

from tui_shmup.host.limits import Limits
from tui_shmup.host.rate_limit import TokenBucket

PULSE_SECONDS = 2.0  # for a client to answer when its key turns up on another connection
_WIRE_BYTES_PER_INPUT_BYTE = 32  # each key travels in a packet of its own, and OpenSSH adds chaff
_READ_BYTES = 4096
_KEEPALIVES = 9  # unanswered, before a client counts as gone


class Channel(Protocol):
    @property
    def in_play(self) -> bool: ...

    def pace(self) -> None:
        """The line has backed up or cleared."""

    def offence(self) -> str | None:
        """Why the client should be cut off, if it should."""


class ClientConnection(asyncio.BufferedProtocol):
    """Takes over `transport` and carries `connection` on it, which finds this as its extra info `line`."""

    def __init__(
        self, transport: asyncio.Transport, connection: asyncssh.SSHServerConnection, address: str, limits: Limits
    ) -> None:
        self.address = address
        self.channels: set[Channel] = set()
        self.backed_up = False
        self.cut_off_for: str | None = None
        self._transport, self._connection, self._limits = transport, connection, limits
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self._buffer = bytearray(_READ_BYTES)
        self._allowance = TokenBucket(limits.input_rate * _WIRE_BYTES_PER_INPUT_BYTE)
        self._in_debt = False
        self._last_in_play = monotonic()
        self._news = asyncio.Event()
        transport.set_protocol(self)
        connection.set_extra_info(line=self)
        connection.connection_made(BatchingTransport(transport))
        self._keep_alive(limits.stall_seconds)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._news.set()
        self._connection.data_received(bytes(self._buffer[:nbytes]))
        if debt := self._allowance.borrow(nbytes):
            self._set_in_debt(True)
            self._loop.call_later(debt, self._set_in_debt, False)

    def pause_writing(self) -> None:
        self._set_backed_up(True)

    def resume_writing(self) -> None:
        self._set_backed_up(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)
        self._news.set()
        self.closed.set_result(None)

    async def check_pulse(self) -> None:
        """Return once the client has sent something, or has been dropped for its silence."""
        self._news.clear()
        self._keep_alive(PULSE_SECONDS)
        try:
            await self._news.wait()
        finally:
            if not self.closed.done():
                self._keep_alive(self._limits.stall_seconds)
        if self.closed.done():
            await self._connection.wait_closed()

    def enforce_limits(self) -> None:
        if any(channel.in_play for channel in self.channels):
            self._last_in_play = monotonic()
        elif monotonic() - self._last_in_play > self._limits.login_seconds:
            self.cut_off("it started no game in time")
        for channel in self.channels:
            if offence := channel.offence():
                self.cut_off(offence)

    def cut_off(self, reason: str) -> None:
        self.cut_off_for = reason
        self._transport.abort()

    def _keep_alive(self, patience: float) -> None:
        self._connection.set_keepalive(patience / (_KEEPALIVES + 1), _KEEPALIVES)

    def _set_in_debt(self, in_debt: bool) -> None:
        self._in_debt = in_debt
        self._pace_reading()

    def _set_backed_up(self, backed_up: bool) -> None:
        self.backed_up = backed_up
        self._pace_reading()
        for channel in self.channels:
            channel.pace()

    def _pace_reading(self) -> None:
        """Requests are answered, so those of a client that takes no answers must wait too."""
        if self._in_debt or self.backed_up:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()


class BatchingTransport(asyncio.WriteTransport):
    """Passes on all the writes of one turn of the event loop as one."""

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__()
        self._transport = transport
        self._batch = bytearray()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not self._batch:
            asyncio.get_running_loop().call_soon(self._flush)
        self._batch += data

    def abort(self) -> None:
        self._flush()
        self._transport.abort()

    def _flush(self) -> None:
        batch, self._batch = self._batch, bytearray()
        if not self._transport.is_closing():
            self._transport.write(batch)
