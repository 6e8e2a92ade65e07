"""A client can promise to take any amount of output, and then not read its socket."""

import asyncio
import socket
from unittest.mock import Mock

from benchmarks.arcade.hosting_rig import until
from tui_shmup.host.limits import Limits
from tui_shmup.host.ssh.connection import ClientConnection


async def test_an_unread_socket_pauses_its_games_output_and_its_own_requests():
    ours, theirs = socket.socketpair()
    loop, channel = asyncio.get_running_loop(), Mock()
    transport, _ = await loop.connect_accepted_socket(asyncio.Protocol, ours)
    connection = ClientConnection(transport, Mock(), "test", Limits())
    connection.channels.add(channel)
    with theirs:
        transport.write(bytes(2_000_000))
        assert (connection.write_blocked, transport.is_reading(), channel.update_flow_control.call_count) == (
            True,
            False,
            1,
        )
        theirs.setblocking(False)
        received = 0
        while received < 2_000_000:
            received += len(await loop.sock_recv(theirs, 1 << 20))
        await until(lambda: not connection.write_blocked)
        assert (transport.is_reading(), channel.update_flow_control.call_count) == (True, 2)
    await connection.closed
