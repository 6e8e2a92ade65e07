"""The editor's commands as buttons."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.style import Style
from textual import events

from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.widgets.buttons import ButtonPanel, Callback, Span
from tui_shmup.ui.widgets.palette import ACCENT, CHOSEN, TEXT

RAISED = Style(bgcolor="#262840")
LEFT_BUTTON = 1

Pieces = list[Span]


def width_of(spans: Sequence[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def button(command: EditorCommand, *, chosen: bool = False) -> Pieces:
    key, label = (CHOSEN + Style(bold=True), CHOSEN) if chosen else (RAISED + ACCENT, RAISED + TEXT)
    return [
        Span(f" {command.shown_key}", key, command.run),
        Span(f" {command.button} ", label, command.run),
    ]


def button_row(commands: Sequence[EditorCommand]) -> Pieces:
    return [span for command in commands for span in (*button(command), Span(" "))]


def spread(left: Pieces, right: Pieces, width: int) -> Pieces:
    return [*left, Span(" " * (width - width_of(left) - width_of(right))), *right]


class ButtonLines(ButtonPanel):
    def __init__(self, attempt: Callable[[Callback], None], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.attempt = attempt

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == LEFT_BUTTON and (under := self.button_under(event)):
            self.attempt(under.callback)
