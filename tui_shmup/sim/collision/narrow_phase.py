"""The narrow phase: the one place that decides whether two colliders are in contact.

It must find the pairs that touch at the end of the tick, and the fast ones that touched on the way. It assumes that
motion within a tick is straight, and that most pairs include a circle, as bullets usually are.

1. One collider of each pair is replaced by its bounding circle, or ball: a circle if there is one, otherwise the
   smaller collider. The ball is transformed into the frame of the other's figure.
2. The atlas measures all balls against the edges near them at once. For a circle this is exact.
3. Fast balls that end near an edge without touching it are swept, in `geometry/ball_sweep.py`.
4. Where the ball stood in for another shape and touched, the real shapes are tested, one pair at a time.
"""

import numpy as np
from msgspec import Struct, structs

from tui_shmup.geometry.arrays import Flags, Floats, Ints, operand
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.ball_sweep import CLIPPED_CORNER, CROSSED_EDGE, STARTED_TOUCHING, SweepResult, sweep_balls
from tui_shmup.geometry.shapes import Placed
from tui_shmup.geometry.sweep import time_of_first_touch, touching
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

_ROUNDING = operand(1e-6)
_MEASUREMENTS_AT_ONCE = 16_000  # bounds the memory, and keeps it in the processor's cache


class _Balls(Struct, frozen=True):
    """Each is (pairs,): the ball around one collider, in the frame and units of the other's figure."""

    x: Floats
    y: Floats
    dx: Floats  # its move in this tick
    dy: Floats
    reach: Floats  # it touches what is this near to (x, y)
    sweep: Floats  # and on its way it can have touched what is this near
    first: Ints  # the atlas's entries for the edges around it
    counts: Ints


def in_contact(world: World, a: Ints, b: Ints, reported: Flags) -> tuple[Flags, list[int]]:
    """Test these pairs of slots. Returns a flag for each, and the rows of those that touched only on the way.

    An overlap at the start of a sweep counts unless it was already `reported`, so a shot fired point-blank still hits.
    """
    if not len(a):
        return reported, []
    table = world.table
    atlas = world.level.atlas
    rounder = np.where(table.noncircle_radius[b] < table.noncircle_radius[a], b, a)
    a, b = rounder, a + b - rounder
    balls = _balls(table, atlas, a, b)
    contact, sweep_results = _measure_in_batches(atlas, balls)

    for i in table.noncircle_radius[a].nonzero()[0].tolist():  # no circle, so its ball was only a first test
        if sweep_results.pop(i, None) or contact[i]:
            one = world.moved(a.item(i))
            other = world.moved(b.item(i))
            contact[i] = touching(one.end, other.end)
            is_fast = balls.sweep[i] > balls.reach[i]
            if is_fast and not contact[i] and (time := time_of_first_touch(one, other)) is not None:
                sweep_results[i] = CLIPPED_CORNER if time else STARTED_TOUCHING

    swept = []
    for i, result in sweep_results.items():
        if (
            not reported[i]
            or result is CLIPPED_CORNER
            or (result is CROSSED_EDGE and not _started_inside(world, b.item(i), balls, i))
        ):
            contact[i] = True
            swept.append(i)
    return contact, swept


def touch_figure(world: World, slots: Ints, figure: Placed) -> Flags:
    """Tell which of these colliders touch a figure that is not in the world."""
    return np.array([touching(figure, world.placed(slot)) for slot in slots.tolist()], dtype=bool)


def _started_inside(world: World, slot: int, balls: _Balls, i: int) -> bool:
    """Tell whether ball `i` began its move with its centre inside the collider in `slot`."""
    figure = world.table.info(slot).blueprint.figure
    assert figure
    return figure.contains_point(balls.x.item(i) - balls.dx.item(i), balls.y.item(i) - balls.dy.item(i))


def _balls(table: Table, atlas: Atlas, a: Ints, b: Ints) -> _Balls:
    """Transform the ball around each of `a` into the frame of its partner in `b`, and look up the edges near it."""
    x, y = table.x[a] - table.x[b], table.y[a] - table.y[b]
    dx = x - (table.from_x[a] - table.from_x[b])
    dy = y - (table.from_y[a] - table.from_y[b])
    x, y = x + table.middle_x[a], y + table.middle_y[a]
    ball = table.bounding_radius[a]
    travel = np.sqrt(dx * dx + dy * dy) + _ROUNDING
    travel[travel < np.minimum(table.half_width[a], table.half_width[b])] = 0.0  # a slow pair needs no sweep
    if np.count_nonzero(table.transformed[b]):
        scale = table.scale[b]
        sin, cos = table.sin[b] / scale, table.cos[b] / scale
        ball = ball / scale
        travel = travel / scale
        x, y = x * cos - y * sin, x * sin + y * cos
        dx, dy = dx * cos - dy * sin, dx * sin + dy * cos
    figure = table.blueprint[b]
    reach = ball + atlas.radius[figure]
    sweep = reach + travel
    return _Balls(x, y, dx, dy, reach, sweep, *atlas.edges_near(figure, y, sweep))


def _measure_in_batches(atlas: Atlas, balls: _Balls) -> tuple[Flags, dict[int, SweepResult]]:
    """Run `_measure` on batches that are small enough for the processor's cache."""
    totals = np.add.accumulate(balls.counts)
    if totals.item(-1) <= _MEASUREMENTS_AT_ONCE:
        return _measure(atlas, balls)
    starts = np.diff(totals // _MEASUREMENTS_AT_ONCE, prepend=-1).nonzero()[0].tolist()
    overlapping = np.empty(len(totals), dtype=bool)
    sweep_results = {}
    for batch in map(slice, starts, [*starts[1:], None]):
        overlapping[batch], found = _measure(atlas, _Balls(*(column[batch] for column in structs.astuple(balls))))
        sweep_results.update({batch.start + i: result for i, result in found.items()})
    return overlapping, sweep_results


def _measure(atlas: Atlas, balls: _Balls) -> tuple[Flags, dict[int, SweepResult]]:
    """Test each ball against its edges. Returns which touch now and, by row, how others touched on their way."""
    measured = atlas.measure(balls.first, balls.counts, balls.x, balls.y)
    close = (measured.squared_distance <= (balls.sweep * balls.sweep)[measured.point]).nonzero()[0]
    row = measured.point[close]
    overlapping = measured.inside
    reach = balls.reach[row]
    overlapping[row[measured.squared_distance[close] <= reach * reach]] = True

    close = close[~overlapping[row]]
    if not len(close):
        return overlapping, {}
    row = measured.point[close]
    entry = measured.entry[close]
    ball = row, balls.reach[row], balls.dx[row], balls.dy[row], measured.along[close], measured.across[close]
    edge = atlas.direction_x[entry], atlas.direction_y[entry], atlas.half_length[entry]
    return overlapping, sweep_balls(zip(*map(np.ndarray.tolist, ball + edge), strict=True))
