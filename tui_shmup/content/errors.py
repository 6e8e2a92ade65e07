"""The error for content that cannot be used, and helpers for its messages."""

import difflib
from collections.abc import Iterable
from itertools import islice

_LONGEST_PART = 700  # of a message, in characters
_CHOICES_SHOWN = 24
# Comparing two names takes time that grows with the cube of their length.
_NAMES_COMPARED = 500
_LETTERS_COMPARED = 40


def printable(text: str) -> str:
    """Escape the characters that a terminal would act on."""
    return "".join(c if c.isprintable() or c == "\u3000" else c.encode("unicode_escape").decode() for c in text)


def abbreviate(text: str, maximum: int) -> str:
    """Replace the middle of a text that is too long with dots."""
    return text if len(text) <= maximum else f"{text[: maximum // 2]}...{text[-(maximum // 2) :]}"


class ContentError(Exception):
    """A level, pattern or replay is wrong. `str()` is `file:line: what is wrong and what to do`."""

    def __init__(self, file: str, line: int | None, problem: str) -> None:
        problem = sanitise_message(problem)
        super().__init__(file, line, problem)
        self.file = file
        self.line = line
        self.problem = problem

    def __str__(self) -> str:
        line = "" if self.line is None else f":{self.line}"
        return f"{sanitise_message(self.file)}{line}: {self.problem}"


def sanitise_message(text: str) -> str:
    """Make untrusted text printable, and short enough for a message."""
    return abbreviate(printable(abbreviate(text, _LONGEST_PART)), _LONGEST_PART)


def closest_match(wrong: str, known: Iterable[str]) -> str | None:
    """Return the known name that is most like `wrong`, if any is close."""
    names = {name[:_LETTERS_COMPARED].lower(): name for name in islice(known, _NAMES_COMPARED)}
    close = difflib.get_close_matches(wrong[:_LETTERS_COMPARED].lower(), names, n=1, cutoff=0.7)
    return names[close[0]] if close else None


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """Return the advice for an unknown name: the closest match, or else the choices."""
    names = list(known)
    if close := closest_match(wrong, names):
        return f"did you mean {close!r}?"
    if not names:
        return "none is defined"
    return f"choose from {', '.join(names[:_CHOICES_SHOWN])}{', ...' if len(names) > _CHOICES_SHOWN else ''}"
