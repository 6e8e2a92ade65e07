"""Choosing a move: each of a few hundred two-part flights is scored against what was seen, flying straight on."""

from typing import NamedTuple

import numpy as np

from tui_shmup.game.autopilot.observation import Observation, Target
from tui_shmup.game.autopilot.terrain import detours, gaps_to
from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.state.inputs import Input

_WAYS = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]
_UNIT_WAYS = np.array([(x / (length(x, y) or 1), y / (length(x, y) or 1)) for x, y in _WAYS])
_FIRST_MOVES = [(0, False), *((way, focus) for way in range(1, len(_WAYS)) for focus in (False, True))]
_SECOND_MOVES = [(0, 0), *((way, ticks) for way in range(1, len(_WAYS)) for ticks in (6, 20))]
_TIMES = np.array([1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20, 23, 26, 29, 32, 36, 40, 45], dtype=np.float64)
_URGENCY = 1 / (1 + _TIMES / 6)

# Costs. They are summed as whole numbers, which gives the same flight on every machine.
_HIT, _CLOSE_CALL, _WALL = 300_000, 6_000, 30_000
_OFF_AIM, _OFF_HOME, _OFF_PICKUP, _DETOUR, _CORNERED = 100, 35, 130, 350, 120
_SHOT_SPEED = 0.35  # units a tick, roughly
_HOME_Y = -4.8
_WARNING_LEAD_TICKS = 5  # ticks
_WARNING_MARGIN = 0.4  # units


class Plan(NamedTuple):
    move: Input
    doomed: bool  # every flight is hit before the next choice


def plan_move(atlas: Atlas, observation: Observation, at: Point, age: int, period: int) -> Plan:
    """`at` is where the ship is now, `age` ticks after the observation. The move will be held for `period` ticks."""
    x, y = _flights(observation, at, period)
    gaps, walls = _gaps(atlas, observation, x, y, age)
    exposed = observation.ship.safe_for - age - 4 < _TIMES
    caution = np.maximum(1 - gaps / (0.35 + 0.012 * (_TIMES + age)), 0.0)
    risk = exposed * ((gaps < 0.03) * _HIT + np.minimum(caution * caution, 4.0) * _CLOSE_CALL) + (walls < 0.05) * _WALL
    cost = _whole(risk * _URGENCY).sum(axis=1)

    target = _best(observation.targets, at)
    for sample in (int(_TIMES.searchsorted(period)), len(_TIMES) - 1):
        cost += _whole(_position_costs(observation, target, at, x[:, sample], y[:, sample], age))
    if observation.scroll[1] > 0:
        cost += _whole(
            detours(atlas, observation, x[:, -1], y[:, -1] + observation.scroll[1] * (age + _TIMES[-1])) * _DETOUR
        )

    best = int(cost.argmin())
    way, focus = _FIRST_MOVES[best // len(_SECOND_MOVES)]
    lined_up = target is not None and target.worth > 0 and abs(target.at[0] - at[0]) < 1.2
    doomed = ((gaps[best] < 0) & exposed & (period + 2 >= _TIMES)).any()
    return Plan(Input(*_WAYS[way], fire=True, focus=focus if way else lined_up), bool(doomed))


def _whole(costs: Floats) -> Ints:
    return costs.astype(np.int64)


def _flights(observation: Observation, at: Point, period: int) -> tuple[Floats, Floats]:
    """Each is (flights, times)."""
    ship = observation.ship
    first = np.array([_UNIT_WAYS[way] * (ship.focus_speed if focus else ship.speed) for way, focus in _FIRST_MOVES])
    second = np.array([_UNIT_WAYS[way] * ship.speed for way, _ in _SECOND_MOVES])
    second_ticks = np.minimum(np.maximum(_TIMES - period, 0.0), np.array([[ticks] for _, ticks in _SECOND_MOVES]))
    axes = []
    for axis in (0, 1):
        low, high = ship.room[axis], ship.room[axis + 2]
        after_first = np.clip(at[axis] + first[:, axis, None] * np.minimum(_TIMES, period), low, high)
        both = after_first[:, None] + second[:, axis, None] * second_ticks
        axes.append(np.clip(both, low, high).reshape(-1, len(_TIMES)))
    return axes[0], axes[1]


def _gaps(atlas: Atlas, observation: Observation, x: Floats, y: Floats, age: int) -> tuple[Floats, Floats]:
    """The ship's least distance from harm and from walls, at each point of each flight."""
    harm, walls = np.full(x.shape, 9.0), np.full(x.shape, 9.0)
    circle_x, circle_y, dx, dy, radius, harmless_for = observation.circles
    ahead = (_TIMES + age)[:, None]
    circle_x, circle_y = circle_x + dx * ahead, circle_y + dy * ahead  # (times, balls)
    reach = observation.ship.speed * _TIMES[:, None] + radius + 1.5
    time, circle = ((np.abs(circle_x - x[0, 0]) < reach) & (np.abs(circle_y - y[0, 0]) < reach)).nonzero()
    if len(time):
        off_x, off_y = x[:, time] - circle_x[time, circle], y[:, time] - circle_y[time, circle]
        times, starts = np.unique(time, return_index=True)
        gaps = _soften_warnings(
            np.sqrt(off_x * off_x + off_y * off_y) - radius[circle], harmless_for[circle] - _TIMES[time] - age
        )
        harm[:, times] = np.minimum.reduceat(gaps, starts, axis=1)
    for shape in observation.shapes:
        nearest = harm if shape.harmful else walls
        gaps = _soften_warnings(gaps_to(atlas, shape, x, y, _TIMES + age), shape.harmless_for - _TIMES - age)
        np.minimum(nearest, gaps, out=nearest)
    return harm - observation.ship.radius, walls - observation.ship.radius


def _soften_warnings(gaps: Floats, ticks_to_spare: Floats) -> Floats:
    """A warning is only a place to leave, until it is about to come true."""
    return np.where(ticks_to_spare > _WARNING_LEAD_TICKS, np.maximum(gaps, 0.0) + _WARNING_MARGIN, gaps)


def _best(targets: list[Target], at: Point) -> Target | None:
    ahead = [target for target in targets if target.at[1] > at[1] + 0.5]
    return min(ahead, key=lambda target: abs(target.at[0] - at[0]) + 0.2 * target.at[1] - target.worth, default=None)


def _position_costs(
    observation: Observation, target: Target | None, at: Point, x: Floats, y: Floats, age: int
) -> Floats:
    """The cost of being at these points, danger aside."""
    aim = 0.0
    if target:
        aim = target.at[0] + target.velocity[0] * (age + (target.at[1] - at[1]) / _SHOT_SPEED)
    cost: Floats = np.abs(x - aim) * (_OFF_AIM if target else _OFF_HOME) + np.abs(y - _HOME_Y) * _OFF_HOME
    cost += (np.maximum(np.abs(x) - 7, 0.0) + np.maximum(-6.5 - y, 0.0)) * _CORNERED
    pickups = [pickup for pickup in observation.pickups if pickup.at[1] < 2 * pickup.worth]
    if pickup := min(pickups, key=lambda p: length(p.at[0] - at[0], p.at[1] - at[1]) / p.worth, default=None):
        off_x, off_y = x - pickup.at[0] - pickup.velocity[0] * 2 * age, y - pickup.at[1] - pickup.velocity[1] * 2 * age
        cost += np.sqrt(off_x * off_x + off_y * off_y) * _OFF_PICKUP * pickup.worth
    return cost
