"""Finding the pairs of convex pieces that might touch in a substep, and measuring them.

It must find every pair that could meet if each body went its `reach` in any direction, at a cost that follows the
number of such pairs. It assumes that there may be a thousand bodies, and walls of thousands of pieces.

1. Walls that no body can reach are dropped, and so are the far pieces of those that remain.
2. The pieces' boxes are sorted along one axis, and each is paired with those that start within it (sweep and prune).
3. Each pair is measured with the wall where the substep leaves it, and the body carried along by the wall's motion.
   That is the start of the body's path as the wall sees it, so a turning wall can be treated like a sliding one.
"""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from tui_shmup.content import limits
from tui_shmup.geometry.arrays import Flags, Floats, Ints, distinct, expand_ranges
from tui_shmup.geometry.convex import ConvexPiece, MinkowskiDifference
from tui_shmup.geometry.shapes import Figure
from tui_shmup.geometry.trig import length, sin_cos
from tui_shmup.geometry.vectorised.separations import Separations, separations
from tui_shmup.sim.bodies.moves import Bodies
from tui_shmup.sim.bodies.solids import root_of
from tui_shmup.sim.bodies.turning import Turns
from tui_shmup.sim.state.extents import swept_boxes
from tui_shmup.sim.state.world import World

_GROW = np.array([[-1.0], [-1.0], [1.0], [1.0]])  # times a margin, grows boxes by it
_REACHABLE_PER_PAIR = 10  # pairs that could only reach each other may be this many times the limit
_SIMPLE = 16  # points, in an outline that is small enough to keep thousands of
_CROWDED_GAP = 0.04  # bodies whose boxes are this close count toward the limit on pairs
_NO_FIGURE = Figure([(0.0, 0.0)], 0.0)  # stands in for a body that has no collider


class Pairs(Struct, frozen=True, kw_only=True):
    """Pairs of a body's piece and another solid's. Solids are numbered with the bodies first, and `a` is a body."""

    figures: list[Figure]  # for each solid, as the substep leaves it
    ids: Ints  # (solids,)
    at: Floats  # (2, solids): where a body starts, and where a wall ends
    turn: Floats  # (solids,): degrees in this substep
    a: Ints  # (pairs,), like the rest
    b: Ints
    a_piece: Ints  # an index in its figure
    b_piece: Ints
    carry: Floats  # (2, pairs): how a point fixed to wall `b` moves, if it starts where `a` is; 0 between bodies
    offset: Floats  # (2, pairs): from `b` to the carried `a`
    separation: Separations

    def difference(self, row: int) -> MinkowskiDifference:
        a, b = self.figures[self.a.item(row)], self.figures[self.b.item(row)]
        return _difference(a.pieces[self.a_piece.item(row)], b.pieces[self.b_piece.item(row)])


_difference = lru_cache(maxsize=limits.BODY_PAIRS)(MinkowskiDifference)


# The cache within `Figure.posed` is too small for a heap of turned bodies.
_posed_simple = lru_cache(maxsize=4 * limits.SOLID_BODIES)(Figure.posed)


def _posed(figure: Figure, angle: float, scale: float) -> Figure:
    return _posed_simple(figure, angle, scale) if len(figure.outline) <= _SIMPLE else figure.posed(angle, scale)


def _overlap(a: Floats, b: Floats) -> Flags:
    overlap: Flags = (a[0] <= b[2]) & (b[0] <= a[2]) & (a[1] <= b[3]) & (b[1] <= a[3])
    return overlap


