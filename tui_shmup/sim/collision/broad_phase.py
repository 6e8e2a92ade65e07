"""The broad phase: finding the pairs of colliders that are near enough to test.

It must return, once each, all pairs whose layers meet and whose swept boxes overlap, unless both are static. A swept
box is the upright rectangle around a collider's whole move in this tick. It assumes that there may be thousands of
bullets that ignore each other, and that sizes range from a bullet to a whole stage's terrain.

1. Colliders are grouped into partitions by layer, by size and by whether they are static.
2. Each partition is a grid whose buckets (1, 4, 16... units wide) are at least as large as its colliders. A collider is
   stored only in the bucket of its lower left corner.
3. The grids are one sorted array of integer keys, so a row of buckets is a range that binary search finds.
4. For each two partitions whose layers meet, the colliders of the one with fewer query the grid of the other.
5. The candidates are filtered by comparing their boxes.

Where it is quicker, `all_pairs.py` finds the pairs without a grid.

Queries between two ticks share one grid, built by the first. They also look at each collider that a command has changed
since, until those are so many that a new grid is quicker.
"""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from tui_shmup.content import limits
from tui_shmup.geometry.arrays import Flags, Floats, Ints, distinct, expand_ranges, operand
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.trig import clamp
from tui_shmup.sim.collision.all_pairs import NO_SLOTS, compare_all, compare_by_layer, compare_with_crowd
from tui_shmup.sim.state.extents import refit_stale, swept_boxes
from tui_shmup.sim.state.table import QueryGrid, Table
from tui_shmup.sim.state.world import World

# A collider's key is one sortable integer. From the top bit down: partition, row, column, slot.
_SLOT_BITS = 21
_CELL_BITS = 16  # for a row or a column
_COLUMN_SHIFT = operand(_SLOT_BITS)
_ROW_SHIFT = operand(_SLOT_BITS + _CELL_BITS)
_PARTITION_SHIFT = operand(_SLOT_BITS + 2 * _CELL_BITS)
_SLOT_MASK = operand((1 << _SLOT_BITS) - 1)
_CELL_MASK = (1 << _CELL_BITS) - 1

# A partition's number. From the top bit down: layer, static or not, size class.
_SIZE_BITS = 4
_SIZE_MASK = (1 << _SIZE_BITS) - 1
_STATIC = 1 << _SIZE_BITS
_LAYER_SHIFT = _SIZE_BITS + 1
_BUCKET_SIZES = np.array([*(float(4**size) for size in range(_SIZE_MASK)), float(4**100)])  # by size class

_FIRST_CELL = operand(0.0)
_ORIGIN_CELL = operand(2.0 ** (_CELL_BITS - 1))
_LAST_CELL = operand(_CELL_MASK - 1.0)

_BRUTE_FORCE_LIMIT = 100  # up to this many colliders, comparing all pairs is quicker than the grid
_SMALL_CROWD = 800  # colliders
_MAX_REFITTED = 200  # colliders outside the queries' grid
_SMALL_PARTITION = 64  # colliders, all of which a query looks at
_MAX_ROWS = operand(64)  # a taller query reads whole rows of buckets as one range
_ONE = operand(1)


class _GridQueries(Struct, frozen=True):
    """The queries of one tick: one for each collider and each partition that it has to search."""

    querier: Ints  # (queries,): the position of the querying collider among the sorted keys
    first_row: Ints  # (queries,): the searched partition's number, followed by a row of 0
    buckets_per_unit: Floats  # (4, queries): the same for each side of the box
    margin: Floats  # (4, queries): how many buckets to look beyond the querier's left, bottom, right and top
    after: Ints | None  # (queries,): in its own partition, a querier looks only at later keys, so no pair comes twice


