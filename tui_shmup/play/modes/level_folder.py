"""The levels in a folder of the player's or the host's own."""

from pathlib import Path

from msgspec import Struct

from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.loader import level_from_files, load_level
from tui_shmup.content.schema.level import Level

_LEVEL_FILES = ("*.toml", "*/*.toml", "*.[zZ][iI][pP]", "*/*.[zZ][iI][pP]")
_MACOS_METADATA = "._"  # starts the name of a file that macOS copies along with another


class BrokenLevel(Struct, frozen=True):
    name: str
    error: ContentError


def levels_in(folder: Path) -> list[Level | BrokenLevel]:
    """Load the levels and packs in a folder and in those directly inside it, but for files that another includes."""
    found = {path: _try_to_load(path) for path in _level_files(folder)}
    included = {part for path, level in found.items() if isinstance(level, Level) for part in set(level.paths) - {path}}
    return [level for path, level in found.items() if path not in included and _is_worth_listing(level)]


def without_paths(level: Level) -> Level:
    """Return the level without the paths of its files, so that no message can reveal them."""
    return level_from_files(level.main_file, level.files)


def _level_files(folder: Path) -> list[Path]:
    try:
        if folder.is_file():  # a host may name one pack
            return [folder]
        paths = (path for glob in _LEVEL_FILES for path in folder.glob(glob))
        return sorted(path for path in paths if path.is_file() and not path.name.startswith(_MACOS_METADATA))
    except OSError:
        return []


def _try_to_load(path: Path) -> Level | BrokenLevel:
    try:
        return load_level(path)
    except ContentError as error:
        return BrokenLevel(path.stem, error)


def _is_worth_listing(level: Level | BrokenLevel) -> bool:
    """A file that places nothing holds only parts for others."""
    return isinstance(level, BrokenLevel) or bool(level.actors or level.arrivals)
