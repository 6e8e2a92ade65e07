"""A level's text, with undo.

Only the text is stored; the data and the level are read from it. An edit patches the text and loads the result, and is
refused if that fails. Undo and redo are stacks of earlier texts. Loading is too slow for every frame of a drag, so an
edit can first be previewed, which changes `data` alone.
"""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.blueprints import merge_overrides
from tui_shmup.content.schema.level import Level
from tui_shmup.editor.document.changes import Data, Edit, EditError, changed, value_at
from tui_shmup.editor.document.snapshot import Snapshot, read_snapshot
from tui_shmup.editor.document.toml_patch import patched


class _UndoEntry(NamedTuple):
    label: str
    text: str


class Document:
    """A level being edited.

    An edit that would stop the level from loading raises EditError, unless all it does is tangle an outline.
    """

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.snapshot = read_snapshot(path, text)
        self.data: Data = self.snapshot.data  # with the pending edit
        self.pending: Edit | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._undo: list[_UndoEntry] = []
        self._redo: list[_UndoEntry] = []

    @property
    def text(self) -> str:
        return self.snapshot.text

    @property
    def level(self) -> Level:
        return self.snapshot.level

    def merged(self, table: Data) -> Data:
        """Return an actor, wave or prefab with all that it takes from its prefab."""
        if "prefab" not in table:
            return table
        name = table["prefab"]
        prefab = value_at(self.data, ("prefabs", name), self.snapshot.included_prefabs.get(name))
        return merge_overrides(self.merged(prefab), table)

    def preview(self, edit: Edit | None) -> None:
        """Show an edit in `data`, in place of the last one previewed. It is cheap, since no text is read."""
        self.pending = edit
        self.data = reduce(changed, edit.changes if edit else (), self.snapshot.data)

    def commit(self) -> None:
        """Apply the previewed edit to the text."""
        if edit := self.pending:
            self.preview(None)
            self.apply(edit)

    def apply(self, edit: Edit) -> None:
        self.commit()
        self.replace_text(edit.label, self.text_after(edit))

    def text_after(self, edit: Edit) -> str:
        return patched(self.text, self.snapshot.data, edit.changes)

    def replace_text(self, label: str, text: str) -> None:
        if text != self.text:
            before = self.text
            self._load(text)
            self._undo.append(_UndoEntry(label, before))
            self._redo.clear()

    def reread(self, text: str) -> bool:
        """Take this text, with includes and patterns as they are on disk now. Return whether anything is different."""
        try:
            fresh = read_snapshot(self.path, text)
        except ContentError as error:
            raise EditError(str(error)) from None
        if text == self.text and fresh.level.files == self.level.files:
            return False
        if text != self.text:
            self._undo.append(_UndoEntry("load from disk", self.text))
            self._redo.clear()
        self._adopt(fresh)
        return True

    def undo(self) -> str:
        """Undo the last edit, and return its label."""
        self.commit()
        return self._step_history(self._undo, self._redo, "Nothing to undo")

    def redo(self) -> str:
        self.commit()
        return self._step_history(self._redo, self._undo, "Nothing to redo")

    def playable(self) -> Level:
        """Return the level to play, with its includes and patterns as they are on disk now."""
        self.commit()
        self.reread(self.text)
        if self.snapshot.problem:
            raise EditError(self.snapshot.problem.problem)
        return self.level

    def _step_history(self, source: list[_UndoEntry], target: list[_UndoEntry], error_text: str) -> str:
        if not source:
            raise EditError(error_text)
        label, text = source[-1]
        before = self.text
        self._load(text)
        source.pop()
        target.append(_UndoEntry(label, before))
        return label

    def _load(self, text: str) -> None:
        if len(text.encode()) > limits.FILE_BYTES:
            raise EditError(f"The file would be larger than the limit of {limits.FILE_BYTES:,} bytes")
        try:
            self._adopt(read_snapshot(self.path, text, self.snapshot))
        except ContentError as error:
            raise EditError(error.problem) from None
        self.on_change()

    def _adopt(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.preview(None)
