"""The layout of a level file."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, field

from tui_shmup.content import limits
from tui_shmup.content.schema import arcade
from tui_shmup.content.schema import components as c
from tui_shmup.content.schema.art import Backdrop, Paint, Role, Sprite
from tui_shmup.content.schema.cues import Cues
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH, TICKS_PER_SECOND, to_ticks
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
    TuneName,
    Vector,
)

FORMAT = 1


class Components(SchemaTable, frozen=True):
    """What prefabs, actors and waves have in common."""

    prefab: PrefabName | None = None
    """The prefab whose components it takes. Its own keys override them."""
    angle: Number = 0.0
    """Degrees clockwise, relative to its parent."""
    scale: Size = 1.0
    """Multiplies its size, and its children's."""
    spin: Number = 0.0
    """How fast it turns, in degrees a second."""
    track: NonNegative = 0.0
    """How fast it turns to face the nearest pilot, in degrees a second."""
    chase: NonNegative = 0.0
    """How fast it slides sideways to keep in line with the nearest pilot, in units a second."""
    grow: Number = 0.0
    """How much its scale rises each second."""
    lifetime: Seconds | None = None
    """Seconds after which it is removed."""
    collider: c.Collider | None = None
    """Its shape for collisions."""
    body: c.Body | None = None
    """Makes it solid, or lets solids stop it."""
    mover: c.Mover | None = None
    """Moves it in a straight line, and removes it off the screen."""
    path: c.Path | None = None
    """Flies it through points, then straight on."""
    ram: c.Ram | None = None
    """Makes it stop, take aim and charge."""
    homing: c.Homing | None = None
    """Steers it toward the nearest actor on a layer."""
    pulse: c.Pulse | None = None
    """Turns its collider on and off, with a warning: a laser, a gate."""
    health: c.Health | None = None
    """Gives it HP, so that it can be hurt and die."""
    damage_on_contact: c.DamageOnContact | None = None
    """Makes it hurt what it touches."""
    score: Integer | None = None
    """Points paid when it dies."""
    drops: Annotated[tuple[arcade.Drop, ...], Meta(max_length=limits.DROPS)] = ()
    """What it may leave when it dies. One is chosen, by weight."""
    boss: arcade.Boss | None = None
    """Makes it a boss with phases. The stage waits while it lives."""
    bomb: arcade.Bomb | None = None
    """Gives a pilot bombs."""
    graze: arcade.Graze | None = None
    """Pays for each harmful thing that comes within its collider."""
    cancels_bullets: bool = False
    """Removes the bullets that it touches."""
    pilot: c.Pilot | None = None
    """Lets a player fly it."""
    weapon: c.Weapon | None = None
    """Fires a prefab: on input for a pilot, otherwise while on the screen."""
    pattern: c.Pattern | None = None
    """Fires bullets as a BulletML file says."""
    pickup: c.Pickup | None = None
    """Gives something to the pilot who collects it."""
    checkpoint: c.Checkpoint | None = None
    """Once touched, a ship that dies comes back here."""
    switch: c.Switch | None = None
    """Opens doors while something touches it."""
    children: "tuple[Child, ...]" = ()
    """Actors that are spawned with it and move with it."""
    sprite: SpriteName | None = None
    """The sprite that it is drawn with."""
    paint: Paint | None = None
    """The colours of its collider's shape."""
    role: Role | None = None
    """What it is to the player, which sets its colours and draw order. Inferred if left out."""
    draw_order: Integer = 0
    """Within a role, the higher is drawn on top."""
    sounds: c.Sounds | None = None
    """Its own sound effects, instead of those of its role."""


class Prefab(Components, frozen=True):
    pool: c.Pool | None = None
    """Keeps slots ready for this prefab's actors."""


class Child(Components, frozen=True):
    name: Name | None = None
    """A name by which switches, goals and programs can find it."""
    at: Vector = (0.0, 0.0)
    """Its position: relative to its parent, or to the camera for a wave."""


class Actor(Child, frozen=True):
    parent: ActorName | None = None
    """The name of the actor that it moves with."""


class Wave(Child, frozen=True):
    """`count` actors, the first at `time`. `at` is relative to the camera."""

    time: Seconds = 0.0
    """Seconds into the level at which the first arrives."""
    count: Annotated[int, Meta(ge=1, le=limits.TOTAL_WAVE_SPAWNS)] = 1
    """How many arrive."""
    every: Seconds = 0.0
    """Seconds between one and the next."""
    spacing: Vector = (0.0, 0.0)
    """How far each is from the one before."""
    mirror: bool = False
    """Swaps left and right."""
    min_rank: Fraction = 0.0
    """It does not come at a lower $rank."""
    group: Name | None = None
    """Its group in endless play. `time` then counts from the group's start."""


class Layers(SchemaTable, frozen=True):
    names: tuple[Name, ...] = ()
    """The layers that this file adds. "default" always exists."""
    collide: tuple[tuple[LayerName, LayerName], ...] = ()
    """The pairs of layers whose colliders meet."""


class ScrollChange(SchemaTable, frozen=True):
    time: Seconds
    """Seconds of scrolling after which it applies."""
    scroll: Vector
    """How fast the camera moves from then on, in units a second."""


