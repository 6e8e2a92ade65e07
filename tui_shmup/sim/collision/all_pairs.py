"""Finding near pairs without a grid, by comparing the boxes of all pairs whose layers meet.

That is quicker in a small scene, and also in a crowd where few things can be hit: ten thousand bullets that meet only
a ship and two walls need thirty thousand comparisons, which cost less than sorting the bullets into buckets.

The three functions find the same pairs, and suit ever larger scenes: a few actors, a stage's bullets, and thousands.
"""

import numpy as np
from msgspec import Struct

from tui_shmup.content import limits
from tui_shmup.geometry.arrays import Floats, Ints
from tui_shmup.sim.state.extents import swept_boxes_of
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

NO_SLOTS = np.zeros(0, dtype=np.int64)
# What the grid costs, counted in comparisons of two boxes.
_GRID_COST = 25_000
_GRID_COST_A_COLLIDER = 15
_LAYER_COST = 4_000  # and what each layer costs here
_PLAN_COST = 20_000  # of choosing which layers to compare, which any spawn or release makes necessary
_DENSE = 0.8  # a layer that fills this much of a range of slots is compared in place, gaps and all
_OPPOSITE = np.array([[2], [3], [0], [1]])  # the rows of right, top, left and bottom


class _Comparison(Struct, frozen=True):
    """The colliders of one layer, as columns, against those of the layers that meet it and hold no more, as rows."""

    columns: Ints | slice  # slots
    rows: slice  # of `_Plan.row_slots`


class _Plan(Struct, frozen=True, kw_only=True):
    """Which colliders to compare, and how to read the results once all their rows are laid end to end."""

    comparisons: list[_Comparison]
    row_slots: Ints
    opposite_sides: Ints  # (4, rows): the places of their opposite sides in a flat array of all sides
    row_ends: Ints  # in the results
    column_offsets: Ints  # (rows,): from a place in the results to one in `column_slots`
    column_slots: Ints  # -1 for the gaps in a slice
    has_gaps: bool
    has_own_layer: bool  # whether a layer meets itself, so that some pairs are found twice
    has_static_pairs: bool


def compare_all(world: World, slots: Ints) -> tuple[Ints, Ints]:
    """Find the near pairs by comparing every collider with every other, given their slots."""
    table = world.table
    boxes = swept_boxes_of(world, slots).astype(np.float32)
    layers = table.layer[slots]
    near = world.matrix.take(layers, 1).take(layers, 0)
    reaches = boxes[:2, :, None] <= boxes[2:, None]
    near &= reaches[0]
    near &= reaches[1]
    found = (near & near.T).ravel().nonzero()[0]  # several times quicker than in two dimensions
    if not len(found):
        return NO_SLOTS, NO_SLOTS
    rows, columns = np.divmod(found, len(slots))
    a, b = slots[rows], slots[columns]
    kept = (rows < columns) & ~(table.is_static[a] & table.is_static[b])
    return a[kept], b[kept]


def compare_with_crowd(world: World, slots: Ints) -> tuple[Ints, Ints] | None:
    """Find the near pairs by comparing the few colliders outside the fullest layer with all. It needs no plan.

    Returns None if they are not few, or if that layer meets itself.
    """
    table = world.table
    layers = table.layer[slots]
    crowd = int(np.bincount(layers).argmax())
    few = (layers != crowd).nonzero()[0]
    if len(few) * len(slots) > _PLAN_COST or world.layers_meet(crowd, crowd):
        return None
    boxes = swept_boxes_of(world, slots)
    own = boxes.take(few, 1)[:, :, None]
    near = world.matrix.take(layers, 1).take(layers[few], 0)
    near &= (own[0] <= boxes[2]) & (own[1] <= boxes[3]) & (own[2] >= boxes[0]) & (own[3] >= boxes[1])
    rows, columns = np.divmod(near.ravel().nonzero()[0], len(slots))
    rows = few[rows]
    once = (rows < columns) | (layers[columns] == crowd)
    return _not_both_static(table, slots[rows[once]], slots[columns[once]])


