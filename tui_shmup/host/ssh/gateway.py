"""The gateway's main loop: starts the fork server, listens, enforces the limits, and shuts down in order."""

import asyncio
import gc
import logging
import shutil
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial

import asyncssh

from tui_shmup.content.errors import printable
from tui_shmup.host import exit_reasons, metrics
from tui_shmup.host.arcade import Arcade, ArcadeConfig
from tui_shmup.host.process.fork_client import ForkClient
from tui_shmup.host.ssh.authenticator import Authenticator
from tui_shmup.host.ssh.authorized_keys import AuthorizedKeys, Network
from tui_shmup.host.ssh.host_key import load_host_key
from tui_shmup.host.ssh.listener import SERVER_VERSION, Listener
from tui_shmup.host.stores import ArcadeStores, open_stores
from tui_shmup.store.changes import QUEUES
from tui_shmup.store.outbox import Outbox
from tui_shmup.store.protocols import StoreError

log = logging.getLogger(__name__)

LIMIT_CHECK_SECONDS = 0.25
MODERATION_POLL_SECONDS = 0.5
COLLECTION_SECONDS = 1.0
CLOSE_TIMEOUT_SECONDS = 2.0
_INPUT_WINDOW = 1 << 16
# asyncssh's ChaCha20, which OpenSSH would pick first, costs several times as much for each small frame.
# None may be a CBC cipher: see ignore_packets.py.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")


class StartError(Exception):
    """The arcade cannot open. `str()` says why."""


@dataclass(frozen=True, kw_only=True)
class ListenConfig:
    """Where the gateway listens, and whose PROXY headers it believes."""

    host: str
    port: int
    proxies: tuple[Network, ...]
    metrics_host: str
    metrics_port: int | None


@dataclass(frozen=True)
class ServerInfo:
    """The ports that the gateway listens on, and its host key's fingerprint."""

    port: int
    metrics_port: int | None
    fingerprint: str


async def run_gateway(config: ArcadeConfig, listen: ListenConfig, announce: Callable[[ServerInfo], None]) -> None:
    """Serve until SIGTERM, SIGINT or SIGHUP, or until drained after SIGUSR1.

    At the start it may raise StartError, ContentError or StoreError.
    """
    with open_stores(config.folders, config.database) as stores:
        config.folders.arcade.mkdir(mode=0o700, parents=True, exist_ok=True)
        await _serve(config, listen, stores, announce)


async def _serve(
    config: ArcadeConfig, listen: ListenConfig, stores: ArcadeStores, announce: Callable[[ServerInfo], None]
) -> None:
    host_key = load_host_key(config.folders.host_key)
    authorized_keys = AuthorizedKeys(config.authorized_keys) if config.authorized_keys else None
    stop = _stop_on_signals()
    fork_client = ForkClient()
    try:
        arcade = Arcade(config, fork_client, stores)
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, _drain, arcade)
        listener = Listener(config.limits, listen.proxies)
        if not await fork_client.ready():
            raise StartError("the fork server stopped while it was loading the game")
        new_login = partial(Authenticator, arcade, listener, authorized_keys)
        await _listen(new_login, listener, listen.host, listen.port, host_key)
        shutil.rmtree(config.folders.guests, ignore_errors=True)  # what a killed arcade left
        with _serve_metrics(listen, arcade, listener, stores.service.outbox) as metrics_port:
            await arcade.open()
            announce(ServerInfo(listener.get_port(), metrics_port, host_key.get_fingerprint()))
            async with asyncio.TaskGroup() as group:
                tasks = [
                    group.create_task(_enforce_limits(arcade, listener, stop)),
                    group.create_task(_poll_stores(arcade)),
                    group.create_task(_collect_garbage()),
                    group.create_task(arcade.hub.run()),
                ]
                await stop.wait()
                for task in tasks:
                    task.cancel()
            arcade.draining = True
            listener.close()
            await arcade.close()
            await _close_connections(listener)
    finally:
        await fork_client.close()


@contextmanager
def _serve_metrics(listen: ListenConfig, arcade: Arcade, listener: Listener, outbox: Outbox) -> Iterator[int | None]:
    """Serve the metrics and the readiness check if a port is given, and yield the port."""
    limits = arcade.limits

    def reason_not_ready() -> str | None:
        if arcade.draining:
            return "draining"
        is_full = arcade.count_games() >= limits.max_players or len(listener.connections) >= limits.max_connections
        return "full" if is_full else None

    if listen.metrics_port is None:
        yield None
        return
    metrics.PLAYERS.set_function(arcade.count_games)
    metrics.MAX_PLAYERS.set(limits.max_players)
    metrics.WATCHERS.set_function(partial(arcade.count_games, only_watches=True))
    metrics.CONNECTIONS.set_function(lambda: len(listener.connections))
    metrics.REFUSALS.labels(exit_reasons.FULL.log_text)  # so that it is there, at 0, before the first
    for queue in QUEUES:
        metrics.OUTBOX.labels(queue).set_function(partial(outbox.count, queue))
    with ExitStack() as serving:
        host, port = listen.metrics_host, listen.metrics_port
        try:
            port = serving.enter_context(metrics.serve_metrics(host, port, reason_not_ready))
        except (OSError, TypeError) as error:  # the latter for a name that cannot be encoded
            problem = f"cannot serve metrics on {host} port {port} ({getattr(error, 'strerror', None) or error})"
            raise StartError(f"{problem}; choose another --metrics-host or --metrics-port") from None
        yield port


def _drain(arcade: Arcade) -> None:
    log.info("draining: no new player is admitted, and the arcade closes after the last game")
    arcade.draining = True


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


async def _enforce_limits(arcade: Arcade, listener: Listener, stop: asyncio.Event) -> None:
    while True:
        await asyncio.sleep(LIMIT_CHECK_SECONDS)
        arcade.end_timed_out_games()
        for connection in listener.connections:
            connection.enforce_limits()
        if arcade.draining and arcade.is_empty:
            stop.set()


async def _poll_stores(arcade: Arcade) -> None:
    """Apply the changes made by `tui-shmup host` and by other hosts, logging a lasting failure only once."""
    reported = None
    while True:
        try:
            await arcade.apply_moderation()
            await arcade.end_displaced_games()
        except StoreError as error:
            if str(error) != reported:
                log.error("%s", printable(str(error)))
            reported = str(error)
        else:
            if reported:
                log.info("the stores can be read again")
            reported = None
        metrics.STORE_UP.set(reported is None)
        await asyncio.sleep(MODERATION_POLL_SECONDS)


async def _collect_garbage() -> None:
    """Free closed connections, whose large zlib buffers hang from reference cycles. Python would wait for hundreds."""
    gc.freeze()  # so that a collection looks only at what was made after the start
    while True:
        await asyncio.sleep(COLLECTION_SECONDS)
        gc.collect()


async def _close_connections(listener: Listener) -> None:
    """Give the clients time to read why their games ended and to disconnect, then abort the rest."""
    if listener.connections:
        await asyncio.wait([connection.closed for connection in listener.connections], timeout=CLOSE_TIMEOUT_SECONDS)
    for connection in listener.connections:
        connection.abort("the arcade closed")
    await asyncio.gather(*(connection.closed for connection in listener.connections))
