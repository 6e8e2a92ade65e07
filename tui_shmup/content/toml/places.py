"""Where in a TOML file something was written, so that a refusal can name the line and the key."""

from typing import Any, NamedTuple, NoReturn

from tui_shmup.content.errors import ContentError
from tui_shmup.content.toml.layout import KeyPath, line_of, show_path


class Place(NamedTuple):
    """A key in a TOML file."""

    file: str
    text: str
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Place":
        return tuple.__new__(Place, (self.file, self.text, (*self.path, key)))  # twice as fast as Place()

    def refuse(self, problem: str) -> NoReturn:
        key = f"{show_path(self.path)}: " if self.path else ""
        raise ContentError(self.file, line_of(self.text, self.path), key + problem)


class Located(NamedTuple):
    """A checked table, and where it was written."""

    data: dict[str, Any]
    place: Place
