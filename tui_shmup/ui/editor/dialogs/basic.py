"""Asking the author to pick something or to type something."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, OptionList, Static

from tui_shmup.editor.document.changes import EditError
from tui_shmup.ui.base.screens import Dialog
from tui_shmup.ui.editor.buttons import ButtonRow
from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.widgets.buttons import Callback
from tui_shmup.ui.widgets.lines import blank_controls, fit
from tui_shmup.ui.widgets.menu import Menu

_LONGEST_LABEL = 40


def next_starting_with(event: events.Key, labels: Sequence[str], here: int | None) -> int | None:
    """Find the next label that starts with the key's letter, going round; `here` if there is none."""
    letter = event.character.lower() if event.character and event.is_printable else None
    starting = [index for index, label in enumerate(labels) if letter and label.lower().startswith(letter)]
    return min(starting, key=lambda index: index <= (here or 0), default=here)


class TwoToneMenu(Menu):
    """A menu whose lines have colours of their own, which the highlighted one drops so that it stays readable."""

    def __init__(self) -> None:
        super().__init__()
        self._coloured: Sequence[Content] = ()

    def show(self, lines: Sequence[Content], highlighted: int | None) -> None:
        self._coloured = ()
        self.set_options(lines)
        self._coloured = lines
        self.highlighted = highlighted

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        for index, line in enumerate(self._coloured):
            wanted = Content(line.plain) if index == highlighted else line
            shown = self.options[index].prompt
            if not (isinstance(shown, Content) and shown.is_same(wanted)):
                self.replace_option_prompt_at_index(index, wanted)


class EditorDialog(Dialog):
    """A dialog that Escape or a click outside closes."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Close")]

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.query_one(".dialog").region.contains(*event.screen_offset):
            self.action_close()

    def framed(self, title: str, keys: str) -> Vertical:
        box = Vertical(classes="dialog")
        box.border_title = Content(blank_controls(title))
        box.border_subtitle = keys
        return box


class DialogOption(NamedTuple):
    label: str
    pick: Callback
    about: str = ""


class OptionDialog(EditorDialog):
    """A question and its answers, or a list. A letter goes to the next line that starts with it."""

    @dataclass
    class Picked(Message):
        """Posted to the screen under the dialog, once that is on top again."""

        option: DialogOption

    def __init__(
        self,
        title: str,
        choices: Sequence[DialogOption],
        *,
        message: str = "",
        first: int = 0,
    ) -> None:
        super().__init__()
        self.heading = title
        self.message = message
        self.choices = choices
        self._first = first
        self.menu = TwoToneMenu()

    def compose(self) -> ComposeResult:
        with self.framed(self.heading, "enter picks, esc closes"):
            if self.message:
                yield Static(Content(blank_controls(self.message)), classes="message")
            yield self.menu

    def on_mount(self) -> None:
        width = min(max(cell_len(choice.label) for choice in self.choices), _LONGEST_LABEL) + 3
        lines = [Content.assemble(fit(f" {one.label}", width), (one.about, "$label")) for one in self.choices]
        self.menu.show(lines, self._first)
        self.set_focus(self.menu)

    def on_key(self, event: events.Key) -> None:
        self.menu.highlighted = next_starting_with(event, [one.label for one in self.choices], self.menu.highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self:
            self.action_close()
            self.app.screen.post_message(self.Picked(self.choices[event.option_index]))


class TextDialog(EditorDialog):
    """Asks for a line of text. Stays open, and says why, for as long as `accept` raises EditError."""

    def __init__(self, title: str, text: str, accept: Callable[[str], object], *, message: str = "") -> None:
        super().__init__()
        self.heading = title
        self.message = message
        self._accept = accept
        self.input = Input(blank_controls(text), compact=True)
        self.error_text = Static(classes="error")
        self._buttons = ButtonRow(classes="raised")

    def compose(self) -> ComposeResult:
        with self.framed(self.heading, ""):
            if self.message:
                yield Static(Content(blank_controls(self.message)), classes="message")
            yield from (self.input, self.error_text, self._buttons)

    def on_mount(self) -> None:
        accept = EditorCommand(("enter",), self.submit, button="OK")
        cancel = EditorCommand(("escape",), self.action_close, button="Cancel")
        self._buttons.show([accept, cancel])
        self.input.cursor_blink = False
        self.set_focus(self.input)

    def on_input_submitted(self) -> None:
        self.submit()

    def on_button_row_command_pressed(self, event: ButtonRow.CommandPressed) -> None:
        event.command.run()

    def submit(self) -> None:
        if self.app.screen is not self:
            return
        try:
            self._accept(self.input.value)
        except EditError as error:
            self.error_text.update(Content(blank_controls(str(error))))
        else:
            self.action_close()
