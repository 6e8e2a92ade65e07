"""The questions around saving, leaving and recovering."""

import time
from functools import partial
from pathlib import Path

from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.document.open_file import ChangedOnDiskError
from tui_shmup.editor.document.recovery import Draft
from tui_shmup.ui.editor.context import EditorContext
from tui_shmup.ui.editor.dialogs.basic import DialogOption, OptionDialog, TextDialog
from tui_shmup.ui.widgets.buttons import Callback


def typed_path(typed: str) -> Path:
    if not typed.strip():
        raise EditError("Give a file name")
    try:
        return Path(typed.strip()).expanduser()
    except RuntimeError:
        raise EditError(f"There is no home folder for {typed}") from None


class SaveDialogs:
    def __init__(self, editor: EditorContext, leave: Callback) -> None:
        self._editor = editor
        self._leave = leave
        self.question: OptionDialog | None = None  # about quitting

    def save(self, then: Callback | None = None, *, overwrite: bool = False) -> None:
        file = self._editor.file
        tools.finish(self._editor.selection)
        elsewhere = DialogOption("Save as", partial(self._ask_for_name, then), "a new file")
        try:
            file.save(overwrite=overwrite)
        except ChangedOnDiskError as error:
            theirs = DialogOption("Load from disk", self._reload, "undo brings your edits back")
            mine = DialogOption("Overwrite", partial(self.save, then, overwrite=True), "lose the changes on disk")
            self._ask("Changed on disk", f"{error}.", elsewhere, theirs, mine)
        except EditError as error:
            again = DialogOption("Try again", partial(self.save, then))
            self._ask("Not saved", f"{error}. Your edits are still here.", again, elsewhere)
        else:
            self._saved(then)

    def quit(self) -> None:
        file = self._editor.file
        tools.finish(self._editor.selection)
        if not file.modified:
            self._leave()
            return
        save = DialogOption("Save and quit", partial(self.save, self._leave))
        self.question = self._ask(
            "Unsaved edits",
            f"{file.path.name} has edits that are not saved.",
            save,
            DialogOption("Discard", self._discard),
        )

    def offer_lost_edits(self) -> None:
        file = self._editor.file
        if not (draft := file.recoverable_draft()):
            return
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(draft.written))
        message = f"Edits to {file.path.name} from {when} were never saved."
        if file.changed_since(draft):
            message += " The file has changed since."
        choices = [
            DialogOption("Restore them", partial(self._restore, draft), "undo takes them back"),
            DialogOption("Discard them", partial(self._drop, draft)),
        ]
        self._editor.open(OptionDialog("Recovered edits", choices, message=message))

    def _ask(self, title: str, message: str, *choices: DialogOption) -> OptionDialog:
        stay = DialogOption("Keep editing", self._editor.selection.release)
        question = OptionDialog(title, [*choices, stay], message=message)
        self._editor.open(question)
        return question

    def _ask_for_name(self, then: Callback | None) -> None:
        file = self._editor.file

        def save_as(typed: str) -> None:
            file.save_as(typed_path(typed))
            self._editor.attempt(partial(self._saved, then))

        suggestion = file.path.with_stem(f"{file.path.stem}-2")
        note = "Includes and patterns are not copied, so another folder will need its own."
        self._editor.open(TextDialog("Save as", str(suggestion), save_as, message=note))

    def _saved(self, then: Callback | None) -> None:
        is_invalid = self._editor.file.document.snapshot.problem is not None
        self._editor.say("Saved, but it will not play until its outlines are untangled" if is_invalid else "Saved")
        if then:
            then()

    def _reload(self) -> None:
        self._editor.selection.select(None)
        self._editor.file.reload()
        self._editor.say("Loaded from disk")

    def _discard(self) -> None:
        self._editor.file.abandon()
        self._leave()

    def _restore(self, draft: Draft) -> None:
        self._editor.file.restore(draft)
        self._editor.say("Restored; ^s saves")

    def _drop(self, draft: Draft) -> None:
        self._editor.file.discard(draft)
        self.offer_lost_edits()
