"""Playing the level from the editor, and coming back."""

from collections.abc import Callable
from typing import ClassVar

from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_shmup.game.game import Game
from tui_shmup.play.sessions.session import Session
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.editor.buttons import ButtonRow
from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.play.screen import PlayScreen


class TryOut(PlayScreen):
    """The play screen with its debugger. Nothing of the run is stored."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "escape", "Back to the editor", priority=True),
        Binding("f5", "back", "Back to the editor", priority=True),
    ]

    def __init__(self, new_game: Callable[[], Game]) -> None:
        player = PlayerInput()
        super().__init__(Session(new_game, [player]), player)
        self._way_back = ButtonRow(id="way-back", classes="raised")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._way_back

    def on_mount(self) -> None:
        self._way_back.show([EditorCommand(("escape",), self.action_back, button="Editor")])

    def on_button_row_command_pressed(self, message: ButtonRow.CommandPressed) -> None:
        message.command.run()

    def action_escape(self) -> None:
        if self.debug_state.holds_time:
            raise SkipAction  # the debugger is asking for something, and escape is its way out
        self.action_back()

    def action_back(self) -> None:
        if self.app.screen is self:
            self.dismiss()
