"""The error for content that cannot be used."""

import difflib
from collections.abc import Iterable


def printable(text: str) -> str:
    """Text from a file, with anything that a terminal would act on spelled out."""
    return "".join(c if c.isprintable() or c == "\u3000" else c.encode("unicode_escape").decode() for c in text)


class ContentError(Exception):
    """A level, pattern or replay is wrong. `str()` is `file:line: what is wrong and what to do`."""

    def __init__(self, file: str, line: int | None, problem: str) -> None:
        super().__init__(file, line, problem)
        self.file, self.line, self.problem = file, line, problem

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return printable(f"{place}: {self.problem}")


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: a near miss, or else the choices."""
    by_lower = {name.lower(): name for name in known}
    if close := difflib.get_close_matches(wrong.lower()[:100], by_lower, n=1, cutoff=0.7):
        return f"did you mean {by_lower[close[0]]!r}?"
    names = list(by_lower.values())
    return f"choose from {', '.join(names[:24])}{', ...' if len(names) > 24 else ''}" if names else "none is defined"
