"""Key presses that know when they end."""

from msgspec import Struct
from textual import events


class KeyHold(Struct):
    """One press of one key. The release sets a flag instead of sending a message, so no widget can swallow it."""

    released: bool = False


class HeldKey(events.Key):
    """A press or auto-repeat from a terminal that will also report the release. Widgets get it as any other key."""

    def __init__(
        self, key: str, character: str | None, hold: KeyHold, *, repeat: bool = False, latin: str = ""
    ) -> None:
        super().__init__(key, character)
        self.hold = hold
        self.repeat = repeat
        self.latin = latin  # the letter at this place on a US keyboard, if the layout in use is not Latin


# Textual names a handler after the event's class; this one belongs to `on_key`.
HeldKey.handler_name = events.Key.handler_name
