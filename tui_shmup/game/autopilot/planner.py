"""Choosing a move.

It must dodge from an old observation, with only the keys, and give the same choice on every machine. It assumes that
everything flies straight on, except for what is announced: a ram, a laser, a boss's move.

1. A candidate flight is one of 17 moves, held until the next decision, followed by one of 17 more.
2. Each of those 289 is sampled at 21 times over the next three quarters of a second, and the gap to the nearest danger
   is measured at each sample. A hit or a close call costs more the sooner it comes.
3. Where a flight leads adds smaller costs: for being off the target, far from home or a pickup, or in a boss's lane.
4. The first move of the cheapest flight is chosen. Costs are summed as whole numbers, so rounding cannot change it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.game.autopilot.lanes import gaps_to_dash, way_out
from tui_shmup.game.autopilot.observation import Circles, Observation, ObservedShip, Obstacle, Target
from tui_shmup.game.autopilot.terrain import detours, gaps_to
from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.geometry.atlas import Atlas
from tui_shmup.geometry.trig import Point, length
from tui_shmup.sim.state.inputs import Input

_DIRECTIONS = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]
_UNIT_DIRECTIONS = np.array([(x / (length(x, y) or 1), y / (length(x, y) or 1)) for x, y in _DIRECTIONS])
# A first move is a direction and whether it is focused. A second is a direction and for how many ticks.
_FIRST_MOVES = [(0, False), *((way, focus) for way in range(1, len(_DIRECTIONS)) for focus in (False, True))]
_SECOND_MOVES = [(0, 0), *((way, ticks) for way in range(1, len(_DIRECTIONS)) for ticks in (6, 20))]
_LONGEST_SECOND_MOVE = max(ticks for _, ticks in _SECOND_MOVES)
_TIMES = np.array([1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20, 23, 26, 29, 32, 36, 40, 45], dtype=np.float64)
_URGENCY = 1 / (1 + _TIMES / 6)

# Costs of one sample.
_HIT = 300_000
_CLOSE_CALL = 6_000
_WALL = 30_000
# Costs of each unit of distance.
_OFF_AIM = 100
_OFF_HOME = 35
_OFF_PICKUP = 130
_DETOUR = 350
_CORNERED = 120
_IN_LANE = 1_500

# Distances, in units.
_FAR = 9.0  # the gap to a danger that is not near
_NEAR = 1.5  # further than this, a danger costs nothing
_TOUCHING = 0.03
_TOUCHING_WALL = 0.05
_CAUTION = 0.35  # a smaller gap is a close call
_CAUTION_PER_TICK = 0.012  # more, for each tick since the danger was seen
_WARNING_MARGIN = 0.4
_LINED_UP = 1.2
_HOME_Y = -4.8
_CORNER = (7.0, -6.5)  # further out or down than this, there is little room to dodge

_SHOT_SPEED = 0.35  # units a tick, roughly
_WARNING_LEAD_TICKS = 5
_SAFETY_TICKS = 4  # before its invulnerability ends, it dodges again
_FEWEST_GEMS = 6  # that are worth flying up for
_MOST_DANGERS_WHILE_COLLECTING = 3


class Plan(NamedTuple):
    move: Input
    doomed: bool  # every flight is hit before the next choice


def plan_move(atlas: Atlas, observation: Observation, at: Point, age: int, period: int) -> Plan:
    """Choose a move to hold for `period` ticks. `at` is where the ship is now, `age` ticks after the observation."""
    x, y = _flights(observation.ship, at, period)
    gaps, wall_gaps = _gaps(atlas, observation, x, y, age, period)
    exposed = observation.ship.safe_for - age - _SAFETY_TICKS < _TIMES
    cost = np.zeros(len(x), dtype=np.int64)
    if gaps is not None or wall_gaps is not None:
        risk = 0.0 if gaps is None else exposed * _risks(gaps, age)
        if wall_gaps is not None:
            risk = risk + (wall_gaps < _TOUCHING_WALL) * _WALL
        cost += _whole(risk * _URGENCY).sum(axis=1)

    target = _choose_target(observation.targets, at)
    samples = [int(_TIMES.searchsorted(period)), len(_TIMES) - 1]  # at the next decision, and at the end
    cost += _whole(_position_costs(observation, target, at, x[:, samples], y[:, samples], age)).sum(axis=1)
    if observation.scroll[1] > 0:
        scrolled = observation.scroll[1] * (age + _TIMES[-1])
        cost += _whole(detours(atlas, observation, x[:, -1], y[:, -1] + scrolled) * _DETOUR)

    best = int(cost.argmin())
    way, focus = _FIRST_MOVES[best // len(_SECOND_MOVES)]
    lined_up = target is not None and target.worth > 0 and abs(target.at[0] - at[0]) < _LINED_UP
    doomed = gaps is not None and ((gaps[best] < 0) & exposed & (period + 2 >= _TIMES)).any()
    return Plan(Input(*_DIRECTIONS[way], fire=True, focus=focus if way else lined_up), bool(doomed))


def _whole(costs: Floats) -> Ints:
    return costs.astype(np.int64)


@lru_cache(maxsize=16)
def _displacements(speed: float, focus_speed: float, period: int) -> tuple[Floats, Floats]:
    """Return how far each first move, and each second move, has taken a ship by each time: (2, moves, times)."""
    first = np.array([_UNIT_DIRECTIONS[way] * (focus_speed if focus else speed) for way, focus in _FIRST_MOVES])
    second = np.array([_UNIT_DIRECTIONS[way] * speed for way, _ in _SECOND_MOVES])
    second_ticks = np.minimum(np.maximum(_TIMES - period, 0.0), np.array([[ticks] for _, ticks in _SECOND_MOVES]))
    return first.T[:, :, None] * np.minimum(_TIMES, period), second.T[:, :, None] * second_ticks


def _flights(ship: ObservedShip, at: Point, period: int) -> tuple[Floats, Floats]:
    """Return the x and the y of each flight at each time, as (flights, times). The first flight holds still."""
    first, second = _displacements(ship.speed, ship.focus_speed, period)
    axes = []
    for axis in (0, 1):
        low, high = ship.room[axis], ship.room[axis + 2]
        after_first = (at[axis] + first[axis]).clip(low, high)
        axes.append((after_first[:, None] + second[axis]).clip(low, high).reshape(-1, len(_TIMES)))
    return axes[0], axes[1]


def _gaps(
    atlas: Atlas, observation: Observation, x: Floats, y: Floats, age: int, period: int
) -> tuple[Floats | None, Floats | None]:
    """Measure the ship's least distance from harm, and from walls, at each sample. None means that none is near."""
    ship = observation.ship
    ticks = _TIMES + age
    reach = ship.speed * np.minimum(_TIMES, period + _LONGEST_SECOND_MOVE) + _NEAR
    harm = [_gaps_to_circles(circles, x, y, ticks, reach) for circles in (observation.circles, *observation.ram_lanes)]
    harm += [gaps_to_dash(dash, x, y, ticks) for dash in observation.dashes]
    walls: list[Floats | None] = []
    for shape in observation.shapes:
        if _comes_near(atlas, shape, (x[0, 0], y[0, 0]), ticks, reach):
            gaps = gaps_to(atlas, shape, x, y, ticks)
            if shape.harmless_for:
                gaps = _soften_warnings(gaps, shape.harmless_for - ticks)
            (harm if shape.harmful else walls).append(gaps)
    return _least(harm, ship.radius), _least(walls, ship.radius)


