"""A process that loads the game once and forks it for each player.

What it must do: start a game in far less time than importing one takes, let the games share memory, and leave no game
running once the gateway has gone. It is a new interpreter, not a fork of the gateway, so no game holds the host key.

What it assumes: it has one thread and no event loop when it forks, since neither survives a fork. `warm_up` leaves
none, and the gateway sets OPENBLAS_NUM_THREADS so that numpy starts none.

How it works:
1. The gateway runs `python -m tui_shmup.host.worker.fork_server FD`, where FD is one end of a Unix socket pair.
2. It warms up, freezes the garbage collector's objects so that their pages stay shared, and sends `ready`.
3. Each request is one byte with five descriptors: a pty, a message pipe, a socket to the hub and two pipes to the
   stores. It forks, and the child runs a game on them. From then on the game talks to the gateway directly, and this
   process only reaps it.
4. When the socket closes, it waits `GRACE_SECONDS` for the games to end, and kills the rest.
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

from tui_shmup.host.process.messages import GRACE_SECONDS
from tui_shmup.host.worker.hosted_game import run_hosted_game
from tui_shmup.host.worker.warm_up import warm_up
from tui_shmup.play.modes.catalogue import Catalogue

_DESCRIPTORS = 5
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class ForkServer:
    def __init__(self, requests: socket.socket, catalogue: Catalogue) -> None:
        self._requests = requests
        self._catalogue = catalogue
        self._games: set[int] = set()

    def run(self) -> None:
        """Serve until the gateway is gone, however it went."""
        signal.signal(signal.SIGCHLD, lambda _number, _frame: self._reap())
        with suppress(ConnectionError):
            self._requests.send(b"ready")
            while descriptors := socket.recv_fds(self._requests, 1, _DESCRIPTORS)[1]:
                self._fork(descriptors)
        self._wait_for_games()

    def _fork(self, descriptors: list[int]) -> None:
        # If this fails the pipe just closes, and the gateway tells the player.
        with suppress(OSError):
            pid = os.fork()
            if pid == 0:
                self._run_child(*descriptors)
            self._games.add(pid)
            self._reap()  # it may have ended already
        for descriptor in descriptors:
            os.close(descriptor)

    def _run_child(self, terminal: int, pipe: int, live: int, *store_pipes: int) -> NoReturn:
        """Run a game in the forked child, which must never return into the server's loop."""
        try:
            self._requests.close()
            for number in (signal.SIGCHLD, *_STOP_SIGNALS):
                signal.signal(number, signal.SIG_DFL)
            run_hosted_game(terminal, pipe, live, store_pipes, self._catalogue)
        except BaseException as error:
            print(f"A game could not run: {error!r}", file=sys.stderr, flush=True)
        finally:
            os._exit(0)

    def _reap(self) -> None:
        for pid in list(self._games):
            with suppress(ChildProcessError):  # the signal handler interrupted this loop and got there first
                if os.waitpid(pid, os.WNOHANG)[0]:
                    self._games.discard(pid)

    def _wait_for_games(self) -> None:
        """Wait for the games, which end by themselves once their ptys hang up, and kill any that are stuck."""
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        deadline = time.monotonic() + GRACE_SECONDS
        while self._games and time.monotonic() < deadline:
            time.sleep(0.02)
            self._reap()
        for pid in self._games:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _prepare_memory_for_fork() -> None:
    """Collect garbage and trim the heap now. A game that did so itself would copy the shared pages it wrote to."""
    gc.collect()
    gc.freeze()
    with suppress(AttributeError):  # only glibc has it, and puts off merging freed blocks
        ctypes.CDLL(None).malloc_trim(0)


def main(socket_fd: int) -> None:
    # A service manager may signal every process at once. Stopping in good order is the gateway's job.
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    catalogue = warm_up()
    _prepare_memory_for_fork()
    ForkServer(socket.socket(fileno=socket_fd), catalogue).run()


if __name__ == "__main__":
    main(int(sys.argv[1]))