class PairFinder:
    """The solids of one tick."""

    def __init__(self, world: World, bodies: Bodies, turns: Turns) -> None:
        table = world.table
        self._world = world
        self._bodies = bodies
        self._turns = turns
        self._solid = bodies.solid.nonzero()[0]
        poses = zip(table.infos[bodies.slots], *table.poses[4:, bodies.slots].tolist(), strict=True)
        self.figures = [
            _posed(info.blueprint.figure, *pose) if info.blueprint.figure else _NO_FIGURE for info, *pose in poses
        ]
        self._walls = (table.solid & table.collides & ~table.is_dynamic).nonzero()[0]
        self._walls = self._walls[table.id[self._walls].argsort()]
        boxes = swept_boxes(world)
        self._extents = table.extents.take(bodies.slots, 1)
        self._turning = turns.walls
        for slot in self._turning:
            boxes[:, slot] = turns.swept_box(slot)
        self._wall_boxes = boxes.take(self._walls, 1)

    def largest_turn(self, reach: Floats) -> float:
        """Return the most degrees that any wall within reach turns in this tick."""
        if not self._turning:
            return 0.0
        near = self._walls_near(self._body_boxes(reach)).tolist()
        return max((self._turns.most_degrees(slot) for slot in near if slot in self._turning), default=0.0)

    def find(self, reach: Floats, start: float, end: float) -> Pairs | None:
        """Find the pairs for the substep between two shares of the tick, or None if there are none."""
        bodies = self._bodies
        count = len(bodies.slots)
        body_boxes = self._body_boxes(reach)
        walls = self._walls_near(body_boxes)
        if len(self._solid) + len(walls) < 2:
            return None
        slots = np.concatenate([bodies.slots, walls])
        wall_figures, wall_from, wall_at, wall_turn, bulge = self._place_walls(walls, start, end)
        figures = self.figures + wall_figures
        at = np.concatenate([bodies.at, wall_at], 1)
        start_at = np.concatenate([bodies.at, wall_from], 1)
        turn = np.concatenate([np.zeros(count), wall_turn])

        listed = np.concatenate([self._solid, np.arange(count, len(slots))])
        own_boxes = [figures[i].piece_bounds for i in listed.tolist()]
        owner, piece = expand_ranges(np.zeros_like(listed), np.array([boxes.shape[1] for boxes in own_boxes]))
        owner = listed[owner]
        swept = np.concatenate([np.minimum(at, start_at), np.maximum(at, start_at)])
        swept += _GROW * np.concatenate([reach, bulge])
        boxes = np.concatenate(own_boxes, 1) + swept.take(owner, 1)
        kept = _overlap(boxes, _around(body_boxes)).nonzero()[0]
        owner, piece = owner[kept], piece[kept]
        first, second = _overlapping_pairs(boxes.take(kept, 1))
        rows = self._pushing(slots, owner[first], owner[second]).nonzero()[0]
        if not len(rows):
            return None
        rows = rows[(first[rows] * len(owner) + second[rows]).argsort()]  # no two are equal
        first, second = first[rows], second[rows]
        a, b = owner[first], owner[second]

        offset = at.take(a, 1) - start_at.take(b, 1)
        for wall in turn.nonzero()[0].tolist():
            sin, cos = sin_cos(turn.item(wall))
            x, y = offset[:, b == wall]
            offset[:, b == wall] = x * cos + y * sin, y * cos - x * sin
        carry = at.take(b, 1) - start_at.take(b, 1) + (offset - (at.take(a, 1) - start_at.take(b, 1)))
        pieces = [figures[i].pieces[j] for i, j in zip(owner.tolist(), piece.tolist(), strict=True)]
        separation = separations(*_kinds(pieces, first, second), *offset)
        return Pairs(
            figures=figures,
            ids=self._world.table.id[slots],
            at=at,
            turn=turn,
            a=a,
            b=b,
            a_piece=piece[first],
            b_piece=piece[second],
            carry=carry,
            offset=offset,
            separation=separation,
        )

    def _body_boxes(self, reach: Floats) -> Floats:
        at = self._bodies.at
        boxes: Floats = np.concatenate([at, at]) + self._extents + _GROW * reach
        return boxes.take(self._solid, 1)

    def _walls_near(self, body_boxes: Floats) -> Ints:
        if not len(self._solid):
            return self._solid
        near = _overlap(self._wall_boxes, _around(body_boxes)).nonzero()[0]
        reached = _overlap(self._wall_boxes.take(near, 1)[:, :, None], body_boxes).any(1)
        walls: Ints = self._walls[near[reached]]
        return walls

    def _place_walls(
        self, walls: Ints, start: float, end: float
    ) -> tuple[list[Figure], Floats, Floats, Floats, Floats]:
        """Return the walls' final figures, first and last places, turns, and how far turning moves any part of each."""
        table = self._world.table
        origin, target = table.from_xy.take(walls, 1), table.xy.take(walls, 1)
        first = origin + (target - origin) * start
        last = target if end == 1 else origin + (target - origin) * end
        turn, bulge = np.zeros((2, len(walls)))
        figures = []
        for i, slot in enumerate(walls.tolist()):
            figure = table.info(slot).blueprint.figure
            assert figure
            if slot in self._turning:
                pose = self._turns.pose(slot, end)
                first[:, i] = self._turns.pose(slot, start)[:2]
                last[:, i] = pose[:2]
                turn[i] = self._turns.degrees(slot) * (end - start)
                figure = figure.posed(pose.angle, table.scale.item(slot))
                left, bottom, right, top = figure.bounds
                bulge[i] = length(max(-left, right), max(-bottom, top)) * min(abs(turn[i]) * np.pi / 180, 2.0)
            else:
                figure = _posed(figure, table.angle.item(slot), table.scale.item(slot))
            figures.append(figure)
        return figures, first, last, turn, bulge

    def _pushing(self, slots: Ints, a: Ints, b: Ints) -> Flags:
        """Tell which pairs of solids push each other. Reports a problem if too many bodies are crowded together."""
        world = self._world
        count = len(self._bodies.slots)
        layers = world.table.layer[slots]
        roots = np.array([root_of(world, slot) for slot in slots.tolist()]) if world.children else slots
        pushing: Flags = (a < count) & (roots[a] != roots[b]) & world.matrix[layers[a], layers[b]]
        between_bodies = pushing & (b < count)
        if np.count_nonzero(between_bodies) > limits.BODY_PAIRS:
            at = self._bodies.at
            boxes = np.concatenate([at, at]) + self._extents + _GROW * _CROWDED_GAP / 2
            a, b = np.divmod(distinct(a[between_bodies] * count + b[between_bodies]), count)
            crowded = _overlap(boxes.take(a, 1), boxes.take(b, 1)).nonzero()[0]
            if len(crowded) > limits.BODY_PAIRS or len(a) > _REACHABLE_PER_PAIR * limits.BODY_PAIRS:
                report_crowding(world, slots.item(a[0]))
                pushing &= ~between_bodies
        return pushing


