"""Reading a map into pytiled-parser's layers and objects.

That parser expects a map exactly as a recent Tiled saves it. It requires attributes that the format makes optional,
lets a JSON template override its instance, mixes up the tiles of templates, and sets no limits. So each layer is first
put in a plain form here: numbers are checked, defaults filled in, templates applied and tile data turned into CSV.

A tile object is also given its tile's class and size, and its position becomes that of its top left corner, as for
every other object. Nothing else needs the tilesets, so one may be missing if no object uses it.
"""

import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element

from pytiled_parser.layer import Layer
from pytiled_parser.parsers.tmx.layer import parse as parse_layer

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError
from tui_shmup.geometry.trig import Point, turned
from tui_shmup.importing.tiled.documents import read_document
from tui_shmup.importing.tiled.tile_data import as_csv

CAPSULE = "capsule"  # the property that marks one, since the parser takes it for a rectangle

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_SHAPE_TAGS = ("ellipse", "point", "polygon", "polyline", "text", CAPSULE)
_TILE_ID_BITS = 0x0FFFFFFF  # the rest say how it is flipped
# Where in its rectangle a tile object's position is, as shares of the width and the height.
_ALIGNMENTS = {
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


class TiledMap(NamedTuple):
    size: Point  # in tiles
    tile_size: Point  # in pixels
    is_infinite: bool
    layers: list[Layer]
    has_tilesets: bool
    missing_tilesets: list[Path]
    properties: list[str]  # the names of all custom properties, none of which is imported


class _Tileset(NamedTuple):
    first_id: int
    element: Element
    tiles: dict[str | None, Element]  # by their ids within it
    missing_file: Path | None


def read_map(path: Path) -> TiledMap:
    """Read an orthogonal map, with its tilesets and templates. Raises ContentError."""
    return _MapReader(path).read()


class _MapReader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._root = read_document(path, "map")
        self._tilesets: list[_Tileset] = []
        self._templates: dict[str, tuple[Element, list[_Tileset]]] = {}
        self._linked: dict[tuple[str, str], Element] = {}
        self._tile_count = 0
        self._object_count = 0

    def read(self) -> TiledMap:
        root = self._root
        orientation = root.get("orientation")
        if orientation is None:
            self._refuse(root, "this is not a Tiled map: it has no orientation")
        if orientation != "orthogonal":
            self._refuse(root, f"the map is {orientation}, and only orthogonal maps can be imported")
        is_infinite = root.get("infinite") in ("1", "true")
        least = 0 if is_infinite else 1
        size = self._number(root, "width", least), self._number(root, "height", least)
        tile_size = self._number(root, "tilewidth", 1), self._number(root, "tileheight", 1)
        self._tilesets = self._tilesets_of(root, self._path.parent)
        layers = [parse_layer(layer, "utf-8") for layer in self._plain_layers(root, depth=0)]
        documents = [root, *self._linked.values()]
        properties = list(dict.fromkeys(one.get("name", "") for file in documents for one in file.iter("property")))
        missing = [tileset.missing_file for tileset in self._tilesets if tileset.missing_file]
        return TiledMap(size, tile_size, is_infinite, layers, bool(self._tilesets), missing, properties)

    def _refuse(self, element: Element, problem: str) -> NoReturn:
        name = element.get("name") or element.get("id")
        where = "" if element is self._root else f"the {element.tag} {name!r}: " if name else f"a {element.tag}: "
        raise ContentError(str(self._path), None, where + problem)

    def _number(self, element: Element, key: str, least: float = -limits.COORDINATE, default: float = 0) -> float:
        if key not in element.attrib and default < least:
            self._refuse(element, f"its {key} is missing")
        return self._checked(element, key, element.get(key, str(default)), least)

    def _checked(self, element: Element, key: str, text: str, least: float = -limits.COORDINATE) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not least <= number <= limits.COORDINATE:
            self._refuse(element, f"its {key} is {text!r}, not a number from {least:g} to {limits.COORDINATE:g}")
        return number

    def _plain_layers(self, parent: Element, depth: int) -> Iterator[Element]:
        if depth > limits.NESTING:
            self._refuse(parent, f"groups may be nested at most {limits.NESTING} deep")
        for layer in parent:
            if layer.tag not in _LAYER_TAGS:
                continue
            plain = Element(layer.tag, name=layer.get("name", ""))
            for axis in "xy":
                old_place = self._number(layer, axis) if layer.tag == "imagelayer" else 0  # before Tiled 0.15
                plain.set(f"offset{axis}", str(self._number(layer, f"offset{axis}") + old_place))
            if layer.tag == "group":
                plain.extend(list(self._plain_layers(layer, depth + 1)))
            elif layer.tag == "objectgroup":
                plain.extend([self._plain_object(element) for element in layer.findall("object")])
            elif layer.tag == "imagelayer":
                image = layer.find("image")
                plain.append(Element("image", source="" if image is None else image.get("source", "")))
            else:
                self._add_tiles(layer, plain)
            yield plain

    def _add_tiles(self, layer: Element, plain: Element) -> None:
        """Give a plain layer its tiles as chunks, of which a finite map has one."""
        data = layer.find("data")
        plain.attrib |= {"width": "0", "height": "0"}
        if data is None:
            return
        holders = [(chunk, chunk) for chunk in data.findall("chunk")]
        if not holders and ((data.text or "").strip() or len(data)):
            holders = [(data, layer if "width" in layer.attrib else self._root)]
        chunks = Element("data", encoding="csv")
        for holder, place in holders:
            width, height = (int(self._number(place, side, 1)) for side in ("width", "height"))
            self._tile_count += width * height
            if self._tile_count > limits.IMPORT_TILES:
                self._refuse(layer, f"the map has more than the limit of {limits.IMPORT_TILES:,} tiles")
            corner = {axis: str(int(self._number(place, axis))) for axis in "xy"}
            chunk = Element("chunk", corner, width=str(width), height=str(height))
            try:
                chunk.text = as_csv(holder, data.get("encoding", ""), data.get("compression", ""), width * height)
            except ValueError as error:
                self._refuse(layer, str(error))
            chunks.append(chunk)
        if holders:
            plain.append(chunks)

    def _plain_object(self, own: Element) -> Element:
        self._object_count += 1
        if self._object_count > limits.TOTAL_BLUEPRINTS:
            self._refuse(own, f"the map has more than the limit of {limits.TOTAL_BLUEPRINTS:,} objects")
        template, tilesets = self._template(own.attrib["template"]) if own.get("template") else (own, self._tilesets)
        merged = Element("object", template.attrib | own.attrib)
        plain = Element("object", name=merged.get("name", ""), type=_class_of(own) or _class_of(template))
        plain.set("id", str(int(self._number(merged, "id", default=self._object_count))))
        for key in ("x", "y", "width", "height", "rotation"):
            plain.set(key, str(self._number(merged, key)))
        shapes = [child for source in (own, template) for child in source if child.tag in _SHAPE_TAGS]
        if merged.get("gid", "0") != "0":
            self._place_tile(plain, merged.attrib["gid"], self._tilesets if "gid" in own.attrib else tilesets)
        elif shapes:
            plain.append(self._plain_shape(shapes[0], merged))
        return plain

    def _plain_shape(self, shape: Element, owner: Element) -> Element:
        if shape.tag == CAPSULE:
            properties = Element("properties")
            properties.append(Element("property", name=CAPSULE, value=""))
            return properties
        points = []
        for pair in shape.get("points", "").split() or ["0,0"]:
            x, _, y = pair.partition(",")
            points.append(f"{self._checked(owner, 'point', x)},{self._checked(owner, 'point', y)}")
        return Element(shape.tag, points=" ".join(points))

    def _place_tile(self, plain: Element, gid: str, tilesets: list[_Tileset]) -> None:
        tile_id = int(gid) & _TILE_ID_BITS if gid.isdecimal() and len(gid) <= 10 else 0
        tileset = next((tileset for tileset in tilesets if tileset.first_id <= tile_id), None)
        if tileset is None:
            self._refuse(plain, f"its tile {gid} is in none of the map's tilesets")
        if tileset.missing_file:
            self._refuse_missing(tileset.missing_file, "tileset")
        tile = tileset.tiles.get(str(tile_id - tileset.first_id), Element("tile"))
        image, offset = tile.find("image"), tileset.element.find("tileoffset")
        alignment = _ALIGNMENTS.get(tileset.element.get("objectalignment", ""), _ALIGNMENTS["bottomleft"])
        to_corner = []
        for axis, side, share in zip("xy", ("width", "height"), alignment, strict=True):
            natural = self._number(tileset.element, f"tile{side}")
            natural = natural if image is None else self._number(image, side, default=natural)
            length = float(plain.attrib[side]) or natural
            plain.set(side, str(length))
            shift = 0 if offset is None or not natural else self._number(offset, axis) * length / natural
            to_corner.append(shift - share * length)
        dx, dy = turned((to_corner[0], to_corner[1]), -float(plain.attrib["rotation"]))  # y runs down
        plain.set("x", str(float(plain.attrib["x"]) + dx))
        plain.set("y", str(float(plain.attrib["y"]) + dy))
        plain.set("type", plain.get("type") or _class_of(tile))
        plain.set("gid", str(tile_id))

    def _template(self, name: str) -> tuple[Element, list[_Tileset]]:
        """Return a template's object, and the tilesets by which it numbers its tile."""
        if name not in self._templates:
            path = _beside(self._path.parent, name)
            root = self._read_linked(path, "template")
            element = root.find("object")
            if element is None:
                raise ContentError(str(path), None, "this template holds no object")
            self._templates[name] = element, self._tilesets_of(root, path.parent)
        return self._templates[name]

    def _tilesets_of(self, root: Element, folder: Path) -> list[_Tileset]:
        """Read a map's or a template's tilesets, the last first."""
        references = root.findall("tileset")
        if len(references) > limits.LEVEL_FILES:
            self._refuse(root, f"it has more than the limit of {limits.LEVEL_FILES} tilesets")
        tilesets = [self._tileset(reference, folder) for reference in references]
        return sorted(tilesets, key=lambda tileset: -tileset.first_id)

    def _tileset(self, reference: Element, folder: Path) -> _Tileset:
        """Read a tileset that is embedded, or the file that its `source` names."""
        first_id = int(self._number(reference, "firstgid", 1, default=1))
        element = reference
        source = reference.get("source", "")
        if source and not source.startswith((":", "qrc:")):  # those are inside Tiled itself
            path = _beside(folder, source)
            if not os.path.isfile(path):  # noqa: PTH113 - this one never raises
                return _Tileset(first_id, element, {}, path)
            element = self._read_linked(path, "tileset")
        return _Tileset(first_id, element, {tile.get("id"): tile for tile in element.findall("tile")}, None)

    def _refuse_missing(self, path: Path, tag: str) -> NoReturn:
        self._refuse(self._root, f"its {tag} {path} is missing; put it there, or mend the link in Tiled")

    def _read_linked(self, path: Path, tag: str) -> Element:
        if not os.path.isfile(path):  # noqa: PTH113 - this one never raises
            self._refuse_missing(path, tag)
        key = os.path.realpath(path), tag
        if key not in self._linked:
            self._linked[key] = read_document(path, tag)
        return self._linked[key]


def _beside(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")


def _class_of(element: Element) -> str:
    return element.get("class") or element.get("type") or ""  # only Tiled 1.9 called it class
