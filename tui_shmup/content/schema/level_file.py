"""The layout of a level file."""

from typing import Annotated

from msgspec import Meta, field

from tui_shmup.content import limits
from tui_shmup.content.schema import arcade
from tui_shmup.content.schema import components as c
from tui_shmup.content.schema.art import Backdrop, Paint, Role, Sprite
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.content.values import (
    ActorName,
    BackdropName,
    Extent,
    FileName,
    Fraction,
    Integer,
    LayerName,
    Name,
    NonNegative,
    Number,
    PrefabName,
    SchemaTable,
    Seconds,
    Size,
    SmallCount,
    SpriteName,
    Text,
    Vector,
)

FORMAT = 1


class Components(SchemaTable, frozen=True):
    """What prefabs, actors and waves have in common."""

    prefab: PrefabName | None = None
    angle: Number = 0.0
    scale: Size = 1.0
    spin: Number = 0.0  # degrees a second
    track: NonNegative = 0.0  # degrees a second, to face the nearest pilot
    grow: Number = 0.0  # scale a second
    lifetime: Seconds | None = None
    collider: c.Collider | None = None
    body: c.Body | None = None
    mover: c.Mover | None = None
    path: c.Path | None = None
    ram: c.Ram | None = None
    homing: c.Homing | None = None
    pulse: c.Pulse | None = None
    health: c.Health | None = None
    damage_on_contact: c.DamageOnContact | None = None
    score: Integer | None = None
    drops: Annotated[tuple[arcade.Drop, ...], Meta(max_length=limits.DROPS)] = ()  # one of them, by weight
    boss: arcade.Boss | None = None
    bomb: arcade.Bomb | None = None
    graze: arcade.Graze | None = None
    cancels_bullets: bool = False
    pilot: c.Pilot | None = None
    weapon: c.Weapon | None = None
    pattern: c.Pattern | None = None
    pickup: c.Pickup | None = None
    checkpoint: c.Checkpoint | None = None
    switch: c.Switch | None = None
    children: "tuple[Child, ...]" = ()
    sprite: SpriteName | None = None
    paint: Paint | None = None
    role: Role | None = None
    draw_order: Integer = 0


class Prefab(Components, frozen=True):
    pool: c.Pool | None = None


class Child(Components, frozen=True):
    name: Name | None = None
    at: Vector = (0.0, 0.0)


class Actor(Child, frozen=True):
    parent: ActorName | None = None


class Wave(Child, frozen=True):
    """`count` actors, the first at `time`. `at` is relative to the camera."""

    time: Seconds = 0.0
    count: Annotated[int, Meta(ge=1, le=limits.TOTAL_WAVE_SPAWNS)] = 1
    every: Seconds = 0.0
    spacing: Vector = (0.0, 0.0)
    mirror: bool = False  # swaps left and right
    min_rank: Fraction = 0.0  # it does not come at a lower $rank
    group: Name | None = None  # for endless play; `time` then counts from the group's start


class Layers(SchemaTable, frozen=True):
    names: tuple[Name, ...] = ()
    collide: tuple[tuple[LayerName, LayerName], ...] = ()


class Camera(SchemaTable, frozen=True):
    scroll: Vector = (0.0, 0.0)  # units/s
    stop_after: Seconds | None = None
    follow: bool = False
    squeeze_damage: Integer = 1

    def __post_init__(self) -> None:
        if self.follow and self.scroll != (0, 0):
            raise ValueError("the camera can scroll or follow, not both")


class Area(SchemaTable, frozen=True):
    name: Text
    at: Vector = (0.0, 0.0)  # its middle
    size: Extent = (SCREEN_WIDTH, SCREEN_HEIGHT)
    backdrop: BackdropName | None = None
    hint: Text = ""


class Hint(SchemaTable, frozen=True):
    text: Text
    time: Seconds = 0.0
    seconds: Seconds = 4.0


class Goal(SchemaTable, frozen=True):
    """The level is won when all that is given holds."""

    reach: ActorName | None = None  # a pilot touches it
    defeat: PrefabName | None = None  # an actor of this prefab has died
    survive: Seconds | None = None
    clear: bool = False  # every wave has come, and nothing with a score is left alive

    def __post_init__(self) -> None:
        if self.reach is None and self.defeat is None and self.survive is None and not self.clear:
            raise ValueError("give reach, defeat, survive or clear, or remove the table")


class Library(SchemaTable, frozen=True):
    """What an included file may hold."""

    format: int
    include: Annotated[tuple[FileName, ...], Meta(max_length=limits.LEVEL_FILES)] = ()
    layers: Layers = Layers()
    prefabs: dict[Name, Prefab] = field(default_factory=dict)
    sprites: dict[Name, Sprite] = field(default_factory=dict)
    backdrops: dict[Name, Backdrop] = field(default_factory=dict)


class LevelFile(Library, frozen=True):
    name: Text | None = None
    description: Text = ""
    campaign: bool = False
    backdrop: BackdropName | None = None
    ships: tuple[PrefabName, ...] = ()
    camera: Camera = Camera()
    goal: Goal | None = None
    power: SmallCount = 1  # the least with which a pilot starts
    chain: arcade.Chain | None = None
    tally: arcade.Tally | None = None
    endless: arcade.Endless | None = None
    areas: Annotated[tuple[Area, ...], Meta(max_length=limits.AREAS)] = ()
    hints: Annotated[tuple[Hint, ...], Meta(max_length=limits.HINTS)] = ()
    actors: tuple[Actor, ...] = ()
    waves: tuple[Wave, ...] = ()
