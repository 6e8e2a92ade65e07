"""The editor as an app."""

import os
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.document.open_file import OpenFile, write_new
from tui_shmup.editor.document.starters import built_in_copy
from tui_shmup.terminal.keys import shortcut_of
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.editor.dialogs.basic import OptionDialog, TextDialog
from tui_shmup.ui.editor.dialogs.form import Form
from tui_shmup.ui.editor.dialogs.saving import typed_path
from tui_shmup.ui.editor.screen import EditorScreen


class EditorApp(BaseApp):
    """Edits a level file, or offers to save a copy of the built-in level with this id and edits that.

    With `realtime=False` every action is drawn at once and a try-out stands still, so snapshots are exact.
    """

    CSS = Path(__file__).with_name("editor.tcss").read_text(encoding="utf-8")  # CSS_PATH is the shared one
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "Save", priority=True),
        Binding("ctrl+z", "undo", "Undo", priority=True),
    ]

    def __init__(
        self,
        path: OpenFile | str | os.PathLike[str],
        *,
        data_dir: str | os.PathLike[str] | None = None,
        realtime: bool = True,
    ) -> None:
        super().__init__(data_dir=data_dir, realtime=realtime)
        self._subject: OpenFile | str
        if isinstance(path, OpenFile) or (isinstance(path, str) and path in built_in_ids()):
            self._subject = path
        else:
            self._subject = OpenFile(Path(path), self.data_dir)
        self.editor: EditorScreen | None = None

    def on_mount(self) -> None:
        if isinstance(self._subject, str):
            message = f"{self._subject} is built in, and cannot be changed. Save a copy to edit, as:"
            offer = TextDialog("Built-in level", f"my-{self._subject}.toml", self._copy, message=message)
            self.push_screen(offer, lambda _: self._edit())
        else:
            self._edit()

    async def on_event(self, event: events.Event) -> None:
        """The editor's keys run here, so that one which opens a dialog has done so before the next is routed."""
        if isinstance(event, events.Key) and not event.is_forwarded and self.editor:
            if opening := self.editor.opening:
                self.editor.opening = None
                await opening
            if self.screen is self.editor:
                await self.editor.wait_for_mouse()
            self.keyboard.receive(event, self.keymap)
            key = "space" if event.key == "space" else shortcut_of(event)
            if self.screen is self.editor and self.editor.press(key):
                return
        await super().on_event(event)

    async def action_quit(self) -> None:
        """It asks about unsaved edits. Pressed again it leaves at once, and they are offered back next time."""
        if self.editor is None or (
            self.screen is self.editor.save_dialogs.question and not self.editor.file.recovery_problem
        ):
            self.exit()
        else:
            self._back_to_editor("q")

    def action_save(self) -> None:
        """Save, also from a form or a try-out. A value that is being typed is taken first."""
        if isinstance(self.screen, TextDialog):
            self.screen.submit()
        if self.editor and not isinstance(self.screen, TextDialog | OptionDialog):
            self.editor.press("ctrl+s")

    def action_undo(self) -> None:
        """Close any form and undo, since what the form shows may be undone."""
        if isinstance(self.screen, Form):
            self._back_to_editor("ctrl+z")

    def keep_unsaved_work(self) -> bool:
        """Write any unsaved work to the recovery file, and return whether there is some.

        Call it however the app has ended: a drag or a drawing may have been under way.
        """
        if self.editor is None:
            return False
        self.editor.file.write_recovery_copy(tools.sketch_edit(self.editor.selection))
        return self.editor.file.modified

    def _back_to_editor(self, key: str) -> None:
        if self.editor:
            while self.screen is not self.editor:
                self.pop_screen()
            self.editor.press(key)

    def _copy(self, typed: str) -> None:
        path = typed_path(typed)
        try:
            write_new(path, built_in_copy(str(self._subject)).encode())
            self._subject = OpenFile(path, self.data_dir)
        except ContentError as error:
            raise EditError(str(error)) from None

    def _edit(self) -> None:
        if isinstance(self._subject, str):
            self.exit()
        else:
            self._subject.keep_drafts_in(self.data_dir)  # a test's is only known once the app runs
            self.editor = EditorScreen(self._subject)
            self.push_screen(self.editor)
