"""Unsaved edits, kept outside the level's folder until they are saved or thrown away."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tui_shmup.content.files import write_atomically
from tui_shmup.store.files import data_folder


class Draft(NamedTuple):
    file: Path
    text: str
    base: str  # the fingerprint of the level file that the edits were made to
    written: float  # seconds since the epoch


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class Recovery:
    """A level's recovery files. Each run has its own, so two editors never overwrite each other's."""

    def __init__(self, level: Path, data_dir: Path | None) -> None:
        self._folder = data_folder(data_dir) / "recovery"
        self._level = fingerprint(os.fsencode(level.resolve()))
        self._file = self._folder / f"{self._level}-{secrets.token_hex(4)}.toml"

    def keep(self, text: str, base: str) -> None:
        """Write this run's recovery file.

        The first line is a comment, so the file can also be rescued by hand. Raises OSError.
        """
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(self._file, f"# {base}\n{text}".encode())

    def forget(self, draft: Draft | None = None) -> None:
        """Delete this run's edits, or those of an earlier one."""
        with suppress(OSError):
            (draft.file if draft else self._file).unlink()

    def earlier_drafts(self) -> list[Draft]:
        """List the drafts that other runs left, newest first."""
        drafts = []
        with suppress(OSError):
            for file in set(self._folder.glob(f"{self._level}-*.toml")) - {self._file}:
                with suppress(OSError, UnicodeError):
                    first_line, _, text = file.read_bytes().decode().partition("\n")
                    drafts.append(Draft(file, text, first_line.removeprefix("# "), file.stat().st_mtime))
        return sorted(drafts, key=lambda draft: draft.written, reverse=True)
