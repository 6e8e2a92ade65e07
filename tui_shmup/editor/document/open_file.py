"""A document and its file: opening, saving, and keeping what is not saved yet."""

import codecs
import errno
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import decode, decode_text, read_bytes, write_atomically
from tui_shmup.content.watch import FileWatch
from tui_shmup.editor.document.changes import Edit, EditError
from tui_shmup.editor.document.document import Document
from tui_shmup.editor.document.recovery import Draft, Recovery, fingerprint
from tui_shmup.editor.document.starters import blank_level


class ChangedOnDiskError(EditError):
    """Something else has written the file since it was opened or last saved."""


class Encoding(NamedTuple):
    """How a file stores its text, so that saving changes no other byte."""

    codec: str
    byte_order_mark: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.byte_order_mark + text.encode(self.codec)


def _text_and_encoding(content: bytes, file: str) -> tuple[str, Encoding]:
    """Decode a file and keep its line ends. Raises ContentError if it is not text."""
    decode_text(content, file)  # for its errors
    codec: str = json.detect_encoding(content)
    if codec not in ("utf-16", "utf-32"):
        return decode(content), Encoding(codec)
    codec += "-le" if content.startswith(codecs.BOM_UTF16_LE) else "-be"  # or it is saved in this machine's byte order
    return decode(content), Encoding(codec, "\ufeff".encode(codec))


class OpenFile:
    """The level file being edited. Unsaved edits are also kept in a recovery copy."""

    def __init__(self, path: Path, data_dir: Path | None = None) -> None:
        """Open a level file. A missing or empty one starts a new level. Raises ContentError."""
        if not os.path.isdir(path.parent):  # noqa: PTH112 - this one never raises
            raise ContentError(str(path), None, f"there is no folder {path.parent}; create it first")
        content = _read(path)
        text, self._encoding = _text_and_encoding(content, str(path))
        self.path = path
        self.is_new = not text.strip()
        self.document = Document(path, blank_level() if self.is_new else text)
        self.document.on_change = self.write_recovery_copy
        self.recovery_problem: str | None = None
        self._data_dir = data_dir
        self._recovery = Recovery(path, data_dir)
        self._saved_text = self.document.text
        self._base = fingerprint(content)
        self._watch = FileWatch([path, *self.document.level.paths])

    @property
    def modified(self) -> bool:
        return self.document.text != self._saved_text or self.document.data != self.document.snapshot.data

    def keep_drafts_in(self, data_dir: Path | None) -> None:
        """Use another data folder for the recovery copy, if one is given."""
        if data_dir is not None:
            self._data_dir = data_dir
            self._recovery = Recovery(self.path, data_dir)

    def save(self, *, overwrite: bool = False) -> None:
        """Write the file. Raises EditError, or ChangedOnDiskError unless told to overwrite; the edits are kept."""
        self.document.commit()
        try:
            on_disk = _read(self.path)
        except ContentError as error:
            raise EditError(f"Could not save {error}") from None
        content = self._encoding.encode(self.document.text)
        if content != on_disk:
            if on_disk and fingerprint(on_disk) != self._base and not overwrite:
                raise ChangedOnDiskError(f"{self.path.name} has changed on disk since it was read")
            _write(self.path, content)
        self._mark_saved(content, self._encoding)

    def save_as(self, path: Path) -> None:
        """Save to a new file and edit that one from now on. It never replaces a file."""
        self.document.commit()
        content = self._encoding.encode(self.document.text)
        write_new(path, content)
        self._recovery.forget()
        self.path, self._recovery = path, Recovery(path, self._data_dir)
        self._mark_saved(content, self._encoding)

    def reload(self) -> None:
        """Read the file again from disk. Undo brings the edits back."""
        try:
            content = read_bytes(self.path)
            text, encoding = _text_and_encoding(content, str(self.path))
        except ContentError as error:
            raise EditError(str(error)) from None
        self.document.reread(text)
        self._mark_saved(content, encoding)

    def has_changed_on_disk(self) -> bool:
        """Tell whether the file, or one that it uses, has been written since the last call."""
        changed = self._watch.changed()
        self._watch.add([self.path, *self.document.level.paths])
        return changed

    def take_outside_edits(self) -> bool:
        """Read the includes and patterns again, and the file itself unless that would lose unsaved edits.

        Returns whether anything is different. Raises EditError, and changes nothing, if the files no longer load.
        """
        try:
            content = b"" if self.modified else _read(self.path)
        except ContentError as error:
            raise EditError(str(error)) from None
        if not content or fingerprint(content) == self._base:
            return self.document.reread(self.document.text)
        self.reload()
        return True

    def write_recovery_copy(self, unfinished: Edit | None = None) -> None:
        """Write the recovery copy, with any edit that is still being made, in case this process is killed."""
        edit = unfinished or self.document.pending
        text = self.document.text
        with suppress(EditError):  # committing the edit will say why it cannot be made
            text = self.document.text_after(edit) if edit else text
        self.recovery_problem = None
        if text == self._saved_text:
            self._recovery.forget()
            return
        try:
            self._recovery.keep(text, self._base)
        except OSError as error:
            self.recovery_problem = f"Save often: no recovery copy can be kept ({error.strerror}: {error.filename})"

    def recoverable_draft(self) -> Draft | None:
        """Return the newest unsaved edits that another run left behind."""
        return next((draft for draft in self._recovery.earlier_drafts() if draft.text != self.document.text), None)

    def changed_since(self, draft: Draft) -> bool:
        return draft.base != self._base

    def restore(self, draft: Draft) -> None:
        """Bring back a draft's edits. If the file has changed since, saving will ask before it overwrites that."""
        try:
            self.document.replace_text("restore edits", draft.text)
        except EditError as error:
            raise EditError(f"The edits in {draft.file} no longer load: {error}") from None
        self._base = draft.base
        self.write_recovery_copy()
        if self.recovery_problem is None:
            self._recovery.forget(draft)

    def discard(self, draft: Draft) -> None:
        self._recovery.forget(draft)

    def abandon(self) -> None:
        """Give up the unsaved edits, so that they are not offered back."""
        self._saved_text = self.document.text
        self.write_recovery_copy()

    def _mark_saved(self, content: bytes, encoding: Encoding) -> None:
        self._saved_text, self._base, self._encoding = self.document.text, fingerprint(content), encoding
        self.is_new = False
        self.write_recovery_copy()


def write_new(path: Path, content: bytes) -> None:
    if os.path.lexists(path):
        raise EditError(f"{path} exists already; choose another name")
    _write(path, content)


def _read(path: Path) -> bytes:
    try:
        path.stat()
        if not (path.is_file() or path.is_dir()):
            raise ContentError(str(path), None, "this is not an ordinary file")
        return read_bytes(path)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise ContentError(str(path), None, f"cannot be read: {error.strerror}") from None


def _write(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not os.access(path, os.W_OK):  # renaming over it would succeed
            raise OSError(errno.EACCES, "the file is read-only")
        write_atomically(path, content)
    except (OSError, ValueError) as error:
        raise EditError(f"Could not save {path}: {getattr(error, 'strerror', error)}") from None
