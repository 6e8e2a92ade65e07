"""The levels on offer. None is loaded until it is needed, so that the first screen comes at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, overload

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import decode, read_bytes, replace_undecodable
from tui_shmup.content.sources import BUILT_IN, BUILT_IN_FOLDER
from tui_shmup.content.toml.layout import LINE_END
from tui_shmup.content.toml.parsing import parse_toml
from tui_shmup.game.modes import ENDLESS

if TYPE_CHECKING:
    from tui_shmup.content.schema.level import Level


class RunContent(NamedTuple):
    """All that a run's stages can be loaded from."""

    main_files: tuple[str, ...]  # of each stage, in `files`
    files: dict[str, bytes]


def _is_campaign_stage(path: Path) -> bool:
    """Tell whether a level file sets `campaign = true`.

    Parsing whole files would delay the title screen. A key and its `true` always share a line, so this finds that line
    and parses the file only that far, which shows whether the key is at the top level.
    """
    try:
        lines = LINE_END.split(decode(read_bytes(path), "replace"))
    except ContentError:
        return False
    for number, line in enumerate(lines, 1):
        may_hold_key = "campaign" in line or "\\" in line  # a quoted key can be spelled with escapes
        if may_hold_key and _parsed(line) == {"campaign": True}:
            # The first part does not parse if the line is inside a string, or if the file is broken.
            keys = _parsed("\n".join(lines[:number])) or _parsed("\n".join(lines))
            # A broken stage keeps its place, so that its error is reported when the campaign reaches it.
            return keys is None or keys.get("campaign") is True
    return False


def _parsed(text: str) -> dict[str, object] | None:
    try:
        return parse_toml(text, "")
    except ContentError:
        return None


class Catalogue:
    """The levels that come with the game, or those of another `folder`. Loading raises ContentError."""

    def __init__(self, folder: Path = BUILT_IN_FOLDER) -> None:
        self._folder = folder
        self._loaded: dict[str, Level] = {}

    @cached_property
    def stage_ids(self) -> list[str]:
        return [path.stem for path in sorted(self._folder.glob("*.toml")) if _is_campaign_stage(path)]

    @cached_property
    def other_ids(self) -> list[str]:
        taken = (*self.stage_ids, ENDLESS)
        return [path.stem for path in sorted(self._folder.glob("*.toml")) if path.stem not in taken]

    @cached_property
    def stages(self) -> LazyStages:
        return LazyStages(len(self.stage_ids), lambda index: self.level(self.stage_ids[index]), self._content)

    def level(self, level_id: str) -> Level:
        from tui_shmup.content.loading.loader import load_level

        if level_id not in self._loaded:
            source = level_id if self._folder == BUILT_IN_FOLDER else self._folder / f"{level_id}.toml"
            self._loaded[level_id] = load_level(source)
        return self._loaded[level_id]

    def stage_number(self, level: Level) -> int | None:
        """Return a level's place in the campaign, counted from 1, or None if it is not a stage."""
        if self._folder == BUILT_IN_FOLDER and level.main_file.startswith(BUILT_IN):
            self._loaded.setdefault(level.id, level)
        if level.id in self.stage_ids and level.files == self.level(level.id).files:
            return self.stage_ids.index(level.id) + 1
        return None

    def _content(self) -> RunContent:
        """Gather what the campaign needs. Only loading a stage shows which files it uses, so this takes them all."""
        prefix = BUILT_IN if self._folder == BUILT_IN_FOLDER else ""
        loaded = [self._loaded[level_id] for level_id in self.stage_ids if level_id in self._loaded]
        unloaded = {} if len(loaded) == len(self.stage_ids) else self.files
        files = {prefix + name: data for name, data in unloaded.items()} | content_of(loaded).files
        return RunContent(tuple(f"{prefix}{level_id}.toml" for level_id in self.stage_ids), files)

    @cached_property
    def files(self) -> dict[str, bytes]:
        """Every level file and pattern in the folder, by its path there."""
        paths = [path for path in self._folder.rglob("*") if path.suffix in (".toml", ".xml", ".tune")]
        return {path.relative_to(self._folder).as_posix(): read_bytes(path) for path in paths}


class LazyStages(Sequence["Level"]):
    """A campaign's levels, each loaded when it is first indexed."""

    def __init__(self, count: int, load: Callable[[int], Level], content: Callable[[], RunContent]) -> None:
        self._indexes = range(count)
        self._load = load
        self.content = content

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> Level: ...

    @overload
    def __getitem__(self, index: slice) -> list[Level]: ...

    def __getitem__(self, index: int | slice) -> Level | list[Level]:
        if isinstance(index, slice):
            return list(map(self._load, self._indexes[index]))
        return self._load(self._indexes[index])


def content_of(stages: Sequence[Level]) -> RunContent:
    """Return what a run through some stages must carry, without loading any that are still lazy."""
    if isinstance(stages, LazyStages):
        return stages.content()
    files = {replace_undecodable(name): data for level in stages for name, data in level.files.items()}
    return RunContent(tuple(replace_undecodable(level.main_file) for level in stages), files)
