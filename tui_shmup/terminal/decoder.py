"""Turns pieces of terminal input into Textual events. Whatever it does not understand, it drops."""

import re
from functools import lru_cache

from textual import events
from textual._xterm_parser import XTermParser
from textual.keys import Keys
from textual.message import Message

from tui_shmup.content import limits
from tui_shmup.terminal.keys import HeldKey, KeyHold
from tui_shmup.terminal.sequences import KEYBOARD_REPLY, RELEASES_FLAG
from tui_shmup.terminal.splitter import Pasted, Piece

_FOCUS_IN = b"\x1b[I"
_FOCUS_OUT = b"\x1b[O"
_MOUSE = re.compile(rb"\x1b\[<\d{1,3};\d{1,4};\d{1,4}[Mm]")
_OTHER_KEY = re.compile(rb"\x1b(?:O[\d;]{0,4}[@-~]|\[\[[A-E]|\[[\d;]{0,8}[Za-d^@])")
_ALT_KEY = re.compile(rb"\x1b[a-z0-9]")
# The kitty protocol's form, of which the classic arrows and function keys are a special case.
_KEY = re.compile(
    rb"""\x1b\[ (?P<code>\d{0,7}) (?: :\d{0,7} (?: :(?P<base>\d{0,7}) )? )?
         (?: ; (?P<modifiers>\d{0,3}) (?: :(?P<edge>[123]) )? (?: ; (?P<text>\d{0,7}) [\d:]* )? )?
         (?P<final>[u~A-FHPQS])""",
    re.VERBOSE,
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")  # half a character, which can be neither shown nor saved
_REPEAT = b"2"
_RELEASE = b"3"


class Decoder:
    def __init__(self) -> None:
        self.reports_releases = False
        self._holds: dict[tuple[bytes, bytes], KeyHold] = {}
        self._mouse = XTermParser()

    def decode(self, piece: Piece) -> Message | None:
        if isinstance(piece, Pasted):
            return events.Paste("".join(c for c in piece.text if c.isprintable() or c in "\t\r\n"))
        if isinstance(piece, str):
            return events.Key("escape", piece) if piece == "\x1b" else _plain_key(piece)
        if key := _KEY.fullmatch(piece):
            return self._key_edge(key)
        if _MOUSE.fullmatch(piece):
            return self._mouse.parse_mouse_code(piece.decode())
        if _OTHER_KEY.fullmatch(piece):
            return _plain_key(piece.decode())
        if _ALT_KEY.fullmatch(piece):
            return events.Key(f"alt+{chr(piece[1])}", None)
        if piece == _FOCUS_IN:
            return events.AppFocus()
        if piece == _FOCUS_OUT:
            self.release_all()
            return events.AppBlur()
        if flags := KEYBOARD_REPLY.fullmatch(piece):
            self.reports_releases = bool(int(flags[1]) & RELEASES_FLAG)
        return None

    def release_all(self) -> None:
        """End every hold, for when the releases will go to another window or to the shell."""
        for hold in self._holds.values():
            hold.released = True
        self._holds.clear()

    def _key_edge(self, match: re.Match[bytes]) -> events.Key | None:
        code, final, edge = match["code"] or b"1", match["final"], match["edge"]
        if edge == _RELEASE:
            if hold := self._holds.pop((code, final), None):
                hold.released = True
            return None
        # Textual's parser knows the names, but only in the form that has no edge and no alternate keys.
        fields = [code, match["modifiers"] or b"", match["text"] or b""]
        name = _name_of((b"\x1b[" + b";".join(fields).rstrip(b";") + final).decode())
        if name is None:
            return None
        if edge is None and not self.reports_releases:
            return events.Key(*name)
        hold = self._holds.setdefault((code, final), KeyHold())
        if len(self._holds) > limits.HELD_KEYS:
            self._holds.pop(next(iter(self._holds))).released = True
        base = int(match["base"] or 0)
        latin = chr(base) if ord("a") <= base <= ord("z") and not name[0].isascii() else ""
        if latin and name[0].startswith("ctrl+"):
            name = (f"ctrl+{latin}", None)
        return HeldKey(*name, hold, repeat=edge == _REPEAT, latin=latin)


def _plain_key(sequence: str) -> events.Key | None:
    name = _name_of(sequence)
    return events.Key(*name) if name else None


@lru_cache(maxsize=1024)
def _name_of(sequence: str) -> tuple[str, str | None] | None:
    """Textual's name and character for one whole key. A fresh parser each time carries no confusion over."""
    try:
        keys = [event for event in XTermParser().feed(sequence) if isinstance(event, events.Key)]
    except ValueError:  # a key code that is no Unicode character
        return None
    if not keys or keys[0].key == Keys.Ignore or _SURROGATE.search(keys[0].key + (keys[0].character or "")):
        return None
    return keys[0].key, keys[0].character
