"""A form for one table of the level. It stands beside the picture, which follows each change."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tui_shmup.content.files import to_nfc
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.editor.document.changes import Edit, EditError
from tui_shmup.editor.document.references import schema_at, unwrapped
from tui_shmup.editor.edits import form_edits, prefabs
from tui_shmup.editor.edits.forms import FormRow, description_for, form_rows
from tui_shmup.editor.edits.placing import describe_prefab
from tui_shmup.ui.editor.buttons import ButtonRow
from tui_shmup.ui.editor.context import EditorCommand, EditorContext
from tui_shmup.ui.editor.dialogs.basic import (
    DialogOption,
    EditorDialog,
    OptionDialog,
    Picker,
    TextDialog,
    TwoToneMenu,
    next_starting_with,
)
from tui_shmup.ui.editor.dialogs.prefab_preview import PrefabPreview
from tui_shmup.ui.widgets.buttons import Callback
from tui_shmup.ui.widgets.lines import blank_controls, fit

FORM_WIDTH = 46
_LABEL_WIDTH = 22
_NOTE_ROWS = 4  # as in editor.tcss
_LONGEST_NOTE = 110  # characters that are sure to fit in those
_NOTHING = "(none)"


class Form(EditorDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "change", "Change"),
        Binding("delete,backspace", "reset", "Reset"),
        Binding("ctrl+r", "rename", "Rename"),
        Binding("ctrl+d", "duplicate", "Duplicate"),
    ]

    def __init__(self, editor: EditorContext, path: KeyPath, title: str) -> None:
        super().__init__()
        self.rows: list[FormRow] = []
        self.menu = TwoToneMenu()
        self.note = Static(classes="note")
        self._editor = editor
        self._path = path
        self._heading = title
        self._document = editor.file.document
        self._buttons = ButtonRow(classes="raised")
        self._prefab_buttons = ButtonRow(classes="raised")
        self.preview = PrefabPreview(self._document, str(path[1])) if path[:1] == ("prefabs",) else None

    def compose(self) -> ComposeResult:
        if self.preview:
            yield self.preview
        with self.framed(self._heading, "") as box:
            box.styles.width = FORM_WIDTH
            yield from (self.menu, self.note, self._prefab_buttons, self._buttons)

    def on_mount(self) -> None:
        commands = (
            EditorCommand(("enter",), self.action_change, button="Change"),
            EditorCommand(("delete",), self.action_reset, button="Reset"),
            EditorCommand(("escape",), self.action_close, button="Done"),
        )
        self._buttons.show(commands)
        rename = EditorCommand(("ctrl+r",), self.action_rename, button="Rename")
        self._prefab_buttons.show([rename, EditorCommand(("ctrl+d",), self.action_duplicate, button="Duplicate")])
        self._prefab_buttons.display = not self._path  # only the level's form lists prefabs
        self._fill()
        self.set_focus(self.menu)

    def on_screen_resume(self) -> None:
        self._fill()
        if self.preview:
            self.preview.redraw()

    def on_key(self, event: events.Key) -> None:
        """Go to the next key that starts with the letter."""
        self.menu.highlighted = next_starting_with(event, [row.label for row in self.rows], self.menu.highlighted)

    def on_option_list_option_highlighted(self) -> None:
        row = self._row
        source = {"own": "Set here", "prefab": "From the prefab", "default": "The default"}[row.origin]
        status = Content.styled("Not there: enter adds it" if row.kind == "absent" else source, "$label")
        self._show_note(Content.assemble(status, "\n", description_for(row)))
        self._prefab_buttons.visible = form_edits.is_prefab(row)

    def on_option_list_option_selected(self) -> None:
        self.action_change()

    def on_button_row_command_pressed(self, event: ButtonRow.CommandPressed) -> None:
        event.command.run()

    def on_option_dialog_picked(self, event: OptionDialog.Picked) -> None:
        self._attempt(event.option.pick)

    def action_change(self) -> None:
        self._attempt(partial(self._change, self._row))

    def action_reset(self) -> None:
        self._attempt(lambda: self._apply(form_edits.reset(self._document, self._row)))

    def action_rename(self) -> None:
        if form_edits.is_prefab(row := self._row):
            self._ask_for_prefab_name(
                f"Rename {row.label}", row.label, partial(prefabs.rename_prefab, self._document, row.label)
            )

    def action_duplicate(self) -> None:
        if form_edits.is_prefab(row := self._row):
            name = prefabs.fresh_prefab_name(self._document, row.label)
            self._ask_for_prefab_name(
                f"Duplicate {row.label} as", name, partial(prefabs.duplicate_prefab, self._document, row.label)
            )

    def _ask_for_prefab_name(self, title: str, suggestion: str, make_edit: Callable[[str], Edit]) -> None:
        def accept(typed: str) -> None:
            name = to_nfc(typed.strip())
            self._apply(make_edit(name))
            self.menu.highlighted = [row.path for row in self.rows].index(("prefabs", name))

        self._editor.open(TextDialog(title, suggestion, accept))

    def _show_note(self, note: Content) -> None:
        """Show text under the list, in its usual rows if it fits, since a new layout repaints the picture too."""
        is_long = len(note.plain) > _LONGEST_NOTE
        self.note.update(note, layout=is_long or self.note.size.height != _NOTE_ROWS)

    @property
    def _row(self) -> FormRow:
        return self.rows[self.menu.highlighted or 0]

    def _attempt(self, action: Callback) -> None:
        try:
            action()
        except EditError as error:
            self._show_note(Content.styled(blank_controls(str(error)), "$error"))

    def _apply(self, edit: Edit) -> None:
        self._document.apply(edit)
        self._editor.attempt(self._editor.selection.reselect)
        self._fill()
        if self.preview:
            self.preview.redraw()

    def _change(self, row: FormRow) -> None:
        document = self._document
        match row.kind:
            case "flag":
                self._apply(form_edits.set_value(document, row, not row.value))
            case "choice" | "shape":
                self._choose(row)
            case "absent":
                self._apply(form_edits.add_table(document, row))
            case "link":
                self._editor.open(Form(self._editor, row.path, row.label))
            case "new" if form_edits.needs_name(row):
                self._editor.open(TextDialog(f"Name the new one in {row.label}", "", partial(self._add_link, row)))
            case "new":
                self._add_link(row, "")
            case "text":
                typed = form_edits.as_typed(row)
                wanted = f"{description_for(row)} {form_edits.input_hint(row)}."
                self._editor.open(TextDialog(row.label, typed, partial(self._type, row), message=wanted))

    def _type(self, row: FormRow, typed: str) -> None:
        if typed != blank_controls(form_edits.as_typed(row)):
            self._apply(form_edits.type_into(self._document, row, typed))

    def _add_link(self, row: FormRow, name: str) -> None:
        edit, path = form_edits.add_link(self._document, row, to_nfc(name.strip()))
        self._apply(edit)
        self.menu.highlighted = [row.path for row in self.rows].index(path)

    def _choose(self, row: FormRow) -> None:
        options = form_edits.options_of(self._document, row)
        names_prefabs = unwrapped(schema_at(row.path))[1] == "prefab"
        choices = [
            DialogOption(
                one, partial(self._pick, row, one), describe_prefab(self._document, one) if names_prefabs else ""
            )
            for one in options
        ]
        if row.origin == "own" and row.kind == "choice":
            choices.append(DialogOption(_NOTHING, self.action_reset, "take the key out"))
        first = options.index(row.value) if row.value in options else 0
        self._editor.open(Picker(row.label, choices, first=first))

    def _pick(self, row: FormRow, option: str) -> None:
        self._apply(form_edits.set_value(self._document, row, option))

    def _fill(self) -> None:
        """Read the rows again. The highlight stays on its key, which may have moved."""
        rows = form_rows(self._document, self._path)
        if rows == self.rows:
            return
        index = self.menu.highlighted or 0
        old = self._row if self.rows else None
        same = (i for i, row in enumerate(rows) if old and (row.path, row.label) == (old.path, old.label))
        self.rows = rows
        self.menu.show([_shown(row) for row in rows], next(same, min(index, len(rows) - 1)))


def _shown(row: FormRow) -> Content:
    """Format a row. What is set here is gold, and what comes from a prefab or a default is dim."""
    label = "  " * row.depth + row.label
    value = blank_controls(form_edits.as_typed(row))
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
