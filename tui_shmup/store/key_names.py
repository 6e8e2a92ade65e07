"""The actions and keys that a settings file may name. Keys have Textual's names."""

import re
import sys
import unicodedata
from functools import cache

from tui_shmup.content.errors import near_miss

ACTION_NAMES = (
    *("left", "right", "up", "down", "up_left", "up_right", "down_left", "down_right", "stop"),
    *("fire", "bomb", "focus", "autofire", "pause", "retry", "quit", "settings", "help"),
    *("inspect", "gizmos", "panel_up", "panel_down", "pick", "watch", "fatal_hit"),
)

_MODIFIERS = re.compile(r"(?:(?:shift|alt|ctrl|super|hyper|meta)\+)*")
_RENAMED = {"/": "slash", "\\": "backslash", "@": "at", "-": "minus", "+": "plus", "_": "underscore"}
_ODD_NAMES = ("ctrl+@", "İ".lower())  # Ctrl-Space, and the one letter that is two characters in lower case
_NAMED_KEYS = (
    *("left", "right", "up", "down", "home", "end", "pageup", "pagedown", "insert", "delete", "backspace", "tab"),
    *("enter", "escape", "caps_lock", "num_lock", "scroll_lock", "print_screen", "pause", "menu"),
    *("add", "subtract", "multiply", "divide", "decimal", "separator", "equal", "kp_begin"),
    *("lower_volume", "raise_volume", "mute_volume", "iso_level3_shift", "iso_level5_shift"),
    *(f"f{number}" for number in range(1, 36)),
    *(f"{side}_{key}" for side in ("left", "right") for key in ("shift", "control", "alt", "super", "hyper", "meta")),
    *(f"media_{key}" for key in ("play", "pause", "play_pause", "stop", "record", "reverse", "rewind", "fast_forward")),
    *("media_track_next", "media_track_previous"),
)


def _name_of(character: str) -> str:
    if character.isalnum():
        return character.lower()
    return _RENAMED.get(character) or re.sub("[- ]", "_", unicodedata.name(character, character).lower())


_USUAL_KEYS = (*_NAMED_KEYS, *map(_name_of, map(chr, range(32, 127))))


@cache
def _names_of_symbols() -> frozenset[str]:
    characters = map(chr, range(sys.maxunicode + 1))
    return frozenset(_name_of(c) for c in characters if not c.isalnum() and unicodedata.name(c, "") != "")


def key_problem(name: str) -> str | None:
    """Why no key has this name, if none has."""
    key = _MODIFIERS.sub("", name.lower(), count=1)
    if key in _USUAL_KEYS or name.lower() in _ODD_NAMES:
        return None
    if (len(key) == 1 and _name_of(key) == key) or key in _names_of_symbols():
        return None
    close = _name_of(key) if len(key) == 1 else near_miss(key, _USUAL_KEYS)
    advice = f"did you mean {close!r}?" if close else "choose it on the settings screen to learn its name"
    return f"no key is called {name!r}; {advice}"
