"""Merging solid tiles into a few outlines that cover exactly those tiles.

An outline may neither have a hole nor touch itself. A run is an unbroken row of tiles, and a group of runs has such an
outline exactly when the contacts among its runs form a tree and none of them is only at a corner. So the runs are taken
from the top down, and each joins those groups above it that keep this true. A run that would close a hole starts a new
group. Groups that are cut apart share their corners exactly, so there is no gap between them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

Corner = tuple[int, int]

_MOST_CORNERS = 2_000  # of one outline: half of a level's limit, which keeps ragged ones quick to load


class TileRun(NamedTuple):
    row: int
    start: int
    end: int  # the first column after it


@dataclass(eq=False)
class _RunGroup:
    corners: set[Corner]  # those that belong to an odd number of its runs, which are its outline's
    neighbours: "set[_RunGroup]" = field(default_factory=set)  # other groups that touch it
    merged_into: "_RunGroup | None" = None

    def current(self) -> "_RunGroup":
        group = self
        while group.merged_into:
            group = group.merged_into
        return group


def outlines_of(runs: Iterable[TileRun]) -> list[list[Corner]]:
    """Return the outlines of the tiles in these runs, which may overlap. Each is clockwise, with rows running down."""
    groups: list[_RunGroup] = []
    above: list[tuple[TileRun, _RunGroup]] = []
    for row in _rows_of(runs):
        if above and above[0][0].row != row[0].row - 1:
            above = []
        current, first = [], 0
        for run in row:
            while first < len(above) and above[first][0].end < run.start:
                first += 1
            last = first
            while last < len(above) and above[last][0].start <= run.end:
                last += 1
            groups.append(_RunGroup({(x, y) for x in (run.start, run.end) for y in (run.row, run.row + 1)}))
            current.append((run, _join(run, groups[-1], above[first:last])))
        above = current
    return [_trace(group.corners) for group in groups if group.merged_into is None]


def _rows_of(runs: Iterable[TileRun]) -> Iterator[list[TileRun]]:
    """Yield the runs of each row from left to right, with those that touch made one."""
    row: list[TileRun] = []
    for run in sorted(runs):
        if row and row[-1].row != run.row:
            yield row
            row = []
        if row and run.start <= row[-1].end:
            row[-1] = row[-1]._replace(end=max(row[-1].end, run.end))
        else:
            row.append(run)
    if row:
        yield row


def _join(run: TileRun, group: _RunGroup, touching: list[tuple[TileRun, _RunGroup]]) -> _RunGroup:
    """Merge a new run's group with all that it may of those that touch it from above, and return the result."""
    contacts = [(upper, other.current()) for upper, other in touching]
    counts = Counter(other for _, other in contacts)
    for upper, other in contacts:
        shares_an_edge = upper.start < run.end and run.start < upper.end
        has_room = len(group.corners) + len(other.corners) <= _MOST_CORNERS
        if shares_an_edge and counts[other] == 1 and other not in group.neighbours and has_room:
            group = _merge(group, other)
        else:
            group.neighbours.add(other)
            other.neighbours.add(group)
    return group


def _merge(one: _RunGroup, other: _RunGroup) -> _RunGroup:
    smaller, larger = sorted((one, other), key=lambda group: len(group.corners) + len(group.neighbours))
    larger.corners ^= smaller.corners
    for neighbour in smaller.neighbours:
        neighbour.neighbours.discard(smaller)
        neighbour.neighbours.add(larger)
    larger.neighbours |= smaller.neighbours
    smaller.merged_into = larger
    return larger


def _trace(corners: set[Corner]) -> list[Corner]:
    """Put an outline's corners in order. Along each row and each column, they are joined in pairs."""
    by_row = sorted(corners, key=lambda corner: corner[::-1])
    partners = [_pairs(by_row), _pairs(sorted(corners))]
    outline = [by_row[0]]
    while len(outline) < len(corners):
        outline.append(partners[(len(outline) - 1) % 2][outline[-1]])
    return outline


def _pairs(corners: list[Corner]) -> dict[Corner, Corner]:
    return {corner: corners[index ^ 1] for index, corner in enumerate(corners)}
