"""The POSIX side of owning a terminal: raw mode, reading with a deadline, and job control."""

import os
import select
import signal
import subprocess
import termios
import tty
from contextlib import suppress

STDIN = 0
STDOUT = 1


class RawMode:
    """Switches the terminal to raw mode, and back to the settings that it had when this was created."""

    def __init__(self) -> None:
        self._original = termios.tcgetattr(STDIN)

    def enter(self) -> None:
        """Turn off echo, line editing and signal keys. In a background job this stops the process until `fg`."""
        raw = list(self._original)
        raw[tty.IFLAG] &= ~(termios.IXON | termios.IXOFF | termios.ICRNL | termios.INLCR | termios.IGNCR)
        raw[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        raw[tty.CC] = list(raw[tty.CC])
        raw[tty.CC][termios.VMIN] = 1
        raw[tty.CC][termios.VTIME] = 0
        with suppress(termios.error):  # hung up
            termios.tcsetattr(STDIN, termios.TCSANOW, raw)

    def leave(self) -> None:
        """Discard unread input, and restore the original settings."""
        with suppress(termios.error):
            termios.tcflush(STDIN, termios.TCIFLUSH)
            termios.tcsetattr(STDIN, termios.TCSANOW, self._original)


def read_input(timeout: float) -> bytes | None:
    """Read what the terminal has sent: empty if nothing came in time, None if it has hung up."""
    if not select.select([STDIN], [], [], max(timeout, 0))[0]:
        return b""
    try:
        return os.read(STDIN, 4096) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None


def window_size() -> tuple[int, int]:
    """Return the columns and rows. A serial line or a fresh pty reports none, and gets 80×24."""
    try:
        columns, rows = os.get_terminal_size(STDOUT)
    except OSError:
        columns = rows = 0
    return columns or 80, rows or 24


def stop_until_continued() -> None:
    """Do what Ctrl-Z does in a cooked terminal, and return after `fg`."""
    if _is_shell_job():
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)  # the whole job, or a wrapper script would keep the shell waiting
        signal.signal(signal.SIGTSTP, handler)
        return
    # Under `ssh -t host tui-shmup` there is no shell to type `fg` into, so a child stands in for one.
    script = 'echo "Stopped. Press Enter to go on."; read -r line; kill -CONT $PPID'
    with subprocess.Popen(["/bin/sh", "-c", f"trap '' INT QUIT TSTP; {script}"]) as waker:
        os.kill(os.getpid(), signal.SIGSTOP)
        waker.kill()


def _is_shell_job() -> bool:
    try:
        return os.tcgetpgrp(STDIN) == os.getpgrp() != os.getsid(0)
    except OSError:
        return False
