"""The components that an actor can have. Each is a table in a level file."""

from typing import Annotated, Literal

from msgspec import Meta

from tui_shmup.content import limits
from tui_shmup.content.values import (
    ActorName,
    Count,
    Extent,
    FileName,
    Fraction,
    Integer,
    LayerName,
    NonNegative,
    Number,
    Points,
    PrefabName,
    SchemaTable,
    Seconds,
    Size,
    SmallCount,
    TuneName,
    Vector,
)
from tui_shmup.geometry.shapes import Box, Capsule, Circle, Polygon, Shape

SHAPE_KEYS = ("circle", "box", "capsule", "polygon")


class Collider(SchemaTable, frozen=True):
    layer: LayerName = "default"
    """Its layer, which decides what it can meet."""
    trigger: bool = False
    """Only reports contacts, and never blocks a body."""
    enabled: bool = True
    """Whether it meets anything at the start."""
    hurtbox: bool = True
    """Whether hits on it count. If not, it passes on no damage and consumes no bullet."""
    offset: Vector = (0.0, 0.0)
    """The shape's position, relative to the actor."""
    circle: Size | None = None
    """A circle of this radius."""
    box: Extent | None = None
    """A box of this width and height."""
    capsule: Extent | None = None
    """A capsule of this width and height."""
    polygon: Points | None = None
    """The points of an outline, concave or not, which must not cross itself."""

    def __post_init__(self) -> None:
        if sum(getattr(self, key) is not None for key in SHAPE_KEYS) != 1:
            raise ValueError("give exactly one shape: circle, box, capsule or polygon")

    @property
    def shape(self) -> Shape:
        if self.circle:
            return Circle(self.circle)
        if self.box:
            return Box(*self.box)
        return Capsule(*self.capsule) if self.capsule else Polygon(self.polygon or ())


class Body(SchemaTable, frozen=True):
    kind: Literal["static", "kinematic", "dynamic"]
    """A static body stays, a kinematic one moves as told, and a dynamic one is stopped by solids."""
    gravity: Number = 0.0
    """Downward acceleration, in units a second squared."""
    bounce: Fraction = 0.0
    """The share of its speed that it keeps when it rebounds."""
    friction: NonNegative = 0.0
    """How much sliding along a solid slows it."""
    mass: Size = 1.0
    """How hard it is for other bodies to push."""


class Mover(SchemaTable, frozen=True):
    velocity: Vector = (0.0, 0.0)
    """Units a second, across and up."""
    despawn_margin: NonNegative = 2.0
    """It is removed when this many units off the screen."""
    frame: Literal["camera", "world"] = "camera"
    """Whether it rides a scrolling camera or moves in the world."""


class Path(SchemaTable, frozen=True):
    """Flies from where the actor starts through `points`, then straight on."""

    points: Annotated[Points, Meta(min_length=1)]
    """The points to fly through, relative to the start."""
    speed: Size = 4.0
    """Units a second along the path."""
    smooth: bool = True
    """Curves through the points instead of turning sharply."""
    loop: bool = False
    """Goes round again after the last point."""
    loop_from: Count = 0
    """The point that a loop returns to. 0 is the start."""
    wait_at: Count = 1
    """The point at which it waits. 0 is the start."""
    wait: Seconds = 0.0
    """Seconds for which it waits there."""

    def __post_init__(self) -> None:
        if max(self.loop_from, self.wait_at) > len(self.points):
            raise ValueError(f"loop_from and wait_at count points, and there are only {len(self.points)}")


class Homing(SchemaTable, frozen=True):
    """Bends its velocity toward the nearest living actor on a layer."""

    layer: LayerName
    """The layer of the actors that it chases."""
    turn: NonNegative = 180.0
    """How fast it turns, in degrees a second."""
    range: Size = 100.0
    """How far away it notices a target, in units."""
    speed: Size | None = None
    """Its speed while it has a target."""
    seconds: Seconds | None = None
    """Seconds after which it flies straight on."""


class Pulse(SchemaTable, frozen=True):
    """A collider that warns, is on, is off, and so on: a laser, a flame jet, a gate."""

    delay: Seconds = 0.0
    """Seconds before the first warning."""
    warning: Seconds = 0.8
    """Seconds of warning before it is on."""
    on: Annotated[float, Meta(ge=0.01, le=limits.SECONDS)] = 1.0
    """Seconds for which it is on."""
    off: Seconds = 1.0
    """Seconds for which it is off."""


class Ram(SchemaTable, frozen=True):
    """After `after` seconds: stops, takes aim at the nearest pilot, warns, and charges."""

    after: Seconds = 1.0
    """Seconds before it stops and takes aim."""
    warning: Seconds = 0.7
    """Seconds between taking aim and charging."""
    speed: Size = 10.0
    """The speed of the charge, in units a second."""


