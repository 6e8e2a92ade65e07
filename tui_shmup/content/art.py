"""How things look. The simulation reads none of this."""

from typing import Literal

from tui_shmup.content.values import Amount, Colour, Table

Role = Literal["player", "shot", "enemy", "bullet", "pickup", "zone", "hazard", "terrain", "scenery"]


class Sprite(Table, frozen=True):
    """Text art. Each character of a frame is one pixel, a third of a unit wide; `.` is clear."""

    palette: dict[str, Colour]
    frames: tuple[str, ...]
    frames_per_second: Amount = 8.0


class Paint(Table, frozen=True):
    """The colours of an actor that is drawn from its collider's outline."""

    rim: Colour | None = None
    fill: Colour | None = None
    depth: Colour | None = None


class Backdrop(Table, frozen=True):
    """A picture behind the field that collides with nothing."""

    sky: tuple[Colour, ...] = ()  # top to bottom
