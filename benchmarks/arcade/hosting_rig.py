"""A real arcade on loopback, and SSH clients that play on it. The hosting benchmark and tests share them."""

import asyncio
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from time import monotonic

import asyncssh

from benchmarks.screen.terminal_pty import QUESTION, Emulator, shown_length, terminal_replies
from tui_shmup.host.folders import Folders
from tui_shmup.host.ssh.ignore_packets import drop_ignore_packets
from tui_shmup.terminal.sequences import END_FRAME

LOOPBACK = "127.0.0.1"
COMMAND = [sys.executable, "-m", "tui_shmup"]
ROOT = Path(__file__).parents[2]
TIMEOUT_SECONDS = 40.0
TITLE = "Daily run"  # on the title screen and nowhere else
_END = END_FRAME.encode()


async def until(condition: Callable[[], object], describe: Callable[[], str] = str) -> None:
    deadline = monotonic() + TIMEOUT_SECONDS
    while not condition():
        if monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {TIMEOUT_SECONDS} s.\n{describe()}")
        await asyncio.sleep(0.03)


def new_key() -> asyncssh.SSHKey:
    return asyncssh.generate_private_key("ssh-ed25519")


def children_of(pid: int) -> list[int]:
    """List the children of each of the process's threads, the oldest first."""
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # a thread that has just ended
            found += map(int, listing.read_text().split())
    return found


def is_running(pid: int) -> bool:
    """Return whether the process is alive. A zombie is not, and in a container nothing may reap it."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def pss_megabytes(pid: int) -> float:
    return int(re.search(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)[1]) * 1024 / 1e6


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def descriptors_of(pid: int) -> int:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


class Server:
    """`tui-shmup serve` on a free port, with its data in `home`."""

    def __init__(self, home: Path, *options: str, variables: Mapping[str, str] | None = None) -> None:
        self.home = home
        self._connections: list[asyncssh.SSHClientConnection] = []
        environment = os.environ | {"TUI_SHMUP_HOME": str(home), "TUI_SHMUP_DATABASE": ""} | dict(variables or {})
        home.mkdir(exist_ok=True)
        with (home / "log").open("w") as log:
            command = [*COMMAND, "serve", "--port", "0", *options]
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.banner = "".join(self.process.stdout.readline() for _ in range(4 if "--metrics-port" in options else 3))
        if not (port := re.search(r" port (\d+)", self.banner)):
            raise RuntimeError(f"The arcade did not open:\n{self.log}")
        self.port = int(port[1])

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_error: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(TIMEOUT_SECONDS)
        finally:
            self.process.kill()
            self.process.stdout.close()

    @property
    def log(self) -> str:
        return (self.home / "log").read_text()

    @property
    def metrics_port(self) -> int:
        return int(re.search(r":(\d+)/metrics", self.banner)[1])

    @property
    def fork_server(self) -> int:
        (pid,) = children_of(self.process.pid)
        return pid

    @property
    def games(self) -> set[int]:
        return set(children_of(self.fork_server))

    @property
    def newest_game(self) -> int:
        return children_of(self.fork_server)[-1]

    async def connect(
        self, key: object = None, name: str = "tester", **options: object
    ) -> asyncssh.SSHClientConnection:
        """Log in, as a guest if there is no key. Nothing is read from the user's own SSH files or agent."""
        connection = await asyncssh.connect(
            LOOPBACK,
            options.pop("port", self.port),
            username=name,
            client_keys=[key] if key else None,
            client_factory=_PromptlessAuth,
            known_hosts=None,
            config=None,
            agent_path=options.pop("agent_path", None),
            gss_host=None,
            x509_trusted_certs=None,
            encryption_algs=["aes128-gcm@openssh.com"],
            **options,
        )
        drop_ignore_packets(connection)  # `ssh` sends none either
        self._connections.append(connection)
        return connection

    async def drop_all_connections(self) -> None:
        for connection in self._connections:
            connection.abort()
            await connection.wait_closed()
        self._connections.clear()

    async def play(self, key: object = None, name: str = "tester", **terminal: object) -> "ArcadeClient":
        return await ArcadeClient.open(await self.connect(key, name), **terminal)