def report_crowding(world: World, slot: int) -> None:
    problem = f"at most {limits.BODY_PAIRS:,} pairs of bodies can be near each other, so they do not push each other"
    world.report_problem(slot, "bodies", f"{problem} while they are this crowded; spread them out")


def _around(boxes: Floats) -> Floats:
    return np.concatenate([boxes[:2].min(1), boxes[2:].max(1)])


def _overlapping_pairs(boxes: Floats) -> tuple[Ints, Ints]:
    """Find the boxes that overlap, lower index first, by sweeping along the axis that gives fewer candidates."""
    after = np.arange(1, boxes.shape[1] + 1)
    sweeps = []
    for axis in (0, 1):
        order = boxes[axis].argsort(kind="stable")
        counts = boxes[axis][order].searchsorted(boxes[axis + 2][order], side="right") - after
        sweeps.append((int(counts.sum()), axis, order, counts))
    _, axis, order, counts = min(sweeps)
    one, other = expand_ranges(after, counts)
    low, high = boxes[1 - axis][order], boxes[3 - axis][order]
    near = ((low[one] <= high[other]) & (low[other] <= high[one])).nonzero()[0]
    one, other = order[one[near]], order[other[near]]
    return np.minimum(one, other), np.maximum(one, other)


def _kinds(pieces: list[ConvexPiece], first: Ints, second: Ints) -> tuple[list[tuple[ConvexPiece, ConvexPiece]], Ints]:
    """List the distinct pairs of pieces among these, and say which of them each pair is."""
    number_of = {piece: i for i, piece in enumerate(pieces)}
    number = np.array([number_of[piece] for piece in pieces])
    kinds, kind = np.unique(number[first] * len(pieces) + number[second], return_inverse=True)
    firsts, seconds = np.divmod(kinds, len(pieces))
    return [(pieces[i], pieces[j]) for i, j in zip(firsts.tolist(), seconds.tolist(), strict=True)], kind
