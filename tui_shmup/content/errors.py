"""The error for content that cannot be used."""

import difflib
from collections.abc import Iterable
from itertools import islice

_LONGEST_PART = 700  # of a message, in characters
_CHOICES_SHOWN = 24
# Comparing two names takes time that grows with the cube of their length.
_NAMES_COMPARED, _LETTERS_COMPARED = 500, 40


def printable(text: str) -> str:
    """Text from a file, with anything that a terminal would act on spelled out."""
    return "".join(c if c.isprintable() or c == "\u3000" else c.encode("unicode_escape").decode() for c in text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}...{text[-(most // 2) :]}"


class ContentError(Exception):
    """A level, pattern or replay is wrong. `str()` is `file:line: what is wrong and what to do`."""

    def __init__(self, file: str, line: int | None, problem: str) -> None:
        problem = fit_to_show(problem)
        super().__init__(file, line, problem)
        self.file, self.line, self.problem = file, line, problem

    def __str__(self) -> str:
        return f"{fit_to_show(self.file)}{'' if self.line is None else f':{self.line}'}: {self.problem}"


def fit_to_show(text: str) -> str:
    return shortened(printable(shortened(text, _LONGEST_PART)), _LONGEST_PART)


def near_miss(wrong: str, known: Iterable[str]) -> str | None:
    names = {name[:_LETTERS_COMPARED].lower(): name for name in islice(known, _NAMES_COMPARED)}
    close = difflib.get_close_matches(wrong[:_LETTERS_COMPARED].lower(), names, n=1, cutoff=0.7)
    return names[close[0]] if close else None


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: a near miss, or else the choices."""
    names = list(known)
    if close := near_miss(wrong, names):
        return f"did you mean {close!r}?"
    if not names:
        return "none is defined"
    return f"choose from {', '.join(names[:_CHOICES_SHOWN])}{', ...' if len(names) > _CHOICES_SHOWN else ''}"
