"""Finding near pairs without a grid, by comparing the boxes of all pairs whose layers meet.

That is quicker in a small scene, and also in a crowd where few things can be hit: ten thousand bullets that meet only
a ship and two walls need thirty thousand comparisons, which cost less than sorting the bullets into buckets.
"""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from tui_shmup.content import limits
from tui_shmup.geometry.arrays import Floats, Ints, operand
from tui_shmup.sim.state.table import BodyKind, Table
from tui_shmup.sim.state.world import World

NO_SLOTS = np.zeros(0, dtype=np.int64)
# What the grid costs, counted in comparisons of two boxes.
_GRID_COST = 25_000
_GRID_COST_A_COLLIDER = 15
_LAYER_COST = 4_000  # and what each layer costs here
_OPPOSITE = np.array([2, 3, 0, 1])
_STATIC_BODY = operand(BodyKind.STATIC.value)


class _Comparison(Struct, frozen=True):
    """The colliders of one layer, and those of the layers that meet it and hold no more."""

    own: slice  # of the colliders, sorted by layer
    others: slice  # of `_Plan.others`


class _Plan(Struct, frozen=True):
    comparisons: list[_Comparison]
    others: Ints  # positions among the colliders
    has_own_layer: bool  # whether a layer meets itself, so that some pairs are found twice


def compare_all(world: World, boxes: Floats) -> tuple[Ints, Ints]:
    """Find the near pairs by comparing every collider with every other."""
    table = world.table
    slots = table.collides.nonzero()[0]
    boxes = boxes.take(slots, 1)
    layers = table.layer[slots]
    near = world.matrix.take(layers, 0).take(layers, 1)
    near &= (boxes[0, :, None] <= boxes[2]) & (boxes[1, :, None] <= boxes[3])
    rows, columns = (near & near.T).nonzero()
    if not len(rows):
        return NO_SLOTS, NO_SLOTS
    once = rows < columns
    return _not_both_static(table, slots[rows[once]], slots[columns[once]])


def compare_by_layer(world: World, boxes: Floats) -> tuple[Ints, Ints] | None:
    """Find the near pairs by comparing whole layers. Returns None, having done little, if the grid would be quicker."""
    table = world.table
    slots = table.collides.nonzero()[0]
    layers = table.layer[slots].astype(np.uint8)
    order = layers.argsort(kind="stable")
    layers = layers[order]
    ends = layers.searchsorted(_layer_numbers(len(world.level.layers)), side="right")
    plan = _plan(tuple(ends.tolist()), world.collisions.layer_masks)
    if plan is None:
        return None
    if not plan.comparisons:
        return NO_SLOTS, NO_SLOTS
    slots = slots[order]
    # Two boxes overlap if one's (left, bottom, -right, -top) is at most the other's (right, top, -left, -bottom).
    # Rounding to 32 bits keeps every such pair, and halves the work.
    sides = boxes.astype(np.float32).take(slots, 1, mode="clip")
    np.negative(sides[2:], sides[2:])
    opposite_sides = -sides.take(plan.others, 1).take(_OPPOSITE, 0)[:, :, None]
    rows, columns = [], []
    for comparison in plan.comparisons:
        near = np.logical_and.reduce(sides[:, None, comparison.own] <= opposite_sides[:, comparison.others])
        found = near.ravel().nonzero()[0]
        row = found // near.shape[1]
        columns.append(found - row * near.shape[1] + comparison.own.start)
        rows.append(row + comparison.others.start)
    first, second = plan.others[np.concatenate(rows)], np.concatenate(columns)
    if plan.has_own_layer:
        once = (first < second) | (layers[first] != layers[second])
        first, second = first[once], second[once]
    return _not_both_static(table, slots[first], slots[second])


@lru_cache(maxsize=limits.LAYERS)
def _layer_numbers(count: int) -> Ints:
    return np.arange(count, dtype=np.uint8)


@lru_cache(maxsize=4)  # most ticks have as many on each layer as the one before
def _plan(ends: tuple[int, ...], meets: tuple[int, ...]) -> _Plan | None:
    """Decide which colliders to compare, given where each layer ends among them. None if the grid is quicker."""
    spans = [range(start, end) for start, end in zip((0, *ends), ends, strict=False)]
    by_count = sorted((layer for layer, span in enumerate(spans) if span), key=lambda layer: len(spans[layer]))
    met = {
        layer: others
        for i, layer in enumerate(by_count)
        if (others := [other for other in by_count[: i + 1] if meets[layer] >> other & 1])
    }
    cost = sum(_LAYER_COST + len(spans[layer]) * sum(len(spans[other]) for other in met[layer]) for layer in met)
    if cost > min(_GRID_COST + _GRID_COST_A_COLLIDER * ends[-1], limits.NEAR_PAIRS):
        return None
    comparisons = []
    positions: list[int] = []
    for layer, others in met.items():
        start = len(positions)
        for other in others:
            positions += spans[other]
        comparisons.append(_Comparison(slice(spans[layer].start, spans[layer].stop), slice(start, len(positions))))
    return _Plan(comparisons, np.array(positions), any(layer in others for layer, others in met.items()))


def _not_both_static(table: Table, a: Ints, b: Ints) -> tuple[Ints, Ints]:
    both = (table.body[a] == _STATIC_BODY) & (table.body[b] == _STATIC_BODY)
    return (a[~both], b[~both]) if np.count_nonzero(both) else (a, b)
