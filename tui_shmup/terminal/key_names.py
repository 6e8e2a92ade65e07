"""Checking that a settings file names keys as Textual does."""

import re
import sys
import unicodedata
from functools import cache

from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual.keys import Keys, _character_to_key

from tui_shmup.content.errors import closest_match

_MODIFIERS = re.compile(r"(?:(?:shift|alt|ctrl|super|hyper|meta)\+)*")
_IRREGULAR_NAMES = (Keys.ControlAt.value, "İ".lower())  # Ctrl-Space, and the letter whose lower case is two characters
_COMMON_NAMES = (*FUNCTIONAL_KEYS.values(), *(_character_to_key(chr(code).lower()) for code in range(32, 127)))


def _is_symbol(character: str) -> bool:
    """Tell whether Textual calls a character's key by its Unicode name, and not by the character itself."""
    return not character.isalnum() and unicodedata.name(character, "") != ""


@cache
def _symbol_names() -> frozenset[str]:
    return frozenset(map(_character_to_key, filter(_is_symbol, map(chr, range(sys.maxunicode + 1)))))


def key_problem(name: str) -> str | None:
    """Return an error message if no key has this name, or else None."""
    key = _MODIFIERS.sub("", name.lower(), count=1)
    if key in _COMMON_NAMES or name.lower() in _IRREGULAR_NAMES:
        return None
    if (len(key) == 1 and not _is_symbol(key)) or key in _symbol_names():
        return None
    close = _character_to_key(key) if len(key) == 1 else closest_match(key, _COMMON_NAMES)
    advice = f"did you mean {close!r}?" if close else "choose it on the settings screen to learn its name"
    return f"no key is called {name!r}; {advice}"
