"""How things look. The simulation reads none of this."""

from typing import Annotated, Literal

from msgspec import Meta

from tui_shmup.content.values import Amount, Colour, Fraction, Number, Size, Table, Vector

Role = Literal[
    "scenery", "zone", "hazard", "door", "terrain", "prop", "pickup", "shot", "boss", "enemy", "player", "bullet"
]
Texture = Literal["plain", "strata", "speckle", "bricks", "stripes", "waves"]

PIXELS_PER_UNIT = 3  # of a sprite's frames; its fine frames have twice as many
CLEAR = "."
MOST_FRAMES = 64
LONGEST_SIDE = 256  # pixels

Frames = Annotated[tuple[str, ...], Meta(max_length=MOST_FRAMES)]


def rows_of(frame: str) -> list[str]:
    """Indentation and blank lines mean nothing, so a small frame can be written on one line."""
    return frame.split()


class Sprite(Table, frozen=True):
    """Text art, centred on its actor. Each character of a frame is one pixel, a third of a unit wide."""

    palette: dict[str, Colour]
    frames: Frames
    fine_frames: Frames = ()  # for large terminals: pixels half as wide
    active_palette: dict[str, Colour] = {}  # noqa: RUF012 - msgspec copies it
    frames_per_second: Amount = 8.0
    symmetric: bool = False  # each row is the left half and the middle pixel
    turns: bool = True
    engines: Annotated[tuple[Vector, ...], Meta(max_length=8)] = ()  # where flames start, in units

    def __post_init__(self) -> None:
        for key in self.palette:
            if len(key) != 1 or key == CLEAR or key.isspace():
                raise ValueError(f"the palette key {key!r} must be one character, and not '{CLEAR}' or a space")
        for key in self.active_palette:
            if key not in self.palette:
                raise ValueError(f"active_palette has {key!r}, which is not in the palette")
        if not self.frames:
            raise ValueError("frames is empty; give at least one")
        if self.fine_frames and len(self.fine_frames) != len(self.frames):
            raise ValueError(f"give as many fine_frames as frames ({len(self.frames)}), not {len(self.fine_frames)}")
        for kind, frames in (("frame", self.frames), ("fine frame", self.fine_frames)):
            for number, frame in enumerate(frames, 1):
                self._check_frame(f"{kind} {number}", rows_of(frame))

    def _check_frame(self, name: str, rows: list[str]) -> None:
        if not rows:
            raise ValueError(f"{name} is empty; draw it with palette characters, and '{CLEAR}' where it is clear")
        if max(len(rows), len(rows[0])) > LONGEST_SIDE:
            raise ValueError(f"{name} is {len(rows[0])} by {len(rows)} pixels; the limit is {LONGEST_SIDE} each way")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise ValueError(
                    f"row {number} of {name} is {len(row)} wide but row 1 is {len(rows[0])}; "
                    f"write '{CLEAR}', not a space, for a clear pixel"
                )
            if unknown := sorted(set(row) - {CLEAR, *self.palette}):
                raise ValueError(f"row {number} of {name} uses {unknown[0]!r}, which is not in the palette")


class Paint(Table, frozen=True):
    """The colours of an actor that is drawn from its collider's outline. Those left out follow from the others."""

    rim: Colour | None = None
    fill: Colour | None = None
    depth: Colour | None = None
    top: Colour | None = None  # the rim where it faces up: grass, snow
    texture: Texture | None = None


class Specks(Table, frozen=True):
    """Stars or weather: small dim glyphs, which cannot be mistaken for bullets."""

    colour: Colour = "#4a5478"
    count: Annotated[int, Meta(ge=0, le=400)] = 30  # on one screen
    glyphs: Annotated[str, Meta(pattern="^[.,'`:/|~-]+$", description="some of the glyphs . , ' ` : / | ~ -")] = "."
    drift: Vector = (0.0, 0.0)  # units/s, of the nearest
    parallax: Fraction = 0.1


class Disc(Table, frozen=True):
    """A sun, moon or planet."""

    colour: Colour
    at: Vector = (0.0, 0.0)
    radius: Size = 2.0
    shadow: Fraction = 0.0  # how much of it is night
    parallax: Fraction = 0.0


class Ridge(Table, frozen=True):
    """A silhouette that grows from one edge of the screen."""

    colour: Colour
    shape: Literal["peaks", "hills", "billows", "pines", "towers"] = "peaks"
    edge: Literal["bottom", "top", "left", "right"] = "bottom"
    height: Number = 3.0  # units from that edge to its lowest point
    rise: Amount = 3.0  # units from there to its highest
    width: Size = 5.0  # of one peak
    crest: Colour | None = None
    drift: Vector = (0.0, 0.0)  # units/s
    parallax: Fraction = 0.3


class Clouds(Table, frozen=True):
    colour: Colour
    cover: Fraction = 0.3
    size: Size = 5.0  # units across one cloud
    drift: Vector = (0.0, 0.0)  # units/s
    parallax: Fraction = 0.3


class Backdrop(Table, frozen=True):
    """A picture behind the field that collides with nothing. Parallax is 0 at the horizon and 1 on the field."""

    sky: Annotated[tuple[Colour, ...], Meta(max_length=32)] = ()  # top to bottom
    stars: Specks | None = None
    discs: Annotated[tuple[Disc, ...], Meta(max_length=8)] = ()
    ridges: Annotated[tuple[Ridge, ...], Meta(max_length=8)] = ()
    clouds: Annotated[tuple[Clouds, ...], Meta(max_length=4)] = ()
    weather: Specks | None = None
