"""A process that has loaded the game once and forks it for each player, so that games start fast and share memory.

The gateway runs it as `python -m tui_shmup.host.worker.fork_server SOCKET`. It never holds the host key.
"""

import ctypes
import gc
import os
import signal
import socket
import sys
import time
from contextlib import suppress
from typing import NoReturn

from tui_shmup.host.messages import GRACE_SECONDS
from tui_shmup.host.worker.hosted_game import run_hosted_game
from tui_shmup.host.worker.warm_up import warm_up
from tui_shmup.play.catalogue import Catalogue

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class ForkServer:
    def __init__(self, requests: socket.socket, catalogue: Catalogue) -> None:
        self._requests, self._catalogue = requests, catalogue
        self._games: set[int] = set()

    def run(self) -> None:
        """Serve until the gateway is gone, however it went."""
        signal.signal(signal.SIGCHLD, lambda _number, _frame: self._reap())
        with suppress(ConnectionError):
            self._requests.send(b"ready")
            while descriptors := socket.recv_fds(self._requests, 1, 2)[1]:
                self._fork(*descriptors)
        self._see_games_out()

    def _fork(self, terminal: int, pipe: int) -> None:
        # If this fails the pipe just closes, and the gateway tells the player.
        with suppress(OSError):
            pid = os.fork()
            if pid == 0:
                self._become_game(terminal, pipe)
            self._games.add(pid)
            self._reap()  # it may have ended already
        os.close(terminal)
        os.close(pipe)

    def _become_game(self, terminal: int, pipe: int) -> NoReturn:
        try:
            self._requests.close()
            for number in (signal.SIGCHLD, *_STOP_SIGNALS):
                signal.signal(number, signal.SIG_DFL)
            run_hosted_game(terminal, pipe, self._catalogue)
        except BaseException as error:
            print(f"A game could not run: {error!r}", file=sys.stderr, flush=True)
        finally:
            os._exit(0)

    def _reap(self) -> None:
        for pid in list(self._games):
            with suppress(ChildProcessError):  # the signal handler interrupted this loop and got there first
                if os.waitpid(pid, os.WNOHANG)[0]:
                    self._games.discard(pid)

    def _see_games_out(self) -> None:
        """Games end by themselves once their ptys hang up, unless they are stuck."""
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        deadline = time.monotonic() + GRACE_SECONDS
        while self._games and time.monotonic() < deadline:
            time.sleep(0.02)
            self._reap()
        for pid in self._games:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _settle_memory() -> None:
    """Tidy up now what each game would otherwise tidy for itself, since a write copies a shared page."""
    gc.collect()
    gc.freeze()
    with suppress(AttributeError):  # only glibc has it, and puts off merging freed blocks
        ctypes.CDLL(None).malloc_trim(0)


def main(socket_number: int) -> None:
    # A service manager may signal every process at once. Stopping in good order is the gateway's job.
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    catalogue = warm_up()
    _settle_memory()
    ForkServer(socket.socket(fileno=socket_number), catalogue).run()


if __name__ == "__main__":
    main(int(sys.argv[1]))
