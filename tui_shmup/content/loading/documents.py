"""Reading a level file and all that it includes, and checking each against the schema."""

from functools import partial

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.files import decode_text
from tui_shmup.content.schema.level_file import FORMAT, LevelFile, Library
from tui_shmup.content.sources import Sources, resolve_name
from tui_shmup.content.toml.parsing import parse_toml
from tui_shmup.content.toml.places import Located, Place
from tui_shmup.content.toml.validation import check_format, checked


def read_documents(main: str, sources: Sources) -> list[Located]:
    """The checked files, each after those that it includes. The level's own is last."""
    reader = _Reader(sources)
    reader.read(main, ())
    documents = list(reader.documents.values())
    names = _defined_names(documents)
    for (kind, name), place in reader.references.items():
        if name not in names[kind]:
            place.refuse(f"unknown {kind} {name!r}; {suggestion(name, names[kind])}")
    return documents


class _Reader:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.documents: dict[str, Located] = {}
        # The first use of each name, by kind. They can be looked up only once every file is read.
        self.references: dict[tuple[str, str], Place] = {}

    def read(self, name: str, above: tuple[str, ...]) -> None:
        file = self._sources.shown(name)
        text = decode_text(self._sources.read(name), file)
        data, place = parse_toml(text, file, self._sources.budget), Place(file, text)
        if "format" not in data:
            problem = "the key format is missing" if data else "the file is empty"
            place.refuse(f"{problem}; start it with format = {FORMAT}")
        check_format(data["format"], FORMAT, place / "format")
        data = checked(data, Library if above else LevelFile, place, partial(self._resolve, name))
        for i, included in enumerate(data.get("include", [])):
            self._include(included, (*above, name), place / "include" / i)
        self.documents[name] = Located(data, place)

    def _include(self, name: str, above: tuple[str, ...], place: Place) -> None:
        if name in above:
            place.refuse(f"these files include each other: {' -> '.join([*above, name])}")
        if len(above) > limits.NESTING:
            place.refuse(f"includes may be nested at most {limits.NESTING} deep")
        try:
            self._sources.read(name)
        except ContentError as error:
            place.refuse(str(error))
        if name not in self.documents:
            self.read(name, above)

    def _resolve(self, file: str, kind: str, name: str, place: Place) -> str:
        if kind != "file":
            self.references.setdefault((kind, name), place)
            return name
        try:
            return resolve_name(name, file)
        except ValueError as error:
            place.refuse(str(error))


def _defined_names(documents: list[Located]) -> dict[str, dict[str, None]]:
    layers = [name for data, _ in documents for name in data.get("layers", {}).get("names", [])]
    names = {
        kind: dict.fromkeys(name for data, _ in documents for name in data.get(f"{kind}s", {}))
        for kind in ("prefab", "sprite", "backdrop")
    }
    names["layer"] = dict.fromkeys(["default", *layers])
    names["actor"] = dict.fromkeys(actor["name"] for actor in documents[-1].data.get("actors", []) if "name" in actor)
    return names
