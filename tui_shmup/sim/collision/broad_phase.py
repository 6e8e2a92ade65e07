"""The broad phase: which pairs of colliders are near enough to test.

Colliders are shelved by layer, by size and by whether they are static. Each shelf is a grid whose buckets are larger
than anything on it (1, 4, 16... units), so a collider is in exactly one bucket: that of its lower left corner. For each
two shelves whose layers meet, unless both are static, the colliders of the emptier one look into the buckets of the
other. Other shelves are never paired.
"""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from tui_shmup.content import limits
from tui_shmup.geometry.arrays import Flags, Floats, Ints, expand_ranges, operand
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.sim.state.extents import swept_boxes
from tui_shmup.sim.state.table import BodyKind, Table
from tui_shmup.sim.state.world import World

# One sortable integer, the key, holds from the top: the shelf (layer, static, size class), row, column and slot.
_SIZE_BITS, _CELL_BITS, _SLOT_BITS = 4, 16, 21
_SIZE_MASK, _STATIC, _LAYER_SHIFT = (1 << _SIZE_BITS) - 1, 1 << _SIZE_BITS, _SIZE_BITS + 1
_COLUMN_SHIFT, _ROW_SHIFT, _SHELF_SHIFT = (operand(_SLOT_BITS + cells * _CELL_BITS) for cells in range(3))
_SLOT_MASK, _CELL_MASK = operand((1 << _SLOT_BITS) - 1), (1 << _CELL_BITS) - 1
_FIRST_CELL, _ORIGIN_CELL, _LAST_CELL = operand(0.0), operand(2.0 ** (_CELL_BITS - 1)), operand(_CELL_MASK - 1.0)
_BUCKET_SIZES = np.array([*(float(4**size) for size in range(_SIZE_MASK)), float(4**100)])
_ONE, _STATIC_BODY = operand(1), operand(BodyKind.STATIC.value)
_ONE_BUCKET = 100  # so few colliders cost less to compare all at once than to shelve
_MOST_ROWS = operand(64)  # a taller search takes whole rows of buckets in one sweep
_NO_SLOTS = np.zeros(0, dtype=np.int64)


class _Searches(Struct, frozen=True):
    """One for each collider and each shelf that it has to look into."""

    seeker: Ints  # (searches,): its position among the sorted keys
    first_row: Ints  # (searches,): the shelf's number, and a row of 0
    buckets_per_unit: Floats  # (4, searches): four times the same
    slack: Floats  # (4, searches): how many buckets to look beyond the seeker's left, bottom, right and top
    after: Ints | None  # (searches,): on its own shelf, a seeker looks only at those after it


def _cells(buckets: Floats) -> Ints:
    """Rows or columns, from positions in buckets. All that is very far out shares the first or the last."""
    cells: Floats = np.minimum(np.maximum(buckets + _ORIGIN_CELL, _FIRST_CELL), _LAST_CELL)
    return cells.astype(np.int64)


def _reshelve(table: Table, slots: Ints, extents: Floats) -> None:
    size = _BUCKET_SIZES[:-1].searchsorted(extents)
    is_static = table.body[slots] == _STATIC_BODY
    table.shelf_key[slots] = (table.layer[slots] << _LAYER_SHIFT | is_static * _STATIC | size) << _SHELF_SHIFT | slots
    table.bucket_size[slots] = _BUCKET_SIZES[size]
    table.buckets_per_unit[slots] = 1 / _BUCKET_SIZES[size]


def _sorted_keys(table: Table, boxes: Floats) -> Ints:
    left, bottom = boxes[0], boxes[1]
    extents = np.maximum(boxes[2] - left, boxes[3] - bottom)
    outgrown = ((extents > table.bucket_size) & table.collides).nonzero()[0]
    if len(outgrown):
        _reshelve(table, outgrown, extents[outgrown])
    columns, rows = _cells(left * table.buckets_per_unit), _cells(bottom * table.buckets_per_unit)
    keys: Ints = (table.shelf_key | rows << _ROW_SHIFT | columns << _COLUMN_SHIFT)[table.collides]
    keys.sort()  # no two are equal, so any sort gives the same order
    return keys


def _shelves(keys: Ints) -> tuple[tuple[int, int], ...]:
    """Each shelf in use, and the position of the last collider on it."""
    shelf = keys >> _SHELF_SHIFT
    lasts = [*(shelf[1:] != shelf[:-1]).nonzero()[0].tolist(), len(shelf) - 1]
    return tuple(zip(map(shelf.item, lasts), lasts, strict=True))


@lru_cache(maxsize=4)  # most ticks have as many on each shelf as the one before
def _searches(shelves: tuple[tuple[int, int], ...], meets: tuple[int, ...]) -> _Searches | None:
    starts = (0, *(last + 1 for _, last in shelves))
    stocked = sorted((last + 1 - start, start, shelf) for start, (shelf, last) in zip(starts, shelves, strict=False))
    pairs = [
        (start, count, other, other == shelf)
        for i, (count, start, shelf) in enumerate(stocked)
        for _, _, other in stocked[i:]
        if meets[shelf >> _LAYER_SHIFT] >> (other >> _LAYER_SHIFT) & 1 and not shelf & other & _STATIC
    ]
    if not pairs:
        return None
    firsts, counts, others, at_home = np.array(pairs).T
    pair, seeker = expand_ranges(firsts, counts)
    shelf, slack = others[pair], np.zeros((4, len(pair)))
    buckets_per_unit = slack + 1 / _BUCKET_SIZES[shelf & _SIZE_MASK]
    slack[:2] = -1  # what overlaps the seeker has its corner at most one bucket to the left of it or below it
    after = (seeker + 1) * at_home[pair] if np.count_nonzero(at_home) else None
    return _Searches(seeker, shelf << _CELL_BITS, buckets_per_unit, slack, after)