class Camera(SchemaTable, frozen=True):
    scroll: Vector = (0.0, 0.0)
    """How fast it moves, in units a second."""
    stop_after: Seconds | None = None
    """Seconds after which it stops scrolling."""
    follow: bool = False
    """Follows the pilots instead of scrolling."""
    squeeze_damage: Integer = 1
    """HP lost by a ship that is squeezed against terrain."""
    changes: Annotated[tuple[ScrollChange, ...], Meta(max_length=limits.SCROLL_CHANGES)] = ()
    """Later speeds of a scrolling camera, in order of time."""

    def __post_init__(self) -> None:
        if self.follow and self.scroll != (0, 0):
            raise ValueError("the camera can scroll or follow, not both")
        if self.changes and self.scroll == (0, 0):
            raise ValueError("changes need a camera that scrolls from the start; give scroll")
        if any(a.time > b.time for a, b in pairwise(self.changes)):
            raise ValueError("list the changes in order of time")

    def position(self, ticks: float) -> tuple[float, float]:
        """Return where a scrolling camera is after this many ticks of scrolling."""
        x = y = since = 0.0
        vx, vy = self.scroll
        for change in self.changes:
            until = to_ticks(change.time)
            if until >= ticks:
                break
            x += vx * (until - since)
            y += vy * (until - since)
            since = until
            vx, vy = change.scroll
        return (x + vx * (ticks - since)) / TICKS_PER_SECOND, (y + vy * (ticks - since)) / TICKS_PER_SECOND


class Area(SchemaTable, frozen=True):
    name: Text
    """The name shown on entering it."""
    at: Vector = (0.0, 0.0)
    """Its middle."""
    size: Extent = (SCREEN_WIDTH, SCREEN_HEIGHT)
    """Its width and height."""
    backdrop: BackdropName | None = None
    """The backdrop that covers it."""
    hint: Text = ""
    """Text shown on entering it."""


class Hint(SchemaTable, frozen=True):
    text: Text
    """What it says."""
    time: Seconds = 0.0
    """Seconds into the level at which it appears."""
    seconds: Seconds = 4.0
    """How long it stays."""


class Goal(SchemaTable, frozen=True):
    """The level is won when all that is given holds."""

    reach: ActorName | None = None
    """The name of an actor that a pilot must touch."""
    defeat: PrefabName | None = None
    """A prefab of which one actor must die."""
    survive: Seconds | None = None
    """Seconds that must pass."""
    clear: bool = False
    """Every wave must have come, and nothing with a score be left alive."""

    def __post_init__(self) -> None:
        if self.reach is None and self.defeat is None and self.survive is None and not self.clear:
            raise ValueError("give reach, defeat, survive or clear, or remove the table")


class Library(SchemaTable, frozen=True):
    """What an included file may hold."""

    format: int
    """The version of the file format. Write 1."""
    include: Annotated[tuple[FileName, ...], Meta(max_length=limits.LEVEL_FILES)] = ()
    """Files that hold more layers, prefabs, sprites and backdrops."""
    layers: Layers = Layers()
    """The collision layers, and which of them meet."""
    prefabs: dict[Name, Prefab] = field(default_factory=dict)
    """Named sets of components, from which actors are made."""
    sprites: dict[Name, Sprite] = field(default_factory=dict)
    """Named pictures for actors."""
    backdrops: dict[Name, Backdrop] = field(default_factory=dict)
    """Named pictures for behind the field."""


class LevelFile(Library, frozen=True):
    name: Text | None = None
    """The name shown in menus. It defaults to the file's."""
    description: Text = ""
    """A line about the level, for menus."""
    campaign: bool = False
    """Makes a built-in level a stage of the campaign."""
    backdrop: BackdropName | None = None
    """The backdrop that fills the screen."""
    music: TuneName | None = None
    """The tune file that loops while the level is played, relative to this file."""
    ships: tuple[PrefabName, ...] = ()
    """Prefabs with a pilot, which the player can choose among."""
    camera: Camera = Camera()
    """How the screen moves over the world."""
    goal: Goal | None = None
    """What wins the level. All that is given must hold."""
    power: SmallCount = 1
    """The least power with which a pilot starts."""
    chain: arcade.Chain | None = None
    """Lets quick kills and grazes raise a score multiplier."""
    gems: arcade.Gems | None = None
    """Turns cancelled bullets into gems, whose worth grazing raises."""
    extra_hp: arcade.ExtraHp | None = None
    """Lets score earn HP."""
    tally: arcade.Tally | None = None
    """Bonuses for winning."""
    endless: arcade.Endless | None = None
    """Plays the waves' groups in a random order for ever."""
    areas: Annotated[tuple[Area, ...], Meta(max_length=limits.AREAS)] = ()
    """Rectangles of the world, each with a name, a backdrop and a hint."""
    hints: Annotated[tuple[Hint, ...], Meta(max_length=limits.HINTS)] = ()
    """Text shown at given times."""
    cues: Cues = ()
    """Effects, spawns and changes of backdrop at given times."""
    actors: tuple[Actor, ...] = ()
    """What is there at the start."""
    waves: tuple[Wave, ...] = ()
    """What arrives later."""
