"""The gateway's main loop: starts the fork server, listens, enforces the limits, and shuts down in order."""

import asyncio
import logging
import shutil
import signal
from collections.abc import Callable
from dataclasses import dataclass

import asyncssh

from tui_shmup.content.errors import printable
from tui_shmup.host.arcade import Arcade, ArcadeConfig
from tui_shmup.host.process.fork_client import ForkClient
from tui_shmup.host.ssh.authenticator import Authenticator
from tui_shmup.host.ssh.authorized_keys import AuthorizedKeys
from tui_shmup.host.ssh.host_key import load_host_key
from tui_shmup.host.ssh.listener import SERVER_VERSION, Listener
from tui_shmup.store.protocols import StoreError

log = logging.getLogger(__name__)

LIMIT_CHECK_SECONDS = 0.25
MODERATION_POLL_SECONDS = 1.0
CLOSE_TIMEOUT_SECONDS = 2.0
_INPUT_WINDOW = 1 << 16
# asyncssh's ChaCha20, which OpenSSH would pick first, costs several times as much for each small frame.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")


class StartError(Exception):
    """The arcade cannot open. `str()` says why."""


@dataclass(frozen=True)
class ServerInfo:
    """The port that the gateway listens on, and its host key's fingerprint."""

    port: int
    fingerprint: str


async def run_gateway(config: ArcadeConfig, host: str, port: int, announce: Callable[[ServerInfo], None]) -> None:
    """Serve until SIGTERM, SIGINT or SIGHUP. At the start it may raise StartError, ContentError or StoreError."""
    config.folders.arcade.mkdir(mode=0o700, parents=True, exist_ok=True)
    host_key = load_host_key(config.folders.host_key)
    authorized_keys = AuthorizedKeys(config.authorized_keys) if config.authorized_keys else None
    stop = _stop_on_signals()
    fork_client = ForkClient()
    try:
        arcade = Arcade(config, fork_client)
        listener = Listener(config.limits)
        if not await fork_client.ready():
            raise StartError("the fork server stopped while it was loading the game")
        await _listen(lambda: Authenticator(arcade, listener, authorized_keys), listener, host, port, host_key)
        shutil.rmtree(config.folders.guests, ignore_errors=True)  # what a killed arcade left
        arcade.open()
        announce(ServerInfo(listener.get_port(), host_key.get_fingerprint()))
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(_enforce_limits(arcade, listener)),
                group.create_task(_poll_moderation(arcade)),
                group.create_task(arcade.hub.run()),
            ]
            await stop.wait()
            for task in tasks:
                task.cancel()
        listener.close()
        await arcade.close()
        await _close_connections(listener)
    finally:
        await fork_client.close()


def _stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:  # as under `nohup`
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _listen(
    new_login: Callable[[], Authenticator], listener: Listener, host: str, port: int, key: asyncssh.SSHKey
) -> None:
    try:
        await asyncssh.listen(
            host,
            port,
            tunnel=listener,
            server_factory=new_login,
            server_host_keys=[key],
            server_version=SERVER_VERSION,
            encryption_algs=_CIPHERS,
            login_timeout=0,  # ClientConnection has its own timeout, up to the start of a game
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


async def _enforce_limits(arcade: Arcade, listener: Listener) -> None:
    while True:
        await asyncio.sleep(LIMIT_CHECK_SECONDS)
        arcade.end_timed_out_games()
        for connection in listener.connections:
            connection.enforce_limits()


async def _poll_moderation(arcade: Arcade) -> None:
    """Apply the changes made by `tui-shmup host`, logging a lasting failure only once."""
    reported = None
    while True:
        await asyncio.sleep(MODERATION_POLL_SECONDS)
        try:
            await arcade.apply_moderation()
        except StoreError as error:
            if str(error) != reported:
                log.error("%s", printable(str(error)))
            reported = str(error)


async def _close_connections(listener: Listener) -> None:
    """Give the clients time to read why their games ended and to disconnect, then abort the rest."""
    if listener.connections:
        await asyncio.wait([connection.closed for connection in listener.connections], timeout=CLOSE_TIMEOUT_SECONDS)
    for connection in listener.connections:
        connection.abort("the arcade closed")
    await asyncio.gather(*(connection.closed for connection in listener.connections))