def compare_by_layer(world: World, boxes: Floats) -> tuple[Ints, Ints] | None:
    """Find the near pairs by comparing whole layers. Returns None if the grid would be quicker."""
    table = world.table
    plan = _current_plan(world)
    if plan is None:
        return None
    if not plan.comparisons:
        return NO_SLOTS, NO_SLOTS
    # Two boxes overlap if one's (left, bottom, -right, -top) is at most the other's (right, top, -left, -bottom).
    # Rounding to 32 bits keeps every such pair, and halves the work.
    sides = boxes.astype(np.float32)
    far_sides = sides[2:]
    np.negative(far_sides, far_sides)
    opposite_sides = -sides.take(plan.opposite_sides)
    results = []
    for comparison in plan.comparisons:
        columns = comparison.columns
        own = sides[:, None, columns] if isinstance(columns, slice) else sides.take(columns, 1, mode="clip")[:, None]
        results.append(np.logical_and.reduce(own <= opposite_sides[:, comparison.rows, None]))
    found = np.concatenate(results, axis=None).nonzero()[0]
    rows = plan.row_ends.searchsorted(found, "right")
    a, b = plan.row_slots[rows], plan.column_slots[found + plan.column_offsets[rows]]
    if plan.has_gaps:
        a, b = a[b >= 0], b[b >= 0]
    if plan.has_own_layer:
        once = (a < b) | (table.layer[a] != table.layer[b])
        a, b = a[once], b[once]
    return _not_both_static(table, a, b) if plan.has_static_pairs else (a, b)


def _current_plan(world: World) -> _Plan | None:
    """Return the last tick's plan, or a new one after a spawn, a release or a change to what collides."""
    table = world.table
    masks = world.collisions.layer_masks
    basis = masks, world.next_id, table.collides.tobytes()
    if table.pair_plan is None or table.pair_plan[0] != basis:
        table.pair_plan = basis, _make_plan(table, masks)
    plan: _Plan | None = table.pair_plan[1]
    return plan


def _make_plan(table: Table, meets: tuple[int, ...]) -> _Plan | None:
    """Decide which colliders to compare. Returns None if the grid is quicker."""
    slots = table.collides.nonzero()[0]
    layers = table.layer[slots]
    ends = np.bincount(layers).cumsum().tolist()
    spans = [range(start, end) for start, end in zip((0, *ends), ends, strict=False)]
    by_count = sorted((layer for layer, span in enumerate(spans) if span), key=lambda layer: len(spans[layer]))
    met = {
        layer: others
        for i, layer in enumerate(by_count)
        if (others := [other for other in by_count[: i + 1] if meets[layer] >> other & 1])
    }
    cost = sum(_LAYER_COST + len(spans[layer]) * sum(len(spans[other]) for other in met[layer]) for layer in met)
    if cost > min(_GRID_COST + _GRID_COST_A_COLLIDER * len(slots), limits.NEAR_PAIRS):
        return None

    static_layers = set(layers[table.is_static[slots]].tolist())
    slots = slots[layers.astype(np.uint8).argsort(kind="stable")]  # bytes sort in linear time
    members = [slots[span.start : span.stop] for span in spans]
    comparisons, all_rows, all_columns = [], [NO_SLOTS], [NO_SLOTS]
    widths: list[int] = []  # of each row
    column_ends: list[int] = []  # likewise
    for layer, others in met.items():
        columns, column_slots = _as_columns(members[layer])
        all_rows += [members[other] for other in others]
        all_columns.append(column_slots)
        count = sum(len(members[other]) for other in others)
        comparisons.append(_Comparison(columns, slice(len(widths), len(widths) + count)))
        widths += [len(column_slots)] * count
        column_ends += [sum(map(len, all_columns))] * count
    row_slots, column_slots = np.concatenate(all_rows), np.concatenate(all_columns)
    row_ends = np.add.accumulate(np.array(widths, dtype=np.int64))
    return _Plan(
        comparisons=comparisons,
        row_slots=row_slots,
        opposite_sides=_OPPOSITE * table.capacity + row_slots,
        row_ends=row_ends,
        column_offsets=np.array(column_ends, dtype=np.int64) - row_ends,
        column_slots=column_slots,
        has_gaps=len(column_slots) > sum(len(members[layer]) for layer in met),
        has_own_layer=any(layer in others for layer, others in met.items()),
        has_static_pairs=any(static_layers.intersection(met.get(layer, ())) for layer in static_layers),
    )


def _as_columns(slots: Ints) -> tuple[Ints | slice, Ints]:
    """Choose how to read these rising slots. Also returns the slot of each column that this gives, or -1."""
    first, end = slots.item(0), slots.item(-1) + 1
    if len(slots) < _DENSE * (end - first):
        return slots, slots
    column_slots = np.full(end - first, -1)
    column_slots[slots - first] = slots
    return slice(first, end), column_slots


def _not_both_static(table: Table, a: Ints, b: Ints) -> tuple[Ints, Ints]:
    both = table.is_static[a] & table.is_static[b]
    return (a[~both], b[~both]) if np.count_nonzero(both) else (a, b)
