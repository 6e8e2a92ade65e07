"""Noticing that an outside editor has saved a file."""

from collections.abc import Iterable
from pathlib import Path

_FileState = tuple[int, int, int] | None


def _state(path: Path) -> _FileState:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class FileWatch:
    """Watches files by polling, which is cheap for a few files and works on every file system."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._states = {path: _state(path) for path in paths}

    def add(self, paths: Iterable[Path]) -> None:
        """Watch these too, from now on."""
        self._states |= {path: _state(path) for path in paths if path not in self._states}

    def changed(self) -> bool:
        """Tell whether any file has been written, replaced or removed since the last call."""
        before = self._states
        self._states = {path: _state(path) for path in before}
        return before != self._states
