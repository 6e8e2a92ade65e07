"""The broad phase: which pairs of colliders are near enough to test.

Colliders are shelved by layer, by size and by whether they are static. Each shelf is a grid whose buckets are larger
than anything on it (1, 4, 16... units), so a collider is in exactly one bucket: that of its lower left corner. For each
two shelves whose layers meet, unless both are static, the colliders of the emptier one look into the buckets of the
other. Other shelves are never paired.
"""

from typing import NamedTuple

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints, expand_ranges
from tui_shmup.geometry.shapes import Bounds
from tui_shmup.geometry.trig import sines_cosines
from tui_shmup.sim.table import BodyKind, Table
from tui_shmup.sim.world import World

# One sortable integer holds, from the top: layer, static, size class, bucket row, bucket column, index.
_INDEX_BITS, _CELL_BITS, _SIZE_BITS = 18, 17, 5
_LAST_INDEX, _LAST_CELL, _LAST_SIZE = (1 << _INDEX_BITS) - 1, (1 << _CELL_BITS) - 1, (1 << _SIZE_BITS) - 1
_STATIC, _LAYER_SHIFT = 1 << _SIZE_BITS, _SIZE_BITS + 1  # within a shelf's number
_ORIGIN_CELL = 1 << (_CELL_BITS - 1)
_BUCKET_SIZES = np.array([float(4**size) for size in range(_LAST_SIZE + 1)])
_MOST_ROWS = 64  # a taller search takes whole rows of buckets in one sweep
_PADDING = 1e-6  # covers rounding, so that the narrow phase has the last word
_NO_SLOTS = np.zeros(0, dtype=np.int64)


class Boxes(NamedTuple):
    """Each is (capacity,): world bounds of a collider over its whole move in this tick."""

    left: Floats
    bottom: Floats
    right: Floats
    top: Floats


def swept_boxes(world: World) -> Boxes:
    table = world.table
    _refit(world)
    return Boxes(
        np.minimum(table.x, table.from_x) + table.left,
        np.minimum(table.y, table.from_y) + table.bottom,
        np.maximum(table.x, table.from_x) + table.right,
        np.maximum(table.y, table.from_y) + table.top,
    )


def _refit(world: World) -> None:
    table, atlas = world.table, world.level.atlas
    rows = table.stale.nonzero()[0]
    if not len(rows):
        return
    figure, scale, angle = table.blueprint[rows], table.scale[rows], table.angle[rows]
    middle_x, middle_y = atlas.middle_x[figure], atlas.middle_y[figure]
    half_x, half_y = atlas.half_x[figure], atlas.half_y[figure]
    if angle.any():
        sin, cos = table.sin[rows], table.cos[rows] = sines_cosines(angle)
        middle_x, middle_y = middle_x * cos + middle_y * sin, middle_y * cos - middle_x * sin
        sin, cos, ball = np.abs(sin), np.abs(cos), atlas.ball[figure]
        half_x, half_y = np.minimum(half_x * cos + half_y * sin, ball), np.minimum(half_y * cos + half_x * sin, ball)
    else:
        table.sin[rows], table.cos[rows] = 0.0, 1.0
    table.left[rows], table.right[rows] = (middle_x - half_x) * scale - _PADDING, (middle_x + half_x) * scale + _PADDING
    table.bottom[rows], table.top[rows] = (middle_y - half_y) * scale - _PADDING, (middle_y + half_y) * scale + _PADDING
    table.stale[rows] = False


def _cell(position: Floats, bucket_size: Floats) -> Ints:
    return np.minimum(np.maximum(position / bucket_size + _ORIGIN_CELL, 0.0), _LAST_CELL).astype(np.int64)


def _key(shelf: Ints, row: Ints, column: Ints) -> Ints:
    return ((shelf << _CELL_BITS | row) << _CELL_BITS | column) << _INDEX_BITS


class _Grid(NamedTuple):
    keys: Ints  # (colliders,), sorted
    slots: Ints  # (colliders,), in the same order
    shelf_sizes: Ints  # how many colliders are on each shelf


