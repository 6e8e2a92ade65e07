"""What the arcade makes of each client's terminal and link."""

import asyncio

import pytest

from benchmarks.arcade.hosting_rig import LOOPBACK, new_key
from benchmarks.screen.terminal_pty import terminal_replies
from tests.host.helpers import at_title, start_run


@pytest.mark.parametrize(
    ("offered", "chosen"),
    [(["none", "zlib@openssh.com"], "zlib@openssh.com"), (["none"], "none"), (["zlib", "none"], "none")],
)
async def test_a_client_gets_compression_if_it_can_and_gets_in_if_it_cannot(arcade, offered, chosen):
    connection = await arcade.connect(compression_algs=offered, client_version="OpenSSH_9.2")
    assert connection.get_extra_info("recv_compression") == chosen
    assert (await connection.run("scores")).exit_status == 0


async def test_a_client_that_waits_for_the_servers_first_packet_gets_it(arcade):
    reader, writer = await asyncio.open_connection(LOOPBACK, arcade.port)
    writer.write(b"SSH-2.0-patient\r\n")
    async with asyncio.timeout(20):
        await reader.readuntil(b"none,zlib@openssh.com")
    writer.close()


async def test_a_run_resumed_from_another_terminal_is_drawn_for_that_one(arcade):
    key = new_key()
    xterm = await at_title(arcade, key, "mover", term="xterm", env={}, replies=terminal_replies(truecolor=True))
    await start_run(xterm)
    assert b"38;2;" in xterm.output
    xterm.drop()
    wide = await arcade.play(key, "mover", term="xterm", env={}, replies=terminal_replies(width=2))
    await wide.until_shown("PAUSED")
    picture = bytes(wide.output).partition(b"\x1b[5n")[2]
    assert picture.isascii()
    assert b"8;2;" not in picture
