"""A real PostgreSQL and a real HAProxy, in temporary folders on loopback. A benchmark and the tests share them."""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

LOOPBACK = "127.0.0.1"
MANUAL = Path(__file__).parents[2] / "docs" / "many-hosts.md"
_START_SECONDS = 40.0


def find_program(name: str) -> str | None:
    """Look on the PATH, and then where Debian keeps its servers."""
    debian = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *debian]))


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


class PostgresServer:
    """A server that asks for a password. Root runs it as `nobody`, since PostgreSQL refuses to run as root."""

    def __init__(self, **settings: object) -> None:
        self.port = free_port()
        self.password = secrets.token_hex(12)
        self.url = f"postgresql://arcade:{self.password}@{LOOPBACK}:{self.port}/postgres"
        self._settings = {"listen_addresses": LOOPBACK, "port": self.port, "unix_socket_directories": ""} | settings
        self._programs = Path(find_program("initdb")).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="tui-shmup-postgres-"))
        self._as_owner = {"cwd": self._folder}
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._as_owner |= {"user": "nobody", "group": 65534, "extra_groups": []}
        (self._folder / "password").write_text(self.password)
        (self._folder / "password").chmod(0o644)
        options = ["-U", "arcade", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([self._programs / "initdb", *options, "data"], check=True, capture_output=True, **self._as_owner)
        self.start()

    def __enter__(self) -> "PostgresServer":
        return self

    def __exit__(self, *_error: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        """Start the server, and wait until it takes connections."""
        import psycopg

        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        with (self._folder / "log").open("a") as log:
            command = [self._programs / "postgres", "-D", "data", *settings]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._as_owner)
        deadline = time.monotonic() + _START_SECONDS
        while psycopg.pq.PGconn.ping(self.url.encode()) != psycopg.pq.Ping.OK:
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"PostgreSQL did not start:\n{(self._folder / 'log').read_text()}")
            time.sleep(0.05)

    def crash(self) -> None:
        """Stop at once, in the middle of any transaction. The next start recovers from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(_START_SECONDS)

    @contextmanager
    def away(self) -> Iterator[None]:
        self.crash()
        try:
            yield
        finally:
            self.start()

    def query(self, statement: str, values: Sequence[object] | None = None) -> list[tuple]:
        import psycopg

        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.rownumber is not None else []


@contextmanager
def haproxy(folder: Path, hosts: Sequence[tuple[int, int]]) -> Iterator[int]:
    """Run the manual's configuration before three hosts, each given as its SSH and metrics ports, and yield its port.

    Only the addresses in the configuration are changed.
    """
    (configuration,) = re.findall(r"```haproxy\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    for number, (port, metrics_port) in enumerate(hosts, start=1):
        address = f"10.0.0.1{number}:2222"
        configuration = configuration.replace(f"{address} port 9100", f"{address} port {metrics_port}")
        configuration = configuration.replace(address, f"{LOOPBACK}:{port}")
    with socket.create_server((LOOPBACK, 0)) as listener:
        configuration = configuration.replace("bind :2222", f"bind fd@{listener.fileno()}")
        assert "10.0.0." not in configuration
        assert "bind :" not in configuration
        (folder / "haproxy.cfg").write_text(configuration)
        command = [find_program("haproxy"), "-db", "-f", folder / "haproxy.cfg"]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            try:
                yield listener.getsockname()[1]
            finally:
                process.terminate()
