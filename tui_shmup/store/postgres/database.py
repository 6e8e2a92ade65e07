"""A process's connections to PostgreSQL.

It must let any thread make a call, end every call within seconds, and recover by itself once the server is back.

It assumes that the server may refuse, restart or fall silent at any moment, and that a write is safe to repeat.

Calls share a small pool. A silent server would hold a call for ever, so a watchdog thread shuts down the socket of one
that is overdue. When a call loses its connection, it tries a new one. If that works, the pool is refilled and the call
is repeated. If not, the database counts as away: every call then fails at once, until the watchdog can connect again.
"""

import logging
import socket
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.abc import Buffer
from psycopg.conninfo import make_conninfo
from psycopg.types.string import StrDumperUnknown
from psycopg_pool import ConnectionPool, PoolTimeout

from tui_shmup.store.postgres.schema import migrate
from tui_shmup.store.postgres.url import DatabaseUrl
from tui_shmup.store.protocols import StoreError

_Result = TypeVar("_Result")
PostgresConnection = psycopg.Connection[Any]
QueryValues = Sequence[object] | Mapping[str, object]

POOL_SIZE = 2
CALL_SECONDS = 4.0
_RECONNECT_SECONDS = 0.25

# The pool logs each failed connection. Its causes reach the caller, without the password.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


def storable(text: str) -> str:
    """Replace NUL, which a level's name may hold. PostgreSQL would refuse it, and so block the outbox for good."""
    return text.replace("\0", "\ufffd")


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(storable(obj))


class PostgresDatabase:
    """Calls raise StoreError."""

    def __init__(self, url: str, call_seconds: float = CALL_SECONDS) -> None:
        """Connect, and bring the schema up to date. A call is given up after `call_seconds`."""
        self._url = DatabaseUrl(url)
        self._conninfo = make_conninfo(**self._url.parameters)
        self._call_seconds = call_seconds
        self._away: str | None = None  # the cause
        self._deadlines: dict[int, float] = {}  # by the descriptor of a connection's socket
        self._deadlines_lock = threading.Lock()
        self._is_closed = False
        self._wake_watchdog = threading.Event()
        try:
            with self.connect() as connection:
                migrate(connection, str(self._url))
        except psycopg.Error as error:
            raise StoreError(f"{self._url}: cannot be opened: {self._url.describe(error)}") from None
        self._pool = ConnectionPool(
            self._conninfo,
            kwargs={"autocommit": True},
            configure=self.configure,
            min_size=1,
            max_size=POOL_SIZE,
            timeout=call_seconds / 2,
            reconnect_timeout=0,  # the watchdog retries instead, without backing off
            num_workers=1,
            open=True,
        )
        threading.Thread(target=self._watch, name="database-watchdog", daemon=True).start()

    @property
    def problem(self) -> str | None:
        """Why the database counts as away, if it does."""
        return self._away

    def close(self) -> None:
        self._is_closed = True
        self._wake_watchdog.set()
        self._pool.close(timeout=1)

    def connect(self) -> PostgresConnection:
        """Open a connection outside the pool. If that fails, the database counts as away."""
        try:
            return psycopg.connect(self._conninfo, autocommit=True)
        except (psycopg.Error, UnicodeError) as error:
            problem = f"{self._url}: cannot be reached: {self._url.describe(error)}"
        if not self._away:
            self._away = problem
            self._wake_watchdog.set()
        raise StoreError(problem)

    def configure(self, connection: PostgresConnection) -> None:
        """Set up a connection that will make the same few statements again and again."""
        connection.adapters.register_dumper(str, _TextDumper)
        connection.prepare_threshold = 1
        # The server gives up first, so that it keeps no lock for a host that has fallen silent.
        milliseconds = round(self._call_seconds * 750)
        with self.deadline(connection):
            connection.execute(f"""
                SET statement_timeout = {milliseconds}; SET idle_in_transaction_session_timeout = {milliseconds};
                SET plan_cache_mode = force_generic_plan; SET jit = off
            """)

    def describe(self, error: Exception) -> str:
        """Return the message for an error on a connection, without the password."""
        return f"{self._url}: cannot be used: {self._url.describe(error)}"

    def query(self, statement: str, values: QueryValues = ()) -> list[Any]:
        """Run one statement, which is a transaction of its own, and return its rows."""

        def run(connection: PostgresConnection) -> list[Any]:
            cursor = connection.execute(statement, values, binary=True)
            return cursor.fetchall() if cursor.rownumber is not None else []

        return self.call(run)

    def transaction(self, work: Callable[[PostgresConnection], _Result]) -> _Result:
        """Do all of `work` or none of it."""

        def run(connection: PostgresConnection) -> _Result:
            with connection.transaction():
                return work(connection)

        return self.call(run)

    def call(self, work: Callable[[PostgresConnection], _Result], *, may_repeat: bool = True) -> _Result:
        """Do `work` on one of the pool's connections, and once more if that turns out to have been closed."""
        if away := self._away:
            raise StoreError(away)
        started = monotonic()
        connection = None
        try:
            with self._pool.connection() as connection, self.deadline(connection):
                return work(connection)
        except (psycopg.Error, OSError) as error:
            problem = self.describe(error)
            is_lost = connection is not None and connection.closed
            if is_lost or isinstance(error, PoolTimeout):
                self._reconnect(replace_pool=is_lost)
        if is_lost and may_repeat and monotonic() - started < self._call_seconds:
            return self.call(work, may_repeat=False)
        raise StoreError(self._away or problem)

    @contextmanager
    def deadline(self, connection: PostgresConnection) -> Iterator[None]:
        """Have the watchdog break the connection if the block takes longer than a call may."""
        descriptor = socket.dup(connection.fileno())  # libpq may close its own at any time
        with self._deadlines_lock:
            self._deadlines[descriptor] = monotonic() + self._call_seconds
        try:
            yield
        finally:
            with self._deadlines_lock:
                self._deadlines.pop(descriptor, None)
                socket.close(descriptor)

    def _reconnect(self, *, replace_pool: bool) -> None:
        """Find out whether the database is away. If it is not, the connections from before a fault can be replaced."""
        with suppress(StoreError):
            self.connect().close()
            if replace_pool:
                self._pool.drain()
            self._away = None

    def _watch(self) -> None:
        while not self._is_closed:
            self._wake_watchdog.clear()
            seconds = self._break_overdue_connections()
            self._wake_watchdog.wait(min(seconds, _RECONNECT_SECONDS) if self._away else seconds)
            if self._away and not self._is_closed:
                self._reconnect(replace_pool=True)

    def _break_overdue_connections(self) -> float:
        """Return the seconds before another can be overdue."""
        with self._deadlines_lock:
            now = monotonic()
            for descriptor in [descriptor for descriptor, deadline in self._deadlines.items() if deadline <= now]:
                del self._deadlines[descriptor]
                with suppress(OSError), socket.socket(fileno=socket.dup(descriptor)) as overdue:
                    overdue.shutdown(socket.SHUT_RDWR)
            return min(self._deadlines.values(), default=now + self._call_seconds) - now