def near_pairs(world: World) -> tuple[Ints, Ints]:
    """Find the slots of the enabled colliders whose layers meet and whose swept boxes overlap, each pair once."""
    collides = world.table.collides
    count = np.count_nonzero(collides)
    if count <= _BRUTE_FORCE_LIMIT:
        return compare_all(world, collides.nonzero()[0])
    if count <= _SMALL_CROWD and (pairs := compare_with_crowd(world, collides.nonzero()[0])):
        return pairs
    boxes = swept_boxes(world)
    pairs = compare_by_layer(world, boxes)
    if pairs and len(pairs[0]) <= limits.CONTACTS:  # it may find a few too many, so the grid judges the limits
        return pairs
    a, b = _search_grid(world, boxes)
    if len(a) > limits.CONTACTS:
        kept = _drop_crowded_layers(world, a, b, np.ones_like(a), limits.CONTACTS, "contacts")
        a, b = a[kept], b[kept]
    return a, b


def _search_grid(world: World, boxes: Floats) -> tuple[Ints, Ints]:
    keys = _sorted_keys(world.table, boxes, world.table.collides)
    queries = _plan_queries(_partitions(keys), world.collisions.layer_masks)
    if queries is None:
        return NO_SLOTS, NO_SLOTS
    querier = keys[queries.querier] & _SLOT_MASK
    buckets = boxes.take(querier, 1) * queries.buckets_per_unit + queries.margin
    query, first, counts = _key_ranges(keys, buckets, queries.first_row, queries.after)
    querier = querier[query]
    if len(queries.querier) * len(keys) > limits.NEAR_PAIRS and counts.sum() > limits.NEAR_PAIRS:
        other = keys.take(first, mode="clip") & _SLOT_MASK
        counts = counts * _drop_crowded_layers(world, querier, other, counts, limits.NEAR_PAIRS, "near pairs")
    run, found = expand_ranges(first, counts)
    if not len(found):
        return NO_SLOTS, NO_SLOTS

    a, b = querier[run], keys[found] & _SLOT_MASK
    left, bottom, right, top = boxes[0], boxes[1], boxes[2], boxes[3]
    overlap = (left[a] <= right[b]) & (left[b] <= right[a]) & (bottom[a] <= top[b]) & (bottom[b] <= top[a])
    near = overlap.nonzero()[0]
    return a[near], b[near]


def colliders_within(world: World, bounds: Bounds, layer_mask: int | None) -> tuple[Ints, Floats]:
    """Find the enabled colliders whose boxes overlap `bounds`. Returns their slots, and those boxes as (4, slots)."""
    table = world.table
    refit_stale(world)
    if len(world.slot_of) <= _BRUTE_FORCE_LIMIT:
        slots = table.collides.nonzero()[0]
    else:
        slots = _search_query_grid(world, bounds)
    boxes = table.extents.take(slots, 1)
    at = table.xy.take(slots, 1)
    boxes[:2] += at
    boxes[2:] += at
    left, bottom, right, top = bounds
    near = (boxes[0] <= right) & (boxes[1] <= top) & (boxes[2] >= left) & (boxes[3] >= bottom) & table.collides[slots]
    if layer_mask is not None:
        near &= (layer_mask >> table.layer[slots] & _ONE).astype(bool)
    rows = near.nonzero()[0]
    return slots[rows], boxes.take(rows, 1)


def _search_query_grid(world: World, bounds: Bounds) -> Ints:
    """List, once each, the slots that may hold a collider within `bounds`."""
    table = world.table
    grid = table.query_grid
    refitted = table.refitted.nonzero()[0]
    if not grid or grid.tick != world.tick or len(refitted) > _MAX_REFITTED:
        grid = table.query_grid = _build_query_grid(world)
        table.refitted[:] = False
        refitted = NO_SLOTS
    keys = []
    for size, partitions in grid.large_partitions.items():
        row_limits = _row_limits(bounds, size)
        keys += [partition + limit for partition in partitions for limit in row_limits]
    places = grid.keys.searchsorted(np.array(keys, dtype=np.int64)).tolist()
    rows = [grid.slots[places[i] : places[i + 1]] for i in range(0, len(places), 2)]
    slots = np.concatenate([grid.others, *rows])
    return np.concatenate([slots[~table.refitted[slots]], refitted]) if len(refitted) else slots


