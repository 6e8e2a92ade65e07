"""Key presses that know more than Textual's: where the key is, and when the press ends."""

from msgspec import Struct
from textual import events
from textual.keys import key_to_character


class KeyHold(Struct):
    """One press of one key. The release sets a flag instead of sending a message, so no widget can swallow it."""

    released: bool = False


class ReportedKey(events.Key):
    """A key from a terminal that may also say where it is on the keyboard. Widgets get it as any other key."""

    def __init__(self, key: str, character: str | None) -> None:
        super().__init__(key, character)
        self.unshifted = ""  # what the key types with no modifier
        self.place = ""  # what the key in this place types on a US keyboard, if that differs
        self.keypad_name = ""  # for a key of the keypad, Textual's own name for it, such as "add"


class HeldKey(ReportedKey):
    """A press or auto-repeat from a terminal that will also report the release."""

    def __init__(self, key: str, character: str | None, hold: KeyHold, *, repeat: bool = False) -> None:
        super().__init__(key, character)
        self.hold = hold
        self.repeat = repeat


def is_repeat(event: events.Key) -> bool:
    """Return whether the key is known to have been down already."""
    return isinstance(event, HeldKey) and event.repeat


def shortcut_of(event: events.Key) -> str:
    """Return the character that a key stands for as a command, or else its name.

    On a layout that is not Latin, this is the character at the key's place on a US keyboard.
    """
    if event.is_printable and event.character:
        return key_to_character(event.key) or event.character
    return event.key


# Textual names a handler after the event's class; these belong to `on_key`.
ReportedKey.handler_name = HeldKey.handler_name = events.Key.handler_name
