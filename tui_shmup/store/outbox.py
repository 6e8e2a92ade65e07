"""Where a change waits until its store has it.

It must take a change without waiting for any store, keep it across a kill, and deliver each queue in order.

It assumes that a change may be applied twice, as happens after a kill between applying it and deleting it, and that
other processes put to and deliver from the same folder.

Each change is one file, named by time and queue. A lock on each queue lets one process deliver at a time. If the disk
takes no file, the change waits in memory instead, behind the files, and is written or delivered as soon as it can be.
"""

import os
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import msgspec

from tui_shmup.content.files import write_atomically
from tui_shmup.store.changes import QUEUES, Change, ProgressChange, Queue, later_piece
from tui_shmup.store.locks import try_to_lock
from tui_shmup.store.protocols import RunPiece, StoreError, Stores

_LOCK_SECONDS = 2.0  # to wait for another process's delivery
_MOST_PIECES_AT_ONCE = 100


class Outbox:
    """Any thread may call it, but only one at a time may deliver a queue."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._unwritten: dict[Queue, deque[Change]] = {queue: deque() for queue in QUEUES}
        self._writing = threading.Lock()
        self._last_stamp = 0
        self._notice: str | None = None

    def take_notice(self) -> str | None:
        """Return, once, what the user should hear about a file that could not be read."""
        notice, self._notice = self._notice, None
        return notice

    def put(self, change: Change) -> None:
        """Add a change. Raises StoreError if it is only in memory, from where it is still delivered."""
        with self._writing:
            self._unwritten[change.queue].append(change)
            self._write(change.queue)

    def is_on_disk(self, queue: Queue) -> bool:
        """Return whether all that waits in a queue would outlast this process."""
        with self._writing:
            return not self._unwritten[queue]

    def count(self, queue: Queue) -> int:
        """Return how many changes wait in a queue."""
        return len(self._unwritten[queue]) + sum(1 for _ in self.folder.glob(f"*.{queue}"))

    def deliver(self, queue: Queue, stores: Stores) -> None:
        """Apply all that waits in a queue. Raises StoreError if any of it has to go on waiting."""
        with self._writing, suppress(StoreError):
            self._write(queue)
        self._deliver_files(queue, stores)
        self._deliver_from_memory(queue, stores)

    def _write(self, queue: Queue) -> None:
        unwritten = self._unwritten[queue]
        try:
            while unwritten:
                self._last_stamp = max(time.time_ns(), self._last_stamp + 1)  # the clock may be coarse, or be set back
                self.folder.mkdir(parents=True, exist_ok=True)
                path = self.folder / f"{self._last_stamp:020}-{os.urandom(4).hex()}.{queue}"
                write_atomically(path, msgspec.msgpack.encode(unwritten[0]))
                unwritten.popleft()
        except OSError as error:
            raise StoreError(f"{self.folder}: cannot be saved: {error.strerror}") from None

    def _files(self, queue: Queue) -> list[Path]:
        return sorted(self.folder.glob(f"*.{queue}"))

    def _deliver_files(self, queue: Queue, stores: Stores) -> None:
        try:
            if not self._files(queue):
                return
            lock = try_to_lock(self.folder / f"{queue}.lock", _LOCK_SECONDS)
            if lock is None:
                raise StoreError(f"{self.folder}: another process is delivering from it")
            try:
                self._apply_files(queue, stores)
            finally:
                lock.close()
        except OSError as error:
            raise StoreError(f"{self.folder}: cannot be emptied: {error.strerror}") from None

    def _apply_files(self, queue: Queue, stores: Stores) -> None:
        failures: dict[str, StoreError] = {}  # by player: each has a progress store, and one must not hold up the rest
        pieces: dict[Path, RunPiece] = {}
        for path in self._files(queue):
            change = self._read(path)
            if piece := later_piece(change):
                pieces[path] = piece
                if len(pieces) == _MOST_PIECES_AT_ONCE:
                    _append_and_clear(pieces, stores)
                continue
            _append_and_clear(pieces, stores)
            if change is None or (isinstance(change, ProgressChange) and change.player in failures):
                continue
            try:
                change.apply(stores)
            except StoreError as error:
                if not isinstance(change, ProgressChange):
                    raise
                failures[change.player] = error
            else:
                path.unlink()
        _append_and_clear(pieces, stores)
        if failures:
            raise next(iter(failures.values()))

    def _read(self, path: Path) -> Change | None:
        try:
            change: Change = msgspec.msgpack.decode(path.read_bytes(), type=Change)
        except msgspec.DecodeError as error:
            aside = path.rename(path.with_name(f"{path.name}.damaged"))
            self._notice = f"{path}: cannot be read ({error}). It is kept as {aside.name}."
            return None
        return change

    def _deliver_from_memory(self, queue: Queue, stores: Stores) -> None:
        unwritten = self._unwritten[queue]
        while True:
            with self._writing:
                if not unwritten or self._files(queue):  # the disk has room again, and the files are older
                    return
                change = unwritten[0]
            change.apply(stores)
            with self._writing:
                if unwritten and unwritten[0] is change:
                    unwritten.popleft()


def _append_and_clear(pieces: dict[Path, RunPiece], stores: Stores) -> None:
    if pieces:
        stores.runs.append_all(list(pieces.values()))
    for path in pieces:
        path.unlink()
    pieces.clear()
