"""The narrow phase: the one place that decides whether two colliders are in contact.

It must find the pairs that touch at the end of the tick, and the fast ones that touched on the way. It assumes that
motion within a tick is straight, and that one of each pair is usually small, as bullets are.

1. One collider of each pair is replaced by its bounding circle, or ball: a circle if there is one, otherwise the
   smaller collider. The ball is transformed into the frame of the other's figure.
2. The atlas measures all balls against the edges near them at once. For a circle this is exact, and for another shape
   it settles the pairs that are clearly apart or deep in each other.
3. Fast circles that end near an edge without touching it are swept, in `geometry/ball_sweep.py`.
4. The other shapes that end near an edge are tested and swept by their outlines, in `geometry/outline_pairs.py`.
5. The few for which that is within rounding of the other answer are tested one by one, in `geometry/sweep.py`.

A few pairs are quicker to take straight to that last step. A small query measures all edges at once instead, in
`geometry/outline_query.py`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from tui_shmup.geometry.arrays import Flags, Floats, Ints, operand
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.ball_sweep import CLIPPED_CORNER, CROSSED_EDGE, sweep_balls
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.outline_pairs import OutlinePairs, rounding_error
from tui_shmup.geometry.outline_query import outlines_touch
from tui_shmup.geometry.shapes import Figure, Placed
from tui_shmup.geometry.sweep import gap_between, passed_within, time_of_first_touch, touching
from tui_shmup.geometry.trig import Point, length, sin_cos
from tui_shmup.sim.state.contact_set import pair_keys
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_ZERO = operand(0.0)
_NO_FLAGS = np.zeros(0, dtype=bool)
_ROUNDING = operand(1e-6)
_CLOSE_CALL = 1e-5  # a gap so small that the arrays and the exact test might round it differently
_MEASUREMENTS_AT_ONCE = 16_000  # bounds the memory, and keeps it in the processor's cache
_FEW_PAIRS = 6  # are quicker one by one
_FEW_NEAR_EDGES = 60  # more than that many pairs usually have
_FEW_IN_A_QUERY = 3  # colliders, likewise
_SMALL_QUERY = 1_000  # colliders times the edges of the query: up to this, balls save less than they cost
_MOST_EDGES = 64  # a smaller figure with more is quicker in convex pieces


class _Balls(Struct, frozen=True):
    """Each is (pairs,): the ball around one collider, in the frame and units of the other's figure."""

    figure: Ints  # the other's
    x: Floats
    y: Floats
    dx: Floats  # its move in this tick
    dy: Floats
    inner_reach: Floats  # the collider surely touches what is this near to (x, y); negative if it has a hole there
    sweep: Floats  # it cannot have touched what is further than this, even on its way
    is_fast: Flags


class _NearEdges(NamedTuple):
    """The edges that a collider may have touched, for the pairs that its ball does not settle."""

    row: Ints  # the pair, rising
    entry: Ints  # in the atlas

    def only(self, keep: Flags) -> "_NearEdges":
        return _NearEdges(self.row[keep], self.entry[keep])


class _Frames(NamedTuple):
    """Each is (pairs,): how the second figure of each pair is turned and scaled."""

    sin: Floats
    cos: Floats
    scale: Floats


def in_contact(world: World, a: Ints, b: Ints) -> tuple[Flags, list[int]]:
    """Test these pairs of slots. Returns a flag for each, and the rows of those that touched only on the way.

    An overlap at the start of a sweep counts unless it was a contact already, so a shot fired point-blank still hits.
    """
    if not len(a):
        return _NO_FLAGS, []
    if _quicker_one_by_one(world, a, b) and (answer := _test_few(world, a.tolist(), b.tolist())):
        return answer
    table = world.table
    atlas = world.level.atlas
    a, b = _rounder_first(table, a, b)
    balls = _balls(table, atlas, a, b)
    contact, near = _measure(atlas, balls)
    if not len(near.row):
        return contact, []

    swept: list[int] = []
    if np.count_nonzero(is_outline := table.noncircle_radius[a[near.row]] > _ZERO):
        swept = _test_outlines(world, a, b, balls, near.only(is_outline), contact)
        near = near.only(~is_outline)
    swept += _sweep_circles(world, a, b, balls, near)
    if swept:
        contact[swept] = True
    return contact, swept