def _build_query_grid(world: World) -> QueryGrid:
    table = world.table
    # Disabled colliders are included, since a command may enable them.
    keys = _sorted_keys(table, swept_boxes(world), world.level.has_collider[table.blueprint] & (table.id != 0))
    slots = keys & _SLOT_MASK
    large_partitions: dict[float, list[int]] = {}
    others = [NO_SLOTS]
    first = 0
    for partition, last in _partitions(keys) if len(keys) else ():
        if last - first < _SMALL_PARTITION:
            others.append(slots[first : last + 1])
        else:
            size = _BUCKET_SIZES.item(partition & _SIZE_MASK)
            large_partitions.setdefault(size, []).append(partition << _PARTITION_SHIFT.item())
        first = last + 1
    return QueryGrid(world.tick, keys, slots, large_partitions, np.concatenate(others))


def _row_limits(bounds: Bounds, size: float) -> list[int]:
    """List the first key of each row of buckets that a query searches, and the key past its end, in partition 0."""
    origin, last = _ORIGIN_CELL.item(), _LAST_CELL.item()
    # What overlaps the bounds has its corner at most one bucket to their left or below them.
    sides = bounds.left / size - 1, bounds.bottom / size - 1, bounds.right / size, bounds.top / size
    left, bottom, right, top = [int(clamp(side + origin, 0.0, last)) for side in sides]
    if top - bottom >= _MAX_ROWS.item():
        return [(bottom << _CELL_BITS | left) << _SLOT_BITS, (top << _CELL_BITS | right + 1) << _SLOT_BITS]
    return [
        (row << _CELL_BITS | column) << _SLOT_BITS for row in range(bottom, top + 1) for column in (left, right + 1)
    ]


def occupied_buckets(world: World) -> list[tuple[int, Bounds]]:
    """List the layer and bounds of each bucket that holds a collider, for the debugger to draw."""
    buckets = []
    for key in distinct(_sorted_keys(world.table, swept_boxes(world), world.table.collides) >> _COLUMN_SHIFT).tolist():
        partition = key >> 2 * _CELL_BITS
        row = key >> _CELL_BITS & _CELL_MASK
        column = key & _CELL_MASK
        size = _BUCKET_SIZES.item(partition & _SIZE_MASK)
        x = (column - _ORIGIN_CELL.item()) * size
        y = (row - _ORIGIN_CELL.item()) * size
        buckets.append((partition >> _LAYER_SHIFT, Bounds(x, y, x + size, y + size)))
    return buckets


def _sorted_keys(table: Table, boxes: Floats, included: Flags) -> Ints:
    """Build the grid: the sorted keys of the included colliders."""
    left, bottom = boxes[0], boxes[1]
    extents = np.maximum(boxes[2] - left, boxes[3] - bottom)
    outgrown = ((extents > table.bucket_size) & included).nonzero()[0]
    if len(outgrown):
        _assign_partitions(table, outgrown, extents[outgrown])
    columns = _cells(left * table.buckets_per_unit)
    rows = _cells(bottom * table.buckets_per_unit)
    keys: Ints = (table.partition_key | rows << _ROW_SHIFT | columns << _COLUMN_SHIFT)[included]
    keys.sort()  # no two are equal, so any sort gives the same order
    return keys


def _assign_partitions(table: Table, slots: Ints, extents: Floats) -> None:
    """Put each of these colliders in the partition with the smallest buckets that fit it."""
    size = _BUCKET_SIZES[:-1].searchsorted(extents)
    partition = table.layer[slots] << _LAYER_SHIFT | table.is_static[slots] * _STATIC | size
    table.partition_key[slots] = partition << _PARTITION_SHIFT | slots
    table.bucket_size[slots] = _BUCKET_SIZES[size]
    table.buckets_per_unit[slots] = 1 / _BUCKET_SIZES[size]


def _cells(buckets: Floats) -> Ints:
    """Convert positions, measured in buckets, to rows or columns. Very distant ones share the first or the last."""
    cells: Floats = np.minimum(np.maximum(buckets + _ORIGIN_CELL, _FIRST_CELL), _LAST_CELL)
    return cells.astype(np.int64)


