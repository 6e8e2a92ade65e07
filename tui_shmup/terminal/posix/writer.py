"""Writes to the terminal without ever waiting, so that a terminal that stops reading cannot stop the game."""

import os
import select
import threading
from contextlib import suppress
from queue import SimpleQueue


class Writer:
    """Writes at once what the kernel will take, and leaves the rest to a thread that can wait."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._non_blocking: int | None = None
        with suppress(OSError):  # opened anew, since the shell shares the flags of the first
            self._non_blocking = os.open(os.ttyname(descriptor), os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
        self._queue: SimpleQueue[bytes | None] = SimpleQueue()
        # Counts of writes. Each is changed by one thread only, so they need no lock.
        self._queued = 0
        self._written = 0
        self._thread = threading.Thread(target=self._run, name="terminal-writer", daemon=True)
        self._thread.start()

    @property
    def backed_up(self) -> bool:
        """Whether writes are waiting behind one that the kernel will not take yet."""
        return self._queue.qsize() > 1

    def write(self, data: bytes) -> None:
        """Send the bytes after all earlier ones, without blocking."""
        if data and self._non_blocking is not None and self._queued == self._written:
            with suppress(OSError):
                data = data[os.write(self._non_blocking, data) :]
        if data:
            self._queued += 1
            self._queue.put(data)

    def close(self, timeout: float) -> None:
        """Wait, at most `timeout` seconds, for everything to be written."""
        if self._non_blocking is not None:
            os.close(self._non_blocking)
            self._non_blocking = None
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
            self._written += 1
