"""The tables that make a level an arcade stage: bombs, grazing, scoring, drops, bosses and endless play."""

from typing import Annotated, Literal

from msgspec import Meta

from tui_shmup.content import limits
from tui_shmup.content.schema.cues import BossCues
from tui_shmup.content.values import (
    Count,
    Fraction,
    Name,
    NonNegative,
    Number,
    PrefabName,
    SchemaTable,
    Seconds,
    Size,
    SmallCount,
    SpriteName,
    TuneName,
    Vector,
)

TimeLimit = Annotated[float, Meta(ge=0.01, le=limits.SECONDS)]
Threshold = Annotated[int, Meta(ge=1, le=limits.WHOLE_NUMBER)]


class Bomb(SchemaTable, frozen=True):
    blast: PrefabName
    """The prefab that is spawned where the ship is."""
    count: Annotated[int, Meta(ge=0, le=99)] = 3
    """How many bombs the ship starts with."""
    max: SmallCount = 5
    """The most bombs that the ship can hold."""
    safe: Seconds = 2.0
    """Seconds of invulnerability after a bomb."""
    late: Annotated[float, Meta(ge=0, le=1)] = 0.0
    """Seconds for which a hit waits for a bomb to cancel it."""
    automatic_below_rank: Fraction = 0.0
    """Below this $rank, a hit sets off a bomb by itself."""
    attached: bool = False
    """Makes the blast the ship's child, so that it moves with the ship."""


class Graze(SchemaTable, frozen=True):
    """Pays once for each harmful thing that comes within this collider."""

    score: Count = 10
    """Points for each graze."""
    chain: NonNegative = 0.25
    """Links that a graze adds to the chain. A kill adds one."""


class Drop(SchemaTable, frozen=True):
    prefab: PrefabName | None = None
    """What is dropped. Without one, this is the chance of nothing."""
    weight: Size = 1.0
    """How likely this drop is, against the others' weights."""
    count: SmallCount = 1
    """How many are dropped."""


class BossMove(SchemaTable, frozen=True):
    """One flight of a boss, from wherever it is."""

    to: Vector
    """Where it ends, relative to the camera."""
    via: Vector | None = None
    """A point to curve through half-way, relative to the camera."""
    seconds: Seconds = 1.0
    """How long the flight takes."""
    warning: Seconds = 0.0
    """Seconds for which the boss first holds still, while all that it will sweep is marked."""
    wait: Seconds = 0.0
    """Seconds for which it holds still afterwards."""
    aim: Literal["none", "x", "xy"] = "none"
    """The axes on which `to` is relative to the nearest pilot, as the warning starts."""
    ease: bool = True
    """Whether it speeds up and slows down, or flies at one speed."""
    hold_fire: bool = False
    """Pauses the patterns of the boss and its parts during this move, so that nothing fires point-blank."""


class Phase(SchemaTable, frozen=True):
    name: Name
    """The title shown while the phase lasts."""
    attack: PrefabName
    """A prefab that is the boss's child for as long as the phase lasts."""
    at: Vector = (0.0, 0.0)
    """Where the attack is, relative to the boss."""
    share: Size = 1.0
    """This phase's part of the boss's HP, against the other phases' shares."""
    score: Count = 0
    """Points for clearing the phase. The last one pays the boss's `score` instead."""
    seconds: TimeLimit | None = None
    """Its time limit, instead of the boss's."""
    capture: Count | None = None
    """Its capture bonus, instead of the boss's."""
    sprite: SpriteName | None = None
    """The boss's sprite, from the wait before this phase on."""
    home: Vector | None = None
    """Where the boss flies during the wait before this phase, relative to the camera."""
    moves: Annotated[tuple[BossMove, ...], Meta(max_length=limits.MOVES)] = ()
    """The boss's flights during the phase, in order and then over again."""
    loop_from: Count = 0
    """The move that follows the last one, counted from 0."""
    cues: BossCues = ()
    """A script that starts with the wait before this phase."""

    def __post_init__(self) -> None:
        if self.loop_from and self.loop_from >= len(self.moves):
            raise ValueError(f"loop_from counts moves from 0, and there are only {len(self.moves)}")