def ssh_command(server: Server, folder: Path, key: asyncssh.SSHKey | None) -> list[str]:
    """Return the command that the arcade printed, with options that keep it away from the user's own files."""
    host_key = asyncssh.read_private_key(Folders(server.home).host_key).export_public_key().decode()
    (folder / "known_hosts").write_text(f"[{LOOPBACK}]:{server.port} {host_key}")
    options = {
        "UserKnownHostsFile": folder / "known_hosts",
        "GlobalKnownHostsFile": "/dev/null",
        "StrictHostKeyChecking": "yes",
        "IdentityAgent": "none",
        "IdentitiesOnly": "yes",
        "IdentityFile": folder / "key" if key else "none",
        "HostName": LOOPBACK,
    }
    if key:
        key.write_private_key(folder / "key")
        (folder / "key").chmod(0o600)
    ssh, *printed = shlex.split(re.search(r"ssh -p .*", server.banner)[0])
    return [ssh, "-F", "/dev/null", *(f"-o{name}={value}" for name, value in options.items()), *printed]


class _PromptlessAuth(asyncssh.SSHClient):
    """Tries keyboard-interactive, as `ssh` does, but answers no prompt."""

    def kbdint_auth_requested(self) -> str:
        return ""

    def kbdint_challenge_received(self, name, instructions, lang, prompts) -> list[str] | None:
        return None if prompts else []


class ArcadeClient(asyncssh.SSHClientSession[bytes]):
    """A terminal at the far end of an SSH session. It answers the game's questions."""

    def __init__(
        self, connection: asyncssh.SSHClientConnection, size: tuple[int, int], replies: Mapping[bytes, bytes]
    ) -> None:
        self.connection = connection
        self.output = bytearray()
        self.closed = False
        self._replies = replies
        self._scanned = self._emulated = 0
        self._emulator = Emulator(*size)
        self._output_arrived = asyncio.Event()

    @classmethod
    async def open(
        cls,
        connection: asyncssh.SSHClientConnection,
        *,
        size: tuple[int, int] = (80, 24),
        term: str = "xterm-256color",
        env: Mapping[str, str] | None = None,
        kitty: bool = False,
        paced: bool = True,
        replies: Mapping[bytes, bytes] | None = None,
        **options: object,
    ) -> "ArcadeClient":
        """Open a session. Unless `paced`, it ignores status queries, so the game never pauses to wait for it."""
        replies = {**(replies or terminal_replies()), b"\x1b[?u": b"\x1b[?31u" if kitty else b""}
        client = cls(connection, size, replies if paced else replies | {b"\x1b[5n": b""})
        env = {"COLORTERM": "truecolor"} if env is None else env
        await connection.create_session(
            lambda: client, term_type=term, term_size=size, env=env, encoding=None, **options
        )
        return client

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self.channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.output += data
        self._output_arrived.set()
        questions = list(QUESTION.finditer(self.output, self._scanned))
        self._scanned = max(questions[-1].end() if questions else self._scanned, len(self.output) - 4)
        self.type(b"".join(self._replies[bytes(question[0])] for question in questions))

    def type(self, data: bytes) -> None:
        if not self.channel.is_closing():
            self.channel.write(data)

    def resize(self, columns: int, rows: int) -> None:
        self.text()
        self._emulator.screen.resize(rows, columns)
        self.channel.change_terminal_size(columns, rows)

    def drop(self) -> None:
        self.connection.abort()

    def text(self) -> str:
        self._emulate_up_to(shown_length(self.output))
        return "\n".join(self._emulator.screen.display)

    def _emulate_up_to(self, end: int) -> None:
        self._emulator.feed(bytes(self.output[self._emulated : end]))
        self._emulated = max(self._emulated, end)

    async def until(self, condition: Callable[[], object]) -> None:
        # The emulator is slow. Working off a backlog in one go would keep every client here from answering.
        backlog = len(self.output)
        while (end := self.output.find(_END, self._emulated + 1, backlog)) > 0:
            self._emulate_up_to(end)
            await asyncio.sleep(0)
        await until(condition, self.text)

    async def arrival_of(self, data: bytes) -> float:
        """Waits for these bytes without the cost of the emulator, and returns the time."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while data not in self.output:
                self._output_arrived.clear()
                await self._output_arrived.wait()
        return monotonic()

    async def until_shown(self, text: str) -> None:
        await self.until(lambda: text in self.text())

    async def until_exit(self) -> int | None:
        """Wait for the session to end, disconnect as `ssh` does, and return the exit status."""
        await self.until(lambda: self.closed)
        self.connection.close()
        return self.channel.get_exit_status()
