"""Playing the level from the editor, and coming back."""

from collections.abc import Callable
from typing import ClassVar

from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_shmup.game.game import Game
from tui_shmup.play.session import Session
from tui_shmup.ui.editor.buttons import ButtonLines, button
from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.play.screen import PlayScreen


class TryOut(PlayScreen):
    """The play screen with its debugger. Nothing of the run is stored."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "escape", "Back to the editor", priority=True),
        Binding("f5", "back", "Back to the editor", priority=True),
    ]

    def __init__(self, new_game: Callable[[], Game]) -> None:
        super().__init__(Session(new_game))

    def compose(self) -> ComposeResult:
        yield from super().compose()
        way_back = ButtonLines(lambda _: self.action_back(), id="way-back")
        way_back.show_rows([button(EditorCommand(("escape",), self.action_back, button="Editor"))])
        yield way_back

    def action_escape(self) -> None:
        if self.debug_state.holds_time:
            raise SkipAction  # the debugger is asking for something, and escape is its way out
        self.action_back()

    def action_back(self) -> None:
        if self.app.screen is self:
            self.dismiss()
