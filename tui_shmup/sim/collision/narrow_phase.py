"""The narrow phase: the one place that decides whether two colliders are in contact.

The rounder of each pair is measured as a ball, for all pairs at once. For a circle that is exact. It leaves a few pairs
to be tested one by one: other shapes whose ball touches, and fast balls that end close to an edge.
"""

import numpy as np
from msgspec import Struct, structs

from tui_shmup.geometry.arrays import Flags, Floats, Ints, operand
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.ball_sweep import CROSSED, GRAZED, STARTED, SweepResult, brushes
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
    """Which of these pairs of slots are in contact, and the rows of those that only met on the way.

    An overlap at the start of a sweep counts unless it was already `reported`, so a shot fired point-blank still hits.
    """
    if not len(a):
        return reported, []
    table, atlas = world.table, world.level.atlas
    rounder = np.where(table.bulk[b] < table.bulk[a], b, a)
    a, b = rounder, a + b - rounder
    balls = _balls(table, atlas, a, b)
    contact, brushed = _measure_in_parts(atlas, balls)

    for i in table.bulk[a].nonzero()[0].tolist():  # no circle, so its ball was only a first test
        if brushed.pop(i, None) or contact[i]:
            one, other = world.moved(a.item(i)), world.moved(b.item(i))
            contact[i] = touching(one.end, other.end)
            is_fast = balls.sweep[i] > balls.reach[i]
            if is_fast and not contact[i] and (time := time_of_first_touch(one, other)) is not None:
                brushed[i] = GRAZED if time else STARTED

    swept = []
    for i, how in brushed.items():
        if not reported[i] or how is GRAZED or (how is CROSSED and not _started_inside(world, b.item(i), balls, i)):
            contact[i] = True
            swept.append(i)
    return contact, swept


def _started_inside(world: World, slot: int, balls: _Balls, i: int) -> bool:
    figure = world.table.info(slot).blueprint.figure
    assert figure
    return figure.holds(balls.x.item(i) - balls.dx.item(i), balls.y.item(i) - balls.dy.item(i))


def _balls(table: Table, atlas: Atlas, a: Ints, b: Ints) -> _Balls:
    x, y = table.x[a] - table.x[b], table.y[a] - table.y[b]
    dx, dy = x - (table.from_x[a] - table.from_x[b]), y - (table.from_y[a] - table.from_y[b])
    x, y = x + table.middle_x[a], y + table.middle_y[a]
    ball, travel = table.ball[a], np.sqrt(dx * dx + dy * dy) + _ROUNDING
    travel[travel < np.minimum(table.half_width[a], table.half_width[b])] = 0.0  # a slow pair needs no sweep
    if np.count_nonzero(table.posed[b]):
        scale = table.scale[b]
        sin, cos, ball, travel = table.sin[b] / scale, table.cos[b] / scale, ball / scale, travel / scale
        x, y, dx, dy = x * cos - y * sin, x * sin + y * cos, dx * cos - dy * sin, dx * sin + dy * cos
    figure = table.blueprint[b]
    reach = ball + atlas.radius[figure]
    sweep = reach + travel
    return _Balls(x, y, dx, dy, reach, sweep, *atlas.edges_near(figure, y, sweep))


def _measure_in_parts(atlas: Atlas, balls: _Balls) -> tuple[Flags, dict[int, SweepResult]]:
    totals = np.add.accumulate(balls.counts)
    if totals.item(-1) <= _MEASUREMENTS_AT_ONCE:
        return _measure(atlas, balls)
    starts = np.diff(totals // _MEASUREMENTS_AT_ONCE, prepend=-1).nonzero()[0].tolist()
    touch, brushed = np.empty(len(totals), dtype=bool), {}
    for part in map(slice, starts, [*starts[1:], None]):
        touch[part], found = _measure(atlas, _Balls(*(column[part] for column in structs.astuple(balls))))
        brushed.update({part.start + i: how for i, how in found.items()})
    return touch, brushed


def _measure(atlas: Atlas, balls: _Balls) -> tuple[Flags, dict[int, SweepResult]]:
    """Whether each ball touches, and by row, how others touched on their way."""
    survey = atlas.survey(balls.first, balls.counts, balls.x, balls.y)
    close = (survey.squares <= (balls.sweep * balls.sweep)[survey.point]).nonzero()[0]
    row, touch = survey.point[close], survey.inside
    reach = balls.reach[row]
    touch[row[survey.squares[close] <= reach * reach]] = True

    close = close[~touch[row]]
    if not len(close):
        return touch, {}
    row, entry = survey.point[close], survey.entry[close]
    ball = row, balls.reach[row], balls.dx[row], balls.dy[row], survey.along[close], survey.across[close]
    edge = atlas.way_x[entry], atlas.way_y[entry], atlas.half_length[entry]
    return touch, brushes(zip(*map(np.ndarray.tolist, ball + edge), strict=True))
