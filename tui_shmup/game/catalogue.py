"""The levels on offer. None is loaded until it is needed, so that the first screen comes at once."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import overload

from msgspec import Struct

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_bytes
from tui_shmup.content.level import Level
from tui_shmup.content.loader import level_from_files, load_level
from tui_shmup.content.sources import BUILT_IN_FOLDER
from tui_shmup.game.modes import ENDLESS

_IN_CAMPAIGN = re.compile(rb"^campaign *= *true\b", re.MULTILINE)


class Catalogue:
    """The levels that come with the game, or those of another `folder`. Loading raises ContentError."""

    def __init__(self, folder: Path = BUILT_IN_FOLDER) -> None:
        self._folder = folder
        self._loaded: dict[str, Level] = {}
        paths = sorted(folder.glob("*.toml"))
        self.stage_ids = [path.stem for path in paths if _IN_CAMPAIGN.search(read_bytes(path))]
        self.other_ids = [path.stem for path in paths if path.stem not in (*self.stage_ids, ENDLESS)]
        self.stages: Sequence[Level] = _Stages(self)

    def level(self, level_id: str) -> Level:
        if level_id not in self._loaded:
            source = level_id if self._folder == BUILT_IN_FOLDER else self._folder / f"{level_id}.toml"
            self._loaded[level_id] = load_level(source)
        return self._loaded[level_id]

    def stage_number(self, level: Level) -> int | None:
        """Counted from 1; None if it is not one of the campaign's."""
        if level.id in self.stage_ids and level.files == self.level(level.id).files:
            return self.stage_ids.index(level.id) + 1
        return None


class _Stages(Sequence[Level]):
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def __len__(self) -> int:
        return len(self._catalogue.stage_ids)

    @overload
    def __getitem__(self, index: int) -> Level: ...

    @overload
    def __getitem__(self, index: slice) -> list[Level]: ...

    def __getitem__(self, index: int | slice) -> Level | list[Level]:
        if isinstance(index, slice):
            return list(map(self._catalogue.level, self._catalogue.stage_ids[index]))
        return self._catalogue.level(self._catalogue.stage_ids[index])


class BrokenLevel(Struct, frozen=True):
    name: str
    error: ContentError


def levels_in(folder: Path) -> list[Level | BrokenLevel]:
    """The level files in a folder and in the folders directly inside it, but for those that another includes."""
    found = {path: _try_to_load(path) for path in _level_files(folder)}
    included = {part for path, level in found.items() if isinstance(level, Level) for part in set(level.paths) - {path}}
    return [level for path, level in found.items() if path not in included and _is_worth_listing(level)]


def without_paths(level: Level) -> Level:
    """The same level, which no longer knows where its files are, so no message can tell."""
    return level_from_files(level.main_file, level.files)


def _level_files(folder: Path) -> list[Path]:
    try:
        return [path for path in sorted([*folder.glob("*.toml"), *folder.glob("*/*.toml")]) if path.is_file()]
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
