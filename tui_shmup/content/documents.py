"""Reading a level file and all that it includes, and checking each against the schema."""

from functools import partial
from typing import Any

from tui_shmup.content import limits
from tui_shmup.content.blueprints import Entry
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.files import decode_text, parse_toml
from tui_shmup.content.schema import FORMAT, LevelFile, Library
from tui_shmup.content.sources import Sources, resolve_name
from tui_shmup.content.validation import Place, checked


def read_documents(main: str, sources: Sources) -> list[Entry]:
    """The checked files, each after those that it includes. The level's own is last."""
    documents: dict[str, Entry] = {}
    _read(main, sources.read(main), sources, documents, ())
    names = _defined_names(list(documents.values()))

    def resolve(file: str, kind: str, name: str) -> str:
        if kind == "file":
            return resolve_name(name, file)
        if name not in names[kind]:
            raise ValueError(f"unknown {kind} {name!r}; {suggestion(name, names[kind])}")
        return name

    return [
        Entry(checked(data, LevelFile if file == main else Library, place, partial(resolve, file)), place)
        for file, (data, place) in documents.items()
    ]


def _read(name: str, content: bytes, sources: Sources, documents: dict[str, Entry], above: tuple[str, ...]) -> None:
    file = sources.shown(name)
    text = decode_text(content, file)
    data, place = parse_toml(text, file), Place(file, text)
    _check_format(data, place)
    # Names cannot be checked until every file is read, but their tables must be well formed to collect them.
    checked(data, Library if above else LevelFile, place, lambda _, name: name)
    for i, written in enumerate(data.get("include", [])):
        item = place / "include" / i
        try:
            included = resolve_name(written, name)
            included_content = sources.read(included)
        except (ValueError, ContentError) as error:
            item.refuse(str(error))
        if included in (*above, name):
            item.refuse(f"these files include each other: {' -> '.join([*above, name, included])}")
        if len(above) >= limits.NESTING:
            item.refuse(f"includes are nested more than {limits.NESTING} deep")
        if included not in documents:
            _read(included, included_content, sources, documents, (*above, name))
    documents[name] = Entry(data, place)


def _check_format(data: dict[str, Any], place: Place) -> None:
    if "format" not in data:
        place.refuse(f"{'the key format is missing' if data else 'the file is empty'}; start it with format = {FORMAT}")
    version = data["format"]
    if type(version) in (int, float) and FORMAT < version < limits.WHOLE_NUMBER:
        (place / "format").refuse(f"format {version:g} is newer than this release reads ({FORMAT}); upgrade tui-shmup")
    if version != FORMAT:
        (place / "format").refuse(f"write format = {FORMAT}, as a number with no quotes")


def _defined_names(documents: list[Entry]) -> dict[str, dict[str, None]]:
    layers = [name for data, _ in documents for name in data.get("layers", {}).get("names", [])]
    names = {
        kind: dict.fromkeys(name for data, _ in documents for name in data.get(f"{kind}s", {}))
        for kind in ("prefab", "sprite", "backdrop")
    }
    names["layer"] = dict.fromkeys(["default", *layers])
    names["actor"] = dict.fromkeys(actor["name"] for actor in documents[-1].data.get("actors", []) if "name" in actor)
    return names