def _least(all_gaps: list[Floats | None], radius: float) -> Floats | None:
    least = None
    for gaps in all_gaps:
        if gaps is not None:
            least = gaps if least is None else np.minimum(least, gaps)
    return None if least is None else least - radius


def _comes_near(atlas: Atlas, shape: Obstacle, at: Point, ticks: Floats, reach: Floats) -> bool:
    """Return whether any flight may come near a shape, whichever way the shape is turned."""
    figure = shape.figure
    half_x = abs(atlas.middle_x.item(figure)) + atlas.half_x.item(figure)
    half_y = abs(atlas.middle_y.item(figure)) + atlas.half_y.item(figure)
    within = reach + length(half_x, half_y) * shape.scale
    near_x = np.abs(shape.at[0] + shape.velocity[0] * ticks - at[0]) < within
    near_y = np.abs(shape.at[1] + shape.velocity[1] * ticks - at[1]) < within
    return bool((near_x & near_y).any())


def _gaps_to_circles(circles: Circles, x: Floats, y: Floats, ticks: Floats, reach: Floats) -> Floats | None:
    """Measure each sample's gap to the nearest circle. Only pairs of a time and a circle within reach are tried."""
    if not len(circles.x):
        return None
    circle_x = circles.x + circles.dx * ticks[:, None]  # (times, circles)
    circle_y = circles.y + circles.dy * ticks[:, None]
    within = reach[:, None] + circles.radius
    time, circle = ((np.abs(circle_x - x[0, 0]) < within) & (np.abs(circle_y - y[0, 0]) < within)).nonzero()
    if not len(time):
        return None
    off_x = x[:, time] - circle_x[time, circle]
    off_y = y[:, time] - circle_y[time, circle]
    pair_gaps = np.sqrt(off_x * off_x + off_y * off_y) - circles.radius[circle]
    if circles.harmless_for.any():
        pair_gaps = _soften_warnings(pair_gaps, circles.harmless_for[circle] - ticks[time])
    times, starts = np.unique(time, return_index=True)
    gaps = np.full(x.shape, _FAR)
    gaps[:, times] = np.minimum.reduceat(pair_gaps, starts, axis=1)
    return gaps


