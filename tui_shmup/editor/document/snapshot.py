"""One version of a level's text, and all that is read from it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import decode_text
from tui_shmup.content.loading.documents import read_documents
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.schema.level import Level
from tui_shmup.content.sources import Sources
from tui_shmup.content.toml.layout import KeyPath
from tui_shmup.content.toml.parsing import parse_toml
from tui_shmup.editor.document.changes import Data, Put
from tui_shmup.editor.document.references import references
from tui_shmup.editor.document.toml_patch import patched
from tui_shmup.geometry.outline import simple_outline

_PLACEHOLDER_OUTLINE = [[0, 0], [0, 0.001], [0.001, 0]]  # stands in for an outline that is no polygon yet


@dataclass(frozen=True, eq=False)
class Snapshot:
    text: str
    data: Data
    level: Level
    problem: ContentError | None  # a faulty outline, which `level` leaves out so that the rest can be painted
    includes: Mapping[str, Data]  # by file name

    @cached_property
    def included_prefabs(self) -> dict[str, Data]:
        return {name: table for data in self.includes.values() for name, table in data.get("prefabs", {}).items()}

    @cached_property
    def unshared_prefabs(self) -> set[str]:
        """The prefabs of this file that are named in only one place."""
        uses = Counter(use.name for data in (self.data, *self.includes.values()) for use in references(data, "prefab"))
        return {name for name in self.data.get("prefabs", {}) if uses[name] == 1}


def read_snapshot(path: Path, text: str, previous: Snapshot | None = None) -> Snapshot:
    """Parse and load a level's text.

    Raises ContentError for any fault but a bad outline. Files that `previous` read are not read again.
    """
    known = previous.level.files if previous else {}
    content = text.encode()

    def load(main: bytes) -> Level:
        return level_from_files(path.name, {**known, path.name: main}, path.parent)

    data = parse_toml(decode_text(content, str(path)), str(path))
    problem = None
    try:
        level = load(content)
    except ContentError as error:
        # Anything else that is wrong is raised here, while its line number is still true.
        read_documents(path.name, Sources(path.parent, {**known, path.name: content}))
        stand_ins = [Put(outline, _PLACEHOLDER_OUTLINE) for outline in _faulty_outlines(data, ())]
        if not stand_ins:
            raise
        level = load(patched(text, data, stand_ins).encode())
        problem = error

    if previous and previous.data.get("include") == data.get("include"):
        return Snapshot(text, data, level, problem, previous.includes)
    *included, _ = read_documents(path.name, Sources(path.parent, level.files))
    return Snapshot(text, data, level, problem, {place.file: table for table, place in included})


def _faulty_outlines(value: Any, path: KeyPath) -> Iterator[KeyPath]:
    if path[-2:] == ("collider", "polygon") and isinstance(value, list):
        try:
            simple_outline([(x, y) for x, y in value])
        except ValueError:
            yield path
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _faulty_outlines(part, (*path, key))
