"""Accepts TCP connections, as many as the limits allow."""

import asyncio
import ipaddress
import logging
import struct
from collections.abc import Callable

import asyncssh

from tui_shmup.host.limits import Limits
from tui_shmup.host.ssh.connection import ClientConnection

log = logging.getLogger(__name__)

SERVER_VERSION = "tui_shmup"
_DISCONNECT = 1  # the SSH message
_MOST_LINGERING = 32
_LINGER_SECONDS = 1.0


def address_of(host: str) -> str:
    """What the limits count as one address. A single IPv6 subscriber has a whole /64."""
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv4Address) or address.is_loopback:
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))


class Listener:
    """Given to asyncssh as its `tunnel`, which is how to get between it and its sockets."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.lines: set[ClientConnection] = set()
        self._lingering: set[asyncio.Transport] = set()

    async def create_server(
        self, new_connection: Callable[[str, int], asyncssh.SSHServerConnection], host: str, port: int
    ) -> asyncio.Server:
        def arrive(transport: asyncio.Transport) -> None:
            peer = transport.get_extra_info("peername")
            if peer is None:  # it has hung up already
                transport.abort()
                return
            address = address_of(peer[0])
            if reason := self._reason_to_refuse(address):
                log.info("%s refused: %s", address, reason)
                self._turn_away(transport, f"Sorry, {reason}. Please try again in a few minutes.")
            else:
                self._let_in(ClientConnection(transport, new_connection(*peer[:2]), address, self._limits))

        return await asyncio.get_running_loop().create_server(lambda: _Arrival(arrive), host, port)

    def lines_from(self, address: str) -> list[ClientConnection]:
        return [line for line in self.lines if line.address == address]

    def _reason_to_refuse(self, address: str) -> str | None:
        if len(self.lines_from(address)) >= self._limits.connections_per_address:
            return "there are too many connections from your address"
        return "the arcade is full" if len(self.lines) >= self._limits.max_connections else None

    def _let_in(self, line: ClientConnection) -> None:
        self.lines.add(line)
        line.closed.add_done_callback(lambda _: self.lines.remove(line))

    def _turn_away(self, transport: asyncio.Transport, reason: str) -> None:
        """Closing at once would reset the connection before the client has shown the reason."""

        def hang_up() -> None:
            self._lingering.remove(transport)
            transport.abort()

        transport.write(_refusal(reason))
        self._lingering.add(transport)
        linger = _LINGER_SECONDS if len(self._lingering) <= _MOST_LINGERING else 0
        asyncio.get_running_loop().call_later(linger, hang_up)


class _Arrival(asyncio.Protocol):
    """Holds a new connection until it has a Line, and ignores whatever a refused one sends."""

    def __init__(self, arrive: Callable[[asyncio.Transport], None]) -> None:
        self._arrive = arrive

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._arrive(transport)


def _refusal(reason: str) -> bytes:
    """A greeting and a disconnection (RFC 4253, sections 6 and 11.1), which cost no key exchange."""
    text, no_language = reason.encode(), bytes(4)
    payload = struct.pack(">BII", _DISCONNECT, asyncssh.DISC_TOO_MANY_CONNECTIONS, len(text)) + text + no_language
    padding = 4 + -(len(payload) + 9) % 8  # at least 4 bytes, up to a multiple of 8 with the 5 of the header
    header = struct.pack(">IB", 1 + len(payload) + padding, padding)
    return f"SSH-2.0-{SERVER_VERSION}\r\n".encode() + header + payload + bytes(padding)
