"""Finding every body's move for one substep: a whole tick, or part of one while a wall nearby turns fast.

No body may enter a wall at any speed, and none may catch on a corner that it does not reach, such as the seam between
two tiles. It assumes that the pairs cover all that the bodies can reach, and it changes nothing outside itself.

A constraint is a line, which stops a body even beyond the end of the piece that it stands for. So a pair gets one only
if it already touches, or if a sweep shows that the bodies would collide. The constraints are solved, the resulting
moves are swept, and any new impacts are added for another round. The last round takes every pair that is still in
doubt.
"""

from collections.abc import Mapping
from operator import attrgetter

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.geometry.sweep import SLOP, find_impact
from tui_shmup.geometry.trig import turned
from tui_shmup.sim.bodies import constraints as solver
from tui_shmup.sim.bodies import positions
from tui_shmup.sim.bodies.constraints import Constraint, Motion
from tui_shmup.sim.bodies.moves import Bodies
from tui_shmup.sim.bodies.pairs import Pairs
from tui_shmup.sim.bodies.solids import RESTING_GAP
from tui_shmup.sim.state.contact_set import pair_keys
from tui_shmup.sim.state.records import PieceKey

DEEP_OVERLAP = 0.02
_NEAR = 0.02  # faces of two bodies that are this close get a constraint without a sweep
_RECOVERY = 0.1  # a small overlap shrinks by this share of the bodies' speed, so that a heap at rest is not lifted
_STEEP = 0.2  # the least upward part of a normal with which one body rests on another
_ROUNDS = 6
_PASSES = 3  # over all the constraints, in the first round
_SPARE_WORK = 200  # applications beyond that, so that small scenes are solved exactly


