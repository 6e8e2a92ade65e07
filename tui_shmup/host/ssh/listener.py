"""Accepts TCP connections, as many as the limits allow."""

import asyncio
import ipaddress
import logging
import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

import asyncssh

from tui_shmup.host import metrics
from tui_shmup.host.limits import Limits
from tui_shmup.host.ssh.authorized_keys import Network
from tui_shmup.host.ssh.connection import ClientConnection
from tui_shmup.host.ssh.proxy_header import Peer, ProxyHeaderReader, is_proxy

log = logging.getLogger(__name__)

SERVER_VERSION = "tui_shmup"
_DISCONNECT = 1  # the SSH message
_MOST_LINGERING = 32
_LINGER_SECONDS = 1.0


def address_of(host: str) -> str:
    """Return what the limits count as one address: for IPv6 the /64, since a single subscriber has all of it."""
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv4Address) or address.is_loopback:
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))


class Listener(asyncssh.SSHListener):
    """Owns the listening sockets, and wraps each accepted one in a `ClientConnection`.

    It is given to asyncssh as a `tunnel`, which is the way to get between asyncssh and its sockets.
    """

    def __init__(self, limits: Limits, proxies: Sequence[Network] = ()) -> None:
        """A connection from one of the `proxies` must open with a PROXY header. No other may."""
        super().__init__()
        self._proxies = proxies
        self._awaiting_header: set[asyncio.Transport] = set()
        self._limits = limits
        self._server: asyncio.Server
        self.connections: set[ClientConnection] = set()
        self._lingering: set[asyncio.Transport] = set()

    async def create_server(
        self, session_factory: Callable[[str, int], object], listen_host: str, listen_port: int
    ) -> Self:
        """Start listening. asyncssh calls this, with a factory for its side of each connection."""
        on_accept = partial(self._accept, session_factory)
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _AcceptProtocol(on_accept), listen_host, listen_port)
        return self

    def get_port(self) -> int:
        return int(self._server.sockets[0].getsockname()[1])

    def close(self) -> None:
        """Stop listening. Connections that are open stay open."""
        self._server.close()
        for transport in list(self._awaiting_header):
            transport.abort()

    async def wait_closed(self) -> None:
        await self._server.wait_closed()

    def connections_from(self, address: str) -> list[ClientConnection]:
        return [connection for connection in self.connections if connection.address == address]

    def _accept(self, session_factory: Callable[[str, int], object], transport: asyncio.Transport) -> None:
        peer = transport.get_extra_info("peername")
        if peer is None:  # it has disconnected already
            transport.abort()
        elif is_proxy(peer[0], self._proxies):
            self._read_header(transport, peer[0], partial(self._admit, session_factory, transport))
        else:
            self._admit(session_factory, transport, peer[:2])

    def _read_header(self, transport: asyncio.Transport, proxy: str, admit: Callable[[Peer], None]) -> None:
        def succeed(peer: Peer) -> None:
            self._awaiting_header.remove(transport)
            admit(peer)

        def fail(problem: str | None) -> None:
            self._awaiting_header.discard(transport)
            if problem:
                log.info("%s refused: %s", proxy, problem)
                metrics.REFUSALS.labels("bad PROXY header").inc()

        if len(self._awaiting_header) >= self._limits.max_connections:
            fail("too many connections have yet to send a PROXY header")
            transport.abort()
        else:
            self._awaiting_header.add(transport)
            ProxyHeaderReader(transport, succeed, fail)

    def _admit(self, session_factory: Callable[[str, int], object], transport: asyncio.Transport, peer: Peer) -> None:
        address = address_of(peer[0])
        if reason := self._reason_to_refuse(address):
            log.info("%s refused: %s", address, reason)
            metrics.REFUSALS.labels("too many connections").inc()
            self._refuse(transport, f"Sorry, {reason}. Please try again in a few minutes.")
            return
        ssh = session_factory(*peer)
        assert isinstance(ssh, asyncssh.SSHServerConnection)  # asyncssh annotates it as a TCP session
        self._register(ClientConnection(transport, ssh, address, self._limits, peer))

    def _reason_to_refuse(self, address: str) -> str | None:
        if len(self.connections_from(address)) >= self._limits.connections_per_address:
            return "there are too many connections from your address"
        return "the arcade is full" if len(self.connections) >= self._limits.max_connections else None

    def _register(self, connection: ClientConnection) -> None:
        self.connections.add(connection)
        connection.closed.add_done_callback(lambda _: self.connections.remove(connection))

    def _refuse(self, transport: asyncio.Transport, reason: str) -> None:
        """Send the reason and close a moment later, since closing at once would reset the connection unread."""

        def close() -> None:
            self._lingering.remove(transport)
            transport.abort()

        transport.set_protocol(asyncio.Protocol())  # which ignores whatever the client sends
        transport.write(_disconnect_message(reason))
        self._lingering.add(transport)
        linger = _LINGER_SECONDS if len(self._lingering) <= _MOST_LINGERING else 0
        asyncio.get_running_loop().call_later(linger, close)


class _AcceptProtocol(asyncio.Protocol):
    """Holds a new socket until a `ClientConnection` or a `ProxyHeaderReader` takes it over."""

    def __init__(self, on_accept: Callable[[asyncio.Transport], None]) -> None:
        self._on_accept = on_accept

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._on_accept(transport)


def _disconnect_message(reason: str) -> bytes:
    """Build an SSH version line and disconnect packet (RFC 4253, sections 6 and 11.1), with no key exchange."""
    text = reason.encode()
    no_language = bytes(4)
    payload = struct.pack(">BII", _DISCONNECT, asyncssh.DISC_TOO_MANY_CONNECTIONS, len(text)) + text + no_language
    padding = 4 + -(len(payload) + 9) % 8  # at least 4 bytes, up to a multiple of 8 with the 5 of the header
    header = struct.pack(">IB", 1 + len(payload) + padding, padding)
    return f"SSH-2.0-{SERVER_VERSION}\r\n".encode() + header + payload + bytes(padding)