def _rounder_first(table: Table, a: Ints, b: Ints) -> tuple[Ints, Ints]:
    """Order each pair so that its first is a circle, or else the smaller, or else the older."""
    a_size, b_size = table.noncircle_radius[a], table.noncircle_radius[b]
    swap = b_size < a_size
    if np.count_nonzero(tied := a_size == b_size):
        swap |= tied & (table.id[b] < table.id[a])
    first = np.where(swap, b, a)
    return first, a + b - first


def _were_in_contact(world: World, a: Ints, b: Ints) -> Flags:
    """Tell which of these pairs of slots were contacts in the last tick."""
    return world.collisions.contacts.find(pair_keys(world.table.id[a], world.table.id[b]))[0]


def _quicker_one_by_one(world: World, *sides: Ints) -> bool:
    """Tell whether these colliders are few, and none is a long outline that would have to be turned point by point."""
    if len(sides[0]) > _FEW_PAIRS:
        return False
    table = world.table
    for slots in sides:
        for slot in slots.tolist():
            if table.transformed[slot] and world.level.atlas.edge_count.item(table.blueprint.item(slot)) > _MOST_EDGES:
                return False
    return True


def _test_few(world: World, a: list[int], b: list[int]) -> tuple[Flags, list[int]] | None:
    """Do `in_contact` pair by pair. Returns None if a circle is a close call, which only the arrays may decide."""
    table = world.table
    contact, swept = [], []
    sizes, ids = table.noncircle_radius, table.id
    for row, (i, j) in enumerate(zip(a, b, strict=True)):
        in_order = (sizes.item(i), ids.item(i)) < (sizes.item(j), ids.item(j))  # as in `_rounder_first`
        slot, other_slot = (i, j) if in_order else (j, i)
        one, other = world.moved(slot), world.moved(other_slot)
        travel = length(one.dx - other.dx, one.dy - other.dy) + _ROUNDING.item()
        is_fast = travel >= table.half_width.item(slot) or travel >= table.half_width.item(other_slot)
        gap = gap_between(one.end, other.end, _CLOSE_CALL)
        touched = gap <= TOUCH
        may_have_met = is_fast and not touched and passed_within(one, other, _CLOSE_CALL)
        if (may_have_met or abs(gap) <= _CLOSE_CALL) and sizes.item(slot) == 0:
            return None
        if may_have_met and _met_on_the_way(world, slot, other_slot):
            touched = True
            swept.append(row)
        contact.append(touched)
    return np.array(contact, dtype=bool), swept


def _met_on_the_way(world: World, a: int, b: int) -> bool:
    """Sweep the colliders in two slots, which are apart now, with the exact test."""
    time = time_of_first_touch(world.moved(a), world.moved(b))
    if time == 0:
        return world.collisions.contacts.entered(world.table.id.item(a), world.table.id.item(b)) is None
    return time is not None


def touch_figure(world: World, slots: Ints, figure: Figure, at: Point, angle: float) -> Flags:
    """Tell which of these colliders touch a figure that is not in the world."""
    placed = Placed(figure.posed(angle), *at)
    if len(slots) <= _FEW_IN_A_QUERY and _quicker_one_by_one(world, slots):
        return np.array([touching(placed, world.placed(slot)) for slot in slots.tolist()], dtype=bool)
    if len(figure.outline) == 1:
        return _touch_circle(world, slots, at, figure.radius)
    if len(slots) * len(figure.outline) <= _SMALL_QUERY:
        contact, rows = _touch_by_edges(world, slots, placed)
    else:
        contact, rows = np.zeros(len(slots), dtype=bool), np.arange(len(slots))
    if not _quicker_one_by_one(world, slots[rows]):
        contact[rows], unsure = _touch_by_balls(world, slots[rows], figure, at, angle)
        rows = rows[unsure]
    for row in rows.tolist():
        contact[row] = touching(placed, world.placed(slots.item(row)))
    return contact


def _touch_by_edges(world: World, slots: Ints, placed: Placed) -> tuple[Flags, Ints]:
    """Test each edge of these colliders against a figure. Also returns the rows that need the exact test."""
    table = world.table
    scale = table.scale[slots]
    at, turn = np.empty(len(slots), np.complex128), np.empty(len(slots), np.complex128)
    at.real, at.imag = table.x[slots], table.y[slots]
    turn.real, turn.imag = table.cos[slots] * scale, -table.sin[slots] * scale
    return outlines_touch(world.level.atlas, table.blueprint[slots], at, turn, scale, placed)


