"""Where in a TOML file something was written, so that an error can name the line and the key."""

from typing import Any, NamedTuple, NoReturn

from tui_shmup.content.errors import ContentError
from tui_shmup.content.toml.layout import KeyPath, KeyValue, Layout, Section


def _format_path(path: KeyPath) -> str:
    """Write a path as `actors[2].health.max`. Items count from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def _line_of(text: str, path: KeyPath) -> int:
    """Return the line of a key or an item, or else of the nearest thing that holds it."""
    if not path:
        return 1
    layout = Layout(text, toward=path)
    parts: list[Section | KeyValue] = [*layout.sections, *layout.entries.values()]
    for size in range(len(path), 0, -1):
        if starts := [part.start for part in parts if part.path[:size] == path[:size]]:
            return text.count("\n", 0, min(starts)) + 1
    return 1


class Location(NamedTuple):
    """A key or a list item in a TOML file. `location / key` is the location of something inside it."""

    file: str
    text: str
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Location":
        return tuple.__new__(Location, (self.file, self.text, (*self.path, key)))  # twice as fast as Location()

    def refuse(self, problem: str) -> NoReturn:
        """Raise a ContentError that names this file, line and key."""
        key = f"{_format_path(self.path)}: " if self.path else ""
        raise ContentError(self.file, _line_of(self.text, self.path), key + problem)


class LocatedTable(NamedTuple):
    """A validated TOML table, and where it was written."""

    data: dict[str, Any]
    location: Location
