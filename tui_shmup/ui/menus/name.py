"""Asking for the name that stands on the boards."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from tui_shmup.store.names import LONGEST_NAME, plain_name
from tui_shmup.ui.base.screens import Dialog


class NameScreen(Dialog):
    CSS = """
    NameScreen > .dialog { width: 44; padding: 1 2; }
    NameScreen Input { background: $background; margin-bottom: 1; }
    NameScreen Static { color: $label; }
    """

    def __init__(self, name: str, accept: Callable[[str], None]) -> None:
        """`accept` is given the new name, which is empty if the player has cleared it."""
        super().__init__()
        self._accept = accept
        self._input = Input(name, max_length=LONGEST_NAME, compact=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Your name"
            box.border_subtitle = "enter saves, esc closes"
            yield self._input
            yield Static("For this score, and those to come.")

    def on_input_submitted(self) -> None:
        if self.app.screen is self:
            self._accept(plain_name(self._input.value))
            self.dismiss()

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" and self.app.screen is self:
            event.stop()
            self.dismiss()