class Substep:
    """The constraints of one substep, and the moves that they give. Units are those of the substep."""

    def __init__(self, bodies: Bodies, pairs: Pairs, substeps: int, sunk: frozenset[int]) -> None:
        self.pairs = pairs
        self.pair_keys = pair_keys(pairs.ids[pairs.a], pairs.ids[pairs.b])
        self.constraints: list[Constraint] = []
        self._bodies = bodies
        self._substeps = substeps
        self._count = count = len(bodies.slots)
        self._on_wall: Flags = pairs.b >= count
        self._constrained = np.zeros(len(pairs.a), dtype=bool)
        self._against_walls: dict[int, list[Constraint]] = {}  # by body
        self._gravity = gravity = bodies.gravity / (substeps * substeps)
        self.velocity = bodies.velocity / substeps
        self.velocity[1] -= gravity

        # Bodies that were put into each other are pushed apart at once. To lift out those that sank would add energy.
        self.misplaced: Flags = pairs.separation.gap < -DEEP_OVERLAP
        if sunk:
            self.misplaced &= ~np.isin(self.pair_keys, sorted(sunk)) | (gravity[pairs.a] == 0)

        # In free flight a body moves by its mean velocity, not by its last, which keeps its energy exactly.
        touching = pairs.separation.gap <= RESTING_GAP
        flying = np.ones(len(pairs.ids), dtype=bool)
        flying[pairs.a[touching]] = flying[pairs.b[touching]] = False
        lift = gravity / 2 * (flying[:count] & ~bodies.piloted)
        self.move = self.velocity.copy()
        self.move[1] += lift
        columns = (*self.velocity, 1 / bodies.mass, gravity, lift)
        self._motions = list(map(Motion, *(column.tolist() for column in columns)))
        self._rank = np.empty(count, dtype=np.int64)  # from the bottom up, as each body's gravity has it
        self._rank[np.where(gravity < 0, -bodies.at[1], bodies.at[1]).argsort(kind="stable")] = np.arange(count)

    def solve(self, impulses: Mapping[PieceKey, tuple[float, float]]) -> None:
        """Set `velocity` and `move`, starting from the impulses that held the same pieces apart in the last substep."""
        gap, nx, ny, on_face = self.pairs.separation
        rounded = np.array([bool(figure.radius) for figure in self.pairs.figures])
        rounded = ~self._on_wall & (rounded[self.pairs.a] | rounded[self.pairs.b])
        speed = np.abs(self._relative_moves()).max(0)
        near = gap <= np.where(self._on_wall, RESTING_GAP, _NEAR)
        # A round surface turns away from its line, so a gap to it must be small beside the move, or the move slow.
        certain = near & (on_face | (rounded & ((gap <= RESTING_GAP) | (speed <= _NEAR)))) | (gap < -SLOP / 2)
        corners = (near & ~certain).nonzero()[0]
        certain[corners] = [key in impulses for key in self.keys(corners)]
        rows = certain.nonzero()[0]
        new = self._constrain(rows, gap[rows], nx[rows], ny[rows])
        guesses = [(c, impulses.get(key)) for c, key in zip(new, self.keys(rows), strict=True)]
        # A wall is swept only once the body is held by what it stands on, or it would sink into the next tile.
        standing = np.zeros(self._count, dtype=bool)
        standing[self.pairs.a[rows]] = standing[self.pairs.b[rows[~self._on_wall[rows]]]] = True
        new += self._constrain_impacts(~(self._on_wall & standing[self.pairs.a]), last=False)

        for done in range(_ROUNDS + 1):
            self._bounce(new)
            for c, guess in guesses if done == 0 else ():
                if guess and c.impact is None:
                    scale = c.mass * self._substeps * self._substeps
                    solver.warm_start(c, guess[0] / scale, guess[1] / scale)
            self.constraints.sort(key=attrgetter("order"))
            solver.solve_velocities(self.constraints, _SPARE_WORK + len(new) * _PASSES)
            self._solve_positions()
            state = np.array([(m.vx, m.vy, m.shift_x, m.shift_y) for m in self._motions]).T
            self.velocity, self.move = state[:2], state[:2] + state[2:]
            new = self._constrain_impacts(~self._constrained, last=done >= _ROUNDS - 2) if done < _ROUNDS else []
            if not new:
                break
        # Out of rounds, a body stays where it is rather than enter a wall.
        if done == _ROUNDS:
            self.move[:, self.pairs.a[self._on_wall & ~self._constrained & (self.end_gaps() < -SLOP)]] = 0.0

    def keys(self, rows: Ints) -> list[PieceKey]:
        pairs = self.pairs
        columns = pairs.ids[pairs.a[rows]], pairs.ids[pairs.b[rows]], pairs.a_piece[rows], pairs.b_piece[rows]
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def end_gaps(self) -> Floats:
        """Return for each pair a gap that it is no closer than, after the moves."""
        gap, nx, ny, _ = self.pairs.separation
        dx, dy = self._relative_moves()
        gaps: Floats = gap + dx * nx + dy * ny
        return gaps

    def _relative_moves(self) -> Floats:
        pairs = self.pairs
        b_moves = np.where(self._on_wall, pairs.carry, self.move.take(pairs.b, 1, mode="clip"))
        return self.move.take(pairs.a, 1) - b_moves

    def _constrain_impacts(self, among: Flags, last: bool) -> list[Constraint]:
        """Sweep the moves, and add a constraint for each impact. Of a body's impacts on walls, the first counts."""
        pairs = self.pairs
        gap, nx, ny, _ = pairs.separation
        moves = self._relative_moves()
        tolerance = np.where(self._on_wall, -SLOP, -RESTING_GAP / 10)
        rows = (among & ~self._constrained & (gap + moves[0] * nx + moves[1] * ny < tolerance)).nonzero()[0]
        if last or not len(rows):
            return self._constrain(rows, gap[rows], nx[rows], ny[rows])
        found = []
        first_on_wall: dict[int, float] = {}
        for row, x, y, dx, dy in zip(
            rows.tolist(), *pairs.offset[:, rows].tolist(), *moves[:, rows].tolist(), strict=True
        ):
            if impact := find_impact(pairs.difference(row), x, y, dx, dy):
                time, out_x, out_y, _ = impact
                body = pairs.a.item(row) if self._on_wall[row] else -1
                first_on_wall[body] = min(time, first_on_wall.get(body, time))
                found.append((body, time, (row, -time * (dx * out_x + dy * out_y), out_x, out_y)))
        lines = [line for body, time, line in found if body < 0 or time <= first_on_wall[body] + SLOP]
        if not lines:
            return []
        rows, gap, nx, ny = np.array(lines).T
        return self._constrain(rows.astype(np.int64), gap, nx, ny)

    def _constrain(self, rows: Ints, gap: Floats, nx: Floats, ny: Floats) -> list[Constraint]:
        """Add a constraint for each of these pairs."""
        if not len(rows):
            return []
        bodies, pairs = self._bodies, self.pairs
        self._constrained[rows] = True
        on_wall = self._on_wall[rows]
        a = pairs.a[rows]
        b = np.where(on_wall, a, pairs.b[rows])  # against a wall, the body's own bounce and friction count
        friction = np.where(on_wall, bodies.friction[a], np.sqrt(bodies.friction[a] * bodies.friction[b]))
        bounce = np.maximum(bodies.bounce[a], bodies.bounce[b])
        a_share = np.where(on_wall, 1.0, bodies.mass[b] / (bodies.mass[a] + bodies.mass[b]))
        speeds = np.abs(self.move.take(a, 1) - self.move.take(b, 1)).max(0)
        allowed_depth = np.where(on_wall | self.misplaced[rows], 0.0, np.maximum(-gap - _RECOVERY * speeds, 0.0))
        a_on_top = on_wall | (np.sign(self._gravity[a]) * ny > _STEEP)
        b_on_top = ~on_wall & (np.sign(self._gravity[b]) * ny < -_STEEP)
        order = np.where(
            a_on_top, self._rank[a], np.where(b_on_top, self._rank[b], np.maximum(self._rank[a], self._rank[b]))
        )
        columns = (nx, ny, gap, allowed_depth, friction, bounce, a_share, bodies.mass[a] * a_share)
        motion_of = self._motions.__getitem__
        new = list(
            map(
                Constraint,
                rows.tolist(),
                map(motion_of, a.tolist()),
                map(motion_of, b.tolist()),
                *(column.tolist() for column in (*columns, a_on_top.astype(np.int64) - b_on_top, order)),
            )
        )
        for i in on_wall.nonzero()[0].tolist():
            self._attach_wall(new[i])
            self._against_walls.setdefault(a.item(i), []).append(new[i])
        self.constraints += new
        return new

    def _attach_wall(self, c: Constraint) -> None:
        """Give a constraint the velocity of the wall's surface, at the point that the body touches."""
        pairs = self.pairs
        vx, vy = pairs.carry[:, c.row].tolist()
        if turn := pairs.turn.item(pairs.b.item(c.row)):
            difference = pairs.difference(c.row)
            x, y = difference.nearest(*pairs.offset[:, c.row].tolist()).on_a
            lever = x - c.nx * difference.a.radius, y - c.ny * difference.a.radius
            before = turned(lever, -turn / 2)
            after = turned(lever, turn / 2)
            extra_x, extra_y = after[0] - before[0], after[1] - before[1]
            c.gap += extra_x * c.nx + extra_y * c.ny  # so that the line ends where it did
            vx, vy = vx + extra_x, vy + extra_y
        c.b = Motion(vx, vy, changed=False)

    def _bounce(self, new: list[Constraint]) -> None:
        """Apply impacts, and then say how fast each constraint's gap may close."""
        # Bodies that do not bounce are left to the velocity solver, which stops a whole heap at once.
        elastic = [c for c in self.constraints if c.bounce or not c.b.inverse_mass]
        for c in self.constraints if solver.bounce(elastic, self._substeps) else new:
            gap = c.shifted_gap()
            c.min_speed = -gap if gap > 0 else 0.0
        for c in new:
            c.a.changed = True

    def _solve_positions(self) -> None:
        deepest = positions.relax(self.constraints, 2 + _SPARE_WORK // (len(self.constraints) + 10))
        if not deepest:
            return
        for walls in self._against_walls.values():
            positions.keep_out_of_walls(walls)
        if deepest > positions.NOTICEABLE_DEPTH:
            positions.propagate_from_walls(self.constraints)
