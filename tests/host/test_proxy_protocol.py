"""The listener behind a proxy. The addresses in the headers are only text: every connection is on loopback."""

import asyncio
import ipaddress
from contextlib import asynccontextmanager, suppress

import asyncssh
import pytest

from benchmarks.arcade.hosting_rig import LOOPBACK, new_key
from tui_shmup.host.limits import Limits
from tui_shmup.host.ssh.listener import Listener

V1 = b"PROXY TCP4 192.0.2.7 192.0.2.1 5000 22\r\n"
V2_SIGNATURE = b"\r\n\r\n\x00\r\nQUIT\n"
V2 = V2_SIGNATURE + b"\x21\x11\x00\x0c" + bytes([192, 0, 2, 8, 192, 0, 2, 1, 0, 80, 0, 22])
GREETING = b"SSH-2.0-test\r\n"


@asynccontextmanager
async def listening(proxy=LOOPBACK, **limits):
    """Yield a function that sends bytes and returns the reader, and the peers that asyncssh has seen."""
    peers, writers = [], []

    class Server(asyncssh.SSHServer):
        def connection_made(self, conn):
            peers.append(conn.get_extra_info("peername")[0])

    async def send(*parts):
        reader, writer = await asyncio.open_connection(LOOPBACK, listener.get_port())
        writers.append(writer)
        for part in parts:
            writer.write(part)
            await asyncio.sleep(0.001)
        return reader

    listener = Listener(Limits(**limits), [ipaddress.ip_network(proxy)])
    options = {"server_host_keys": [new_key()], "gss_host": None, "x509_trusted_certs": None}
    await asyncssh.listen(LOOPBACK, 0, tunnel=listener, server_factory=Server, **options)
    try:
        async with asyncio.timeout(30):
            yield send, peers
    finally:
        listener.close()
        for writer in writers:
            writer.close()


async def until_closed(reader):
    with suppress(ConnectionResetError):
        return await reader.read()
    return b""


@pytest.mark.parametrize(
    ("header", "peer"),
    [
        (V1, "192.0.2.7"),
        (V2, "192.0.2.8"),
        (b"PROXY TCP6 2001:db8::7 2001:db8::1 5000 22\r\n", "2001:db8::7"),
        (b"PROXY UNKNOWN\r\n", LOOPBACK),
        (V2_SIGNATURE + b"\x20\x00\x00\x00", LOOPBACK),
    ],
)
async def test_a_header_names_the_player_however_it_is_split(header, peer):
    async with listening() as (send, peers):
        for parts in ([header + GREETING], [*(bytes([byte]) for byte in header), GREETING]):
            await (await send(*parts)).readuntil(b"curve25519")  # the greeting was not lost with the header
        assert peers == [peer, peer]


async def test_a_missing_or_bad_header_closes_that_connection_alone(monkeypatch):
    bad = [GREETING, b"PROXY TCP4 a b c d\r\n", b"PROXY " + b"x" * 200, V2[:14] + b"\x00\x01x", V1[:-2] + b"\n"]
    async with listening() as (send, peers):
        for data in bad:
            assert await until_closed(await send(data)) == b""
        await (await send(V1, GREETING)).readuntil(b"curve25519")
        monkeypatch.setattr("tui_shmup.host.ssh.proxy_header.HEADER_SECONDS", 0.05)
        assert await until_closed(await send(V1[:9])) == b""
        assert peers == ["192.0.2.7"]


async def test_limits_count_the_players_address():
    async with listening(connections_per_address=1) as (send, peers):
        for header in (V1, V2):
            await (await send(header, GREETING)).readuntil(b"curve25519")
        await (await send(V1, GREETING)).readuntil(b"too many connections from your address")
        assert peers == ["192.0.2.7", "192.0.2.8"]


@pytest.mark.parametrize("header", [V1, V2])
async def test_only_a_named_proxy_is_believed(header):
    async with listening(proxy="192.0.2.1") as (send, peers):
        await until_closed(await send(header + GREETING))
        await (await send(GREETING)).readuntil(b"curve25519")
        assert peers == [LOOPBACK, LOOPBACK]
