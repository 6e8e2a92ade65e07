"""Reads the PROXY protocol header, version 1 or 2, with which a proxy names the player behind a connection."""

import asyncio
import ipaddress
import struct
from collections.abc import Callable, Iterable

from proxyprotocol import ProxyProtocolIncompleteError
from proxyprotocol.detect import ProxyProtocolDetect
from proxyprotocol.result import is_ipv4, is_ipv6

from tui_shmup.host.ssh.authorized_keys import Network

Peer = tuple[str, int]

HEADER_SECONDS = 5.0
_LONGEST_LINE = 107  # of version 1, as its specification says
_PARSER = ProxyProtocolDetect()


def is_proxy(host: str, proxies: Iterable[Network]) -> bool:
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in proxies)


class ProxyHeaderReader(asyncio.BufferedProtocol):
    """Takes over a transport until its header has come. It reads no byte beyond that, so none has to be handed on."""

    def __init__(
        self, transport: asyncio.Transport, on_peer: Callable[[Peer], None], on_failure: Callable[[str | None], None]
    ) -> None:
        """Calls one of the two, once. The failure is None for a connection that closed unused, as a port check does."""
        self._transport = transport
        self._on_peer = on_peer
        self._on_failure = on_failure
        self._header = b""
        self._buffer = bytearray(1)  # as long as what the parser wants next
        self._problem: str | None = None
        self._timer = asyncio.get_running_loop().call_later(HEADER_SECONDS, self._fail, "no PROXY header came in time")
        transport.set_protocol(self)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._header += self._buffer[:nbytes]
        try:
            result = _PARSER.unpack(self._header)
        except ProxyProtocolIncompleteError as incomplete:
            self._buffer = bytearray(incomplete.want_read.want_bytes or 1)
            if incomplete.want_read.want_line and len(self._header) >= _LONGEST_LINE:
                self._fail("its PROXY header is too long")
        except (ValueError, struct.error):
            self._fail("its PROXY header is missing or bad")
        else:
            self._timer.cancel()
            # A proxy's own connection, such as a health check, names nobody.
            peer = result.peername if is_ipv4(result) or is_ipv6(result) else self._transport.get_extra_info("peername")
            self._on_peer((peer[0], peer[1]))

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._on_failure(self._problem or ("its PROXY header was cut short" if self._header else None))

    def _fail(self, problem: str) -> None:
        self._problem = problem
        self._transport.abort()
