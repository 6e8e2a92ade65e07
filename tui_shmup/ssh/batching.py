"""asyncssh writes an empty packet before each real one. Sending them together halves the work for the network."""

import asyncio
from typing import Any


class BatchingTransport(asyncio.WriteTransport):
    """Passes on all the writes of one turn of the event loop as one."""

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__()
        self._transport = transport
        self._batch = bytearray()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not self._batch:
            asyncio.get_running_loop().call_soon(self._flush)
        self._batch += data

    def abort(self) -> None:
        self._flush()
        self._transport.abort()

    def _flush(self) -> None:
        batch, self._batch = self._batch, bytearray()
        if not self._transport.is_closing():
            self._transport.write(batch)
