"""The editor's commands as buttons."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.style import Style
from textual import events

from tui_shmup.ui.editor.desk import Command
from tui_shmup.ui.palette import ACCENT, CHOSEN, TEXT
from tui_shmup.ui.panels.buttons import Act, ButtonPanel, Piece

RAISED = Style(bgcolor="#262840")
LEFT_BUTTON = 1

Pieces = list[Piece]


def width_of(pieces: Sequence[Piece]) -> int:
    return sum(cell_len(piece.text) for piece in pieces)


def button(command: Command, *, chosen: bool = False) -> Pieces:
    key, label = (CHOSEN + Style(bold=True), CHOSEN) if chosen else (RAISED + ACCENT, RAISED + TEXT)
    return [
        Piece(f" {command.shown_key}", key, command.run),
        Piece(f" {command.button} ", label, command.run),
    ]


def button_row(commands: Sequence[Command]) -> Pieces:
    return [piece for command in commands for piece in (*button(command), Piece(" "))]


def spread(left: Pieces, right: Pieces, width: int) -> Pieces:
    return [*left, Piece(" " * (width - width_of(left) - width_of(right))), *right]


class ButtonLines(ButtonPanel):
    def __init__(self, attempt: Callable[[Act], None], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.attempt = attempt

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == LEFT_BUTTON and (under := self.button_under(event)):
            self.attempt(under.act)
