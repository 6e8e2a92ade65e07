"""The editor as an app."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message_pump import MessagePump

from tui_shmup.content.errors import ContentError
from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.editor.document.originals import Original, open_for_editing
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.editor.dialogs.basic import EditorDialog, OptionDialog, TextDialog
from tui_shmup.ui.editor.dialogs.form import Form
from tui_shmup.ui.editor.dialogs.saving import typed_path
from tui_shmup.ui.editor.screen import EditorScreen

_APP_KEYS = ("ctrl+c", "ctrl+q", "ctrl+s", "ctrl+z")  # the app's priority bindings, which come before a dialog's
_LONGEST_WAIT = 10.0  # seconds; a widget that has crashed never answers


class EditorApp(BaseApp):
    """Edits a level file, or offers to copy a built-in level or to unpack a pack, and edits the result.

    With `realtime=False` every action is drawn at once and a try-out stands still, so snapshots are exact.
    """

    CSS = Path(__file__).with_name("editor.tcss").read_text(encoding="utf-8")  # CSS_PATH is the shared one
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "Save", priority=True),
        Binding("ctrl+z", "undo", "Undo", priority=True),
    ]

    def __init__(
        self,
        path: OpenFile | Original | str | os.PathLike[str],
        *,
        data_dir: str | os.PathLike[str] | None = None,
        realtime: bool = True,
    ) -> None:
        super().__init__(data_dir=data_dir, realtime=realtime)
        self._subject = open_for_editing(path, self.data_dir) if isinstance(path, str | os.PathLike) else path
        self.editor: EditorScreen | None = None

    def on_mount(self) -> None:
        subject = self._subject
        if isinstance(subject, OpenFile):
            self._edit()
        else:
            offer = TextDialog(
                subject.title, subject.suggestion, partial(self._copy, subject), message=subject.question
            )
            self.push_screen(offer, lambda _: self._edit())

    async def on_event(self, event: events.Event) -> None:
        """Run each key to its end before the next is routed, however fast they come.

        Textual routes a key as it arrives, and runs its binding only after it has bubbled back here, behind all the
        keys that came with it. Those would go to a dialog that is about to close, or miss one that is about to open.
        """
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            await self._finish_earlier_input()
            if isinstance(event, events.Key) and await self._run_key(event):
                return
        await super().on_event(event)

    async def _finish_earlier_input(self) -> None:
        """Wait until the top screen has mounted and handled its messages, and any screen that they bring has too."""
        screen = None
        while screen is not self.screen:
            screen = self.screen
            if isinstance(screen, EditorScreen):
                await _drain(screen.input_route)
            elif isinstance(screen, EditorDialog):
                await _drain([screen])
                await _drain(screen.focused.ancestors_with_self[:-1] if screen.focused else [])
            elif self.editor is None:
                self._edit()
            else:
                await _drain([screen])

    async def _run_key(self, event: events.Key) -> bool:
        """Run the editor's command or the dialog's binding for a key. Returns whether there is one."""
        if self.editor and self.screen is self.editor:
            key = event.character if event.character and event.is_printable and event.key != "space" else event.key
            return self.editor.press(key)
        if event.key in _APP_KEYS or not isinstance(self.screen, EditorDialog):
            return False
        bound = self.screen.active_bindings.get(event.key)
        return bound is not None and await self.run_action(bound.binding.action, bound.node)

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

    def _copy(self, original: Original, typed: str) -> None:
        try:
            self._subject = OpenFile(original.copy_to(typed_path(typed)), self.data_dir)
        except ContentError as error:
            raise EditError(str(error)) from None

    def _edit(self) -> None:
        if not isinstance(self._subject, OpenFile):
            self.exit()
        elif self.editor is None:
            self._subject.keep_drafts_in(self.data_dir)  # a test's is only known once the app runs
            self.editor = EditorScreen(self._subject)
            self.push_screen(self.editor)


async def _drain(widgets: Sequence[MessagePump]) -> None:
    """Wait for each widget in turn to handle the messages that it has been sent."""
    for widget in widgets:
        reached = asyncio.Event()
        if widget.call_later(reached.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(reached.wait(), _LONGEST_WAIT)
