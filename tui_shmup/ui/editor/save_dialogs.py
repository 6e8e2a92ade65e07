"""The questions around saving, leaving and recovering."""

import time
from functools import partial
from pathlib import Path

from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.document.open_file import ChangedOnDiskError
from tui_shmup.editor.document.recovery import Draft
from tui_shmup.ui.editor.context import EditorContext
from tui_shmup.ui.editor.dialogs import Choice, Chooser, Prompt
from tui_shmup.ui.widgets.buttons import Callback


def typed_path(typed: str) -> Path:
    if not typed.strip():
        raise EditError("Give a file name")
    try:
        return Path(typed.strip()).expanduser()
    except RuntimeError:
        raise EditError(f"There is no home folder for {typed}") from None


class SaveDialogs:
    def __init__(self, desk: EditorContext, leave: Callback) -> None:
        self._desk, self._leave = desk, leave
        self.question: Chooser | None = None  # about quitting

    def save(self, then: Callback | None = None, *, overwrite: bool = False) -> None:
        file = self._desk.file
        tools.finish(self._desk.bench)
        elsewhere = Choice("Save as", partial(self._ask_for_name, then), "a new file")
        try:
            file.save(overwrite=overwrite)
        except ChangedOnDiskError as error:
            theirs = Choice("Load from disk", self._reload, "undo brings your edits back")
            mine = Choice("Overwrite", partial(self.save, then, overwrite=True), "lose the changes on disk")
            self._ask("Changed on disk", f"{error}.", elsewhere, theirs, mine)
        except EditError as error:
            again = Choice("Try again", partial(self.save, then))
            self._ask("Not saved", f"{error}. Your edits are still here.", again, elsewhere)
        else:
            self._saved(then)

    def quit(self) -> None:
        file = self._desk.file
        tools.finish(self._desk.bench)
        if not file.modified:
            self._leave()
            return
        save = Choice("Save and quit", partial(self.save, self._leave))
        self.question = self._ask(
            "Unsaved edits", f"{file.path.name} has edits that are not saved.", save, Choice("Discard", self._discard)
        )

    def offer_lost_edits(self) -> None:
        file = self._desk.file
        if not (draft := file.lost_edits()):
            return
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(draft.written))
        message = f"Edits to {file.path.name} from {when} were never saved."
        if file.changed_since(draft):
            message += " The file has changed since."
        choices = [
            Choice("Restore them", partial(self._restore, draft), "undo takes them back"),
            Choice("Discard them", partial(self._drop, draft)),
        ]
        self._desk.open(Chooser("Recovered edits", choices, self._desk.attempt, message=message))

    def _ask(self, title: str, message: str, *choices: Choice) -> Chooser:
        stay = Choice("Keep editing", self._desk.bench.release)
        question = Chooser(title, [*choices, stay], self._desk.attempt, message=message)
        self._desk.open(question)
        return question

    def _ask_for_name(self, then: Callback | None) -> None:
        file = self._desk.file

        def save_as(typed: str) -> None:
            file.save_as(typed_path(typed))
            self._desk.attempt(partial(self._saved, then))

        suggestion = file.path.with_stem(f"{file.path.stem}-2")
        note = "Includes and patterns are not copied, so another folder will need its own."
        self._desk.open(Prompt("Save as", str(suggestion), save_as, message=note))

    def _saved(self, then: Callback | None) -> None:
        tangled = self._desk.file.document.snapshot.problem is not None
        self._desk.say("Saved, but it will not play until its outlines are untangled" if tangled else "Saved")
        if then:
            then()

    def _reload(self) -> None:
        self._desk.bench.select(None)
        self._desk.file.reload()
        self._desk.say("Loaded from disk")

    def _discard(self) -> None:
        self._desk.file.abandon()
        self._leave()

    def _restore(self, draft: Draft) -> None:
        self._desk.file.restore(draft)
        self._desk.say("Restored; ^s saves")

    def _drop(self, draft: Draft) -> None:
        self._desk.file.discard(draft)
        self.offer_lost_edits()
