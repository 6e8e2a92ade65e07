"""The socket between a game and the hub. Both ends use it, and neither ever waits for the other."""

import asyncio
import socket
import struct
from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec

from tui_shmup.play.live.messages import LiveMessage, ToGame, ToGateway

_LENGTH = struct.Struct(">I")
_MOST_UNSENT_BYTES = 4_000_000  # beyond which messages are dropped, as they can be between hosts

_Incoming = TypeVar("_Incoming")

TO_GAME: msgspec.msgpack.Decoder[ToGame] = msgspec.msgpack.Decoder(ToGame)
TO_GATEWAY: msgspec.msgpack.Decoder[ToGateway] = msgspec.msgpack.Decoder(ToGateway)


class LiveSocket(asyncio.Protocol, Generic[_Incoming]):
    """Carries messages, each after its length. At a game's end it is the `LiveLink`."""

    def __init__(self, decoder: msgspec.msgpack.Decoder[_Incoming]) -> None:
        self._decoder = decoder
        self._listeners: list[Callable[[_Incoming], None]] = []
        self._transport: asyncio.WriteTransport | None = None
        self._unsent = bytearray()  # until it is open
        self._received = bytearray()

    async def open(self, end: socket.socket) -> None:
        """Take over one end of a socket pair."""
        await asyncio.get_running_loop().connect_accepted_socket(lambda: self, end)

    def send(self, message: LiveMessage) -> None:
        payload = msgspec.msgpack.encode(message)
        frame = _LENGTH.pack(len(payload)) + payload
        if self._transport is None:
            self._unsent += frame
        elif not self._transport.is_closing() and self._transport.get_write_buffer_size() < _MOST_UNSENT_BYTES:
            self._transport.write(frame)

    def listen(self, listener: Callable[[_Incoming], None]) -> Callable[[], None]:
        def stop() -> None:
            self._listeners = [other for other in self._listeners if other is not listener]

        self._listeners = [*self._listeners, listener]
        return stop

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        self._transport = transport
        transport.write(bytes(self._unsent))

    def data_received(self, data: bytes) -> None:
        self._received += data
        while len(self._received) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            message = self._decoder.decode(self._received[_LENGTH.size : end])
            del self._received[:end]
            for listener in self._listeners:
                listener(message)


class HubSocket(LiveSocket[ToGateway]):
    """The gateway's end, which says when the game has gone."""

    def __init__(self) -> None:
        super().__init__(TO_GATEWAY)
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set_result(None)
