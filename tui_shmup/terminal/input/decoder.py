"""Turns tokens of terminal input into Textual events. Whatever it does not understand, it drops."""

import re
from functools import lru_cache

from textual import events
from textual.keys import Keys
from textual.message import Message

from tui_shmup.content import limits
from tui_shmup.terminal.input.splitter import PastedText, Token
from tui_shmup.terminal.keys import HeldKey, KeyHold
from tui_shmup.terminal.sequences import KEYBOARD_REPLY, RELEASES_FLAG
from tui_shmup.terminal.textual_private import new_input_parser

_FOCUS_IN = b"\x1b[I"
_FOCUS_OUT = b"\x1b[O"
_MOUSE = re.compile(rb"\x1b\[<\d{1,3};\d{1,4};\d{1,4}[Mm]")
_OTHER_KEY = re.compile(rb"\x1b(?:O[\d;]{0,4}[@-~]|\[\[[A-E]|\[[\d;]{0,8}[Za-d^@])")
_ALT_KEY = re.compile(rb"\x1b[a-z0-9]")
# The kitty protocol's form, of which the classic arrows and function keys are a special case.
_KEY = re.compile(
    rb"""\x1b\[ (?P<code>\d{0,7}) (?: :\d{0,7} (?: :(?P<base>\d{0,7}) )? )?
         (?: ; (?P<modifiers>\d{0,3}) (?: :(?P<event_type>[123]) )? (?: ; (?P<text>\d{0,7}) [\d:]* )? )?
         (?P<final>[u~A-FHPQS])""",
    re.VERBOSE,
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")  # half a character, which can be neither shown nor saved
_REPEAT = b"2"
_RELEASE = b"3"


class Decoder:
    """Decodes tokens in order, and tracks which keys are held."""

    def __init__(self) -> None:
        self.reports_releases = False
        self._holds: dict[tuple[bytes, bytes], KeyHold] = {}
        self._mouse_parser = new_input_parser()

    def decode(self, token: Token) -> Message | None:
        """Return the event for a token, or None if it has none."""
        if isinstance(token, PastedText):
            return events.Paste("".join(c for c in token.text if c.isprintable() or c in "\t\r\n"))
        if isinstance(token, str):
            if token == "\x1b":
                return events.Key("escape", token)
            return _plain_key(token)
        if key := _KEY.fullmatch(token):
            return self._decode_key(key)
        if _MOUSE.fullmatch(token):
            return self._mouse_parser.parse_mouse_code(token.decode())
        if _OTHER_KEY.fullmatch(token):
            return _plain_key(token.decode())
        if _ALT_KEY.fullmatch(token):
            return events.Key(f"alt+{chr(token[1])}", None)
        if token == _FOCUS_IN:
            return events.AppFocus()
        if token == _FOCUS_OUT:
            self.release_all()
            return events.AppBlur()
        if flags := KEYBOARD_REPLY.fullmatch(token):
            self.reports_releases = bool(int(flags[1]) & RELEASES_FLAG)
        return None

    def release_all(self) -> None:
        """End every hold, for when the releases will go to another window or to the shell."""
        for hold in self._holds.values():
            hold.released = True
        self._holds.clear()

    def _decode_key(self, match: re.Match[bytes]) -> events.Key | None:
        """Return the event for a press or a repeat. A release only ends the key's hold."""
        code = match["code"] or b"1"
        final = match["final"]
        event_type = match["event_type"]  # press, repeat or release
        if event_type == _RELEASE:
            if hold := self._holds.pop((code, final), None):
                hold.released = True
            return None
        # Textual's parser knows the names, but only in the form that has no event type and no alternate keys.
        fields = [code, match["modifiers"] or b"", match["text"] or b""]
        simplified = b"\x1b[" + b";".join(fields).rstrip(b";") + final
        name = _name_of(simplified.decode())
        if name is None:
            return None
        if event_type is None and not self.reports_releases:
            return events.Key(*name)
        hold = self._holds.setdefault((code, final), KeyHold())
        if len(self._holds) > limits.HELD_KEYS:
            oldest = next(iter(self._holds))
            self._holds.pop(oldest).released = True
        base = int(match["base"] or 0)
        latin = chr(base) if ord("a") <= base <= ord("z") and not name[0].isascii() else ""
        if latin and name[0].startswith("ctrl+"):
            name = (f"ctrl+{latin}", None)
        return HeldKey(*name, hold, repeat=event_type == _REPEAT, latin=latin)


def _plain_key(sequence: str) -> events.Key | None:
    name = _name_of(sequence)
    return events.Key(*name) if name else None


@lru_cache(maxsize=1024)
def _name_of(sequence: str) -> tuple[str, str | None] | None:
    """Return Textual's name and character for one whole key, from a fresh parser so that no state carries over."""
    try:
        keys = [event for event in new_input_parser().feed(sequence) if isinstance(event, events.Key)]
    except ValueError:  # a key code that is no Unicode character
        return None
    if not keys or keys[0].key == Keys.Ignore or _SURROGATE.search(keys[0].key + (keys[0].character or "")):
        return None
    return keys[0].key, keys[0].character
