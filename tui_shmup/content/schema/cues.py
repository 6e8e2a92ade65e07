"""Cues: the timed steps from which set pieces, a boss's transformations and its death are scripted."""

from typing import Annotated, Literal

from msgspec import Meta

from tui_shmup.content import limits
from tui_shmup.content.values import (
    BackdropName,
    Colour,
    Extent,
    Name,
    NonNegative,
    PrefabName,
    SchemaTable,
    Seconds,
    SmallCount,
    Text,
    TuneName,
    Vector,
)


class Cue(SchemaTable, frozen=True):
    """One step of a script. It does all that it names, `count` times."""

    time: Seconds = 0.0
    """Seconds into the script at which it first plays."""
    count: SmallCount = 1
    """How many times it plays."""
    every: Seconds = 0.0
    """Seconds between one time and the next."""
    at: Vector = (0.0, 0.0)
    """Where it plays: relative to the boss or its wreck, or to the camera for a level's cue."""
    spacing: Vector = (0.0, 0.0)
    """How far each time is from the one before."""
    scatter: tuple[NonNegative, NonNegative] = (0.0, 0.0)
    """The width and height of a box over which the times are spread, the same way in every run."""
    effect: Literal["blast", "spark", "ring", "implosion", "rays"] | None = None
    """A harmless effect to show there."""
    size: Annotated[float, Meta(ge=0.1, le=40)] = 1.5
    """The effect's radius."""
    colour: Colour = "#ffe8b0"
    """The colour of a ring, an implosion, rays or a flash."""
    seconds: Annotated[float, Meta(ge=0.05, le=60)] = 1.0
    """How long a ring, an implosion, rays, a warning or a text lasts."""
    warning: Extent | None = None
    """The width and height of a box to mark as about to be dangerous."""
    text: Text = ""
    """A line to show across the field."""
    shake: Seconds = 0.0
    """Seconds for which the screen shakes."""
    flash: Annotated[float, Meta(ge=0, le=5)] = 0.0
    """Seconds over which a flash of the whole field fades."""
    spawn: PrefabName | None = None
    """A prefab to spawn there."""
    backdrop: BackdropName | None = None
    """The backdrop from then on."""
    backdrop_speed: Annotated[float, Meta(ge=-20, le=20)] | None = None
    """How many times as fast as written the backdrop drifts from then on."""
    sound: TuneName | None = None
    """A tune file to play once, instead of the sound of its effect or warning."""


class BossCue(Cue, frozen=True):
    """A cue that can also change the parts of a boss or of its wreck."""

    destroy: Annotated[tuple[Name, ...], Meta(max_length=limits.CUES)] = ()
    """The names of parts that blow up. They pay nothing."""
    attach: PrefabName | None = None
    """A prefab that becomes a part, at `at`, for the rest of the fight."""
    name: Name | None = None
    """The name of the attached part, for a later `destroy`."""


Cues = Annotated[tuple[Cue, ...], Meta(max_length=limits.CUES)]
BossCues = Annotated[tuple[BossCue, ...], Meta(max_length=limits.CUES)]