def _runs(keys: Ints, boxes: Floats, searches: _Searches) -> tuple[Ints, Ints, Ints]:
    """For each row of buckets that is searched: the seeker's slot, and the position and number of those in it."""
    seeker = keys[searches.seeker] & _SLOT_MASK
    cells = _cells(boxes.take(seeker, 1) * searches.buckets_per_unit + searches.slack)
    rows, start, end = cells[3] - cells[1] + _ONE, cells[0] << _COLUMN_SHIFT, (cells[2] + _ONE) << _COLUMN_SHIFT
    if len(tall := (rows > _MOST_ROWS).nonzero()[0]):
        end[tall] += (rows[tall] - 1) << _ROW_SHIFT
        rows[tall] = 1
    search, row = expand_ranges(searches.first_row | cells[1], rows)
    row <<= _ROW_SHIFT
    low, high = keys.searchsorted(row + start[search]), keys.searchsorted(row + end[search])
    if searches.after is not None:
        low = np.minimum(np.maximum(low, searches.after[search]), high)
    return seeker[search], low, high - low


def _pairs_among_few(world: World, boxes: Floats) -> tuple[Ints, Ints]:
    table = world.table
    slots = table.collides.nonzero()[0]
    boxes, layers = boxes.take(slots, 1), table.layer[slots]
    near = world.matrix.take(layers, 0).take(layers, 1)
    near &= (boxes[0, :, None] <= boxes[2]) & (boxes[1, :, None] <= boxes[3])
    rows, columns = (near & near.T).nonzero()
    if not len(rows):
        return _NO_SLOTS, _NO_SLOTS
    a, b = slots[rows], slots[columns]
    kept = (a < b) & ((table.body[a] != _STATIC_BODY) | (table.body[b] != _STATIC_BODY))
    return a[kept], b[kept]


def near_pairs(world: World) -> tuple[Ints, Ints]:
    """Slots of the enabled colliders whose layers meet and whose swept boxes overlap. Each pair comes once."""
    boxes = swept_boxes(world)
    if np.count_nonzero(world.table.collides) <= _ONE_BUCKET:
        return _pairs_among_few(world, boxes)
    keys = _sorted_keys(world.table, boxes)
    searches = _searches(_shelves(keys), world.collisions.meets)
    if searches is None:
        return _NO_SLOTS, _NO_SLOTS
    seeker, first, counts = _runs(keys, boxes, searches)
    if len(searches.seeker) * len(keys) > limits.NEAR_PAIRS and counts.sum() > limits.NEAR_PAIRS:
        other = keys.take(first, mode="clip") & _SLOT_MASK
        counts = counts * without_crowded_layers(world, seeker, other, counts, limits.NEAR_PAIRS, "near pairs")
    run, found = expand_ranges(first, counts)
    if not len(found):
        return _NO_SLOTS, _NO_SLOTS

    a, b = seeker[run], keys[found] & _SLOT_MASK
    left, bottom, right, top = boxes[0], boxes[1], boxes[2], boxes[3]
    near = ((left[a] <= right[b]) & (left[b] <= right[a]) & (bottom[a] <= top[b]) & (bottom[b] <= top[a])).nonzero()[0]
    a, b = a[near], b[near]
    if len(a) > limits.CONTACTS:
        kept = without_crowded_layers(world, a, b, np.ones_like(a), limits.CONTACTS, "contacts")
        a, b = a[kept], b[kept]
    return a, b


def occupied_buckets(world: World) -> list[tuple[int, Bounds]]:
    """The layer and bounds of each bucket that holds a collider."""
    buckets = []
    for key in np.unique(_sorted_keys(world.table, swept_boxes(world)) >> _COLUMN_SHIFT).tolist():
        shelf, row, column = key >> 2 * _CELL_BITS, key >> _CELL_BITS & _CELL_MASK, key & _CELL_MASK
        size = _BUCKET_SIZES.item(shelf & _SIZE_MASK)
        x, y = (column - _ORIGIN_CELL.item()) * size, (row - _ORIGIN_CELL.item()) * size
        buckets.append((shelf >> _LAYER_SHIFT, Bounds(x, y, x + size, y + size)))
    return buckets


def without_crowded_layers(world: World, a: Ints, b: Ints, pairs: Ints, most: int, what: str) -> Flags:
    """Which rows to keep so that `most` pairs or fewer remain. Each row stands for `pairs` of them, on the layers of
    the slots `a` and `b`. Whole cells of the matrix go, fullest first, so the rest of the game is not disturbed."""
    names, a_layers, b_layers = world.level.layers, world.table.layer[a], world.table.layer[b]
    cell = np.minimum(a_layers, b_layers) * len(names) + np.maximum(a_layers, b_layers)
    totals = np.bincount(cell, weights=pairs).astype(np.int64)
    kept = np.ones(len(totals), dtype=bool)
    while totals[kept].sum() > most:
        fullest = int((totals * kept).argmax())
        kept[fullest] = False
        one, other = divmod(fullest, len(names))
        message = (
            f"a tick has at most {most:,} {what}, so layers {names[one]!r} and {names[other]!r} do not collide while"
            " they are this crowded; spread them out, or take the pair out of the matrix"
        )
        world.report_problem(a.item((cell == fullest).argmax()), "contacts", message)
    rows: Flags = kept[cell]
    return rows