def _touch_by_balls(world: World, slots: Ints, figure: Figure, at: Point, angle: float) -> tuple[Flags, Ints]:
    """Test these colliders against a figure as in a tick. Also returns the rows that need the exact test."""
    table = world.table
    atlas = _atlas_of(figure)
    sin, cos = sin_cos(angle)
    x = table.x[slots] - at[0] + table.middle_x[slots]
    y = table.y[slots] - at[1] + table.middle_y[slots]
    if angle:
        x, y = x * cos - y * sin, x * sin + y * cos
    still = np.zeros(len(slots))
    inner_reach = table.inner_radius[slots] + figure.radius
    reach = table.bounding_radius[slots] + figure.radius
    balls = _Balls(still.astype(np.int64), x, y, still, still, inner_reach, reach, still.astype(bool))
    contact, near = _measure(atlas, balls)
    if not len(near.row):
        return contact, near.row
    rows, near = _distinct_rows(near)
    if len(rows) > _FEW_PAIRS:
        frames = _Frames(still[rows] + sin, still[rows] + cos, still[rows] + 1)
        largest = max(map(abs, (*at, *figure.bounds))) + table.bounding_radius[slots].max()
        pairs, simple = _outline_pairs(world, slots[rows], atlas, frames, balls, rows, near, largest)
        contact[rows], maybe = answer = pairs.overlap_at_end(simple)
        rows = rows[(maybe != answer.surely) | ~simple]
    return contact, rows


@lru_cache(maxsize=64)
def _atlas_of(figure: Figure) -> Atlas:
    return Atlas([figure])


def _touch_circle(world: World, slots: Ints, at: Point, radius: float) -> Flags:
    table = world.table
    scale = table.scale[slots]
    x, y = _into_frames(table, slots, at[0] - table.x[slots], at[1] - table.y[slots])
    reach = (radius + TOUCH) / scale
    return world.level.atlas.distances(table.blueprint[slots], x, y, reach) <= reach


