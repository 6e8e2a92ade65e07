"""An SQLite file that many processes share, and that is set aside if it is found damaged."""

import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import msgspec

_Result = TypeVar("_Result")
_Row = TypeVar("_Row")

BUSY_SECONDS = 10.0  # to wait for another process's write
# A plain error means that the tables are not the ones that the schema version promises.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StoreError(Exception):
    """A store cannot be read or written. `str()` names the file and the cause."""


class _DamageError(Exception):
    pass


class Database:
    """Each call has a connection of its own, so one of these may cross a fork. Calls raise StoreError."""

    def __init__(self, path: Path, schema: Sequence[str], version: int) -> None:
        self.path, self._schema, self._version = path, schema, version
        self._notice: str | None = None

    def take_notice(self) -> str | None:
        """What the user should hear, once, if the file has been set aside."""
        notice, self._notice = self._notice, None
        return notice

    def rows(self, kind: type[_Row], query: str, values: Sequence[object] = ()) -> list[_Row]:
        """Each as a named tuple or a dataclass, with its types checked. Reading never creates the file."""

        def read() -> list[_Row]:
            if self._identity() is None:
                return []
            with closing(self._connect()) as connection:
                if not self._has_tables(connection):
                    return []
                shape = tuple if hasattr(kind, "_fields") else dict
                return [msgspec.convert(shape(row), kind) for row in connection.execute(query, values)]

        return self._survive_damage(read, "read")

    def change(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Do `work` as one transaction: after a kill, all of it has happened or none."""

        def write() -> _Result:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._has_tables(connection):
                    for statement in (*self._schema, f"PRAGMA user_version = {self._version:d}"):
                        connection.execute(statement)
                result = work(connection)
                connection.execute("COMMIT")
                return result

        return self._survive_damage(write, "saved")

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        connection.row_factory = sqlite3.Row
        connection.text_factory = lambda data: data.decode(errors="replace")
        return connection

    def _has_tables(self, connection: sqlite3.Connection) -> bool:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, tables = connection.execute(query).fetchone()
        if version > self._version:
            problem = f"schema version {version} is newer than this release reads ({self._version}); upgrade tui-shmup"
            raise StoreError(f"{self.path}: {problem}")
        if tables and version != self._version:
            raise _DamageError("it has no schema version")
        return bool(tables)

    def _survive_damage(self, attempt: Callable[[], _Result], verb: str) -> _Result:
        try:
            identity = self._identity()
            try:
                return attempt()
            except (sqlite3.Error, msgspec.ValidationError, _DamageError) as error:
                if not _is_damage(error):
                    raise
                if self._identity() == identity:  # or else another game has just set it aside
                    self._set_aside(str(error))
            return attempt()
        except (OSError, sqlite3.Error, msgspec.ValidationError, _DamageError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"{self.path}: cannot be {verb}: {cause}") from None

    def _identity(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _set_aside(self, cause: str) -> None:
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.strftime('%Y%m%d')}-{os.urandom(3).hex()}")
        try:
            self.path.rename(aside)
        except FileNotFoundError:
            return
        except OSError as error:
            raise StoreError(f"{self.path}: is damaged ({cause}) and cannot be moved: {error.strerror}") from None
        self._notice = f"{self.path}: was damaged ({cause}). It is kept as {aside.name}, and a new one takes its place."


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES
    return True
