"""Writes to the terminal from a thread, so that a terminal that stops reading cannot stop the game."""

import os
import select
import threading
from queue import SimpleQueue


class Writer:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._queue: SimpleQueue[bytes | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="terminal-writer", daemon=True)
        self._thread.start()

    @property
    def backed_up(self) -> bool:
        """Whether writes are waiting behind one that the kernel will not take yet."""
        return self._queue.qsize() > 1

    def write(self, data: bytes) -> None:
        if data:
            self._queue.put(data)

    def close(self, timeout: float) -> None:
        """Wait, at most `timeout` seconds, for everything to be written."""
        self._queue.put(None)
        self._thread.join(timeout)

    def _run(self) -> None:
        while (data := self._queue.get()) is not None:
            while data:
                try:
                    data = data[os.write(self._descriptor, data) :]
                except BlockingIOError:  # another program left the terminal non-blocking
                    select.select([], [self._descriptor], [])
                except OSError:  # hung up; the reading side ends the app
                    break