def _fill(table: Table, boxes: Boxes) -> _Grid:
    slots = table.collides.nonzero()[0]
    extent = np.maximum(boxes.right - boxes.left, boxes.top - boxes.bottom)[slots]
    size = _BUCKET_SIZES[:-1].searchsorted(extent + _PADDING)
    shelf = (table.layer << _LAYER_SHIFT | (table.body == BodyKind.STATIC.value) * _STATIC)[slots] | size
    bucket_size = _BUCKET_SIZES[size]
    keys = _key(shelf, _cell(boxes.bottom[slots], bucket_size), _cell(boxes.left[slots], bucket_size))
    keys |= np.arange(len(slots))
    keys.sort()  # no two are equal, so any sort gives the same order
    return _Grid(keys, slots[keys & _LAST_INDEX], np.bincount(shelf))


def _searches(world: World, grid: _Grid) -> list[tuple[int, int, int]]:
    """For each two shelves that meet: where the emptier one starts, its size, and the other shelf."""
    shelves = grid.shelf_sizes.nonzero()[0]
    start, stocked = 0, []
    for shelf, count in zip(shelves.tolist(), grid.shelf_sizes[shelves].tolist(), strict=True):
        stocked.append((count, start, shelf))
        start += count
    stocked.sort()
    return [
        (start, count, other)
        for i, (count, start, shelf) in enumerate(stocked)
        for _, _, other in stocked[i:]
        if world.meets[shelf >> _LAYER_SHIFT] >> (other >> _LAYER_SHIFT) & 1 and not shelf & other & _STATIC
    ]


def near_pairs(world: World) -> tuple[Ints, Ints]:
    """Slots of the enabled colliders whose layers meet and whose swept boxes overlap. Each pair comes once."""
    table, boxes = world.table, swept_boxes(world)
    grid = _fill(table, boxes)
    searches = _searches(world, grid)
    if not searches:
        return _NO_SLOTS, _NO_SLOTS
    starts, counts, shelves = np.array(searches).T
    search, position = expand_ranges(starts, counts)
    seeker, shelf = grid.slots[position], shelves[search]

    # Something that overlaps the seeker has its corner at most one bucket to the left of it or below it.
    bucket_size = _BUCKET_SIZES[shelf & _LAST_SIZE]
    corners = np.array([side[seeker] for side in boxes])
    corners[:2] -= bucket_size
    first_column, first_row, last_column, last_row = _cell(corners, bucket_size)
    tall = last_row - first_row >= _MOST_ROWS
    which, row = expand_ranges(first_row, np.where(tall, 1, last_row - first_row + 1))
    shelf = shelf[which]
    low = grid.keys.searchsorted(_key(shelf, row, first_column[which]))
    end_row = np.where(tall[which], last_row[which], row)
    high = grid.keys.searchsorted(_key(shelf, end_row, last_column[which]) | _LAST_INDEX, side="right")
    # On its own shelf, a seeker looks only at those after it.
    position = position[which]
    low = np.where(grid.keys[position] >> (2 * _CELL_BITS + _INDEX_BITS) == shelf, np.maximum(low, position + 1), low)
    run, found = expand_ranges(low, np.maximum(high - low, 0))
    if not len(found):
        return _NO_SLOTS, _NO_SLOTS

    a, b = grid.slots[position[run]], grid.slots[found]
    near = (boxes.left[a] <= boxes.right[b]) & (boxes.left[b] <= boxes.right[a])
    near &= (boxes.bottom[a] <= boxes.top[b]) & (boxes.bottom[b] <= boxes.top[a])
    return a[near], b[near]


def occupied_buckets(world: World) -> list[tuple[int, Bounds]]:
    """The layer and bounds of each bucket that holds a collider."""
    buckets = []
    for key in np.unique(_fill(world.table, swept_boxes(world)).keys >> _INDEX_BITS).tolist():
        shelf, size = key >> 2 * _CELL_BITS, _BUCKET_SIZES.item(key >> 2 * _CELL_BITS & _LAST_SIZE)
        x, y = ((key & _LAST_CELL) - _ORIGIN_CELL) * size, ((key >> _CELL_BITS & _LAST_CELL) - _ORIGIN_CELL) * size
        buckets.append((shelf >> _LAYER_SHIFT, Bounds(x, y, x + size, y + size)))
    return buckets
