"""How each of a level's blueprints is drawn. It is worked out once and shared by every renderer of that level."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import get_args

import numpy as np
from msgspec import Struct

from tui_shmup.content.schema.art import Paint, Role, Sprite
from tui_shmup.content.schema.level import Blueprint, Level
from tui_shmup.content.schema.roles import roles_of
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.geometry.shapes import Figure
from tui_shmup.render.art.painting import WAVE_PHASES, ResolvedPaint, resolve_paint
from tui_shmup.render.art.sprites import reach_of

DRAW_ORDER: tuple[Role, ...] = get_args(Role)
_ALWAYS_SEEN = ("player", "bullet", "shot")
_SMALL_SHAPE = 1.5  # units from its position
_SHAPE_STEPS = 64  # in a unit: small shapes that differ by less look the same
_DOT_RADIUS = 0.15
_WAVE_STEPS_PER_SECOND = 4
_PICKUP_COLOURS = {"heal": "#50f0a0", "shield": "#58c8ff", "rapid_fire": "#ffe050"}


class Appearance(Struct, frozen=True, eq=False, dict=True):
    """How a blueprint is drawn: as a sprite, as its painted shape, or both. Those that look alike share one."""

    role: Role
    sprite: Sprite | None
    paint: ResolvedPaint | None  # None when its shape is not drawn
    outline: Floats  # (points, 2), in units
    radius: float

    @cached_property
    def reach(self) -> float:
        """How far from the actor's position it can be drawn, in units."""
        shape = float(np.hypot(*self.outline.T).max()) + self.radius if self.paint else 0.0
        return max(shape, reach_of(self.sprite) if self.sprite else 0.0)

    @cached_property
    def turns(self) -> bool:
        return (self.paint is not None and bool(self.outline.any())) or (self.sprite is not None and self.sprite.turns)

    @property
    def animation(self) -> tuple[int, float]:
        """How many frames, and how many of them a second."""
        if self.sprite:
            return len(self.sprite.frames), self.sprite.frames_per_second
        return (WAVE_PHASES, _WAVE_STEPS_PER_SECOND) if self.paint and self.paint.texture == "waves" else (1, 0)


class Appearances:
    """The appearance of every blueprint in a level.

    Each array is (blueprints,), so that a column of the world table can index it.
    """

    def __init__(self, level: Level, appearances: Sequence[Appearance]) -> None:
        self.by_blueprint = appearances
        # The index of its role in DRAW_ORDER.
        self.role_order: Ints = np.array(
            [DRAW_ORDER.index(appearance.role) for appearance in appearances], dtype=np.int64
        )
        # Its place in the whole draw order. A child is made before its parent and is drawn after it.
        draw_orders = np.array([one.spec.draw_order for one in level.blueprints], dtype=np.int64)
        order = np.lexsort((-np.arange(len(appearances)), draw_orders, self.role_order))
        self.rank: Ints = order.argsort().astype(np.int64)[_first_alike(level, appearances)]
        self.reach: Floats = np.array([appearance.reach for appearance in appearances], dtype=np.float64)
        self.turns: Flags = np.array([appearance.turns for appearance in appearances], dtype=np.bool_)
        self.frames: Ints = np.array([appearance.animation[0] for appearance in appearances], dtype=np.int64)
        self.frames_per_tick: Floats = (
            np.array([appearance.animation[1] for appearance in appearances]) / TICKS_PER_SECOND
        )
        self.is_player: Flags = self.role_order == DRAW_ORDER.index("player")
        self.is_boss: Flags = self.role_order == DRAW_ORDER.index("boss")
        self.is_scenery: Flags = self.role_order == DRAW_ORDER.index("scenery")
        has_collider = np.array([one.figure is not None for one in level.blueprints], dtype=np.bool_)
        self.fades_when_off: Flags = has_collider & ~self.is_scenery
        self.pulses: Flags = np.array([one.spec.pulse is not None for one in level.blueprints], dtype=np.bool_)
        self.has_engines: Flags = np.array(
            [bool(one.sprite and one.sprite.engines) for one in appearances], dtype=np.bool_
        )
        self.is_blast: Flags = np.array([one.spec.cancels_bullets for one in level.blueprints], dtype=np.bool_)
        self.is_static_terrain: Flags = np.array(
            list(map(_is_static_terrain, level.blueprints, appearances)), dtype=np.bool_
        )


