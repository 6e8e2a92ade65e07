"""Reading a level file and all that it includes, and checking each against the schema."""

from contextlib import suppress
from functools import partial
from typing import Any

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.files import decode_text
from tui_shmup.content.schema.level_file import FORMAT, LevelFile, Library
from tui_shmup.content.sources import BUILT_IN, Sources, resolve_name
from tui_shmup.content.toml.error_log import ErrorLog
from tui_shmup.content.toml.locations import LocatedTable, Location
from tui_shmup.content.toml.parsing import parse_toml
from tui_shmup.content.toml.validation import check_format, validate

_DEFINING_SECTIONS = frozenset(("include", "layers", "prefabs", "sprites", "backdrops"))


def read_documents(main: str, sources: Sources) -> list[LocatedTable]:
    """Read and validate a level's files, and return each after those that it includes. The level's own is last."""
    reader = _DocumentReader(sources)
    reader.read(main, ())
    documents = list(reader.documents.values())
    names = _defined_names(documents)
    if reader.is_incomplete:
        sources.log.raise_first()  # or every name that the missing part defines would be reported
    by_file = {location.file: data for data, location in documents}
    for kind, name, location in reader.references:
        if name not in names[kind]:
            sources.log.add(location.error(f"unknown {kind} {name!r}; {suggestion(name, names[kind])}"))
            _leave_out(by_file[location.file], location, sources.log)
    return documents


def _leave_out(data: dict[str, Any], location: Location, log: ErrorLog) -> None:
    """Remove the key that holds the value at a location, unless it is gone already."""
    path = location.path
    while isinstance(path[-1], int):
        path = path[:-1]
    with suppress(KeyError):
        holder: Any = data
        for key in path[:-1]:
            holder = holder[key]
        del holder[path[-1]]
    log.note_left_out(location._replace(path=path))


class _DocumentReader:
    """Follows includes depth first, reading each file once."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.documents: dict[str, LocatedTable] = {}
        # Each use of a name, after its kind. They can be looked up only once every file is read.
        self.references: list[tuple[str, str, Location]] = []
        self.is_incomplete = False  # an error has cost a file, or a whole section of names

    def read(self, name: str, includers: tuple[str, ...]) -> None:
        file = self._sources.display_name(name)
        text = decode_text(self._sources.read(name), file)
        data = parse_toml(text, file, self._sources.budget, is_trusted=self._sources.is_trusted)
        location = Location(file, text)
        if "format" not in data:
            problem = "the key format is missing" if data else "the file is empty"
            location.refuse(f"{problem}; start it with format = {FORMAT}")
        check_format(data["format"], FORMAT, location / "format")
        sections = _DEFINING_SECTIONS.intersection(data)
        log = self._sources.log
        data = validate(data, Library if includers else LevelFile, location, partial(self._resolve, name), log)
        self.is_incomplete |= not sections.issubset(data) or log.has_lost_key(location / "layers")
        for i, included in enumerate(data.get("include", [])):
            try:
                self._include(included, (*includers, name), location / "include" / i)
            except ContentError as error:
                log.add(error)
                self.is_incomplete = True
        self.documents[name] = LocatedTable(data, location)

    def _include(self, name: str, includers: tuple[str, ...], location: Location) -> None:
        if name in includers:
            location.refuse(f"these files include each other: {' -> '.join([*includers, name])}")
        if len(includers) > limits.NESTING:
            location.refuse(f"includes may be nested at most {limits.NESTING} deep")
        try:
            self._sources.read(name)
        except ContentError as error:
            location.refuse(str(error))
        if name not in self.documents:
            self.read(name, includers)

    def _resolve(self, file: str, kind: str, name: str, location: Location) -> str:
        if kind not in ("file", "tune"):
            self.references.append((kind, name, location))
            return name
        try:
            name = resolve_name(name, file)
        except ValueError as error:
            location.refuse(str(error))
        if kind == "tune":
            self._read_tune(name, location)
        return name

    def _read_tune(self, name: str, location: Location) -> None:
        """Read a tune, and check it unless it is built in. So the game's own music adds no parsing to its start."""
        sources, is_effect = self._sources, location.path[-1] != "music"
        if name in sources.tunes and (sources.tunes[name] or not is_effect):
            return
        if name not in sources.tunes and len(sources.tunes) == limits.LEVEL_TUNES:
            location.refuse(f"a level may name at most {limits.LEVEL_TUNES} tunes")
        try:
            data = sources.read(name)
        except ContentError as error:
            location.refuse(str(error))
        sources.tunes[name] = is_effect
        if not name.startswith(BUILT_IN):
            from tui_shmup.content.tunes.parser import parse_tune

            parse_tune(data, sources.display_name(name), sources.log, sources.budget, is_effect=is_effect)


def _defined_names(documents: list[LocatedTable]) -> dict[str, dict[str, None]]:
    layers = [name for data, _ in documents for name in data.get("layers", {}).get("names", [])]
    names = {
        kind: dict.fromkeys(name for data, _ in documents for name in data.get(f"{kind}s", {}))
        for kind in ("prefab", "sprite", "backdrop")
    }
    names["layer"] = dict.fromkeys(["default", *layers])
    names["actor"] = dict.fromkeys(actor["name"] for actor in documents[-1].data.get("actors", []) if "name" in actor)
    return names
