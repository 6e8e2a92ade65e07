"""Reads key reports in the form of the kitty keyboard protocol, of which classic arrows and function keys are a case.

Keys get the names that Textual would give them, so that its bindings match. Its own parser is not used, since that
ignores event types and alternate keys, and TEXTUAL_DISABLE_KITTY_KEY switches it off.
"""

import re
import sys
from typing import Literal, Self

from msgspec import Struct

from tui_shmup.terminal.textual_private import functional_key_name, is_modifier_key, key_name_of

EventType = Literal["press", "repeat", "release"]

_REPORT = re.compile(
    rb"""\x1b\[ (?P<code>\d{0,7}) (?: :(?P<shifted>\d{0,7}) (?: :(?P<base>\d{0,7}) )? )?
         (?: ; (?P<modifiers>\d{0,3}) (?: :(?P<event_type>[123]) )? (?: ; (?P<text>\d{0,7}) [\d:]* )? )?
         (?P<final>[u~A-FHPQS])""",
    re.VERBOSE,
)
_EVENT_TYPES: dict[bytes, EventType] = {b"1": "press", b"2": "repeat", b"3": "release"}
_MODIFIER_BITS = {"alt": 2, "ctrl": 4, "hyper": 16, "meta": 32, "shift": 1, "super": 8}  # in Textual's order
_CAPS_LOCK = 64
_KEYPAD_CODES = range(57399, 57428)
_KEYPAD_CHARACTERS = {
    **{digit: digit for digit in "0123456789"},
    "decimal": ".",
    "divide": "/",
    "multiply": "*",
    "subtract": "-",
    "add": "+",
    "equal": "=",
    "separator": ",",
}
_CONTROL_CHARACTERS = {"backspace": "\x7f", "enter": "\r", "tab": "\t"}


class KeyReport(Struct, frozen=True):
    """One report. A character that it does not give, or that cannot be printed, is the empty string."""

    code: int
    final: str  # the sequence's last character, which names some keys together with the code
    event_type: EventType | None
    modifier_bits: int
    shifted: str
    place: str  # the key's character on a US keyboard
    text: str

    @classmethod
    def parse(cls, sequence: bytes) -> Self | None:
        """Return the report that an escape sequence holds, or None if it is something else."""
        match = _REPORT.fullmatch(sequence)
        if match is None:
            return None
        shifted, place, text = (_character(int(match[field] or 0)) for field in ("shifted", "base", "text"))
        if match["text"] and not text and int(match["text"]) > ord("\x7f"):
            return None  # its text is no character
        return cls(
            code=int(match["code"] or 1),
            final=match["final"].decode(),
            event_type=_EVENT_TYPES.get(match["event_type"]),
            modifier_bits=max(int(match["modifiers"] or 1) - 1, 0),
            shifted=shifted,
            place=place,
            text=text,
        )

    @property
    def unshifted(self) -> str:
        """What the key types with no modifier. Empty for functional keys, such as arrows and the keypad."""
        return _character(self.code) if self.final == "u" else ""

    @property
    def keypad_name(self) -> str:
        return functional_key_name(self.code, self.final) if self.code in _KEYPAD_CODES else ""

    def name_and_character(self) -> tuple[str, str | None] | None:
        """Return Textual's name for the key and the character that it types, or None if no such key exists."""
        functional = functional_key_name(self.code, self.final)
        if is_modifier_key(functional):
            return functional, None
        modifiers = [name for name, bit in _MODIFIER_BITS.items() if self.modifier_bits & bit]
        keypad_character = _KEYPAD_CHARACTERS.get(functional, "")
        text = self.text
        if not text and modifiers in ([], ["shift"]):
            text = keypad_character or self._implied_text(shift=bool(modifiers))
        if text.strip():  # the character already shows the effect of these two
            modifiers = [name for name in modifiers if name not in ("shift", "alt")]
        if keypad_character:
            key = key_name_of(keypad_character)
        elif functional:
            key = functional
        elif text or self.unshifted:
            key = key_name_of(text or self.unshifted)
        else:
            return None
        name = "+".join([*modifiers, key])
        return name, text or _CONTROL_CHARACTERS.get(name)

    def _implied_text(self, *, shift: bool) -> str:
        """Work out what the key typed, for a terminal that does not say."""
        if self.unshifted.isalpha() and len(self.unshifted.upper()) == 1:
            capital = shift != bool(self.modifier_bits & _CAPS_LOCK)
            return self.unshifted.upper() if capital else self.unshifted
        return self.shifted if shift else self.unshifted


def _character(code: int) -> str:
    """Return the character with this code, or nothing for a control, half a character or a functional key's code."""
    character = chr(code) if code <= sys.maxunicode else ""
    return character if character.isprintable() else ""
