"""A client can promise to take any amount of output, and then not read its socket."""

import asyncio
import socket
from unittest.mock import Mock

from benchmarks.hosting_rig import until
from tui_shmup.host.limits import Limits
from tui_shmup.host.ssh.connection import ClientConnection


async def test_a_socket_that_is_not_read_holds_up_its_games_and_its_own_requests():
    ours, theirs = socket.socketpair()
    loop, channel = asyncio.get_running_loop(), Mock()
    transport, _ = await loop.connect_accepted_socket(asyncio.Protocol, ours)
    line = ClientConnection(transport, Mock(), "test", Limits())
    line.channels.add(channel)
    with theirs:
        transport.write(bytes(2_000_000))
        assert (line.backed_up, transport.is_reading(), channel.pace.call_count) == (True, False, 1)
        theirs.setblocking(False)
        received = 0
        while received < 2_000_000:
            received += len(await loop.sock_recv(theirs, 1 << 20))
        await until(lambda: not line.backed_up)
        assert (transport.is_reading(), channel.pace.call_count) == (True, 2)
    await line.closed