def _into_frames(table: Table, slots: Ints, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Turn and scale vectors from the world into the frames of these colliders' figures."""
    scale = table.scale[slots]
    sin, cos = table.sin[slots] / scale, table.cos[slots] / scale
    return x * cos - y * sin, x * sin + y * cos


def _balls(table: Table, atlas: Atlas, a: Ints, b: Ints) -> _Balls:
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
        x, y = _into_frames(table, b, x, y)
        dx, dy = _into_frames(table, b, dx, dy)
    figure = table.blueprint[b]
    radius = atlas.radius[figure]
    return _Balls(figure, x, y, dx, dy, inner + radius, outer + radius + travel, is_fast)


def _batches(costs: Ints) -> list[slice]:
    """Split rows into runs that are small enough for the processor's cache."""
    totals = np.add.accumulate(costs)
    count = totals.item(-1) // _MEASUREMENTS_AT_ONCE + 1
    if count == 1:
        return [slice(0, len(costs))]
    ends = totals.searchsorted(np.arange(1, count) * totals.item(-1) // count).tolist()
    starts = sorted({0, *ends})
    return list(map(slice, starts, [*starts[1:], len(costs)]))


def _measure(atlas: Atlas, balls: _Balls) -> tuple[Flags, _NearEdges]:
    """Test each ball against its edges. Returns the pairs that surely touch, and the edges near the others."""
    level = atlas.levels(balls.figure, balls.x, balls.y)
    first, counts = atlas.edges_near(balls.figure, level, balls.sweep)
    squared_sweep = balls.sweep * balls.sweep
    found = []
    for batch in _batches(counts):
        measured = atlas.measure(first[batch], counts[batch], balls.x[batch], balls.y[batch], level[batch])
        close = (measured.squared_distance <= squared_sweep[batch][measured.point]).nonzero()[0]
        row = measured.point[close] + batch.start if batch.start else measured.point[close]
        found.append((measured.inside, row, measured.entry[close], measured.squared_distance[close]))
    contact, row, entry, squares = found[0] if len(found) == 1 else map(np.concatenate, zip(*found, strict=True))

    reach = balls.inner_reach[row]
    contact[row[reach < _ZERO]] = False  # a middle that is not part of its collider proves nothing near an edge
    contact[row[squares <= reach * np.abs(reach)]] = True
    return contact, _NearEdges(row, entry).only(~contact[row])


def _sweep_circles(world: World, a: Ints, b: Ints, balls: _Balls, near: _NearEdges) -> list[int]:
    """List the rows of the circles that touched one of their near edges on the way."""
    if not len(near.row):
        return []
    atlas = world.level.atlas
    results = sweep_balls(atlas, near.entry, near.row, balls.x, balls.y, balls.dx, balls.dy, balls.inner_reach)
    if not results:
        return []
    rows = np.array(list(results))
    reported = _were_in_contact(world, a[rows], b[rows]).tolist()
    return [
        i
        for (i, result), was_reported in zip(results.items(), reported, strict=True)
        if not was_reported
        or result is CLIPPED_CORNER
        or (result is CROSSED_EDGE and not _started_inside(world, b.item(i), balls, i))
    ]


def _started_inside(world: World, slot: int, balls: _Balls, i: int) -> bool:
    """Tell whether ball `i` began its move with its centre inside the collider in `slot`."""
    figure = world.table.info(slot).blueprint.figure
    assert figure
    return figure.contains_point(balls.x.item(i) - balls.dx.item(i), balls.y.item(i) - balls.dy.item(i))


def _test_outlines(world: World, a: Ints, b: Ints, balls: _Balls, near: _NearEdges, contact: Flags) -> list[int]:
    """Set `contact` for the pairs with these near edges that touch. Returns the rows that touched only on the way."""
    swept: list[int] = []
    unsure = list(dict.fromkeys(near.row.tolist())) if len(near.row) <= _FEW_NEAR_EDGES else []
    if not unsure or not _quicker_one_by_one(world, b[unsure]):
        swept, unsure = _test_outlines_in_arrays(world, a, b, balls, near, contact)
    for row in unsure:
        slot, other = a.item(row), b.item(row)
        contact[row] = touching(world.placed(slot), world.placed(other))
        if balls.is_fast[row] and not contact[row] and _met_on_the_way(world, slot, other):
            swept.append(row)
    return swept


def _test_outlines_in_arrays(
    world: World, a: Ints, b: Ints, balls: _Balls, near: _NearEdges, contact: Flags
) -> tuple[list[int], list[int]]:
    """Do `_test_outlines` for many pairs. Also returns the rows that need the exact test."""
    table = world.table
    atlas = world.level.atlas
    all_rows, near = _distinct_rows(near)
    swept: list[int] = []
    unsure: list[int] = []
    costs = np.bincount(near.row) * np.minimum(atlas.edge_count[table.blueprint[a[all_rows]]], _MOST_EDGES)
    for batch in _batches(costs):
        rows = all_rows[batch]
        edges = slice(*near.row.searchsorted([batch.start, batch.stop]))
        own_near = _NearEdges(near.row[edges] - batch.start, near.entry[edges])
        own, others = a[rows], b[rows]
        frames = _Frames(table.sin[others], table.cos[others], table.scale[others])
        largest = np.abs(table.poses[:4].take([own, others], 1)).max() + table.bounding_radius[others].max()
        pairs, simple = _outline_pairs(world, own, atlas, frames, balls, rows, own_near, largest)
        contact[rows], met, doubtful = _judge(pairs, simple, balls.is_fast[rows], _were_in_contact(world, own, others))
        swept += rows[met].tolist()
        unsure += rows[doubtful].tolist()
    return swept, unsure


def _judge(pairs: OutlinePairs, chosen: Flags, is_fast: Flags, reported: Flags) -> tuple[Flags, Flags, Flags]:
    """Find the pairs that touch, those that touched only on the way, and those that need the exact test."""
    at_end = pairs.overlap_at_end(chosen)
    unsure = (at_end.maybe != at_end.surely) | ~chosen
    met = chosen & is_fast & ~at_end.maybe
    if np.count_nonzero(met):
        met, maybe = pairs.met_on_the_way(met)
        unsure |= maybe != met
        if np.count_nonzero(may_have_left := met & reported):
            at_start = pairs.overlap_at_start(may_have_left)
            unsure |= at_start.maybe != at_start.surely
            met &= ~at_start.maybe
    return at_end.surely, met, unsure


def _distinct_rows(near: _NearEdges) -> tuple[Ints, _NearEdges]:
    """List the rows that have near edges, and renumber the edges by their places in that list."""
    is_first = np.ones(len(near.row), dtype=bool)
    is_first[1:] = near.row[1:] != near.row[:-1]
    return near.row[is_first], _NearEdges(is_first.cumsum() - 1, near.entry)


def _outline_pairs(
    world: World,
    slots: Ints,
    atlas: Atlas,
    frames: _Frames,
    balls: _Balls,
    rows: Ints,
    near: _NearEdges,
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
    return pairs, own_atlas.edge_count[first] <= _MOST_EDGES