class Death(SchemaTable, frozen=True):
    """A staged death. The pilots are shielded during it, and the stage goes on or is won after it."""

    seconds: Seconds = 3.0
    """How long it lasts."""
    wreck: PrefabName | None = None
    """A prefab that takes the boss's place until the end."""
    cues: BossCues = ()
    """Its script, relative to the wreck."""
    hold_fire: bool = False
    """Whether the pilots' weapons pause, so that their shots do not hide it."""

    def __post_init__(self) -> None:
        if any(cue.time > self.seconds for cue in self.cues):
            raise ValueError(f"a cue comes after the death's {self.seconds:g} seconds; raise seconds")


class Boss(SchemaTable, frozen=True):
    """The stage's clock and camera wait while a boss lives."""

    title: Name
    """The name shown in the warning and over the health bar."""
    phases: Annotated[tuple[Phase, ...], Meta(min_length=1, max_length=limits.PHASES)]
    """The parts of the fight, in order."""
    warning: Seconds = 3.0
    """Seconds of warning before its wave."""
    entrance: Seconds = 2.0
    """Seconds for which it is harmless and invulnerable on arriving."""
    pause: Seconds = 1.2
    """Seconds for which it is harmless and invulnerable between phases."""
    seconds: TimeLimit | None = None
    """The time limit of each phase. When the last runs out, the boss leaves and pays nothing."""
    capture: Count = 0
    """Points for clearing a phase with no hit and no bomb. They fall to a tenth as its time runs out."""
    spawn_score: Count | None = None
    """The most that kills of what arrives after the boss pay in one phase. With it, they drop no pickups."""
    grazes: Count | None = None
    """The most grazes that pay in one phase."""
    death: Death | None = None
    """A staged death, instead of the usual explosion."""
    music: TuneName | None = None
    """The tune file that loops while it lives, instead of the level's."""


class Gems(SchemaTable, frozen=True):
    """Turns bullets into gems when a big enemy dies or a phase is cleared. Grazes raise what a gem is worth."""

    prefab: PrefabName
    """What a cancelled bullet becomes. Give it `pickup = { gem = true }`."""
    worth: Count = 100
    """Points for a gem at the start, and the least that it is ever worth."""
    per_graze: Count = 5
    """What each graze adds to the worth. A hit or a time-out halves the worth."""
    from_hp: Count = 6
    """The least maximum HP of an enemy whose bullets turn into gems when it dies."""
    most: Annotated[int, Meta(ge=1, le=1000)] = 40
    """The most gems that one kill or one phase leaves. A capture always leaves this many."""
    collect_above: Number = 0.0
    """The height on the screen from which a pilot attracts every gem."""
    magnet: NonNegative = 1.8
    """The distance from which a pilot attracts a gem anywhere."""
    fall: NonNegative = 3.0
    """How fast a gem sinks, in units a second."""


class ExtraHp(SchemaTable, frozen=True):
    """Gives each pilot 1 HP whenever the score passes a threshold."""

    first: Threshold = 250_000
    """The first threshold."""
    every: Threshold = 500_000
    """The points from each threshold to the next."""
    above_max: Annotated[int, Meta(ge=0, le=99)] = 2
    """How far it can take a ship above its usual maximum HP."""


class Chain(SchemaTable, frozen=True):
    """Kills and grazes add links, which raise the one score multiplier."""

    links: Size = 8.0
    """Links needed for each step of the multiplier."""
    max: SmallCount = 8
    """The highest multiplier."""
    seconds: Annotated[float, Meta(ge=0.1, le=60)] = 2.5
    """Seconds with no kill, graze or hit dealt before a step is lost."""


class Tally(SchemaTable, frozen=True):
    """Bonuses for winning."""

    clear: Count = 0
    """Points for winning."""
    hp: Count = 0
    """Points for each HP left."""
    bombs: Count = 0
    """Points for each bomb left."""
    no_hit: Count = 0
    """Points for never being hit."""
    repair: Count = 0
    """HP restored to each pilot, once the bonuses are counted."""


class Endless(SchemaTable, frozen=True):
    """Plays the waves' groups in a random order for ever, with a rising $rank."""

    pause: Annotated[float, Meta(ge=0.1, le=60)] = 2.0
    """Seconds between a group's last spawn and the next group."""
    rank_step: Fraction = 0.015
    """How much $rank rises after each group."""
