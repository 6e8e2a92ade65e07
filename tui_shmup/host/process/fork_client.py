"""Starts the fork server, restarts it if it dies, and asks it for game processes."""

import asyncio
import logging
import os
import re
import socket
import subprocess
import sys
from collections.abc import Sequence

from tui_shmup.host.process.environment import ALLOWED

log = logging.getLogger(__name__)

_DATABASE_VARIABLE = re.compile(r"TUI_SHMUP_DATABASE|PG.*|POSTGRES.*")
_DATABASE_URL = re.compile(r"postgres(ql)?://")


class ForkClient:
    def __init__(self) -> None:
        self._start()

    async def ready(self) -> bool:
        """Wait for the first fork server to load the game. False if it died instead."""
        return bool(await asyncio.get_running_loop().sock_recv(self._requests, 16))

    def fork(self, terminal: int, pipe: int, live: int, store_pipes: Sequence[int]) -> None:
        """Ask for a game on these descriptors, which the caller may close at once. Raises OSError."""
        if self._process.poll() is not None:
            log.warning("the fork server had died, and is started again")
            self._requests.close()
            self._start()
        socket.send_fds(self._requests, [b"+"], [terminal, pipe, live, *store_pipes])

    async def close(self) -> None:
        self._requests.close()
        await asyncio.to_thread(self._process.wait)

    def _start(self) -> None:
        self._requests, server_end = socket.socketpair()
        self._requests.setblocking(False)
        with server_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "tui_shmup.host.worker.fork_server", str(server_end.fileno())],
                pass_fds=[server_end.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env=_environment(),
                start_new_session=True,  # Ctrl-C at the host's terminal is for the gateway alone
            )


def _environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if _is_for_games(name, value)}
    return kept | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",  # threads do not survive a fork
    }


def _is_for_games(name: str, value: str) -> bool:
    """Return False for what describes the host's terminal, configures Textual, or could hold a database's password."""
    if name in (*ALLOWED, "COLUMNS", "LINES") or "TEXTUAL" in name:
        return False
    return not (_DATABASE_VARIABLE.fullmatch(name) or _DATABASE_URL.search(value))
