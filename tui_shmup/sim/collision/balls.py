"""Measuring many pairs of colliders at once, with one of each pair replaced by its bounding circle, or ball.

These are the narrow phase's first two steps, and what hands the unsettled pairs on to the later ones. A ball is
expressed in the frame and units of the other collider's figure, so that the level's atlas never has to be turned.
"""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from tui_shmup.geometry.arrays import Flags, Floats, Ints, operand
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.vectorised.outline_pairs import OutlinePairs, rounding_error
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

ROUNDING = 1e-6  # units, added to a move
MOST_EDGES = 64  # a smaller figure with more is quicker in convex pieces
_MEASUREMENTS_AT_ONCE = 16_000  # bounds the memory, and keeps it in the processor's cache
_ZERO = operand(0.0)
_ROUNDING = operand(ROUNDING)


class Balls(Struct, frozen=True):
    """Each is (pairs,): the ball around one collider, in the frame and units of the other's figure."""

    figure: Ints  # the other's
    x: Floats
    y: Floats
    dx: Floats  # its move in this tick
    dy: Floats
    inner_reach: Floats  # the collider surely touches what is this near to (x, y); negative if it has a hole there
    sweep: Floats  # it cannot have touched what is further than this, even on its way
    is_fast: Flags


class NearEdges(NamedTuple):
    """The edges that a collider may have touched, for the pairs that its ball does not settle."""

    row: Ints  # the pair, rising
    entry: Ints  # in the atlas

    def only(self, keep: Flags) -> "NearEdges":
        return NearEdges(self.row[keep], self.entry[keep])


class Frames(NamedTuple):
    """Each is (pairs,): how the second figure of each pair is turned and scaled."""

    sin: Floats
    cos: Floats
    scale: Floats


def into_frames(table: Table, slots: Ints, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Turn and scale vectors from the world into the frames of these colliders' figures."""
    scale = table.scale[slots]
    sin, cos = table.sin[slots] / scale, table.cos[slots] / scale
    return x * cos - y * sin, x * sin + y * cos


def balls_of(table: Table, atlas: Atlas, a: Ints, b: Ints) -> Balls:
    """Transform the ball around each of `a` into the frame of its partner in `b`."""
    paths = table.poses[:4]
    relative = paths.take(a, 1, mode="clip") - paths.take(b, 1, mode="clip")  # clipping is quicker than checking
    own = table.balls.take(a, 1, mode="clip")
    at, move = relative[:2] + own[:2], relative[:2] - relative[2:]
    x, y, dx, dy = at[0], at[1], move[0], move[1]
    outer, inner, half_width = own[2], own[3], own[4]
    travel = np.sqrt(dx * dx + dy * dy) + _ROUNDING
    is_fast = travel >= np.minimum(half_width, table.half_width[b])  # a slow pair needs no sweep
    travel *= is_fast
    if np.count_nonzero(table.transformed[b]):
        scale = table.scale[b]
        outer, inner, travel = outer / scale, inner / scale, travel / scale
        x, y = into_frames(table, b, x, y)
        dx, dy = into_frames(table, b, dx, dy)
    figure = table.blueprint[b]
    radius = atlas.radius[figure]
    return Balls(figure, x, y, dx, dy, inner + radius, outer + radius + travel, is_fast)


def batches(costs: Ints) -> list[slice]:
    """Split rows into runs that are small enough for the processor's cache."""
    totals = np.add.accumulate(costs)
    count = totals.item(-1) // _MEASUREMENTS_AT_ONCE + 1
    if count == 1:
        return [slice(0, len(costs))]
    ends = totals.searchsorted(np.arange(1, count) * totals.item(-1) // count).tolist()
    starts = sorted({0, *ends})
    return list(map(slice, starts, [*starts[1:], len(costs)]))


def measure_balls(atlas: Atlas, balls: Balls) -> tuple[Flags, NearEdges]:
    """Test each ball against its edges. Returns the pairs that surely touch, and the edges near the others."""
    level = atlas.levels(balls.figure, balls.x, balls.y)
    first, counts = atlas.edges_near(balls.figure, level, balls.sweep)
    squared_sweep = balls.sweep * balls.sweep
    found = []
    for batch in batches(counts):
        measured = atlas.measure(first[batch], counts[batch], balls.x[batch], balls.y[batch], level[batch])
        close = (measured.squared_distance <= squared_sweep[batch][measured.point]).nonzero()[0]
        row = measured.point[close] + batch.start if batch.start else measured.point[close]
        found.append((measured.inside, row, measured.entry[close], measured.squared_distance[close]))
    contact, row, entry, squares = found[0] if len(found) == 1 else map(np.concatenate, zip(*found, strict=True))

    reach = balls.inner_reach[row]
    contact[row[reach < _ZERO]] = False  # a middle that is not part of its collider proves nothing near an edge
    contact[row[squares <= reach * np.abs(reach)]] = True
    return contact, NearEdges(row, entry).only(~contact[row])


def distinct_rows(near: NearEdges) -> tuple[Ints, NearEdges]:
    """List the rows that have near edges, and renumber the edges by their places in that list."""
    is_first = np.ones(len(near.row), dtype=bool)
    is_first[1:] = near.row[1:] != near.row[:-1]
    return near.row[is_first], NearEdges(is_first.cumsum() - 1, near.entry)


def pair_outlines(
    world: World,
    slots: Ints,
    atlas: Atlas,
    frames: Frames,
    balls: Balls,
    rows: Ints,
    near: NearEdges,
    largest: float,
) -> tuple[OutlinePairs, Flags]:
    """Pair the colliders in `slots` with the figures that these rows of `balls` are near.

    `largest` bounds their coordinates. Also returns which colliders have few enough edges to be tested this way.
    """
    table = world.table
    own_atlas = world.level.atlas
    first, second = table.blueprint[slots], balls.figure[rows]
    scale = table.scale[slots] / frames.scale
    sin, cos = table.sin[slots] * scale, table.cos[slots] * scale
    pairs = OutlinePairs(
        first_atlas=own_atlas,
        second_atlas=atlas,
        error=rounding_error(largest),
        first=first,
        second=second,
        x=balls.x[rows],
        y=balls.y[rows],
        dx=balls.dx[rows],
        dy=balls.dy[rows],
        sin=sin * frames.cos - cos * frames.sin,
        cos=cos * frames.cos + sin * frames.sin,
        radius=own_atlas.radius[first] * scale + atlas.radius[second],
        unit=1 / frames.scale,
        pair=near.row,
        entry=near.entry,
    )
    return pairs, own_atlas.edge_count[first] <= MOST_EDGES