class Health(SchemaTable, frozen=True):
    max: Annotated[int, Meta(ge=1, le=limits.WHOLE_NUMBER)] = 1
    """The HP that it starts with, and the most it can have."""
    remove_on_death: bool = True
    """Whether it is removed at 0 HP. A pilot is not, unless this is set."""
    grace: Seconds = 0.0
    """Seconds of invulnerability after a hit."""
    spawn_on_hit: PrefabName | None = None
    """A prefab that is spawned whenever it is hit."""
    entrance: Seconds = 0.0
    """Seconds of invulnerability after it is spawned, so that it is seen before it dies."""


class DamageOnContact(SchemaTable, frozen=True):
    damage: Integer = 1
    """The HP that a hit takes."""
    release_self_on_hit: bool = True
    """Whether its own hit removes it, as with a bullet."""
    interval: Seconds = 0.0
    """Seconds between further hits while the contact lasts. 0 is never."""
    stops_at_walls: bool = False
    """Whether it is removed on meeting a static or kinematic solid."""


class Pool(SchemaTable, frozen=True):
    prewarm: Annotated[int, Meta(ge=0, le=limits.POOL_SLOTS)] = 0
    """Slots made ready before the level starts."""
    max_size: Count = limits.POOL_SLOTS
    """The most idle slots that are kept for reuse."""

    def __post_init__(self) -> None:
        if self.prewarm > self.max_size:
            raise ValueError(f"prewarm ({self.prewarm}) is more than max_size ({self.max_size}); raise max_size")


class Pilot(SchemaTable, frozen=True):
    speed: NonNegative = 8.0
    """Top speed, in units a second."""
    focus: Fraction = 0.45
    """The share of that speed left while focusing."""
    thrust: NonNegative = 0.0
    """Acceleration, in units a second squared. 0 is instant movement."""
    max_power: SmallCount = 1
    """The highest power that pickups can give it."""


class Muzzle(SchemaTable, frozen=True):
    at: Vector = (0.0, 0.0)
    """Where the shot starts, relative to the actor."""
    angle: Number = 0.0
    """The shot's direction, in degrees clockwise."""
    projectile: PrefabName | None = None
    """A prefab to fire instead of the weapon's."""
    power: SmallCount = 1
    """The least power at which it fires."""
    when: Literal["always", "spread", "focus"] = "always"
    """Whether it fires always, only unfocused (spread) or only focused."""
    every: SmallCount = 1
    """It fires on one in this many volleys."""


class Weapon(SchemaTable, frozen=True):
    projectile: PrefabName
    """The prefab that it fires."""
    shots_per_second: Annotated[float, Meta(ge=0.001, le=600)] = 6.0
    """Volleys a second."""
    muzzles: Annotated[tuple[Muzzle, ...], Meta(min_length=1, max_length=limits.MUZZLES)] = (Muzzle(),)
    """Where the shots of one volley start, and which way they go."""


class Pattern(SchemaTable, frozen=True):
    """A BulletML file that this actor runs."""

    file: FileName
    """The BulletML file, relative to this one."""
    bullet: PrefabName
    """The prefab for bullets whose label is not in `bullets`."""
    bullets: dict[str, PrefabName] = {}  # noqa: RUF012 - msgspec copies it
    """A prefab for each bullet label."""
    pixels_per_unit: Size = 30.0
    """How many of BulletML's pixels make a unit."""
    delay: Seconds = 0.0
    """Seconds before it starts."""
    repeat_after: Seconds | None = None
    """Seconds after its end at which it starts again. Without this it runs once."""
    offscreen: bool = False
    """Whether it runs while the actor is off the screen."""
    rank: Fraction | None = None
    """A fixed $rank, instead of the difficulty's."""
    rand: Fraction | None = None
    """A fixed $rand, instead of random numbers."""


class Pickup(SchemaTable, frozen=True):
    heal: Count = 0
    """HP restored."""
    shield: Seconds = 0.0
    """Seconds of invulnerability."""
    rapid_fire: Seconds = 0.0
    """Seconds of doubled fire."""
    power: Count = 0
    """Steps of power gained."""
    bombs: Count = 0
    """Bombs gained."""
    score: Count = 0
    """Points gained."""
    gem: bool = False
    """In a level with `gems`, it pays the present worth instead of `score`, and is attracted like a gem."""


class Checkpoint(SchemaTable, frozen=True):
    respawn: Vector = (0.0, 0.0)
    """Where the ship comes back, relative to this actor."""


class Switch(SchemaTable, frozen=True):
    """Opens doors, which are any actors with a collider, while something touches it."""

    opens: Annotated[tuple[ActorName, ...], Meta(min_length=1)]
    """The names of the actors whose colliders it disables."""
    latch: bool = False
    """Opens them for good."""


class Sounds(SchemaTable, frozen=True):
    """Tune files that are each played once, relative to this file."""

    fire: TuneName | None = None
    """Played when its weapon or its pattern fires."""
    hit: TuneName | None = None
    """Played when it loses HP."""
    death: TuneName | None = None
    """Played when it dies."""
    collect: TuneName | None = None
    """Played when a pilot collects it."""
