"""The narrow phase: the one place that decides whether two colliders are in contact.

It must find the pairs that touch at the end of the tick, and the fast ones that touched on the way. It assumes that
motion within a tick is straight, and that one of each pair is usually small, as bullets are.

1. One collider of each pair is replaced by its bounding circle, or ball: a circle if there is one, otherwise the
   smaller collider. The ball is transformed into the frame of the other's figure, in `balls.py`.
2. The atlas measures all balls against the edges near them at once. For a circle this is exact, and for another shape
   it settles the pairs that are clearly apart or deep in each other.
3. Fast circles that end near an edge without touching it are swept, in `geometry/vectorised/ball_sweep.py`.
4. The other shapes that end near an edge are tested and swept by their outlines, in `outline_pairs.py` beside it.
5. The few for which that is within rounding of the other answer are tested one by one, in `geometry/sweep.py`.

A few pairs are quicker to take straight to that last step. A small query replaces the first four with one pass over all
edges, in `outline_query.py`. Every way gives the same answers.
"""

from functools import lru_cache

import numpy as np

from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.shapes import Figure, Placed
from tui_shmup.geometry.sweep import gap_between, passed_within, time_of_first_touch, touching
from tui_shmup.geometry.trig import Point, length, sin_cos
from tui_shmup.geometry.vectorised.ball_sweep import CLIPPED_CORNER, CROSSED_EDGE, sweep_balls
from tui_shmup.geometry.vectorised.outline_pairs import OutlinePairs
from tui_shmup.geometry.vectorised.outline_query import outlines_touch
from tui_shmup.sim.collision.balls import (
    MOST_EDGES,
    ROUNDING,
    Balls,
    Frames,
    NearEdges,
    balls_of,
    batches,
    distinct_rows,
    into_frames,
    measure_balls,
    pair_outlines,
)
from tui_shmup.sim.state.contact_set import pair_keys
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_CLOSE_CALL = 1e-5  # a gap so small that the arrays and the exact test might round it differently
_NO_FLAGS = np.zeros(0, dtype=bool)
# These choose the quickest way, and change no answer.
_FEW_PAIRS = 6  # are tested one by one
_FEW_NEAR_EDGES = 60  # more than a few pairs are likely to have
_FEW_IN_A_QUERY = 3  # colliders, which are tested one by one
_SMALL_QUERY = 1_000  # colliders times the edges of the query: up to this, balls save less than they cost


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
    balls = balls_of(table, atlas, a, b)
    contact, near = measure_balls(atlas, balls)
    if not len(near.row):
        return contact, []

    swept: list[int] = []
    if np.count_nonzero(is_outline := table.noncircle_radius[a[near.row]].astype(bool)):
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
            if table.transformed[slot] and world.level.atlas.edge_count.item(table.blueprint.item(slot)) > MOST_EDGES:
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
        travel = length(one.dx - other.dx, one.dy - other.dy) + ROUNDING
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
    balls = Balls(still.astype(np.int64), x, y, still, still, inner_reach, reach, still.astype(bool))
    contact, near = measure_balls(atlas, balls)
    if not len(near.row):
        return contact, near.row
    rows, near = distinct_rows(near)
    if len(rows) > _FEW_PAIRS:
        frames = Frames(still[rows] + sin, still[rows] + cos, still[rows] + 1)
        largest = max(map(abs, (*at, *figure.bounds))) + table.bounding_radius[slots].max()
        pairs, simple = pair_outlines(world, slots[rows], atlas, frames, balls, rows, near, largest)
        contact[rows], maybe = answer = pairs.overlap_at_end(simple)
        rows = rows[(maybe != answer.surely) | ~simple]
    return contact, rows


@lru_cache(maxsize=64)
def _atlas_of(figure: Figure) -> Atlas:
    return Atlas([figure])


def _touch_circle(world: World, slots: Ints, at: Point, radius: float) -> Flags:
    table = world.table
    scale = table.scale[slots]
    x, y = into_frames(table, slots, at[0] - table.x[slots], at[1] - table.y[slots])
    reach = (radius + TOUCH) / scale
    return world.level.atlas.distances(table.blueprint[slots], x, y, reach) <= reach


def _sweep_circles(world: World, a: Ints, b: Ints, balls: Balls, near: NearEdges) -> list[int]:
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


def _started_inside(world: World, slot: int, balls: Balls, i: int) -> bool:
    """Tell whether ball `i` began its move with its centre inside the collider in `slot`."""
    figure = world.table.info(slot).blueprint.figure
    assert figure
    return figure.contains_point(balls.x.item(i) - balls.dx.item(i), balls.y.item(i) - balls.dy.item(i))


def _test_outlines(world: World, a: Ints, b: Ints, balls: Balls, near: NearEdges, contact: Flags) -> list[int]:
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
    world: World, a: Ints, b: Ints, balls: Balls, near: NearEdges, contact: Flags
) -> tuple[list[int], list[int]]:
    """Do `_test_outlines` for many pairs. Also returns the rows that need the exact test."""
    table = world.table
    atlas = world.level.atlas
    all_rows, near = distinct_rows(near)
    swept: list[int] = []
    unsure: list[int] = []
    costs = np.bincount(near.row) * np.minimum(atlas.edge_count[table.blueprint[a[all_rows]]], MOST_EDGES)
    for batch in batches(costs):
        rows = all_rows[batch]
        edges = slice(*near.row.searchsorted([batch.start, batch.stop]))
        own_near = NearEdges(near.row[edges] - batch.start, near.entry[edges])
        own, others = a[rows], b[rows]
        frames = Frames(table.sin[others], table.cos[others], table.scale[others])
        largest = np.abs(table.poses[:4].take([own, others], 1)).max() + table.bounding_radius[others].max()
        pairs, simple = pair_outlines(world, own, atlas, frames, balls, rows, own_near, largest)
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