def _first_alike(level: Level, appearances: Sequence[Appearance]) -> list[int]:
    """For each blueprint, find the first that can be drawn in one batch with it.

    Their children must be alike too, so that each is still drawn after its parent. Static terrain keeps its own order.
    """
    firsts: list[int] = []
    seen: dict[object, int] = {}
    for blueprint, appearance in zip(level.blueprints, appearances, strict=True):
        children = tuple(firsts[child.blueprint.index] for child in blueprint.children)
        alone = _is_static_terrain(blueprint, appearance)
        key = blueprint if alone else (appearance, blueprint.spec.draw_order, children)
        firsts.append(seen.setdefault(key, blueprint.index))
    return firsts


def _is_static_terrain(blueprint: Blueprint, appearance: Appearance) -> bool:
    body = blueprint.spec.body
    is_static = body is not None and body.kind == "static" and not blueprint.spec.spin
    return is_static and appearance.role == "terrain" and appearance.paint is not None and not appearance.sprite


def shape_of(blueprint: Blueprint) -> tuple[Floats, float]:
    """Return the outline and radius of a blueprint's collider, or of a dot if it has none."""
    figure = blueprint.figure
    return (np.array(figure.outline), figure.radius) if figure else (np.zeros((1, 2)), _DOT_RADIUS)


@lru_cache(maxsize=8)
def appearances_of(level: Level) -> Appearances:
    """Work out how each of a level's blueprints is drawn."""
    shared: dict[object, Appearance] = {}
    appearances = []
    for blueprint, role in zip(level.blueprints, roles_of(level), strict=True):
        sprite = blueprint.spec.sprite
        paint = _paint_of(blueprint, role)
        key = role, sprite, paint, _shape_key(blueprint.figure, role) if paint else None
        if key not in shared:
            resolved = resolve_paint(paint, role) if paint else None
            shared[key] = Appearance(role, level.sprites[sprite] if sprite else None, resolved, *shape_of(blueprint))
        appearances.append(shared[key])
    return Appearances(level, appearances)


def _shape_key(figure: Figure | None, role: Role) -> object:
    """Return a value that is equal for shapes that look the same. Terrain is exact, so that its pieces meet."""
    if not figure:
        return None
    if role == "terrain" or max(map(abs, figure.bounds)) > _SMALL_SHAPE:
        return figure.radius, figure.outline
    numbers = (figure.radius, *(number for point in figure.outline for number in point))
    return tuple(round(number * _SHAPE_STEPS) for number in numbers)


def _paint_of(blueprint: Blueprint, role: Role) -> Paint | None:
    """Return the paint of a blueprint's shape, or None if its shape is not drawn."""
    spec = blueprint.spec
    sprite = spec.sprite
    if spec.cancels_bullets:
        shows_shape = spec.paint is not None  # it is drawn as a ring, which hides nothing
    elif spec.collider:
        # A graze ring or a magnet would hide the ship that carries it.
        shows_shape = spec.paint is not None or (not sprite and (spec.collider.hurtbox or role != "player"))
    else:
        shows_shape = not sprite and role in _ALWAYS_SEEN and (role != "player" or spec.pilot is not None)
    return (spec.paint or _plain_paint(blueprint)) if shows_shape else None


def _plain_paint(blueprint: Blueprint) -> Paint:
    """Choose the paint for a blueprint that names none."""
    spec = blueprint.spec
    for effect, colour in _PICKUP_COLOURS.items():
        if spec.pickup and getattr(spec.pickup, effect):
            return Paint(rim=colour, fill="#ffffff")
    return Paint(rim="#e8c050") if spec.switch else Paint()
