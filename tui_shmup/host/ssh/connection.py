"""Flow control and time limits for one TCP connection.

asyncssh alone would read a socket at any rate, and buffer output for it without bound. So `ClientConnection` is the
socket's protocol, and relays between it and asyncssh:

- Reading pauses while the client is over its rate, or is not taking its output.
- When the socket's write buffer fills, each channel is told, and stops reading its game's pty.
- The client's opening is held back until it shows whether the client can compress.
"""

import asyncio
from time import monotonic
from typing import Any, Protocol

import asyncssh

from tui_shmup.host import metrics
from tui_shmup.host.limits import Limits
from tui_shmup.host.rate_limit import TokenBucket
from tui_shmup.host.ssh import compression
from tui_shmup.host.ssh.ignore_packets import drop_ignore_packets
from tui_shmup.host.ssh.proxy_header import Peer

PROBE_SECONDS = 2.0  # for a client to answer when its key turns up on another connection
_WIRE_BYTES_PER_INPUT_BYTE = 32  # each key travels in a packet of its own, and OpenSSH adds chaff
_READ_BYTES = 4096
_OPENING_SECONDS = 1.0  # a client may wait for the server's first packet before it sends its own
_KEEPALIVES = 9  # unanswered, before a client counts as gone


class Channel(Protocol):
    """What a connection needs from each of its sessions."""

    @property
    def has_game(self) -> bool: ...

    def update_flow_control(self) -> None:
        """Pause or resume output, now that the connection's `write_blocked` has changed."""

    def limit_violation(self) -> str | None:
        """Return the limit that the client has broken, if any, in words for the log."""


class _MeteredTransport(asyncio.WriteTransport):
    """What asyncssh writes through. It counts the bytes, and its peer is the player, even behind a proxy."""

    def __init__(self, transport: asyncio.Transport, peer: Peer | None) -> None:
        super().__init__()
        self._transport = transport
        self._peer = peer

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        if name == "peername" and self._peer:
            return self._peer
        return self._transport.get_extra_info(name, default)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not self._transport.is_closing():
            metrics.SENT_BYTES.inc(len(data))
            self._transport.write(data)

    def abort(self) -> None:
        self._transport.abort()


class ClientConnection(asyncio.BufferedProtocol):
    """Takes over `transport` and carries `ssh` on it, which finds this as its extra info `client_connection`."""

    def __init__(
        self,
        transport: asyncio.Transport,
        ssh: asyncssh.SSHServerConnection,
        address: str,
        limits: Limits,
        peer: Peer | None = None,
    ) -> None:
        self.address = address
        self.channels: set[Channel] = set()
        self.write_blocked = False
        self.abort_reason: str | None = None
        self._transport = transport
        self._ssh = ssh
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self._buffer = bytearray(_READ_BYTES)
        self._read_budget = TokenBucket(limits.input_rate * _WIRE_BYTES_PER_INPUT_BYTE)
        self._session_bytes = 0  # received since the last read was paid for, after decompression
        self._throttled = False
        self._last_had_game = monotonic()
        self._activity = asyncio.Event()
        self._opening: bytes | None = b""  # None once asyncssh has been given it
        self._opening_timer = self._loop.call_later(_OPENING_SECONDS, self._pass_on_opening)
        transport.set_protocol(self)
        drop_ignore_packets(ssh)
        ssh.set_extra_info(client_connection=self)
        ssh.connection_made(_MeteredTransport(transport, peer))

    def start_keepalive(self) -> None:
        """Drop the client once it is silent for too long. Call it after login, which resets asyncssh's options."""
        self._set_keepalive(self._limits.stall_seconds)

    def count_input(self, size: int) -> None:
        """Count a session's input against the read rate, so that compression does not multiply that."""
        self._session_bytes += size

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._activity.set()
        metrics.RECEIVED_BYTES.inc(nbytes)
        data = bytes(self._buffer[:nbytes])
        if self._opening is None:
            self._ssh.data_received(data)
        else:
            self._opening += data
            if compression.opening_is_whole(self._opening):
                self._pass_on_opening()
        cost = max(nbytes, self._session_bytes)
        self._session_bytes = 0
        if delay := self._read_budget.borrow(cost):
            self._set_throttled(True)
            self._loop.call_later(delay, self._set_throttled, False)

    def pause_writing(self) -> None:
        self._set_write_blocked(True)

    def resume_writing(self) -> None:
        self._set_write_blocked(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self._opening_timer.cancel()
        self._ssh.connection_lost(exc)
        self._activity.set()
        self.closed.set_result(None)

    async def check_alive(self) -> None:
        """Probe with keepalives until the client has sent something, or has been disconnected for its silence."""
        self._activity.clear()
        self._set_keepalive(PROBE_SECONDS)
        try:
            await self._activity.wait()
        finally:
            if not self.closed.done():
                self._set_keepalive(self._limits.stall_seconds)
        if self.closed.done():
            await self._ssh.wait_closed()

    def enforce_limits(self) -> None:
        """Abort the connection if it has had no game for too long, or if a session has broken a limit."""
        if any(channel.has_game for channel in self.channels):
            self._last_had_game = monotonic()
        elif monotonic() - self._last_had_game > self._limits.login_seconds:
            self.abort("it started no game in time")
        for channel in self.channels:
            if violation := channel.limit_violation():
                self.abort(violation)

    def abort(self, reason: str) -> None:
        self.abort_reason = reason
        self._transport.abort()

    def _pass_on_opening(self) -> None:
        """Choose the compression to offer, and give asyncssh all that the client has sent so far."""
        self._opening_timer.cancel()
        opening, self._opening = self._opening or b"", None
        if compression.lists_zlib(opening):
            compression.offer_only_zlib(self._ssh)
        self._ssh.data_received(opening)

    def _set_keepalive(self, timeout: float) -> None:
        self._ssh.set_keepalive(timeout / (_KEEPALIVES + 1), _KEEPALIVES)

    def _set_throttled(self, throttled: bool) -> None:
        self._throttled = throttled
        self._update_reading()

    def _set_write_blocked(self, write_blocked: bool) -> None:
        self.write_blocked = write_blocked
        self._update_reading()
        for channel in self.channels:
            channel.update_flow_control()

    def _update_reading(self) -> None:
        """Pause or resume reading. Requests cause replies, so a client that takes no output is not read either."""
        if self._throttled or self.write_blocked:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()
