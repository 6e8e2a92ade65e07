"""The gateway's end of a game's pty."""

import asyncio
import os
import termios
import tty
from collections.abc import Callable
from contextlib import suppress

_READ_BYTES = 1 << 16


class Pseudoterminal:
    """Passes the game's output to `on_output` while reading is on. The caller sends on `game_end`, then closes it."""

    def __init__(self, on_output: Callable[[bytes], None]) -> None:
        self._on_output = on_output
        self._loop = asyncio.get_running_loop()
        self._master, self.game_end = os.openpty()
        os.set_blocking(self._master, False)
        # From the start, so that no key is echoed or becomes a signal while the game is not listening.
        modes = termios.tcgetattr(self.game_end)
        modes[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)
        modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        termios.tcsetattr(self.game_end, termios.TCSANOW, modes)

    def set_reading(self, *, on: bool) -> None:
        if on:
            self._loop.add_reader(self._master, self._read)
        else:
            self._loop.remove_reader(self._master)

    def drain(self) -> None:
        """Deliver all that a game which has stopped writing left behind."""
        while self._read():
            pass

    def write_input(self, data: bytes) -> None:
        """Write to the game's input. What the game is too slow to take is discarded, so that nothing piles up here."""
        with suppress(OSError):
            os.write(self._master, data)

    def resize(self, columns: int, rows: int) -> None:
        termios.tcsetwinsize(self._master, (rows, columns))

    def close(self) -> None:
        self.set_reading(on=False)
        os.close(self._master)

    def _read(self) -> bool:
        """Deliver one block of output, and return whether there was any."""
        try:
            data = os.read(self._master, _READ_BYTES)
        except BlockingIOError:
            return False
        except OSError:  # how Linux says that the other end has closed
            data = b""
        if data:
            self._on_output(data)
        else:
            self.set_reading(on=False)
        return bool(data)
