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

    KEYS = "enter picks, esc closes"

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
        with self.framed(self.heading, self.KEYS):
            if self.message:
                yield Static(Content(blank_controls(self.message)), classes="message")
            yield self.menu

    def on_mount(self) -> None:
        self.show(self.choices, self._first)
        self.set_focus(self.menu)

    def show(self, choices: Sequence[DialogOption], highlighted: int | None) -> None:
        self.choices = choices
        width = min(max((cell_len(choice.label) for choice in choices), default=0), _LONGEST_LABEL) + 3
        lines = [Content.assemble(fit(f" {one.label}", width), (one.about, "$label")) for one in choices]
        self.menu.show(lines, highlighted)

    def on_key(self, event: events.Key) -> None:
        self.take_key(event)

    def take_key(self, event: events.Key) -> None:
        self.menu.highlighted = next_starting_with(event, [one.label for one in self.choices], self.menu.highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self and event.option in self.menu.options:  # a key may have just narrowed the list
            self.action_close()
            self.app.screen.post_message(self.Picked(self.choices[event.option_index]))


class Picker(OptionDialog):
    """A list that typing narrows to the names that hold the text. Repeating a first letter goes to the next name."""

    KEYS = "type to filter, enter picks, esc closes"

    def __init__(self, title: str, choices: Sequence[DialogOption], *, message: str = "", first: int = 0) -> None:
        super().__init__(title, choices, message=message, first=first)
        self._all = choices
        self._typed = ""

    def take_key(self, event: events.Key) -> None:
        letter = event.character.casefold() if event.character and event.is_printable else ""
        if letter and letter == self._typed:
            super().take_key(event)
        elif letter or event.key == "backspace":
            self._typed = self._typed + letter if letter else self._typed[:-1]
            matching = [one for one in self._all if self._typed in one.label.casefold()]
            matching.sort(key=lambda one: not one.label.casefold().startswith(self._typed))
            self.show(matching, 0 if matching else None)
            status = f"{self._typed}: {len(matching)} of {len(self._all)}, backspace widens"
            self.query_one(".dialog").border_subtitle = Content(status if self._typed else self.KEYS)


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
