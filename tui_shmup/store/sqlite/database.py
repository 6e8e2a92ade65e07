"""An SQLite file that many processes share.

It must open whatever an earlier release stored, survive a kill at any moment, and never give up on a healthy file.

It assumes nothing about who else has the file open. Each call has a connection of its own, so any thread may make one.

The schema is a list of migrations, and the file's `user_version` counts those that it has had. The rest are applied in
one transaction, so a kill leaves the file as it was. A file is damaged only if SQLite says that it is corrupt or no
database, or if it lacks a table that its version has. It is then renamed, and its backup or a new file takes its place.
Any other error is raised as a StoreError, and leaves the file alone.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from tui_shmup.store.protocols import StoreError

_Result = TypeVar("_Result")
_Row = TypeVar("_Row")

Migration = Sequence[str | Callable[[sqlite3.Connection], None]]  # statements, and functions for what SQL cannot do
PATIENT_SECONDS = 10.0  # for a command to wait for another process's lock
_LEAST_READ_SECONDS = 2.0  # a failed write is tried again from the outbox, but a failed read is shown to someone
_CORRUPTION_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """Calls raise StoreError."""

    def __init__(
        self, path: Path, migrations: Sequence[Migration], busy_seconds: float, backup: Path | None = None
    ) -> None:
        """A write waits `busy_seconds` for a lock. `back_up` writes to `backup`, which replaces a lost file."""
        self.path = path
        self._migrations = migrations
        self._busy_seconds = busy_seconds
        self._backup = backup
        self._notice: str | None = None
        self._repairing = threading.RLock()

    def take_notice(self) -> str | None:
        """Return, once, what the user should hear about damage."""
        notice, self._notice = self._notice, None
        return notice

    def rows(self, kind: type[_Row], query: str, values: Sequence[object] = ()) -> list[_Row]:
        """Run a query, and convert each row to a named tuple, a Struct or a dict. Reading never creates the file."""

        def read() -> list[sqlite3.Row]:
            if self._inode() is None:
                return []
            with closing(_connect(self.path, max(self._busy_seconds, _LEAST_READ_SECONDS))) as connection:
                version = self._version(connection)
                if version == len(self._migrations):
                    return connection.execute(query, values).fetchall()
                return self._read_older(connection, query, values) if version else []

        shape = tuple if hasattr(kind, "_fields") else dict
        converted = []
        for row in self._survive_damage(read, "read"):
            try:
                converted.append(msgspec.convert(shape(row), kind))
            except msgspec.ValidationError as error:
                self._notice = f"{self.path}: a row makes no sense, and is left out: {error}"
        return converted

    def change(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Do `work` as one transaction: after a kill, all of it has happened or none."""

        def write() -> _Result:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(_connect(self.path, self._busy_seconds)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                self._migrate(connection)
                result = work(connection)
                connection.execute("COMMIT")
                return result

        return self._survive_damage(write, "saved")

    def back_up(self) -> None:
        """Check the whole file, and copy it to its backup."""

        def copy() -> None:
            if self._backup is None or not _has_content(self.path):
                return
            with closing(_connect(self.path, self._busy_seconds)) as connection:
                connection.execute("BEGIN")  # what is checked is what is copied
                if problem := self._find_damage(connection):
                    raise _DamageError(problem)
                try:
                    _copy(connection, self._backup)
                except sqlite3.Error as error:
                    if not _is_corruption(error):
                        raise
                    self._backup.unlink()  # it is the backup that is damaged
                    _copy(connection, self._backup)

        self._survive_damage(copy, "backed up")

    def _read_older(self, connection: sqlite3.Connection, query: str, values: Sequence[object]) -> list[sqlite3.Row]:
        """Migrate the file and read it. If it is locked, read-only or on a full disk, migrate a copy in memory."""
        with suppress(StoreError):
            self.change(lambda _: None)
            with closing(_connect(self.path, _LEAST_READ_SECONDS)) as migrated:
                return migrated.execute(query, values).fetchall()
        with closing(_connect(":memory:", 0)) as copy:
            connection.execute("BEGIN")
            self._version(connection)  # takes the read lock, for which `backup` would wait without end
            connection.backup(copy)
            self._migrate(copy)
            return copy.execute(query, values).fetchall()

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            problem = f"schema version {version} is newer than this release reads ({len(self._migrations)})"
            raise StoreError(f"{self.path}: {problem}; upgrade tui-shmup")
        return version

    def _migrate(self, connection: sqlite3.Connection, up_to: int | None = None) -> None:
        version = self._version(connection)
        for number, migration in enumerate(self._migrations[version:up_to], start=version + 1):
            for step in migration:
                if isinstance(step, str):
                    connection.execute(step)
                else:
                    step(connection)
            connection.execute(f"PRAGMA user_version = {number:d}")

    def _survive_damage(self, attempt: Callable[[], _Result], verb: str) -> _Result:
        try:
            if self._backup is not None:
                self._restore_if_lost("was missing or empty")
            inode = self._inode()
            try:
                return attempt()
            except (sqlite3.Error, _DamageError) as error:
                if not self._shows_damage(error):
                    raise
                with self._repairing:
                    if self._inode() == inode:  # or else another game has just replaced it
                        self._replace(str(error))
            return attempt()
        except (OSError, sqlite3.Error, _DamageError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"{self.path}: cannot be {verb}: {cause}") from None

    def _shows_damage(self, error: Exception) -> bool:
        if isinstance(error, _DamageError) or _is_corruption(error):
            return True
        if _primary_code(error) != sqlite3.SQLITE_ERROR:
            return False
        # A mistake in the query, an old SQLite and a lost table all give this code. Only the file can tell which.
        with closing(_connect(self.path, self._busy_seconds)) as connection:
            return bool(self._missing_tables(connection))

    def _find_damage(self, connection: sqlite3.Connection) -> str | None:
        if missing := self._missing_tables(connection):
            return f"no such table: {min(missing)}"
        verdict: str = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
        return None if verdict == "ok" else " ".join(verdict.split())

    def _missing_tables(self, connection: sqlite3.Connection) -> set[str]:
        with closing(_connect(":memory:", 0)) as model:
            self._migrate(model, up_to=self._version(connection))
            return _tables(model) - _tables(connection)

    def _inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _replace(self, cause: str) -> None:
        try:
            aside = _set_aside(self.path)
        except FileNotFoundError:
            return
        except OSError as error:
            raise StoreError(f"{self.path}: is damaged ({cause}) and cannot be moved: {error.strerror}") from None
        event = f"was damaged ({cause}). It is kept as {aside.name}"
        no_backup = " There was no usable backup, so all that it held is lost." if self._backup else ""
        self._notice = f"{self.path}: {event}, and a new one takes its place.{no_backup}"
        self._restore_if_lost(event)

    def _restore_if_lost(self, event: str) -> None:
        with self._repairing:
            if self._backup is None or _has_content(self.path) or not _has_content(self._backup):
                return
            try:
                with closing(_connect(self._backup, PATIENT_SECONDS)) as backup:
                    backup.execute("BEGIN")
                    if problem := self._find_damage(backup):
                        raise _DamageError(problem)
                    _copy(backup, self.path)
            except (sqlite3.Error, _DamageError) as error:
                if not (isinstance(error, _DamageError) or _is_corruption(error)):
                    raise
                _set_aside(self._backup)
                self._notice = f"{self.path}: {event}. Its backup is damaged too, so all that it held is lost."
            else:
                self._notice = f"{self.path}: {event}, and has been restored from the backup {self._backup.name}."


class _DamageError(Exception):
    pass


def _connect(path: Path | str, busy_seconds: float) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=busy_seconds, isolation_level=None)
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _copy(source: sqlite3.Connection, path: Path) -> None:
    def give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            raise sqlite3.OperationalError(f"{path.name} is locked")

    with closing(_connect(path, _LEAST_READ_SECONDS)) as target:
        source.backup(target, progress=give_up_if_locked)


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 1  # SQLite takes a file of one byte for an empty one


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _set_aside(path: Path) -> Path:
    return path.rename(path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d')}-{os.urandom(3).hex()}"))


def _primary_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_corruption(error: Exception) -> bool:
    return _primary_code(error) in _CORRUPTION_CODES
