"""What an app knows of the keyboard, whichever screen is on top."""

from textual import events

from tui_shmup.terminal.input.layouts import KeyPlaces
from tui_shmup.terminal.keys import HeldKey
from tui_shmup.ui.controls.keymap import Keymap


class KeyboardState:
    """Sees every key before the screens do."""

    def __init__(self) -> None:
        self._places = KeyPlaces()
        self._held: list[HeldKey] = []

    @property
    def held(self) -> list[HeldKey]:
        """The keys that are down, oldest first. It is empty if the terminal reports no releases."""
        return [event for event in self._held if not event.hold.released]

    def receive(self, event: events.Key, keymap: Keymap) -> None:
        """Note a key, and rename it after its place if its layout is not Latin. It still types its own character."""
        us_name = self._places.us_name(event)
        if us_name is not None and not keymap.was_chosen(event):
            event.key = us_name
        if isinstance(event, HeldKey) and not any(known.hold is event.hold for known in self._held):
            self._held = [*self.held, event]
