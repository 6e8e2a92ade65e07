"""What the editor's commands are, and what they may ask of its screen."""

from typing import Any, NamedTuple, Protocol

from textual.screen import Screen

from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.editor.selection import Selection
from tui_shmup.ui.controls.keymap import key_label
from tui_shmup.ui.widgets.buttons import Callback


class EditorCommand(NamedTuple):
    """Something that the author can do. The keys, the buttons and the help are all made from these."""

    keys: tuple[str, ...]  # a character, or Textual's name for a key that has none
    run: Callback
    help: str = ""  # those with the same help share a line of it; those with none are not listed
    button: str = ""

    @property
    def shown_key(self) -> str:
        key = self.keys[0]
        *modifiers, name = key.split("+") if len(key) > 1 else [key]
        return "".join("^" if one == "ctrl" else f"{one}+" for one in modifiers) + _label(name)


def _label(name: str) -> str:
    return {"enter": "enter", "tab": "tab", "delete": "del"}.get(name) or key_label(name)


class EditorContext(Protocol):
    file: OpenFile
    selection: Selection

    def attempt(self, action: Callback) -> None:
        """Run it, show any EditError, and draw again."""

    def say(self, message: str) -> None:
        """Show a message in the status line, until the next action."""

    def open(self, screen: Screen[Any]) -> None: ...
