"""The offer to change the player's name, after a run that has earned a place."""

from textual import events
from textual.message import Message
from textual.screen import Screen

from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.terminal.keys import is_repeat
from tui_shmup.ui.controls.controls import FLIGHT_ACTIONS
from tui_shmup.ui.controls.keymap import ACTIONS, Keymap, key_name
from tui_shmup.ui.widgets.lines import Line
from tui_shmup.ui.widgets.palette import KEY, LABEL, TEXT

NAME_KEY = "n"


class NameRequested(Message):
    """The player has taken the offer on this screen."""

    def __init__(self, screen: Screen[None]) -> None:
        super().__init__()
        self.screen = screen


def name_offer(status: RunStatus, keymap: Keymap) -> list[Line]:
    """Make the offer, unless the player has given its key another use than flying."""
    has_other_use = any(NAME_KEY in keymap.keys(action) for action in ACTIONS if action not in FLIGHT_ACTIONS)
    if status.entry_name is None or has_other_use:
        return []
    return [[(NAME_KEY, KEY), (" name: ", LABEL), (status.entry_name or "-", TEXT)]]


def asks_for_name(event: events.Key, status: RunStatus, keymap: Keymap) -> bool:
    return key_name(event) == NAME_KEY and not is_repeat(event) and bool(name_offer(status, keymap))
