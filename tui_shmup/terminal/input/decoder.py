"""Turns tokens of terminal input into Textual events. Whatever it does not understand, it drops."""

import re
from functools import lru_cache

from textual import events
from textual.keys import Keys
from textual.message import Message

from tui_shmup.terminal.input.holds import Holds
from tui_shmup.terminal.input.key_reports import KeyReport
from tui_shmup.terminal.input.splitter import PastedText, Token
from tui_shmup.terminal.keys import HeldKey, ReportedKey
from tui_shmup.terminal.sequences import KEYBOARD_REPLY, RELEASES_FLAG
from tui_shmup.terminal.textual_private import new_input_parser

_FOCUS_IN = b"\x1b[I"
_FOCUS_OUT = b"\x1b[O"
_KEYPAD_MIDDLE = (b"\x1bOE", b"\x1b[G")  # from tmux and the Linux console; Textual's parser drops them
_MOUSE = re.compile(rb"\x1b\[<\d{1,3};\d{1,4};\d{1,4}[Mm]")
_OTHER_KEY = re.compile(rb"\x1b(?:O[\d;]{0,4}[@-~]|\[\[[A-E]|\[[\d;]{0,8}[Za-d^@])")
_ALT_KEY = re.compile(rb"\x1b[a-z0-9]")


class Decoder:
    """Decodes tokens in order."""

    def __init__(self) -> None:
        self.holds = Holds()
        self.reports_releases = False  # what the terminal agreed to, until its keys show otherwise
        self._mouse_parser = new_input_parser()

    def decode(self, token: Token) -> Message | None:
        """Return the event for a token, or None if it has none."""
        if isinstance(token, PastedText):
            return events.Paste("".join(c for c in token.text if c.isprintable() or c in "\t\r\n"))
        if isinstance(token, str):
            if token.isprintable():
                self.reports_releases = False
            return events.Key("escape", token) if token == "\x1b" else _plain_key(token)
        if report := KeyReport.parse(token):
            return self._decode_report(report)
        if _MOUSE.fullmatch(token):
            return self._mouse_parser.parse_mouse_code(token.decode())
        if token in _KEYPAD_MIDDLE:
            return events.Key("kp_begin", None)
        if _OTHER_KEY.fullmatch(token):
            return _plain_key(token.decode())
        if _ALT_KEY.fullmatch(token):
            return events.Key(f"alt+{chr(token[1])}", None)
        if token == _FOCUS_IN:
            return events.AppFocus()
        if token == _FOCUS_OUT:
            self.holds.release_all()  # the releases will go to another window
            return events.AppBlur()
        if flags := KEYBOARD_REPLY.fullmatch(token):
            self.reports_releases = self.holds.agreed = bool(int(flags[1]) & RELEASES_FLAG)
        return None

    def _decode_report(self, report: KeyReport) -> ReportedKey | None:
        """Return the event for a press or a repeat. A release only ends the key's hold."""
        if report.event_type == "release":
            self.holds.release(report)
            return None
        named = report.name_and_character()
        if named is None:
            return None
        held = self.holds.press(report)
        self.reports_releases = held is not None
        if held is None:
            event = ReportedKey(*named)
        else:
            hold, repeat = held
            event = HeldKey(*named, hold, repeat=repeat)
        event.unshifted = report.unshifted
        event.place = report.place
        event.keypad_name = report.keypad_name
        return event


def _plain_key(sequence: str) -> events.Key | None:
    name = _name_of(sequence)
    return events.Key(*name) if name else None


@lru_cache(maxsize=1024)
def _name_of(sequence: str) -> tuple[str, str | None] | None:
    """Return Textual's name and character for one whole key, from a fresh parser so that no state carries over."""
    keys = [event for event in new_input_parser().feed(sequence) if isinstance(event, events.Key)]
    if not keys or keys[0].key == Keys.Ignore:
        return None
    return keys[0].key, keys[0].character
