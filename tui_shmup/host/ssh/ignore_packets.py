"""Stops asyncssh from sending an empty packet before each real one.

That SSH_MSG_IGNORE protects CBC ciphers from a chosen-plaintext attack (RFC 4251, section 9.3.1). An arcade offers none
of those, and the extra packet nearly doubles what both ends pay for a small frame. asyncssh has no option for it.
"""

from typing import Any

import asyncssh

_MSG_IGNORE = 2  # RFC 4253, section 12


def drop_ignore_packets(ssh: asyncssh.SSHServerConnection | asyncssh.SSHClientConnection) -> None:
    send_packet = ssh.send_packet

    def send_unless_ignored(pkttype: int, *args: bytes, handler: Any = None) -> None:
        if pkttype != _MSG_IGNORE:
            send_packet(pkttype, *args, handler=handler)

    ssh.send_packet = send_unless_ignored  # type: ignore[method-assign]
