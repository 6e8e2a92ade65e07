"""`tui-shmup serve`. asyncssh is imported late, so that `--help` comes at once."""

import asyncio
import dataclasses
import ipaddress
import logging
import socket
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from tui_shmup.cli.database import database_option
from tui_shmup.content.errors import printable
from tui_shmup.host.folders import Folders
from tui_shmup.host.limits import Limits
from tui_shmup.play.modes.level_folder import BrokenLevel, levels_in
from tui_shmup.store.files import data_folder
from tui_shmup.store.protocols import StoreError

_CommandFunction = TypeVar("_CommandFunction", bound=Callable[..., object])

SSH_PORT = 22
_LOOPBACK = ("127.0.0.0/8", "::1")


def _limit_options(command: _CommandFunction) -> _CommandFunction:
    """Add an option for each field of `Limits`."""
    for limit in reversed(dataclasses.fields(Limits)):
        command = click.option(
            f"--{limit.name.replace('_', '-')}",
            type=click.IntRange(limit.metadata["least"], limit.metadata["most"]),
            default=limit.default,
            show_default=True,
            metavar="N",
            help=limit.metadata["meaning"],
        )(command)
    return command


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 is all.")
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True, help="0 picks a free one.")
@click.option("--authorized-keys", type=click.Path(path_type=Path), metavar="FILE", help="Admit only these keys.")
@click.option(
    "--levels", type=click.Path(path_type=Path), metavar="DIR", help="Also offer a folder's levels, or a pack."
)
@database_option
@click.option("--proxy-protocol", is_flag=True, help="Take each player's address from a proxy's PROXY header.")
@click.option(
    "--proxy-from",
    multiple=True,
    metavar="NETWORK",
    help="A proxy's address or network, in the place of loopback. It can be repeated.",
)
@click.option("--metrics-port", type=click.IntRange(0, 65535), metavar="N", help="Serve /metrics and /ready over HTTP.")
@click.option("--metrics-host", default="127.0.0.1", show_default=True, help="The address for --metrics-port.")
@_limit_options
def serve(
    host: str,
    port: int,
    authorized_keys: Path | None,
    levels: Path | None,
    database: str | None,
    proxy_protocol: bool,
    proxy_from: tuple[str, ...],
    metrics_port: int | None,
    metrics_host: str,
    **limits: int,
) -> None:
    """Host the game over SSH."""
    if sys.platform == "win32":
        raise click.ClickException("Hosting needs fork and ptys, which Windows lacks. Use WSL.")
    for option, address in (("--host", host), ("--metrics-host", metrics_host)):
        if not address:
            raise click.BadParameter("it is empty; name an address, or 0.0.0.0 for all", param_hint=option)
    if proxy_from and not proxy_protocol:
        raise click.UsageError("--proxy-from needs --proxy-protocol.")
    proxies = tuple(map(_parse_network, proxy_from or _LOOPBACK)) if proxy_protocol else ()
    if levels is not None:
        _check_levels(levels)
    warnings.filterwarnings("ignore", module="asyncssh")  # about its own use of old ciphers, which no host can act on
    from tui_shmup.host.arcade import ArcadeConfig
    from tui_shmup.host.ssh.gateway import ListenConfig, ServerInfo, StartError, run_gateway

    def announce(server: ServerInfo) -> None:
        click.echo(printable(f"The arcade is open on {host} port {server.port}. Ctrl-C closes it."))
        click.echo(printable(f"Play:     {connect_command(host, server.port)}"))
        click.echo(f"Host key: {server.fingerprint} (ED25519)")
        if server.metrics_port is not None:
            address = f"[{metrics_host}]" if ":" in metrics_host else metrics_host
            click.echo(printable(f"Metrics:  http://{address}:{server.metrics_port}/metrics"))

    _log_to_stderr()
    config = ArcadeConfig(
        Folders(data_folder().absolute()), Limits(**limits), levels and levels.absolute(), authorized_keys, database
    )
    listen = ListenConfig(host=host, port=port, proxies=proxies, metrics_host=metrics_host, metrics_port=metrics_port)
    try:
        asyncio.run(run_gateway(config, listen, announce))
    except (StartError, StoreError) as error:
        raise click.ClickException(printable(str(error))) from None


def connect_command(host: str, port: int) -> str:
    """Build the `ssh` command that players should use.

    `-C` is for a link too slow for the arcade to turn compression on by itself.
    Clients older than OpenSSH 9.5 do not know of keystroke timing.
    """
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        name = host
        is_local = host == "localhost"
    else:
        name = socket.gethostname() if address.is_unspecified else host
        is_local = address.is_loopback
    words = ["ssh", *(() if is_local else ["-C"]), *(() if port == SSH_PORT else ["-p", str(port)])]
    words += [
        "-o",
        "SendEnv=COLORTERM",
        "-o",
        "IgnoreUnknown=ObscureKeystrokeTiming",
        "-o",
        "ObscureKeystrokeTiming=no",
    ]
    return " ".join([*words, "localhost" if name == "127.0.0.1" else name])


def _parse_network(text: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(text)
    except ValueError:
        problem = f"{text!r} is not an address, or a network such as 10.0.0.0/24"
        raise click.BadParameter(problem, param_hint="--proxy-from") from None


def _check_levels(folder: Path) -> None:
    if not folder.exists():
        raise click.ClickException(printable(f"{folder}: no such folder; give --levels a folder of levels, or a pack"))
    found = levels_in(folder)
    if not found:
        raise click.ClickException(printable(f"{folder}: there is no level file in this folder"))
    for level in found:
        if isinstance(level, BrokenLevel):
            raise level.error


def _log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    log = logging.getLogger("tui_shmup.host")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
