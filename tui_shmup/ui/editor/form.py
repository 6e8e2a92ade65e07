"""A form for one table of the level. It stands beside the picture, which follows each change."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import Edit, EditError
from tui_shmup.editor.edits import form_edits
from tui_shmup.editor.edits.forms import Row, form_rows
from tui_shmup.ui.editor.buttons import ButtonLines, button_row
from tui_shmup.ui.editor.context import EditorCommand, EditorContext
from tui_shmup.ui.editor.dialogs import Choice, Chooser, EditorDialog, Prompt, TwoToneMenu, next_starting_with
from tui_shmup.ui.widgets.buttons import Callback
from tui_shmup.ui.widgets.lines import blank_controls, fit

FORM_WIDTH = 46
_LABEL_WIDTH = 22
_NOTHING = "(none)"


class Form(EditorDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "change", "Change"),
        Binding("delete,backspace", "reset", "Reset"),
    ]

    def __init__(self, desk: EditorContext, path: KeyPath, title: str) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.menu = TwoToneMenu()
        self.note = Static(classes="note")
        self._desk, self._path, self._heading = desk, path, title
        self._document = desk.file.document
        self._buttons = ButtonLines(self._attempt)

    def compose(self) -> ComposeResult:
        with self.framed(self._heading, "") as box:
            box.styles.width = FORM_WIDTH
            yield from (self.menu, self.note, self._buttons)

    def on_mount(self) -> None:
        commands = (
            EditorCommand(("enter",), self.action_change, button="Change"),
            EditorCommand(("delete",), self.action_reset, button="Reset"),
            EditorCommand(("escape",), self.action_close, button="Done"),
        )
        self._buttons.show_rows([button_row(commands)])
        self._fill()
        self.set_focus(self.menu)

    def on_screen_resume(self) -> None:
        self._fill()

    def on_key(self, event: events.Key) -> None:
        """A letter goes to the next key that starts with it."""
        self.menu.highlighted = next_starting_with(event, [row.label for row in self.rows], self.menu.highlighted)

    def on_option_list_option_highlighted(self) -> None:
        row = self._row
        source = {"own": "Set here", "prefab": "From the prefab", "default": "The default"}[row.origin]
        note = Content.styled("Not there: enter adds it" if row.kind == "absent" else source, "$label")
        self.note.update(note, layout=self.note.size.height != 1)  # a new layout repaints the picture too

    def on_option_list_option_selected(self) -> None:
        self.action_change()

    def action_change(self) -> None:
        self._attempt(partial(self._change, self._row))

    def action_reset(self) -> None:
        self._attempt(lambda: self._apply(form_edits.reset(self._document, self._row)))

    @property
    def _row(self) -> Row:
        return self.rows[self.menu.highlighted or 0]

    def _attempt(self, action: Callback) -> None:
        try:
            action()
        except EditError as error:
            self.note.update(Content.styled(blank_controls(str(error)), "$error"))

    def _apply(self, edit: Edit) -> None:
        self._document.apply(edit)
        self._desk.attempt(self._desk.bench.reselect)
        self._fill()

    def _change(self, row: Row) -> None:
        document = self._document
        match row.kind:
            case "flag":
                self._apply(form_edits.set_value(document, row, not row.value))
            case "choice" | "shape":
                self._choose(row)
            case "absent":
                self._apply(form_edits.add_table(document, row))
            case "link":
                self._desk.open(Form(self._desk, row.path, row.label))
            case "new" if form_edits.needs_name(row):
                self._desk.open(Prompt(f"Name the new one in {row.label}", "", partial(self._add_link, row)))
            case "new":
                self._add_link(row, "")
            case "text":
                typed, wanted = form_edits.as_typed(row), form_edits.wanted_in(row)
                self._desk.open(Prompt(row.label, typed, partial(self._type, row), message=wanted))

    def _type(self, row: Row, typed: str) -> None:
        if typed != blank_controls(form_edits.as_typed(row)):
            self._apply(form_edits.type_into(self._document, row, typed))

    def _add_link(self, row: Row, name: str) -> None:
        edit, path = form_edits.add_link(self._document, row, name.strip())
        self._apply(edit)
        self.menu.highlighted = [row.path for row in self.rows].index(path)

    def _choose(self, row: Row) -> None:
        options = form_edits.options_of(self._document, row)
        choices = [Choice(option, partial(self._pick, row, option)) for option in options]
        if row.origin == "own" and row.kind == "choice":
            choices.append(Choice(_NOTHING, self.action_reset, "take the key out"))
        first = options.index(row.value) if row.value in options else 0
        self._desk.open(Chooser(row.label, choices, self._attempt, first=first))

    def _pick(self, row: Row, option: str) -> None:
        self._apply(form_edits.set_value(self._document, row, option))

    def _fill(self) -> None:
        """The highlight stays on its key, which may have moved."""
        rows = form_rows(self._document, self._path)
        if rows == self.rows:
            return
        index, old = self.menu.highlighted or 0, self._row if self.rows else None
        same = (i for i, row in enumerate(rows) if old and (row.path, row.label) == (old.path, old.label))
        self.rows = rows
        self.menu.show([_shown(row) for row in rows], next(same, min(index, len(rows) - 1)))


def _shown(row: Row) -> Content:
    """What is set here is gold, and what comes from a prefab or a default is dim."""
    label, value = "  " * row.depth + row.label, blank_controls(form_edits.as_typed(row))
    match row.kind:
        case "absent":
            return Content.styled(f" {'  ' * row.depth}+ {row.label}", "$label")
        case "table":
            return Content.styled(f" {label}", "bold")
        case "link":
            return Content(f" {blank_controls(label)} ▶")
        case "new":
            value = f"{len(row.value)} inherited; + add" if row.origin == "prefab" else "+ add"
        case "flag":
            value = "[x]" if row.value else "[ ]"
    is_own = row.origin == "own" and row.kind != "new"
    return Content.assemble(fit(f" {label}", _LABEL_WIDTH), " ", (value or "-", "$accent" if is_own else "$label"))
