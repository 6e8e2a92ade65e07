"""Where in a TOML file something was written, so that an error can name the line and the key."""

from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from tui_shmup.content.errors import ContentError
from tui_shmup.content.toml.layout import KeyPath, KeyValue, Layout, Section


def _format_path(path: KeyPath) -> str:
    """Write a path as `actors[2].health.max`. Items count from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


class _LineFinder:
    """Finds keys in one text. The first search skips what it can, and a second indexes everything for the rest."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._searches = 0
        self._starts: dict[KeyPath, int] = {}

    def line_of(self, path: KeyPath) -> int:
        """Return the line of a key or an item, or else of the nearest thing that holds it."""
        self._searches += 1
        if self._searches <= 2:
            self._index(Layout(self._text, toward=path if self._searches == 1 else ()))
        while path and path not in self._starts:
            path = path[:-1]
        return self._text.count("\n", 0, self._starts.get(path, 0)) + 1

    def _index(self, layout: Layout) -> None:
        parts: list[Section | KeyValue] = [*layout.sections, *layout.entries.values()]
        self._starts = {}
        for part in sorted(parts, key=lambda part: part.start):
            path = part.path
            while path and path not in self._starts:
                self._starts[path] = part.start
                path = path[:-1]


_line_finder = lru_cache(maxsize=4)(_LineFinder)


class Location(NamedTuple):
    """A key or a list item in a TOML file. `location / key` is the location of something inside it."""

    file: str
    text: str
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Location":
        return tuple.__new__(Location, (self.file, self.text, (*self.path, key)))  # twice as fast as Location()

    def error(self, problem: str) -> ContentError:
        """Make a ContentError that names this file, line and key."""
        if not self.path:
            return ContentError(self.file, 1, problem)
        line = _line_finder(self.text).line_of(self.path)
        return ContentError(self.file, line, f"{_format_path(self.path)}: {problem}")

    def refuse(self, problem: str) -> NoReturn:
        raise self.error(problem)


class LocatedTable(NamedTuple):
    """A validated TOML table, and where it was written."""

    data: dict[str, Any]
    location: Location
