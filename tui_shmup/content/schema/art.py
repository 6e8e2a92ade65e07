"""How things look. The simulation reads none of this."""

from typing import Annotated, Literal

from msgspec import Meta

from tui_shmup.content import limits
from tui_shmup.content.toml.locations import LocatedTable, Location
from tui_shmup.content.toml.validation import to_struct
from tui_shmup.content.values import Colour, Fraction, NonNegative, Number, SchemaTable, Size, Vector

Role = Literal[
    "scenery", "zone", "hazard", "door", "terrain", "prop", "pickup", "shot", "boss", "enemy", "player", "bullet"
]
Texture = Literal["plain", "strata", "speckle", "bricks", "stripes", "waves"]

PIXELS_PER_UNIT = 3  # of a sprite's frames; its fine frames have twice as many
CLEAR = "."

Frames = Annotated[tuple[str, ...], Meta(max_length=limits.SPRITE_FRAMES)]


def frame_rows(frame: str) -> list[str]:
    """Split a frame into rows. Indentation and blank lines mean nothing, so a frame can be one line."""
    return frame.split()


class Sprite(SchemaTable, frozen=True):
    """Text art, centred on its actor. Each character of a frame is one pixel, a third of a unit wide."""

    palette: dict[str, Colour]
    frames: Frames
    fine_frames: Frames = ()  # for large terminals: pixels half as wide
    active_palette: dict[str, Colour] = {}  # noqa: RUF012 - msgspec copies it
    frames_per_second: NonNegative = 8.0
    symmetric: bool = False  # each row is the left half and the middle pixel
    turns: bool = True
    engines: Annotated[tuple[Vector, ...], Meta(max_length=limits.ORNAMENTS)] = ()  # where flames start, in units


def build_sprite(entry: LocatedTable) -> Sprite:
    """Build a sprite, and refuse it if its frames and palettes do not go together."""
    location = entry.location
    sprite = to_struct(entry.data, Sprite, location)
    for key in sprite.palette:
        if len(key) != 1 or key == CLEAR or key.isspace():
            problem = f"the palette key {key!r} must be one character, and not '{CLEAR}' or a space"
            (location / "palette" / key).refuse(problem)
    for key in sprite.active_palette:
        if key not in sprite.palette:
            (location / "active_palette" / key).refuse(f"active_palette has {key!r}, which is not in the palette")
    if not sprite.frames:
        (location / "frames").refuse("frames is empty; give at least one")
    if sprite.fine_frames and len(sprite.fine_frames) != len(sprite.frames):
        problem = f"give as many fine_frames as frames ({len(sprite.frames)}), not {len(sprite.fine_frames)}"
        (location / "fine_frames").refuse(problem)
    characters = {CLEAR, *sprite.palette}
    for key, kind, frames in (("frames", "frame", sprite.frames), ("fine_frames", "fine frame", sprite.fine_frames)):
        for index, frame in enumerate(frames):
            _check_frame(f"{kind} {index + 1}", frame_rows(frame), characters, location / key / index)
    return sprite


def _check_frame(name: str, rows: list[str], characters: set[str], location: Location) -> None:
    if not rows:
        location.refuse(f"{name} is empty; draw it with palette characters, and '{CLEAR}' where it is clear")
    if max(len(rows), len(rows[0])) > limits.SPRITE_SIDE:
        location.refuse(f"{name} is {len(rows[0])} by {len(rows)} pixels; the limit is {limits.SPRITE_SIDE} each way")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            location.refuse(
                f"row {number} of {name} is {len(row)} wide but row 1 is {len(rows[0])}; "
                f"write '{CLEAR}', not a space, for a clear pixel"
            )
        if not characters.issuperset(row):
            location.refuse(f"row {number} of {name} uses {min(set(row) - characters)!r}, which is not in the palette")


class Paint(SchemaTable, frozen=True):
    """The colours of an actor that is drawn from its collider's outline. Those left out follow from the others."""

    rim: Colour | None = None
    fill: Colour | None = None
    depth: Colour | None = None
    top: Colour | None = None  # the rim where it faces up: grass, snow
    texture: Texture | None = None


class Particles(SchemaTable, frozen=True):
    """Stars or weather: small dim glyphs, which cannot be mistaken for bullets."""

    colour: Colour = "#4a5478"
    count: Annotated[int, Meta(ge=0, le=limits.SPECKS)] = 30  # on one screen
    glyphs: Annotated[str, Meta(pattern="^[.,'`:/|~-]+$", description="some of the glyphs . , ' ` : / | ~ -")] = "."
    drift: Vector = (0.0, 0.0)  # units/s, of the nearest
    parallax: Fraction = 0.1


class Disc(SchemaTable, frozen=True):
    """A sun, moon or planet."""

    colour: Colour
    at: Vector = (0.0, 0.0)
    radius: Size = 2.0
    shadow: Fraction = 0.0  # how much of it is night
    parallax: Fraction = 0.0


class Ridge(SchemaTable, frozen=True):
    """A silhouette that grows from one edge of the screen."""

    colour: Colour
    shape: Literal["peaks", "hills", "billows", "pines", "towers"] = "peaks"
    edge: Literal["bottom", "top", "left", "right"] = "bottom"
    height: Number = 3.0  # units from that edge to its lowest point
    rise: NonNegative = 3.0  # units from there to its highest
    width: Size = 5.0  # of one peak
    crest: Colour | None = None
    drift: Vector = (0.0, 0.0)  # units/s
    parallax: Fraction = 0.3


class Clouds(SchemaTable, frozen=True):
    colour: Colour
    cover: Fraction = 0.3
    size: Size = 5.0  # units across one cloud
    drift: Vector = (0.0, 0.0)  # units/s
    parallax: Fraction = 0.3


class Backdrop(SchemaTable, frozen=True):
    """A picture behind the field that collides with nothing. Parallax is 0 at the horizon and 1 on the field."""

    sky: Annotated[tuple[Colour, ...], Meta(max_length=limits.SKY_COLOURS)] = ()  # top to bottom
    stars: Particles | None = None
    discs: Annotated[tuple[Disc, ...], Meta(max_length=limits.ORNAMENTS)] = ()
    ridges: Annotated[tuple[Ridge, ...], Meta(max_length=limits.ORNAMENTS)] = ()
    clouds: Annotated[tuple[Clouds, ...], Meta(max_length=limits.ORNAMENTS)] = ()
    weather: Particles | None = None
