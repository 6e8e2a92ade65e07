"""Replaces the characters of panels and menus with ASCII, for terminals that would garble them."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

_SUBSTITUTES = {
    "#": "♥",
    '"': "▀▔“”",
    "'": "‘’",  # noqa: RUF001
    "o": "▄○°",
    "_": "▁▂▃▅▆▇",
    "=": "━═",
    "-": "─╴╶╸╺–—−♡◇",
    "|": "│┃║▎▏▕▍",
    "<": "←◀◂«",
    ">": "→▶▸»",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "*": "◆●•★",
    ".": "·…░",
    "x": "×✗",
}
_BY_CHARACTER = {character: plain for plain, characters in _SUBSTITUTES.items() for character in characters}
# For any other drawing character, by a word of its Unicode name.
_BY_NAME = {"BOX DRAWINGS": "+", "BLOCK": "#", "QUADRANT": "#", "SHADE": "#", "SQUARE": "#", "CIRCLE": "o"}
_OCTANTS = range(0x1CD00, 0x1CEB0)  # Python has no names for these before 3.14


def to_ascii(text: str) -> str:
    """Return the nearest ASCII of the same width."""
    return text if text.isascii() else "".join(map(_substitute, text))


@lru_cache(maxsize=1024)
def _substitute(character: str) -> str:
    width = cell_len(character)
    plain = _BY_CHARACTER.get(character) or unicodedata.normalize("NFKD", character)[0]
    if not plain.isascii():
        name = "BLOCK" if ord(character) in _OCTANTS else unicodedata.name(character, "")
        plain = next((shape for word, shape in _BY_NAME.items() if word in name), "?")
    return plain.ljust(width)[:width]
