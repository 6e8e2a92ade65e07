"""A loaded level: every name resolved, every outline checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import fields

from tui_shmup.content.bulletml.program import Program
from tui_shmup.content.schema.arcade import Chain, Endless, ExtraHp, Gems, Tally
from tui_shmup.content.schema.art import Backdrop, Sprite
from tui_shmup.content.schema.components import Pool
from tui_shmup.content.schema.cues import Cue
from tui_shmup.content.schema.level_file import Area, Camera, Components, Goal, Hint
from tui_shmup.content.schema.route import Route
from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.shapes import Figure, Shape, figure_of
from tui_shmup.geometry.trig import Point

_QUICK_TO_CUT = 20  # points


@dataclass(frozen=True, eq=False)
class Blueprint:
    """What an actor is made from: a prefab, with any keys that an actor or a wave overrides."""

    index: int  # in Level.blueprints and Level.atlas
    prefab: str | None
    spec: Components
    layer: int  # in Level.layers
    program: Program | None
    children: "tuple[Placement, ...]"
    subtree_size: int  # this actor and all below it
    variant_of: "Blueprint | None" = None  # a boss that this one only gives another sprite

    @cached_property
    def shape(self) -> Shape | None:
        return self.spec.collider.shape if self.spec.collider else None

    # These two can be slow, so loading asks for them last, once the level is known to be within its limits.

    @cached_property
    def figure(self) -> Figure | None:
        """The collider's shape, with its offset."""
        collider = self.spec.collider
        return figure_of(collider.shape).posed(0, 1, collider.offset) if collider else None

    @cached_property
    def route(self) -> Route | None:
        return Route(self.spec.path) if self.spec.path else None


class Placement(Struct, frozen=True):
    blueprint: Blueprint
    name: str | None
    at: Point
    parent: int | None = None  # in Level.actors


class Arrival(Struct, frozen=True):
    """One actor of a wave. Its position is relative to the camera, with any mirroring already applied."""

    tick: int
    placement: Placement
    mirror: bool
    min_rank: float


@dataclass(frozen=True, eq=False, repr=False)
class Level:
    """Frozen, validated content. Any number of games can share one."""

    id: str  # a built-in id, or the file's name without its ending
    name: str
    description: str
    campaign: bool
    layers: tuple[str, ...]  # "default" is first
    collide: tuple[tuple[str, str], ...]
    prefabs: Mapping[str, Blueprint]
    pools: Mapping[str, Pool]
    ships: tuple[str, ...]
    actors: tuple[Placement, ...]
    arrivals: tuple[Arrival, ...]  # in order of time
    groups: tuple[tuple[Arrival, ...], ...]  # for endless play
    endless: Endless | None
    power: int
    chain: Chain | None
    gems: Gems | None
    extra_hp: ExtraHp | None
    tally: Tally | None
    cues: tuple[Cue, ...]
    has_grazing: bool
    camera: Camera
    goal: Goal | None
    areas: tuple[Area, ...]
    hints: tuple[Hint, ...]
    sprites: Mapping[str, Sprite]
    backdrops: Mapping[str, Backdrop]
    backdrop: str | None
    music: str | None  # in `files`
    tunes: tuple[str, ...]  # all the tune files that it names, in `files`
    effect_tunes: tuple[str, ...]  # those of them that are sound effects
    blueprints: tuple[Blueprint, ...]
    atlas: Atlas
    main_file: str  # in `files`
    files: Mapping[str, bytes]  # all that it was loaded from, which is what a replay embeds
    paths: tuple[Path, ...]  # where those files are on disk

    @cached_property
    def has_collider(self) -> Flags:
        """(blueprints,)"""
        return np.array([blueprint.spec.collider is not None for blueprint in self.blueprints] or [False])

    @cached_property
    def prefab_numbers(self) -> Ints:
        """(blueprints,): the position of each one's prefab in `prefabs`, or -1."""
        numbers: dict[str | None, int] = {name: number for number, name in enumerate(self.prefabs)}
        return np.array([numbers.get(blueprint.prefab, -1) for blueprint in self.blueprints] or [-1])

    @cached_property
    def is_gem(self) -> Flags:
        """(blueprints,)"""
        return np.array([bool(one.spec.pickup and one.spec.pickup.gem) for one in self.blueprints] or [False])

    @cached_property
    def components(self) -> frozenset[str]:
        """The names of the components that any actor can have, so that a tick can skip the rules of the others."""
        specs = [blueprint.spec for blueprint in self.blueprints]
        return frozenset(
            field.name
            for field in fields(Components)
            if any(getattr(spec, field.name) != field.default for spec in specs)
        )

    @cached_property
    def variants(self) -> Mapping[tuple[Blueprint, str | None], Blueprint]:
        """The blueprint that draws a boss with one of its phases' sprites, by the boss's own and the sprite."""
        return {(one.variant_of, one.spec.sprite): one for one in self.blueprints if one.variant_of}

    def cut_outlines(self) -> None:
        """Cut each outline into its convex pieces, so that play does not stall when a long one is first touched."""
        for index in (self.atlas.edge_count > _QUICK_TO_CUT).nonzero()[0].tolist():
            figure = self.blueprints[index].figure
            assert figure
            _ = figure.pieces

    def __repr__(self) -> str:
        return f"<Level {self.id!r}>"
