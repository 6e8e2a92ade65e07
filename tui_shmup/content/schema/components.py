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
    Vector,
)
from tui_shmup.geometry.shapes import Box, Capsule, Circle, Polygon, Shape

SHAPE_KEYS = ("circle", "box", "capsule", "polygon")


class Collider(SchemaTable, frozen=True):
    layer: LayerName = "default"
    trigger: bool = False
    enabled: bool = True
    hurtbox: bool = True
    offset: Vector = (0.0, 0.0)
    circle: Size | None = None
    box: Extent | None = None
    capsule: Extent | None = None
    polygon: Points | None = None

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
    gravity: Number = 0.0  # units/s², downward
    bounce: Fraction = 0.0
    friction: NonNegative = 0.0
    mass: Size = 1.0


class Mover(SchemaTable, frozen=True):
    velocity: Vector = (0.0, 0.0)  # units/s
    despawn_margin: NonNegative = 2.0
    frame: Literal["camera", "world"] = "camera"


class Path(SchemaTable, frozen=True):
    """Flies from where the actor starts through `points`, then straight on."""

    points: Annotated[Points, Meta(min_length=1)]  # relative to the start
    speed: Size = 4.0
    smooth: bool = True
    loop: bool = False
    loop_from: Count = 0  # the point that a loop returns to; 0 is the start
    wait_at: Count = 1  # a point
    wait: Seconds = 0.0

    def __post_init__(self) -> None:
        if max(self.loop_from, self.wait_at) > len(self.points):
            raise ValueError(f"loop_from and wait_at count points, and there are only {len(self.points)}")


class Homing(SchemaTable, frozen=True):
    """Bends its velocity toward the nearest living actor on a layer."""

    layer: LayerName
    turn: NonNegative = 180.0  # degrees a second
    range: Size = 100.0
    speed: Size | None = None  # while it has a target
    seconds: Seconds | None = None  # after which it flies straight on


class Pulse(SchemaTable, frozen=True):
    """A collider that warns, is on, is off, and so on: a laser, a flame jet, a gate."""

    delay: Seconds = 0.0
    warning: Seconds = 0.8
    on: Annotated[float, Meta(ge=0.01, le=limits.SECONDS)] = 1.0
    off: Seconds = 1.0


class Ram(SchemaTable, frozen=True):
    """After `after` seconds: stops, takes aim at the nearest pilot, warns, and charges."""

    after: Seconds = 1.0
    warning: Seconds = 0.7
    speed: Size = 10.0


class Health(SchemaTable, frozen=True):
    max: Annotated[int, Meta(ge=1, le=limits.WHOLE_NUMBER)] = 1
    remove_on_death: bool = True
    grace: Seconds = 0.0  # of invulnerability after a hit
    spawn_on_hit: PrefabName | None = None


class DamageOnContact(SchemaTable, frozen=True):
    damage: Integer = 1
    release_self_on_hit: bool = True
    interval: Seconds = 0.0  # between further hits while the contact lasts; 0 is never
    stops_at_walls: bool = False


class Pool(SchemaTable, frozen=True):
    prewarm: Annotated[int, Meta(ge=0, le=limits.POOL_SLOTS)] = 0
    max_size: Count = limits.POOL_SLOTS

    def __post_init__(self) -> None:
        if self.prewarm > self.max_size:
            raise ValueError(f"prewarm ({self.prewarm}) is more than max_size ({self.max_size}); raise max_size")


class Pilot(SchemaTable, frozen=True):
    speed: NonNegative = 8.0  # units/s
    focus: Fraction = 0.45  # the share of that speed left while focusing
    thrust: NonNegative = 0.0  # units/s²; 0 is instant movement
    max_power: SmallCount = 1


class Muzzle(SchemaTable, frozen=True):
    at: Vector = (0.0, 0.0)
    angle: Number = 0.0
    projectile: PrefabName | None = None  # instead of the weapon's
    power: SmallCount = 1  # the least at which it fires
    when: Literal["always", "spread", "focus"] = "always"
    every: SmallCount = 1  # it fires on one in this many volleys


class Weapon(SchemaTable, frozen=True):
    projectile: PrefabName
    shots_per_second: Annotated[float, Meta(ge=0.001, le=600)] = 6.0
    muzzles: Annotated[tuple[Muzzle, ...], Meta(min_length=1, max_length=limits.MUZZLES)] = (Muzzle(),)


class Pattern(SchemaTable, frozen=True):
    """A BulletML file that this actor runs."""

    file: FileName
    bullet: PrefabName  # for bullets whose label is not in `bullets`
    bullets: dict[str, PrefabName] = {}  # noqa: RUF012 - msgspec copies it
    pixels_per_unit: Size = 30.0  # BulletML's pixels
    delay: Seconds = 0.0
    repeat_after: Seconds | None = None
    offscreen: bool = False  # whether it runs while the actor is off the screen
    rank: Fraction | None = None  # instead of the difficulty's
    rand: Fraction | None = None  # instead of random numbers


class Pickup(SchemaTable, frozen=True):
    heal: Count = 0
    shield: Seconds = 0.0
    rapid_fire: Seconds = 0.0
    power: Count = 0
    bombs: Count = 0
    score: Count = 0


class Checkpoint(SchemaTable, frozen=True):
    respawn: Vector = (0.0, 0.0)  # relative to the actor


class Switch(SchemaTable, frozen=True):
    """Opens doors, which are any actors with a collider, while something touches it."""

    opens: Annotated[tuple[ActorName, ...], Meta(min_length=1)]
    latch: bool = False  # opens them for good