def _partitions(keys: Ints) -> tuple[tuple[int, int], ...]:
    """List each partition in use, with the position of its last key."""
    partition = keys >> _PARTITION_SHIFT
    lasts = [*(partition[1:] != partition[:-1]).nonzero()[0].tolist(), len(partition) - 1]
    return tuple(zip(map(partition.item, lasts), lasts, strict=True))


@lru_cache(maxsize=4)  # most ticks have as many in each partition as the one before
def _plan_queries(partitions: tuple[tuple[int, int], ...], meets: tuple[int, ...]) -> _GridQueries | None:
    """Decide which colliders search which partitions. Returns None if no two partitions can collide."""
    starts = (0, *(last + 1 for _, last in partitions))
    spans = zip(starts, partitions, strict=False)
    by_count = sorted((last + 1 - start, start, partition) for start, (partition, last) in spans)
    pairs = [
        (start, count, other, other == partition)
        for i, (count, start, partition) in enumerate(by_count)
        for _, _, other in by_count[i:]
        if meets[partition >> _LAYER_SHIFT] >> (other >> _LAYER_SHIFT) & 1 and not partition & other & _STATIC
    ]
    if not pairs:
        return None
    firsts, counts, others, same_partition = np.array(pairs).T
    pair, querier = expand_ranges(firsts, counts)
    partition = others[pair]
    margin = np.zeros((4, len(pair)))
    buckets_per_unit = margin + 1 / _BUCKET_SIZES[partition & _SIZE_MASK]
    margin[:2] = -1  # what overlaps the querier has its corner at most one bucket to its left or below it
    after = (querier + 1) * same_partition[pair] if np.count_nonzero(same_partition) else None
    return _GridQueries(querier, partition << _CELL_BITS, buckets_per_unit, margin, after)


def _key_ranges(keys: Ints, buckets: Floats, first_row: Ints, after: Ints | None) -> tuple[Ints, Ints, Ints]:
    """Find the keys in each row of these (4, queries) boxes, which are measured in buckets.

    Returns each row's query, the position of its first key, and its count. See `_GridQueries` for the other arguments.
    """
    cells = _cells(buckets)
    rows = cells[3] - cells[1] + _ONE
    start = cells[0] << _COLUMN_SHIFT
    end = (cells[2] + _ONE) << _COLUMN_SHIFT
    if len(tall := (rows > _MAX_ROWS).nonzero()[0]):
        end[tall] += (rows[tall] - 1) << _ROW_SHIFT
        rows[tall] = 1
    query, row = expand_ranges(first_row | cells[1], rows)
    row <<= _ROW_SHIFT
    low = keys.searchsorted(row + start[query])
    high = keys.searchsorted(row + end[query])
    if after is not None:
        low = np.minimum(np.maximum(low, after[query]), high)
    return query, low, high - low


def _drop_crowded_layers(world: World, a: Ints, b: Ints, pairs: Ints, limit: int, what: str) -> Flags:
    """Choose which rows to keep so that at most `limit` pairs remain, and report what is dropped.

    Each row stands for `pairs` pairs, on the layers of the slots `a` and `b`. Whole pairs of layers are dropped,
    fullest first, so that the rest of the game is not disturbed.
    """
    names = world.level.layers
    a_layers = world.table.layer[a]
    b_layers = world.table.layer[b]
    layer_pair = np.minimum(a_layers, b_layers) * len(names) + np.maximum(a_layers, b_layers)
    totals = np.bincount(layer_pair, weights=pairs).astype(np.int64)
    kept = np.ones(len(totals), dtype=bool)
    while totals[kept].sum() > limit:
        fullest = int((totals * kept).argmax())
        kept[fullest] = False
        one, other = divmod(fullest, len(names))
        message = (
            f"a tick has at most {limit:,} {what}, so layers {names[one]!r} and {names[other]!r} do not collide while"
            " they are this crowded; spread them out, or take the pair out of the matrix"
        )
        world.report_problem(a.item((layer_pair == fullest).argmax()), "contacts", message)
    rows: Flags = kept[layer_pair]
    return rows
