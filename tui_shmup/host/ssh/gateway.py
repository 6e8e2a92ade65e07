"""Runs the arcade from its first connection to its last."""

import asyncio
import logging
import shutil
import signal
from collections.abc import Callable
from dataclasses import dataclass

import asyncssh

from tui_shmup.content.errors import printable
from tui_shmup.host.arcade import Arcade, ArcadeConfig
from tui_shmup.host.fork_client import ForkClient
from tui_shmup.host.ssh.authenticator import Authenticator
from tui_shmup.host.ssh.keys import load_authorized_keys, load_host_key
from tui_shmup.host.ssh.listener import SERVER_VERSION, Listener
from tui_shmup.store.database import StoreError

log = logging.getLogger(__name__)

ROUND_SECONDS = 0.25
ROSTER_SECONDS = 1.0
LAST_WORDS_SECONDS = 2.0
_INPUT_WINDOW = 1 << 16
# asyncssh's ChaCha20, which OpenSSH would pick first, costs several times as much for each small frame.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")


class StartError(Exception):
    """The arcade cannot open. `str()` says why."""


@dataclass(frozen=True)
class Opening:
    port: int
    fingerprint: str


async def run_gateway(setup: ArcadeConfig, host: str, port: int, announce: Callable[[Opening], None]) -> None:
    """Serve until SIGTERM, SIGINT or SIGHUP. At the start it may raise StartError, ContentError or StoreError."""
    setup.folders.arcade.mkdir(mode=0o700, parents=True, exist_ok=True)
    host_key = load_host_key(setup.folders.host_key)
    if setup.authorized_keys is not None:
        load_authorized_keys(setup.authorized_keys)
    stop = _stop_on_signals()
    forker = ForkClient()
    try:
        arcade, door = Arcade(setup, forker), Listener(setup.limits)
        if not await forker.ready():
            raise StartError("the fork server stopped while it was loading the game")
        listener = await _listen(arcade, door, host, port, host_key)
        shutil.rmtree(setup.folders.guests, ignore_errors=True)  # what a killed arcade left
        announce(Opening(listener.sockets[0].getsockname()[1], host_key.get_fingerprint()))
        async with asyncio.TaskGroup() as group:
            chores = [group.create_task(_enforce_limits(arcade, door)), group.create_task(_heed_the_host(arcade))]
            await stop.wait()
            for chore in chores:
                chore.cancel()
        listener.close()
        await arcade.close()
        await _hang_up(door)
    finally:
        await forker.close()


def _stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:  # as under `nohup`
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _listen(arcade: Arcade, door: Listener, host: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            tunnel=door,
            server_factory=lambda: Authenticator(arcade, door),
            server_host_keys=[key],
            server_version=SERVER_VERSION,
            encryption_algs=_CIPHERS,
            login_timeout=0,  # a Line keeps the time, up to the start of a game
            gss_host=None,
            x509_trusted_certs=None,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            encoding=None,
            window=_INPUT_WINDOW,
        )
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StartError(f"cannot listen on {host} port {port} ({cause}); choose another --host or --port") from None


async def _enforce_limits(arcade: Arcade, door: Listener) -> None:
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        arcade.end_overdue_games()
        for line in door.lines:
            line.enforce_limits()


async def _heed_the_host(arcade: Arcade) -> None:
    reported = None
    while True:
        await asyncio.sleep(ROSTER_SECONDS)
        try:
            await arcade.heed_the_host()
        except StoreError as error:
            if str(error) != reported:
                log.error("%s", printable(str(error)))
            reported = str(error)


async def _hang_up(door: Listener) -> None:
    """Clients leave by themselves once they have read their farewell."""
    if door.lines:
        await asyncio.wait([line.closed for line in door.lines], timeout=LAST_WORDS_SECONDS)
    for line in door.lines:
        line.cut_off("the arcade closed")
    await asyncio.gather(*(line.closed for line in door.lines))
