"""Turns compression on for every client that can do it, without `ssh -C`.

The client's order of preference decides, and OpenSSH lists `none` first. So the server must offer zlib alone, but only
to a client that lists it too. A client's list is in its first packet (KEXINIT, RFC 4253 section 7.1), which is not
encrypted. `ClientConnection` keeps that packet from asyncssh until it is whole, because asyncssh sends its own list as
soon as it has seen the version line.
"""

import asyncssh

_ZLIB = b"zlib@openssh.com"  # it starts after login, unlike plain `zlib`
_LONGEST_OPENING = 35_000  # bytes; the largest packet that RFC 4253 requires a server to take
_LENGTH_BYTES = 4
_BEFORE_LISTS = 18  # bytes: the padding's length, the message's number and a cookie
_COMPRESSION_LISTS = slice(6, 8)  # one for each direction
_LIST_COUNT = 10


def opening_is_whole(opening: bytes) -> bool:
    """Return whether these first bytes hold a version line and a packet, or cannot be the start of SSH."""
    if len(opening) > _LONGEST_OPENING or not b"SSH-".startswith(opening[:4]):
        return True
    packet, _ = _split_field(opening.partition(b"\n")[2])
    return packet is not None


def lists_zlib(opening: bytes) -> bool:
    """Return whether the client's first packet accepts zlib in both directions."""
    packet, _ = _split_field(opening.partition(b"\n")[2])
    rest = (packet or b"")[_BEFORE_LISTS:]
    lists = []
    for _ in range(_LIST_COUNT):
        names, rest = _split_field(rest)
        lists.append((names or b"").split(b","))
    return all(_ZLIB in names for names in lists[_COMPRESSION_LISTS])


def offer_only_zlib(ssh: asyncssh.SSHServerConnection) -> None:
    ssh._cmp_algs = [_ZLIB]  # asyncssh's public option is fixed before the client has said anything


def _split_field(data: bytes) -> tuple[bytes | None, bytes]:
    """Return the length-prefixed field at the start, or None if it is not whole, and the bytes after it."""
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES])
    return (data[_LENGTH_BYTES:end], data[end:]) if end <= len(data) else (None, b"")
