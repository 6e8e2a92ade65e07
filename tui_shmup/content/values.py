"""The kinds of value in a level file. The validator and the editor's forms both read these annotations."""

from typing import Annotated

import msgspec
from msgspec import Meta

from tui_shmup.content import limits


class SchemaTable(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of every struct that describes a TOML table.

    The docstring under each field is its description in the JSON Schema and in the editor's forms.
    A `__post_init__` may raise ValueError to refuse a combination of keys.
    """


Number = Annotated[float, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
NonNegative = Annotated[float, Meta(ge=0, le=limits.COORDINATE)]
Size = Annotated[float, Meta(ge=limits.SMALLEST_SIZE, le=limits.COORDINATE)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Seconds = Annotated[float, Meta(ge=0, le=limits.SECONDS)]
Integer = Annotated[int, Meta(ge=-limits.WHOLE_NUMBER, le=limits.WHOLE_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.WHOLE_NUMBER)]
SmallCount = Annotated[int, Meta(ge=1, le=99)]
Vector = tuple[Number, Number]
Extent = tuple[Size, Size]
Points = Annotated[tuple[Vector, ...], Meta(max_length=limits.OUTLINE_POINTS)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", description='a colour such as "#40c0ff"')]

# Names of things defined elsewhere in the level.
LayerName = Annotated[str, Meta(extra={"names": "layer"})]
PrefabName = Annotated[str, Meta(extra={"names": "prefab"})]
SpriteName = Annotated[str, Meta(extra={"names": "sprite"})]
BackdropName = Annotated[str, Meta(extra={"names": "backdrop"})]
ActorName = Annotated[str, Meta(extra={"names": "actor"})]
FileName = Annotated[str, Meta(max_length=limits.TEXT_LENGTH, extra={"names": "file"})]  # relative to its own file
TuneName = Annotated[str, Meta(max_length=limits.TEXT_LENGTH, extra={"names": "tune"})]  # a file, likewise
