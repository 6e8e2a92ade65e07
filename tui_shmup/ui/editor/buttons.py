"""The editor's commands as buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.style import Style
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Button

from tui_shmup.ui.editor.context import EditorCommand

RAISED = Style(bgcolor="#262840")


def button_label(command: EditorCommand, key_style: str = "$primary") -> Content:
    """Format a command as its key and its name, with a space at each end."""
    return Content.assemble(" ", (command.shown_key, key_style), f" {command.button} ")


class CommandButton(Button, can_focus=False):
    """A one-line button, exactly as wide as its label. Its command has a key, so it needs no focus."""

    def __init__(self) -> None:
        super().__init__("", compact=True)
        self.active_effect_duration = 0  # a click during the effect would be ignored
        self.styles.line_pad = 0  # Textual's CSS refuses 0

    def show(self, label: Content) -> None:
        if isinstance(self.label, Content) and self.label.is_same(label):
            return
        self.styles.width = label.cell_length
        self.set_reactive(Button.label, label)  # assigning it would miss a change of style alone
        self.refresh()


class ButtonRow(Horizontal):
    """A button for each of a list of commands. Buttons are kept and relabelled when the list changes."""

    @dataclass
    class CommandPressed(Message):
        command: EditorCommand

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._commands: Sequence[EditorCommand] = ()
        self._buttons: list[CommandButton] = []

    def show(
        self, commands: Sequence[EditorCommand], labels: Sequence[Content] = (), chosen: int | None = None
    ) -> None:
        """Show the commands, with these labels or else their own, and highlight the one at index `chosen`."""
        if not self.is_attached:  # its screen was closed before it had opened
            return
        self._commands = commands
        labels = labels or [button_label(command) for command in commands]
        if added := [CommandButton() for _ in commands[len(self._buttons) :]]:
            self._buttons += added
            self.mount_all(added)
        for index, widget in enumerate(self._buttons):
            widget.display = index < len(commands)
            widget.set_class(index == chosen, "chosen")
            if widget.display:
                widget.show(labels[index])

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        for widget, command in zip(self._buttons, self._commands, strict=False):
            if widget is event.button:
                self.post_message(self.CommandPressed(command))
