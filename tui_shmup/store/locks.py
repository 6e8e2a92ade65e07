"""Locks between processes and threads, which the system releases when their holder dies."""

import sqlite3
from pathlib import Path

from tui_shmup.store.protocols import StoreError

FileLock = sqlite3.Connection  # closing it releases the lock


def try_to_lock(path: Path, seconds: float) -> FileLock | None:
    """Lock a file, or return None if it stays locked for that long. Raises StoreError.

    The lock is a transaction on an empty database: that works on every system, and needs no room on the disk.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(path, timeout=seconds, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{path.parent}: cannot be saved: {getattr(error, 'strerror', error)}") from None
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise StoreError(f"{path}: cannot be locked: {error}") from None
    return lock
