"""A list to pick one thing from, with a few words on whichever is under the cursor."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tui_shmup.ui.base.screens import Dialog
from tui_shmup.ui.widgets.lines import blank_controls
from tui_shmup.ui.widgets.menu import Menu


class MenuRow(Struct, frozen=True):
    """With nothing to say and nothing to do, the cursor passes it by."""

    text: Content
    about: str = ""
    choose: Callable[[], None] | None = None
    key: str = ""  # what the cursor stays on when the list changes


LOADING = MenuRow(Content(" Loading…"))


def heading(text: str) -> MenuRow:
    return MenuRow(Content.styled(f" {text}", "bold $primary"))


class Chooser(Dialog):
    DEFAULT_CSS = """
    Chooser Menu, Chooser Menu:focus { height: 1fr; max-height: 100%; text-wrap: nowrap; text-overflow: clip; }
    Chooser #about { height: auto; min-height: 3; max-height: 9; padding: 0 1; border-top: solid $faint; }
    """

    def __init__(self, title: str, keys: str, rows: Sequence[MenuRow] = ()) -> None:
        super().__init__()
        self._menu = Menu()
        self._about = Static(id="about", markup=False)
        self.box = Vertical(self._menu, self._about, classes="dialog tall")
        self.box.border_title, self.box.border_subtitle = title, keys
        self._rows = rows

    def compose(self) -> ComposeResult:
        yield self.box

    def on_mount(self) -> None:
        self.show(self._rows)
        self.load()

    def load(self) -> None:
        """Ask for rows that may be slow to come, and `show` them when they do."""

    def show(self, rows: Sequence[MenuRow]) -> None:
        self._rows = rows
        self._menu.set_options(Option(row.text, disabled=not (row.choose or row.about)) for row in rows)
        self._menu.action_first()
        self._describe_row()

    def refresh_rows(self, rows: Sequence[MenuRow]) -> None:
        """Show a newer list, with the cursor on the same thing if that is still there."""
        before = self._highlighted_row()
        self.show(rows)
        for index, row in enumerate(rows):
            if before and row.key and row.key == before.key:
                self._menu.highlighted = index
        self._describe_row()

    def on_option_list_option_highlighted(self) -> None:
        self._describe_row()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.app.screen is self and (row := self._highlighted_row()) and row.choose:
            row.choose()

    def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        if event.key == "escape" or action == "quit":
            event.stop()
            if self.app.screen is self:
                self.dismiss()
        elif action == "fire":
            self._menu.action_select()
        else:
            self._menu.follow(action, event)

    def _describe_row(self) -> None:
        row = self._highlighted_row()
        self._about.update(blank_controls(row.about) if row else "")

    def _highlighted_row(self) -> MenuRow | None:
        return None if self._menu.highlighted is None else self._rows[self._menu.highlighted]
