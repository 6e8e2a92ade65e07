"""Building a level from a Tiled map. docs/importing.md says what each part of a map becomes."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple, NoReturn

import numpy as np
from msgspec import ValidationError
from pytiled_parser.layer import ImageLayer, Layer, LayerGroup, ObjectLayer, TileLayer
from pytiled_parser.tiled_object import Polygon

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.files import to_nfc
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.editor.document.changes import Data
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.trig import Point
from tui_shmup.importing.output import Imported, as_name
from tui_shmup.importing.pictures import painting_of, read_picture
from tui_shmup.importing.tiled.classes import GOAL, PLAYER, Prefabs, solid
from tui_shmup.importing.tiled.outlines import TileRun, outlines_of
from tui_shmup.importing.tiled.reader import read_map
from tui_shmup.importing.tiled.shapes import MapToWorld, keys_of, rounded
from tui_shmup.importing.tiled.start import free_start

_SCROLL_SPEED = 2  # units a second
_SLACK = 0.01  # units by which a map may be larger than the screen, and still count as fitting


class MapOptions(NamedTuple):
    pixels_per_unit: float | None = None  # by default, the map is as wide as the screen
    solid_layers: Sequence[str] = ()
    includes: Sequence[str] = ()  # as the level will name them


class _PlacedLayer(NamedTuple):
    layer: Layer
    offset: Point  # in pixels, with those of its groups
    name: str
    full_name: str  # such as group/layer


def import_map(path: Path, output: Path, options: MapOptions) -> Imported:
    """Build the level that is to be saved as `output`. Raises ContentError."""
    return _LevelBuilder(path, output, options).build()


class _LevelBuilder:
    def __init__(self, path: Path, output: Path, options: MapOptions) -> None:
        self._path = path
        self._solid_names = [to_nfc(name) for name in options.solid_layers]
        self._map = read_map(path)
        self._layers = list(_flattened(self._map.layers, (0, 0), ""))
        self._prefabs = Prefabs(output, options.includes)
        self._notes: list[str] = []
        left, top, right, bottom = self._extent()
        unit = options.pixels_per_unit or (right - left) / SCREEN_WIDTH
        self._to_world = MapToWorld(left, bottom, unit)
        self._bounds = Bounds(*self._to_world.point(left, bottom), *self._to_world.point(right, top))

    def build(self) -> Imported:
        objects = self._objects()
        terrain = self._terrain()
        actors = [*objects, *terrain]
        if not any(self._has(actor, "pilot") for actor in objects):
            actors += self._default_ship(actors)
        _make_names_unique(actors)
        data: Data = {"name": as_name(self._path.stem), "include": self._prefabs.includes}
        data |= self._camera() | self._goal(objects) | self._painting()
        if self._map.has_tilesets:
            self._notes.append("left out the tilesets' pictures and collision shapes")
        for file in self._map.missing_tilesets:
            self._notes.append(f"its tileset {file} is missing, but no object needs it")
        if self._map.properties:
            self._notes.append(f"left out the custom properties {_listed(self._map.properties)}")
        if self._prefabs.unfinished:
            self._notes.append(f"new prefabs to fill in, one for each class: {_listed(self._prefabs.unfinished)}")
        summary = f"actors from objects: {len(objects):,}; outlines from tiles: {len(terrain):,}"
        return Imported(data | {"prefabs": self._prefabs.new, "actors": actors}, summary, self._notes)

    def _refuse(self, problem: str) -> NoReturn:
        raise ContentError(str(self._path), None, problem)

    def _extent(self) -> tuple[float, float, float, float]:
        """Return the map's left, top, right and bottom in pixels. An infinite one grows to hold all its tiles."""
        corners = [(0, 0), self._map.size] if all(self._map.size) else []
        for placed in self._layers if self._map.is_infinite else ():
            for chunk in (placed.layer.chunks or ()) if isinstance(placed.layer, TileLayer) else ():
                rows, columns = np.array(chunk.data).nonzero()
                if rows.size:
                    x, y = chunk.coordinates
                    corners += [(x + columns.min(), y + rows.min()), (x + columns.max() + 1, y + rows.max() + 1)]
        if not corners:
            self._refuse("this infinite map has no size and no tiles")
        pixels = np.array(corners) * self._map.tile_size
        (left, top), (right, bottom) = pixels.min(axis=0).tolist(), pixels.max(axis=0).tolist()
        return left, top, right, bottom

    def _objects(self) -> list[Data]:
        """Make an actor of each object that can be one, and see that its class has a prefab."""
        actors = list(self._object_actors())
        shapeless = {actor.get("prefab") for actor in actors if "collider" not in actor}
        for prefab_name in dict.fromkeys(actor["prefab"] for actor in actors if "prefab" in actor):
            self._prefabs.define(prefab_name, is_solid=prefab_name not in shapeless)
        for actor in actors:
            if self._has(actor, "pilot"):  # a shape only marks the start, and would be a huge hitbox
                actor.pop("collider", None)
            elif "collider" in actor and not self._has(actor, "collider"):
                actor |= solid(actor["collider"])
        return actors

    def _object_actors(self) -> Iterator[Data]:
        for placed in self._layers:
            for thing in placed.layer.tiled_objects if isinstance(placed.layer, ObjectLayer) else ():
                kind = type(thing).__name__.lower()
                label = f"the {kind} {repr(thing.name) if thing.name else thing.id} in {placed.full_name!r}"
                try:
                    keys = keys_of(thing, self._to_world.shifted(placed.offset))
                except ValueError as error:
                    self._notes.append(f"left out {label}: {error}")
                    continue
                if isinstance(thing, Polygon) and len(keys["collider"]["polygon"]) < len(thing.points):
                    self._notes.append(f"cut a small loop off {label}, where it crossed itself")
                prefab = {"prefab": as_name(thing.class_)} if thing.class_ else {}
                yield {"name": as_name(thing.name or f"{thing.class_ or kind}_{thing.id}"), **prefab, **keys}

    def _has(self, actor: Data, component: str) -> bool:
        return "prefab" in actor and self._prefabs.has(actor["prefab"], component)

    def _terrain(self) -> list[Data]:
        """Merge the solid layers into outlines. Layers with the same offset are merged with each other too."""
        tile_layers = [placed for placed in self._layers if isinstance(placed.layer, TileLayer)]
        known = dict.fromkeys(name for placed in tile_layers for name in (placed.name, placed.full_name))
        for name in self._solid_names:
            if name not in known:
                self._refuse(f"it has no tile layer named {name!r}; {suggestion(name, filter(None, known))}")
        by_offset: dict[Point, list[_PlacedLayer]] = {}
        for placed in tile_layers:
            if placed.name in self._solid_names or placed.full_name in self._solid_names:
                by_offset.setdefault(placed.offset, []).append(placed)
            else:
                self._notes.append(f"left out the tile layer {placed.full_name!r}; --solid would make it terrain")
        actors = []
        width, height = self._map.tile_size
        for offset, layers in by_offset.items():
            to_world = self._to_world.shifted(offset)
            for outline in outlines_of(self._runs(placed.layer for placed in layers)):
                # In the world's own coordinates, so that rounding moves a shared corner alike in both outlines.
                polygon = [rounded(to_world.point(x * width, y * height)) for x, y in outline]
                actors.append({"name": as_name(layers[0].layer.name or "tiles"), **solid({"polygon": polygon})})
        return actors

    def _runs(self, layers: Iterable[Layer]) -> list[TileRun]:
        runs: list[TileRun] = []
        for chunk in (chunk for layer in layers if isinstance(layer, TileLayer) for chunk in layer.chunks or ()):
            x, y = map(int, chunk.coordinates)
            rows, columns = np.nonzero(np.diff(np.array(chunk.data) != 0, prepend=False, append=False))
            if len(runs) + len(rows) // 2 > limits.IMPORT_RUNS:
                self._refuse(f"its solid layers have more than the limit of {limits.IMPORT_RUNS:,} rows of tiles")
            runs += map(TileRun, (rows[::2] + y).tolist(), (columns[::2] + x).tolist(), (columns[1::2] + x).tolist())
        return runs

    def _default_ship(self, actors: list[Data]) -> list[Data]:
        self._prefabs.define(PLAYER, is_solid=False)
        try:
            start = free_start(actors, self._bounds)
        except (ValueError, ValidationError):
            self._refuse("a shape is too large or too small at this scale; give another --pixels-per-unit")
        advice = f"give a point the class {PLAYER!r} to place it"
        if start is None or not self._prefabs.has(PLAYER, "pilot"):
            self._notes.append(f"the level has no ship, since none fits; {advice}")
            return []
        self._notes.append(f"added a ship at {rounded(start)}; {advice}")
        return [{"name": PLAYER, "prefab": PLAYER, "at": rounded(start)}]

    def _camera(self) -> Data:
        """Scroll up a map that is only taller than the screen, and follow the ship over a wider one."""
        if self._bounds.right > SCREEN_WIDTH / 2 + _SLACK:
            return {"camera": {"follow": True}}
        if (above := self._bounds.top - SCREEN_HEIGHT / 2) > _SLACK:
            [seconds] = rounded([min(above / _SCROLL_SPEED, limits.SECONDS)])
            return {"camera": {"scroll": [0, _SCROLL_SPEED], "stop_after": seconds}}
        return {}

    def _goal(self, actors: list[Data]) -> Data:
        goal: Data = {}
        for actor in actors:
            if actor.get("prefab", "").lower() == GOAL:
                goal.setdefault("reach", actor["name"])
            elif self._has(actor, "boss"):
                goal["defeat"] = actor["prefab"]
        if not goal:
            self._notes.append(f"the level has no goal; give an object the class {GOAL!r}")
        return {"goal": goal} if goal else {}

    def _painting(self) -> Data:
        """Make the lowest image layer that can be read an area's backdrop."""
        keys: Data = {}
        for layer, offset, _, layer_name in self._layers:
            if isinstance(layer, ImageLayer):
                try:
                    if keys:
                        raise ContentError(str(layer.image), None, "only one becomes the backdrop")
                    keys = self._painted_area(layer, self._to_world.shifted(offset))
                    self._notes.append(f"the image layer {layer_name!r} became the backdrop")
                except ContentError as error:
                    self._notes.append(f"left out the image layer {layer_name!r}: {error}")
        return keys

    def _painted_area(self, layer: ImageLayer, to_world: MapToWorld) -> Data:
        path = self._path.parent / layer.image
        if not os.path.isfile(path):  # noqa: PTH113 - this one never raises
            raise ContentError(str(path), None, "no such picture")
        [picture] = read_picture(path, still=True).frames
        name = f"{as_name(layer.name) or 'painting'}_image"
        area = {
            "name": "",
            "at": rounded(to_world.point(picture.width / 2, picture.height / 2)),
            "size": rounded(map(abs, to_world.vector(*picture.size))),
            "backdrop": name,
        }
        return {"backdrops": {name: {"painting": painting_of(picture, to_world.pixels_per_unit)}}, "areas": [area]}


def _flattened(layers: list[Layer], offset: Point, prefix: str) -> Iterator[_PlacedLayer]:
    for layer in layers:
        shifted = offset[0] + layer.offset.x, offset[1] + layer.offset.y
        name = to_nfc(layer.name)
        if isinstance(layer, LayerGroup):
            yield from _flattened(layer.layers or [], shifted, f"{prefix}{name}/")
        else:
            yield _PlacedLayer(layer, shifted, name, prefix + name)


def _make_names_unique(actors: list[Data]) -> None:
    """Let the first actor with each name keep it, and number the others."""
    taken = {actor["name"] for actor in actors}
    numbers: dict[str, Iterator[int]] = {}
    for actor in actors:
        name = actor["name"]
        if name in numbers:
            actor["name"] = next(new for number in numbers[name] if (new := f"{name}_{number}") not in taken)
            taken.add(actor["name"])
        else:
            numbers[name] = count(2)


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names))