def _soften_warnings(gaps: Floats, ticks_to_spare: Floats) -> Floats:
    """Widen the gaps to what only warns: it is a place to leave, until it is about to come true."""
    return np.where(ticks_to_spare > _WARNING_LEAD_TICKS, np.maximum(gaps, 0.0) + _WARNING_MARGIN, gaps)


def _risks(gaps: Floats, age: int) -> Floats:
    closeness = np.maximum(1 - gaps / (_CAUTION + _CAUTION_PER_TICK * (_TIMES + age)), 0.0)
    risks: Floats = (gaps < _TOUCHING) * _HIT + np.minimum(closeness * closeness, 4.0) * _CLOSE_CALL
    return risks


def _choose_target(targets: list[Target], at: Point) -> Target | None:
    """Choose what to shoot: of those above the ship, one that is nearly in line, low, and worth much."""
    ahead = [target for target in targets if target.at[1] > at[1] + 0.5]
    return min(ahead, key=lambda target: abs(target.at[0] - at[0]) + 0.2 * target.at[1] - target.worth, default=None)


def _position_costs(
    observation: Observation, target: Target | None, at: Point, x: Floats, y: Floats, age: int
) -> Floats:
    """Return the cost of being at these points, apart from the risk of a hit."""
    aim = 0.0
    if target:
        aim = target.at[0] + target.velocity[0] * (age + (target.at[1] - at[1]) / _SHOT_SPEED)
    cost: Floats = np.abs(x - aim) * (_OFF_AIM if target else _OFF_HOME) + np.abs(y - _home_y(observation)) * _OFF_HOME
    cost += (np.maximum(np.abs(x) - _CORNER[0], 0.0) + np.maximum(_CORNER[1] - y, 0.0)) * _CORNERED
    pickups = [pickup for pickup in observation.pickups if pickup.at[1] < 2 * pickup.worth]
    if pickup := min(pickups, key=lambda p: length(p.at[0] - at[0], p.at[1] - at[1]) / p.worth, default=None):
        off_x = x - pickup.at[0] - pickup.velocity[0] * 2 * age
        off_y = y - pickup.at[1] - pickup.velocity[1] * 2 * age
        cost += np.sqrt(off_x * off_x + off_y * off_y) * _OFF_PICKUP * pickup.worth
    for dash in observation.dashes:
        cost += way_out(dash, observation.ship, at, x, y) * _IN_LANE
    return cost


def _home_y(observation: Observation) -> float:
    """Return the height to rest at: low, unless there are gems to attract and the field is nearly clear."""
    is_clear = len(observation.circles.x) <= _MOST_DANGERS_WHILE_COLLECTING
    return observation.collect_above + 0.5 if observation.gems >= _FEWEST_GEMS and is_clear else _HOME_Y
