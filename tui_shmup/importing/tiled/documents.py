"""Reading a map, a tileset or a template as TMX elements, whether it was saved as XML or as JSON.

The two formats say the same things, and a map in one may use files in the other. So JSON is translated as it is read.
"""

import json
import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from tui_shmup.content import limits
from tui_shmup.content.bulletml.xml import decode_xml
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_bytes

_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_ITEM_TAGS = {"tilesets": "tileset", "objects": "object", "tiles": "tile", "properties": "property"}
_PLACE_KEYS = ("x", "y", "width", "height", "rotation", "offsetx", "offsety")
_MARKERS = ("ellipse", "point", "capsule", "text")  # in TMX, each is a child that gives an object its kind


def read_document(path: Path, tag: str) -> Element:
    """Read a file whose root is a <map>, a <tileset> or a <template>. Raises ContentError."""
    file = str(path)
    text = decode_xml(read_bytes(path, limits.IMPORT_BYTES))
    if not text.strip():
        raise ContentError(file, 1, "the file is empty")
    if text.lstrip()[0] not in "<{":
        raise ContentError(file, 1, f"this is not a Tiled {tag}: it is neither XML nor a JSON object")
    root = _from_xml(text, file) if text.lstrip()[0] == "<" else _from_json(text, file, tag)
    if root.tag != tag:
        raise ContentError(file, 1, f"this is not a Tiled {tag}: it holds a {root.tag}")
    return root


def _from_xml(text: str, file: str) -> Element:
    if "<!ENTITY" in text:
        raise ContentError(file, None, "entity declarations are not allowed; write the text in place")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        line = error.position[0] + text[: text.index("<")].count("\n")
        raise ContentError(file, line, f"not valid XML: {expat.ErrorString(error.code)}") from None
    for element in root.iter():
        element.tag = re.sub(r"^{.*}", "", element.tag) if element.tag[0] == "{" else element.tag
    return root


def _from_json(text: str, file: str, tag: str) -> Element:
    try:
        table = json.loads(text, parse_float=_number)
        return _element(str(table.get("type") or tag), table)
    except json.JSONDecodeError as error:
        raise ContentError(file, error.lineno, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise ContentError(file, None, "its lists and objects are nested too deeply") from None
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ContentError(file, None, f"this is not laid out as a Tiled {tag}: {error!r}") from None


def _number(text: str) -> float:
    """Read 1.0 as 1, since tiles and ids must be whole."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _element(tag: str, table: dict[str, Any]) -> Element:
    element = Element(tag)
    for key, value in table.items():
        if key == "layers":
            element.extend([_element(_LAYER_TAGS.get(layer.get("type"), "unknown"), layer) for layer in value])
        elif key == "properties":  # a list, or before Tiled 1.2 an object
            names = value if isinstance(value, dict) else [item["name"] for item in value or ()]
            SubElement(element, key).extend([Element("property", name=str(name)) for name in names])
        elif key in _ITEM_TAGS:  # before Tiled 1.2, tiles were an object by id
            items = [item | {"id": number} for number, item in value.items()] if isinstance(value, dict) else value
            element.extend([_element(_ITEM_TAGS[key], item) for item in items])
        elif key in ("polygon", "polyline") and value is not None:
            SubElement(element, key, points=" ".join(f"{point['x']},{point['y']}" for point in value))
        elif key in _MARKERS and value:
            SubElement(element, key)
        elif key == "image":
            size = {side: str(table[f"image{side}"]) for side in ("width", "height") if f"image{side}" in table}
            SubElement(element, key, size, source=str(value))
        elif key in ("tileset", "object", "tileoffset", "objectgroup") and value:
            element.append(_element(key, value))
        elif isinstance(value, str | int | float) and key != "data":
            element.set(key, str(int(value) if isinstance(value, bool) else value))
        elif key in _PLACE_KEYS:
            element.set(key, json.dumps(value))  # so that it is refused, and not taken for 0
    if tag == "layer":
        element.append(_tile_data(table))
    return element


def _tile_data(layer: dict[str, Any]) -> Element:
    data = Element(
        "data", encoding=str(layer.get("encoding") or "csv"), compression=str(layer.get("compression") or "")
    )
    if "chunks" not in layer:
        data.text = _tile_text(layer.get("data", []))
    for chunk in layer.get("chunks", ()):
        place = {key: str(chunk[key]) for key in ("x", "y", "width", "height")}
        SubElement(data, "chunk", place).text = _tile_text(chunk["data"])
    return data


def _tile_text(tiles: str | list[int]) -> str:
    return tiles if isinstance(tiles, str) else ",".join(map(str, tiles))
