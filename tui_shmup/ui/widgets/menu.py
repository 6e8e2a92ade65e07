"""The list that menus are made of."""

from textual import events
from textual.message import Message
from textual.widgets import OptionList


class Menu(OptionList):
    """A list that also moves by whichever keys fly the ship. Give it Content, which is never read as markup."""

    class Moved(Message):
        """The player has moved the cursor. `OptionHighlighted` is also sent when a menu is filled."""

    def follow(self, action: str | None, event: events.Key) -> None:
        """Move if the key flies up or down. The arrows themselves work however they are bound."""
        if event.key in ("up", "down"):
            return
        if action == "up":
            self.action_cursor_up()
        elif action == "down":
            self.action_cursor_down()

    def action_cursor_up(self) -> None:
        super().action_cursor_up()
        self.post_message(self.Moved())

    def action_cursor_down(self) -> None:
        super().action_cursor_down()
        self.post_message(self.Moved())

    def action_page_up(self) -> None:
        self._jump(-self.size.height)

    def action_page_down(self) -> None:
        self._jump(self.size.height)

    def _jump(self, rows: int) -> None:
        """Textual's own paging raises when the window leaves the list no room."""
        target = (self.highlighted or 0) + rows
        enabled = [index for index, option in enumerate(self.options) if not option.disabled]
        self.highlighted = min(enabled, key=lambda index: abs(index - target), default=None)
        self.post_message(self.Moved())
