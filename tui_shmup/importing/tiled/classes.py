"""What the class of a map's object makes it: a prefab that exists, or a new one for the author to fill in."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.schema.level import Level
from tui_shmup.importing.output import file_text

PLAYER = "player"
GOAL = "goal"

_LAYERS = "builtin:common/layers.toml"
_BUILT_IN_SHIP = "arrow"
_BUILT_IN_PREFABS = [f"builtin:common/{name}.toml" for name in ("ships", "enemies", "pickups", "terrain")]


def solid(shape: dict[str, Any]) -> dict[str, Any]:
    """Return the components of terrain with this shape."""
    return {"body": {"kind": "static"}, "collider": {"layer": "Terrain"} | shape}


class Prefabs:
    """The prefabs of the level being written. The author's own files come before the built-in ones."""

    def __init__(self, output: Path, includes: Sequence[str]) -> None:
        """Raises ContentError if an include does not load."""
        self.includes = [_LAYERS, *includes]
        self.new: dict[str, dict[str, Any]] = {}
        self.unfinished: list[str] = []  # the new ones that do nothing yet
        self._output = output
        self._included = self._load(self.includes)
        self._built_in = {file: self._load([file]).prefabs for file in _BUILT_IN_PREFABS}

    def define(self, name: str, *, is_solid: bool) -> None:
        """See that there is a prefab for a class. A new one is solid if asked, and has any sprite of its name."""
        if name in self.new or self._include(name):
            return
        table: dict[str, Any] = {}
        if name.lower() == PLAYER and (ship := self._ship()):
            table = {"prefab": ship}
        elif name.lower() == GOAL:
            table = {"collider": {"layer": "Zone", "circle": 1}}
        else:
            table = solid({"box": [1, 1]}) if is_solid else {}
            self.unfinished.append(name)
        self.new[name] = table | ({"sprite": name} if name in self._included.sprites else {})

    def has(self, name: str, component: str) -> bool:
        """Tell whether a prefab that has been defined has a component."""
        table = self.new.get(name, {"prefab": name})
        base = self._included.prefabs.get(table.get("prefab", ""))
        return component in table or (base is not None and getattr(base.spec, component) is not None)

    def _ship(self) -> str | None:
        ships = [name for name, prefab in self._included.prefabs.items() if prefab.spec.pilot]
        return ships[0] if ships else _BUILT_IN_SHIP if self._include(_BUILT_IN_SHIP) else None

    def _include(self, name: str) -> bool:
        """Include the built-in file that has this prefab, if one is needed. Return whether the prefab is there."""
        for file, prefabs in self._built_in.items():
            if name in prefabs and name not in self._included.prefabs and self.new.keys().isdisjoint(prefabs):
                with suppress(ContentError):  # the author's files use one of its names
                    self._included = self._load([*self.includes, file])
                    self.includes.append(file)
        return name in self._included.prefabs

    def _load(self, includes: list[str]) -> Level:
        name = self._output.name
        return level_from_files(name, {name: file_text({"include": includes}).encode()}, self._output.parent)
