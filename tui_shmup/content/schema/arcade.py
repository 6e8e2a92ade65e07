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
    blast: PrefabName  # spawned where the ship is
    count: Annotated[int, Meta(ge=0, le=99)] = 3
    max: SmallCount = 5
    safe: Seconds = 2.0  # of invulnerability
    late: Annotated[float, Meta(ge=0, le=1)] = 0.0  # seconds for which a hit waits for a bomb to cancel it
    automatic_below_rank: Fraction = 0.0  # a hit sets one off by itself


class Graze(SchemaTable, frozen=True):
    """Pays once for each harmful thing that comes within this collider."""

    score: Count = 10
    chain: NonNegative = 0.25  # links; a kill is one


class Drop(SchemaTable, frozen=True):
    prefab: PrefabName | None = None  # without one, this is the chance of nothing
    weight: Size = 1.0
    count: SmallCount = 1


class Phase(SchemaTable, frozen=True):
    name: Name
    attack: PrefabName  # the boss's child for as long as the phase lasts
    at: Vector = (0.0, 0.0)
    share: Size = 1.0  # of the boss's HP, against the other phases'
    score: Count = 0


class Boss(SchemaTable, frozen=True):
    """The stage's clock and camera wait while a boss lives."""

    title: Name
    phases: Annotated[tuple[Phase, ...], Meta(min_length=1, max_length=limits.PHASES)]
    warning: Seconds = 3.0  # before its wave
    entrance: Seconds = 2.0  # harmless and invulnerable, on arriving
    pause: Seconds = 1.2  # the same, between phases


class Chain(SchemaTable, frozen=True):
    """Kills and grazes add links, which raise the one score multiplier."""

    links: Size = 8.0  # for each step of the multiplier
    max: SmallCount = 8
    seconds: Annotated[float, Meta(ge=0.1, le=60)] = 2.5  # with no kill, graze or hit dealt, before a step is lost


class Tally(SchemaTable, frozen=True):
    """Bonuses for winning."""

    clear: Count = 0
    hp: Count = 0  # each
    bombs: Count = 0  # each
    no_hit: Count = 0


class Endless(SchemaTable, frozen=True):
    """Plays the waves' groups in a random order for ever, with a rising $rank."""

    pause: Annotated[float, Meta(ge=0.1, le=60)] = 2.0  # after a group's last spawn
    rank_step: Fraction = 0.015  # after each group
