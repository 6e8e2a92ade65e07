"""The tables that make a level an arcade stage: bombs, grazing, chains, drops, bosses and endless play."""

from typing import Annotated

from msgspec import Meta

from tui_shmup.content import limits
from tui_shmup.content.values import (
    Count,
    Fraction,
    Name,
    NonNegative,
    PrefabName,
    SchemaTable,
    Seconds,
    Size,
    SmallCount,
    Vector,
)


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
    """Points for ending the phase."""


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


class Endless(SchemaTable, frozen=True):
    """Plays the waves' groups in a random order for ever, with a rising $rank."""

    pause: Annotated[float, Meta(ge=0.1, le=60)] = 2.0
    """Seconds between a group's last spawn and the next group."""
    rank_step: Fraction = 0.015
    """How much $rank rises after each group."""
