"""Questions about one actor: which is at a place, what it touches, and where it came from."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.content.bulletml.xml import decode_xml
from tui_shmup.content.schema.level import Level
from tui_shmup.geometry.arrays import Floats, Ints, distinct
from tui_shmup.geometry.shapes import Circle, Placed, figure_of
from tui_shmup.geometry.sweep import gap_between
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.state.table import Origin
from tui_shmup.sim.state.world import World

PICKING_REACH = 0.8  # units; a cell is about a third of one wide and two thirds high
_POINTER = figure_of(Circle(1e-3))
_MOST_CANDIDATES = 16
_SIZE_PENALTY = 0.1  # units of distance for each unit of radius, so that a bullet wins over the boss behind it
_LARGEST_PENALISED = 5.0


def actor_at(world: World, point: Point) -> int | None:
    """Find the actor under a point of the world, or the nearest one close by."""
    table = world.table
    live = table.id.nonzero()[0]
    radii = _radii(world.level)[table.blueprint[live]] * table.scale[live]
    distances = np.hypot(table.x[live] - point[0], table.y[live] - point[1])
    penalties = np.minimum(radii, _LARGEST_PENALISED) * _SIZE_PENALTY
    least_gaps = np.maximum(distances - radii, 0)
    near = (least_gaps <= PICKING_REACH).nonzero()[0]
    ranked = []
    for index in near[np.argsort((least_gaps + penalties)[near], kind="stable")][:_MOST_CANDIDATES].tolist():
        slot, gap = live.item(index), distances.item(index)
        if table.info(slot).blueprint.figure:
            gap = max(gap_between(world.placed(slot), Placed(_POINTER, *point), PICKING_REACH), 0)
        if gap <= PICKING_REACH:
            ranked.append((gap + penalties.item(index), distances.item(index), table.id.item(slot)))
    return min(ranked)[2] if ranked else None


@lru_cache(maxsize=4)
def _radii(level: Level) -> Floats:
    """Measure, for each blueprint, how far its collider reaches from the actor's position."""
    figures = [blueprint.figure for blueprint in level.blueprints]
    return np.array([max(length(*point) for point in f.outline) + f.radius if f else 0.0 for f in figures])


class HealthSummary(NamedTuple):
    ids: Ints  # of the actors with Health, oldest first
    largest_max: int
    any_stays_when_dead: bool


def health_summary(world: World) -> HealthSummary:
    table = world.table
    slots = table.max_hp.nonzero()[0]
    healths = (world.level.blueprints[index].spec.health for index in distinct(table.blueprint[slots]).tolist())
    stays = any(health and not health.remove_on_death for health in healths)
    return HealthSummary(np.sort(table.id[slots]), int(table.max_hp.max(initial=0)), stays)


def pattern_line(level: Level, origin: Origin) -> str | None:
    """Return the text of the BulletML line that fired a bullet."""
    name = next((name for name in level.files if origin.file and f"/{origin.file}".endswith(f"/{name}")), None)
    lines = _lines(level.files[name]) if name else []
    return lines[origin.line - 1].strip() if origin.line and origin.line <= len(lines) else None


@lru_cache(maxsize=4)
def _lines(data: bytes) -> list[str]:
    return re.split(r"\r\n?|\n", decode_xml(data))  # only these end a line in XML
