"""Checking that a settings file names keys as Textual does."""

import re
import sys
import unicodedata
from functools import cache

from textual.keys import Keys

from tui_shmup.content.errors import closest_match
from tui_shmup.terminal.textual_private import functional_key_names, key_name_of

_MODIFIERS = re.compile(r"(?:(?:shift|alt|ctrl|super|hyper|meta)\+)*")
_IRREGULAR_NAMES = (Keys.ControlAt.value, "İ".lower())  # Ctrl-Space, and the letter whose lower case is two characters
_COMMON_NAMES = (*functional_key_names(), *(key_name_of(chr(code).lower()) for code in range(32, 127)))


def _is_symbol(character: str) -> bool:
    """Tell whether Textual calls a character's key by its Unicode name, and not by the character itself."""
    return not character.isalnum() and unicodedata.name(character, "") != ""


@cache
def _symbol_names() -> frozenset[str]:
    return frozenset(map(key_name_of, filter(_is_symbol, map(chr, range(sys.maxunicode + 1)))))


def key_problem(name: str) -> str | None:
    """Return an error message if no key has this name, or else None."""
    key = _MODIFIERS.sub("", name.lower(), count=1)
    if key in _COMMON_NAMES or name.lower() in _IRREGULAR_NAMES:
        return None
    if (len(key) == 1 and not _is_symbol(key)) or key in _symbol_names():
        return None
    close = key_name_of(key) if len(key) == 1 else closest_match(key, _COMMON_NAMES)
    advice = f"did you mean {close!r}?" if close else "choose it on the settings screen to learn its name"
    return f"no key is called {name!r}; {advice}"
