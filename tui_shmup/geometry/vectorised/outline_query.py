"""Testing a few dozen small outlines against one figure, as a query does, in as few numpy calls as possible.

It measures edge against edge as `outline_pairs.py` does, but takes every edge of both, so that nothing has to be ruled
out first. Points are complex numbers, which one multiplication turns. That may round differently on another machine, so
a gap that is within rounding of contact is left to the exact test.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tui_shmup.geometry.arrays import Flags, Floats, Ints, operand
from tui_shmup.geometry.atlas import FEW_EDGES, Atlas
from tui_shmup.geometry.contact_points import TOUCH
from tui_shmup.geometry.outline import edges_of
from tui_shmup.geometry.shapes import Figure, Placed
from tui_shmup.geometry.trig import length
from tui_shmup.geometry.vectorised.outline_pairs import crosses_ray, rounding_error, squared_gaps

_Points = NDArray[np.complex128]
_ZERO = operand(0.0)
_ONE = operand(1.0)
_SHORTEST_EDGE = TOUCH / 10  # a shorter one has no direction to speak of


def outlines_touch(
    atlas: Atlas, figures: Ints, at: _Points, turn: _Points, scale: Floats, target: Placed
) -> tuple[Flags, Ints]:
    """Tell which figures of an atlas touch `target`, which is no circle. Also returns the rows that it cannot tell.

    Each is multiplied by its `turn`, which includes its `scale`, and then put `at` its place.
    """
    counts = atlas.edge_count[figures]
    is_long = counts > FEW_EDGES
    counts[is_long] = 1
    corners = atlas.corners[: counts.item(counts.argmax()) + 1].take(figures, 1)  # (corners, figures)
    corners *= turn
    corners += at - complex(target.x, target.y)

    middle, into_frame, half_length, low, high = _edge_frames(target.figure)
    in_frames = (corners[:, None] - middle) * into_frame  # (corners, edges of the target, figures)
    all_x, all_y = in_frames.real.copy(), in_frames.imag.copy()
    x, y, end_y = all_x[:-1], all_y[:-1], all_y[1:]
    span_x, span_y = all_x[1:] - x, end_y - y
    distances = np.sqrt(np.minimum.reduce(squared_gaps(x, y, span_x, span_y, _ONE))) * half_length
    excess = np.minimum.reduce(distances) - atlas.radius[figures] * scale - (target.figure.radius + TOUCH)

    # A ray crosses an outline an odd number of times from inside it.
    inside = np.logical_xor.reduce(crosses_ray(x, y, end_y, span_x, span_y)[:, 0])
    level = corners[0].imag
    inside |= np.logical_xor.reduce((low <= level) & (level < high) & (y[0] > _ZERO))
    sizes = np.abs(corners.view(np.float64))
    error = rounding_error(sizes.item(sizes.argmax()) + max(map(abs, (target.x, target.y, *target.figure.bounds))))
    return inside | (excess < _ZERO), (is_long | (np.abs(excess) <= error)).nonzero()[0]


@lru_cache(maxsize=64)
def _edge_frames(figure: Figure) -> tuple[_Points, _Points, Floats, Floats, Floats]:
    """Describe a frame for each edge, in which it lies from -1 to 1 on the x axis. Each array is (edges, 1).

    Returns the edge's middle, the factor that takes a vector into its frame, half its length, and its least and
    greatest y. Edges point up, so that what is to their left is always above the x axis.
    """
    frames, sizes = [], []
    for start, end in edges_of(figure.outline):
        (x, low), (end_x, high) = (start, end) if start[1] <= end[1] else (end, start)
        dx, dy = end_x - x, high - low
        size = length(dx, dy)
        if size < _SHORTEST_EDGE:
            dx, dy, size = 0.0, _SHORTEST_EDGE, _SHORTEST_EDGE
        frames.append((complex(x + end_x, low + high) / 2, 2 / complex(dx, dy)))
        sizes.append((size / 2, low, high))
    points, numbers = np.array(frames), np.array(sizes)
    return points[:, :1], points[:, 1:], numbers[:, :1], numbers[:, 1:2], numbers[:, 2:]
