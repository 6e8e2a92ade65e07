"""Finding the nearest target to each of many points, without measuring every pair.

The points are sorted along a Z-order curve, so that a run of them lies close together. Each run keeps only the targets
that could be nearest to one of its points, and hands them on to the shorter runs that it splits into. A run of one
point is left with its nearest. Sorting and grouping affect only speed, never the result.
"""

import numpy as np

from tui_shmup.geometry.arrays import Floats, Ints, expand_ranges

_SPLIT = 4  # shorter runs in a run
_FEW_PAIRS = 4_000  # are quicker to measure all at once
_POINTS_AT_ONCE = 1_024  # bounds the memory, even if all targets are in one place
_ROUNDING = 1 + 1e-9
_SPREAD_BITS = sum((np.arange(256) >> bit & 1) << 2 * bit for bit in range(8))  # by byte: a zero between its bits


def nearest_targets(points: Floats, targets: Floats, own: Ints) -> Ints:
    """Find the index of the nearest of (2, m) targets to each of (2, n) points, or -1 where there is none.

    `own` is (m,): the point that each target is, or -1. No point finds itself. Of equally near targets, the one
    furthest left is chosen, and then the lowest.
    """
    count = points.shape[1]
    if count * targets.shape[1] <= _FEW_PAIRS:
        return _search(points, targets, own, 1)
    low = points.min(axis=1, keepdims=True)
    cells = ((points - low) * (255 / ((points - low).max() + 1e-9))).astype(np.int64)
    order = (np.take(_SPREAD_BITS, cells[0]) | np.take(_SPREAD_BITS, cells[1]) << 1).argsort(kind="stable")
    place = np.where(own < 0, -1, order.argsort()[own])
    found = np.empty(count, dtype=np.int64)
    for start in range(0, count, _POINTS_AT_ONCE):
        rows = order[start : start + _POINTS_AT_ONCE]
        found[rows] = _search(points.take(rows, 1), targets, place - start, _SPLIT**3)
    return found


def _search(points: Floats, targets: Floats, own: Ints, run_length: int) -> Ints:
    """Narrow the targets down, from runs of this length to single points."""
    count = points.shape[1]
    found = np.full(count, -1)
    if not targets.size:
        return found
    candidates = np.arange(targets.shape[1])
    counts = np.array([len(candidates)])  # of the candidates of each longer run
    longer = count
    while True:
        starts = np.arange(0, count, run_length)
        parent = starts // longer
        firsts, counts = (counts.cumsum() - counts)[parent], counts[parent]
        run, index = expand_ranges(firsts, counts)
        candidates = candidates[index]
        low, high = np.minimum.reduceat(points, starts, 1), np.maximum.reduceat(points, starts, 1)
        dx, dy = targets.take(candidates, 1) - ((low + high) / 2).take(run, 1)
        distance = np.sqrt(dx * dx + dy * dy)
        is_member = own[candidates] // run_length == run
        least = np.minimum.reduceat(np.where(is_member, np.inf, distance), counts.cumsum() - counts)
        if run_length == 1:
            break
        # No point is further than half of the run's diagonal from its middle.
        width, height = high - low
        limit = (least + np.sqrt(width * width + height * height)) * _ROUNDING + 1e-6
        kept = (distance <= limit[run]).nonzero()[0]
        candidates, counts = candidates[kept], np.bincount(run[kept])
        longer, run_length = run_length, run_length // _SPLIT

    tied = ((distance == least[run]) & ~is_member).nonzero()[0]
    tied = tied[np.lexsort((dy[tied], dx[tied], run[tied]))]
    runs, first = np.unique(run[tied], return_index=True)
    found[runs] = candidates[tied[first]]
    return found
