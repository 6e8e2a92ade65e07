"""The narrow phase: the one place that decides whether two colliders are in contact.

The rounder of each pair is measured as a ball, for all pairs at once. For a circle that is exact. For other shapes, and
for sweeps, it leaves a few pairs to be tested one by one.
"""

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.sweep import first_touch, touching
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.touches import Meetings, note_meeting, pair_keys
from tui_shmup.sim.world import World

_ROUNDING = 1e-6


def in_contact(world: World, a: Ints, b: Ints, swept: Meetings) -> Flags:
    """Which of these pairs of slots touch now or met on the way. The latter are added to `swept`."""
    table, atlas = world.table, world.level.atlas
    a_roundness, b_roundness = (np.where(atlas.is_circle[table.blueprint[s]], 0.0, _ball(world, s)) for s in (a, b))
    swap = b_roundness < a_roundness
    a, b = np.where(swap, b, a), np.where(swap, a, b)
    is_circle = atlas.is_circle[table.blueprint[a]]

    x = table.x[a] - table.x[b] + (table.left[a] + table.right[a]) / 2
    y = table.y[a] - table.y[b] + (table.bottom[a] + table.top[a]) / 2
    dx = (table.x[a] - table.from_x[a]) - (table.x[b] - table.from_x[b])
    dy = (table.y[a] - table.from_y[a]) - (table.y[b] - table.from_y[b])
    travel = np.sqrt(dx * dx + dy * dy) + _ROUNDING
    end_gap = _gaps(world, a, b, x, y, travel)
    contact: Flags = is_circle & (end_gap <= TOUCH)
    for i in (~is_circle & (end_gap <= _ROUNDING)).nonzero()[0].tolist():
        contact[i] = touching(world.placed(a.item(i)), world.placed(b.item(i)))

    rows = (~contact & (end_gap <= travel)).nonzero()[0]
    rows = rows[travel[rows] >= np.minimum(_half_width(world, a[rows]), _half_width(world, b[rows]))]
    if not len(rows):
        return contact
    start_gap = _gaps(world, a[rows], b[rows], x[rows] - dx[rows], y[rows] - dy[rows], travel[rows])
    was_in_contact, _ = world.touches.find(pair_keys(table.id[a[rows]], table.id[b[rows]]))
    parting = was_in_contact & is_circle[rows] & (start_gap <= TOUCH)
    could_meet = ~parting & (start_gap + end_gap[rows] <= travel[rows])
    for i, known in zip(rows[could_meet].tolist(), was_in_contact[could_meet].tolist(), strict=True):
        contact[i] = _met_on_the_way(world, a.item(i), b.item(i), known, swept)
    return contact


def _ball(world: World, slots: Ints) -> Floats:
    return world.level.atlas.ball[world.table.blueprint[slots]] * world.table.scale[slots]


def _half_width(world: World, slots: Ints) -> Floats:
    return world.level.atlas.half_width[world.table.blueprint[slots]] * world.table.scale[slots]


def _gaps(world: World, a: Ints, b: Ints, x: Floats, y: Floats, within: Floats) -> Floats:
    """From the balls around `a`, at (x, y) relative to `b`, to the shapes of `b`. Exact up to `within`."""
    table, ball = world.table, _ball(world, a)
    sin, cos, scale = table.sin[b], table.cos[b], table.scale[b]
    local_x, local_y = (x * cos - y * sin) / scale, (x * sin + y * cos) / scale
    return world.level.atlas.distances(table.blueprint[b], local_x, local_y, (ball + within) / scale) * scale - ball


def _move_of(world: World, slot: int) -> Point:
    table = world.table
    return table.x.item(slot) - table.from_x.item(slot), table.y.item(slot) - table.from_y.item(slot)


def time_of_first_touch(world: World, a: int, b: int) -> float | None:
    """The share of this tick after which two slots first touched: 0 if they did at its start."""
    (ax, ay), (bx, by) = _move_of(world, a), _move_of(world, b)
    return first_touch(world.placed(a).shifted(-ax, -ay), world.placed(b).shifted(-bx, -by), ax - bx, ay - by)


def _met_on_the_way(world: World, a: int, b: int, was_in_contact: bool, swept: Meetings) -> bool:
    """An overlap at the start counts unless it was already reported, so a shot fired point-blank still hits."""
    time = time_of_first_touch(world, a, b)
    if time is None or (time == 0 and was_in_contact):
        return False
    (ax, ay), (bx, by), back = _move_of(world, a), _move_of(world, b), time - 1
    a_then, b_then = world.placed(a).shifted(ax * back, ay * back), world.placed(b).shifted(bx * back, by * back)
    note_meeting(swept, world.table.id.item(a), a_then, world.table.id.item(b), b_then)
    return True
