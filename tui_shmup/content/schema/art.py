"""How things look. The simulation reads none of this."""

from typing import Annotated, Literal

from msgspec import Meta

from tui_shmup.content import limits
from tui_shmup.content.toml.error_log import ErrorLog
from tui_shmup.content.toml.locations import LocatedTable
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
    """A colour for each character that the frames use."""
    frames: Frames
    """Pictures, with white space between rows. A character is a pixel, and "." is clear."""
    fine_frames: Frames = ()
    """One picture for each frame, with pixels half as wide."""
    active_palette: dict[str, Colour] = {}  # noqa: RUF012 - msgspec copies it
    """Colours that replace the palette's while the actor is active, such as a switch that is on."""
    frames_per_second: NonNegative = 8.0
    """How fast the frames are played."""
    symmetric: bool = False
    """Each row gives only the left half and the middle pixel."""
    turns: bool = True
    """Whether the sprite turns with its actor."""
    engines: Annotated[tuple[Vector, ...], Meta(max_length=limits.ORNAMENTS)] = ()
    """The points from which flames trail, in units."""


def build_sprite(entry: LocatedTable, log: ErrorLog) -> Sprite:
    """Build a sprite, and refuse it if its frames and palettes do not go together."""
    location = entry.location
    sprite = to_struct(entry.data, Sprite, location, log)
    for key in sprite.palette:
        if problem := _palette_key_problem(key):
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
            try:
                _check_rows(f"{kind} {index + 1}", frame_rows(frame), characters, limits.SPRITE_SIDE)
            except ValueError as error:
                log.add((location / key / index).error(str(error)))
    return sprite


def _palette_key_problem(key: str) -> str | None:
    if len(key) != 1 or key == CLEAR or key.isspace():
        return f"the palette key {key!r} must be one character, and not '{CLEAR}' or a space"
    return None


def _check_rows(name: str, rows: list[str], characters: set[str], longest_side: int) -> None:
    """Raise ValueError unless the rows make a rectangle of these characters."""
    if not rows:
        raise ValueError(f"{name} is empty; draw it with palette characters, and '{CLEAR}' where it is clear")
    if max(len(rows), len(rows[0])) > longest_side:
        raise ValueError(f"{name} is {len(rows[0])} by {len(rows)} pixels; the limit is {longest_side} each way")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"row {number} of {name} is {len(row)} wide but row 1 is {len(rows[0])}; "
                f"write '{CLEAR}', not a space, for a clear pixel"
            )
        if not characters.issuperset(row):
            unknown = min(set(row) - characters)
            raise ValueError(f"row {number} of {name} uses {unknown!r}, which is not in the palette")


class Paint(SchemaTable, frozen=True):
    """The colours of an actor that is drawn from its collider's outline. Those left out follow from the others."""

    rim: Colour | None = None
    """The colour of the outermost pixel."""
    fill: Colour | None = None
    """The colour of the first unit inside."""
    depth: Colour | None = None
    """The colour of all that is deeper."""
    top: Colour | None = None
    """The colour of the rim where it faces up: grass, snow."""
    texture: Texture | None = None
    """The pattern of the inside."""


class Particles(SchemaTable, frozen=True):
    """Stars or weather: small dim glyphs, which cannot be mistaken for bullets."""

    colour: Colour = "#4a5478"
    """The colour of the nearest."""
    count: Annotated[int, Meta(ge=0, le=limits.SPECKS)] = 30
    """How many are on one screen."""
    glyphs: Annotated[str, Meta(pattern="^[.,'`:/|~-]+$", description="some of the glyphs . , ' ` : / | ~ -")] = "."
    """The characters that they are drawn with."""
    drift: Vector = (0.0, 0.0)
    """How fast the nearest move, in units a second."""
    parallax: Fraction = 0.1
    """How much it moves with the world: 0 is fixed to the screen, and 1 to the world."""


class Disc(SchemaTable, frozen=True):
    """A sun, moon or planet."""

    colour: Colour
    """The colour of its lit side."""
    at: Vector = (0.0, 0.0)
    """Its middle, from the middle of the screen or area."""
    radius: Size = 2.0
    """Its radius in units."""
    shadow: Fraction = 0.0
    """How much of it is night."""
    parallax: Fraction = 0.0
    """How much it moves with the world: 0 is fixed to the screen, and 1 to the world."""


class Ridge(SchemaTable, frozen=True):
    """A silhouette that grows from one edge of the screen."""

    colour: Colour
    """The colour of the silhouette."""
    shape: Literal["peaks", "hills", "billows", "pines", "towers"] = "peaks"
    """The kind of skyline."""
    edge: Literal["bottom", "top", "left", "right"] = "bottom"
    """The edge of the screen that it grows from."""
    height: Number = 3.0
    """Units from that edge to its lowest point."""
    rise: NonNegative = 3.0
    """Units from its lowest point to its highest."""
    width: Size = 5.0
    """Units across one peak."""
    crest: Colour | None = None
    """The colour of its outline."""
    drift: Vector = (0.0, 0.0)
    """How fast it moves, in units a second."""
    parallax: Fraction = 0.3
    """How much it moves with the world: 0 is fixed to the screen, and 1 to the world."""


class Clouds(SchemaTable, frozen=True):
    colour: Colour
    """The colour of the clouds."""
    cover: Fraction = 0.3
    """How much of the sky they cover."""
    size: Size = 5.0
    """Units across one cloud."""
    drift: Vector = (0.0, 0.0)
    """How fast it moves, in units a second."""
    parallax: Fraction = 0.3
    """How much it moves with the world: 0 is fixed to the screen, and 1 to the world."""


class Painting(SchemaTable, frozen=True):
    """A picture that is stretched over its area, or over the screen."""

    palette: dict[str, Colour]
    """A colour for each character that `pixels` uses."""
    pixels: str
    """The picture, with white space between rows. A character is a pixel, and "." shows what is behind."""

    def __post_init__(self) -> None:
        for key in self.palette:
            if problem := _palette_key_problem(key):
                raise ValueError(problem)
        _check_rows("the painting", frame_rows(self.pixels), {CLEAR, *self.palette}, limits.PAINTING_SIDE)


class Backdrop(SchemaTable, frozen=True):
    """A picture behind the field that collides with nothing. Parallax is 0 at the horizon and 1 on the field."""

    sky: Annotated[tuple[Colour, ...], Meta(max_length=limits.SKY_COLOURS)] = ()
    """Colours from top to bottom, blended in bands."""
    stars: Particles | None = None
    """Small glyphs behind the other layers."""
    discs: Annotated[tuple[Disc, ...], Meta(max_length=limits.ORNAMENTS)] = ()
    """Suns, moons and planets."""
    ridges: Annotated[tuple[Ridge, ...], Meta(max_length=limits.ORNAMENTS)] = ()
    """Silhouettes, such as mountains or towers."""
    clouds: Annotated[tuple[Clouds, ...], Meta(max_length=limits.ORNAMENTS)] = ()
    """Layers of cloud."""
    painting: Painting | None = None
    """A picture in front of those layers, stretched over the area. `tui-shmup import --backdrop` makes one."""
    weather: Particles | None = None
    """Small glyphs in front of the other layers."""
