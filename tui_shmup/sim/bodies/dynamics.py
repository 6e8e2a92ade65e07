"""Moving many bodies together through one tick, and recording what they touched.

A tick is one substep, or several while a wall nearby turns fast, so that each part of its surface moves almost
straight. In each substep:

1. Find the pairs of pieces that the bodies could reach (`pairs.py`), and push out any body that starts in a wall.
2. Solve for the moves (`substep.py`). If a body was knocked further than its reach, widen that and solve again.
3. Take away any energy that the solver's error added (`energy.py`), and move.
4. Keep the impulses as the next first guess, and note the contacts for events and for pilots that stand on something.

Once every body is at rest, only the first step is needed, until it finds that something has changed.
"""

import hashlib
import math

import numpy as np

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.geometry.shapes import Placed
from tui_shmup.geometry.sweep import SLOP
from tui_shmup.sim.bodies.constraints import Constraint
from tui_shmup.sim.bodies.energy import islands, limit_energy, rest_if_slow
from tui_shmup.sim.bodies.footing import Supports
from tui_shmup.sim.bodies.moves import Bodies, read_body
from tui_shmup.sim.bodies.pairs import PairFinder, Pairs
from tui_shmup.sim.bodies.separation import separate
from tui_shmup.sim.bodies.solids import RESTING_GAP, Solid, SolverContacts, Walls
from tui_shmup.sim.bodies.substep import DEEP_OVERLAP, Substep
from tui_shmup.sim.bodies.turning import Turns
from tui_shmup.sim.state.contact_set import record_poses
from tui_shmup.sim.state.records import Sleep
from tui_shmup.sim.state.world import World

_DEGREES_A_SUBSTEP = 3.0
_MOST_SUBSTEPS = 120
_ATTEMPTS = 5
_MARGIN = 0.02  # added to every reach
_KNOCK = 0.2  # a body is expected to be knocked by at most this share of its width
_IMPULSE_GROWTH = 2.0  # in weights of the pair, for each substep


class _StartingWalls(Walls):
    """The walls, each at the angle with which it began the tick."""

    def __init__(self, world: World, turns: Turns) -> None:
        self._turns = turns
        super().__init__(world)

    def _swept_boxes(self) -> Floats:
        boxes = super()._swept_boxes()
        for i, slot in enumerate(self._slots):
            if slot in self._turns.walls:
                boxes[:, i] = self._turns.swept_box(slot)
        return boxes

    def _solid(self, slot: int) -> Solid:
        wall = super()._solid(slot)
        if slot in self._turns.walls and (figure := self._world.table.info(slot).blueprint.figure):
            wall.figure = figure.posed(self._turns.pose(slot, 0.0).angle, self._world.table.scale.item(slot))
        return wall


class Dynamics:
    """The bodies of one tick."""

    def __init__(self, world: World, bodies: Bodies, turns: Turns, solver_contacts: SolverContacts) -> None:
        self._world = world
        self._bodies = bodies
        self._turns = turns
        self._contacts = solver_contacts
        self._finder = PairFinder(world, bodies, turns)
        self._supports = Supports(world, bodies)
        self._driven = np.zeros(len(bodies.slots), dtype=bool)
        left, bottom, right, top = world.table.extents.take(bodies.slots, 1)
        self._width: Floats = np.minimum(right - left, top - bottom)
        turn = self._finder.largest_turn(self._reach(1))
        self._substeps = min(max(math.ceil(turn / _DEGREES_A_SUBSTEP - 1e-9), 1), _MOST_SUBSTEPS)

    def advance(self) -> None:
        """Move the bodies to the end of the tick."""
        bodies, state = self._bodies, self._world.bodies
        self._contacts.measured = set(bodies.ids.tolist())
        pairs = self._find_pairs(self._reach(self._substeps), 0)
        scene = self._scene(pairs) if pairs and self._substeps == 1 else None
        if state.sleep and state.sleep.scene == scene:
            self._contacts.resting = set(state.sleep.resting)
            return
        starts = bodies.at.copy()
        if pairs and self._push_out_of_walls(pairs):
            pairs = self._find_pairs(self._reach(self._substeps), 0)
        for done in range(self._substeps):
            if done:
                pairs = self._find_pairs(self._reach(self._substeps), done)
            island = self._apply(self._solve(pairs, done)) if pairs else self._fly()
        all_rest = rest_if_slow(self._world.table, bodies, island, starts, self._driven)
        state.footings = self._supports.footings()
        state.sleep = Sleep(scene, frozenset(self._contacts.resting)) if scene and all_rest else None

    def _scene(self, pairs: Pairs) -> bytes | None:
        """Describe all that the solver depends on, or return None if any body is moving."""
        bodies = self._bodies
        if np.count_nonzero(bodies.velocity):
            return None
        arrays = (bodies.ids, bodies.solid, pairs.ids, pairs.turn, pairs.a, pairs.b, pairs.carry, *pairs.separation)
        return hashlib.blake2b(b"".join(array.tobytes() for array in arrays), digest_size=16).digest()

    def _find_pairs(self, reach: Floats, done: int) -> Pairs | None:
        return self._finder.find(reach, done / self._substeps, (done + 1) / self._substeps)

    def _reach(self, substeps: int) -> Floats:
        """Guess how far each body may go in a substep, if it bounces or is knocked by another."""
        vx, vy = self._bodies.velocity
        speed = (np.sqrt(vx * vx + vy * vy) + np.abs(self._bodies.gravity)) / substeps
        fastest = speed.max()
        reach: Floats = np.maximum(1.25 * speed, np.minimum(1.5 * fastest, speed + _KNOCK * self._width)) + _MARGIN
        return reach

    def _solve(self, pairs: Pairs, done: int) -> Substep:
        """Solve the substep that follows `done` others."""
        reach = self._reach(self._substeps)
        for attempt in range(1, _ATTEMPTS + 1):
            substep = Substep(self._bodies, pairs, self._substeps, self._world.bodies.sunk)
            substep.solve(self._world.bodies.impulses)
            distance = np.abs(substep.move).max(0)
            beyond = (distance > reach) & self._bodies.solid
            if not np.count_nonzero(beyond):
                break
            if attempt == _ATTEMPTS:
                substep.move[:, beyond] *= reach[beyond] / distance[beyond]
                break
            reach = np.maximum(reach, np.minimum(2 * distance.max(), 2 * distance + _KNOCK * self._width))
            wider = self._find_pairs(reach, done)
            if wider is None or len(wider.a) == len(pairs.a):
                break
            pairs = wider
        return substep

    def _push_out_of_walls(self, pairs: Pairs) -> bool:
        """Free the bodies that start the tick inside a wall. Returns whether any was moved."""
        bodies = self._bodies
        inside = pairs.a[(pairs.b >= len(bodies.slots)) & (pairs.separation.gap < -SLOP / 2)]
        if not len(inside):
            return False
        walls = _StartingWalls(self._world, self._turns)
        before = bodies.at.copy()
        for i in sorted(set(inside.tolist())):
            body = read_body(self._world, bodies.slots.item(i))
            separate([body], (), walls, self._contacts)
            bodies.at[:, i] = body.x, body.y
        return bool(np.count_nonzero(bodies.at != before))

    def _fly(self) -> Ints:
        """Move every body freely for a substep. Returns the islands, which are single bodies."""
        bodies = self._bodies
        fall = bodies.gravity / self._substeps
        bodies.velocity[1] -= fall
        move = bodies.velocity.copy()
        move[1] += fall / 2 * ~bodies.piloted
        bodies.at += move / self._substeps
        self._world.bodies.impulses = {}
        self._contacts.resting = set()
        return np.arange(len(bodies.slots))

    def _apply(self, substep: Substep) -> Ints:
        """Make a substep's moves, and record its contacts. Returns each body's island."""
        bodies, pairs = self._bodies, substep.pairs
        count = len(bodies.slots)
        between_bodies = pairs.b < count
        constrained = np.zeros(len(pairs.a), dtype=bool)
        constrained[[c.row for c in substep.constraints]] = True
        pressed = [c for c in substep.constraints if c.normal_change > 0 or c.impact]
        linked = constrained & between_bodies
        island = islands(count, pairs.a[linked], pairs.b[linked])

        moving = (pairs.carry[0] != 0) | (pairs.carry[1] != 0) | (pairs.turn[pairs.b] != 0)
        self._driven[pairs.a[constrained & moving]] = True
        pushed = np.zeros(count, dtype=bool)
        pushed[pairs.a[substep.misplaced]] = True
        velocity = substep.velocity * self._substeps
        limit_energy(bodies, island, velocity, substep.move, self._driven, pushed)
        sunk = between_bodies & ~substep.misplaced & (substep.end_gaps() < -DEEP_OVERLAP)
        self._world.bodies.sunk = frozenset(substep.pair_keys[sunk].tolist())

        self._record_contacts(substep, pressed, between_bodies)
        self._keep_impulses(substep, pressed)
        self._supports.note(pairs, substep.constraints, self._substeps * TICKS_PER_SECOND)
        bodies.at += substep.move
        bodies.velocity = velocity
        return island

    def _keep_impulses(self, substep: Substep, pressed: list[Constraint]) -> None:
        """Keep the impulses that bear weight, as the next substep's first guess.

        They may grow only slowly, since the impulse of a landing would throw the heap up again if it were repeated.
        """
        before = self._world.bodies.impulses
        kept = {}
        per_tick = self._substeps * self._substeps
        for c, key in zip(pressed, substep.keys(np.array([c.row for c in pressed], dtype=np.int64)), strict=True):
            a, b = c.a, c.b
            if c.normal_change > 0 and (a.gravity or b.gravity):
                weight = abs(a.gravity) / a.inverse_mass + (abs(b.gravity) / b.inverse_mass if b.gravity else 0.0)
                most = (before[key][0] if key in before else 0.0) + _IMPULSE_GROWTH * weight * per_tick
                normal = c.normal_change * c.mass * per_tick
                if normal > most:
                    normal = most
                kept[key] = normal, c.tangent_change / c.normal_change * normal
        self._world.bodies.impulses = kept

    def _record_contacts(self, substep: Substep, pressed: list[Constraint], between_bodies: Flags) -> None:
        """Tell the contact pass what touched, since by the end of the tick it may have bounced or been pushed away."""
        pairs = substep.pairs
        gap = pairs.separation.gap
        keys = substep.pair_keys
        end_gaps = substep.end_gaps()
        resting = (end_gaps <= RESTING_GAP) & (gap <= RESTING_GAP)
        resting[[c.row for c in pressed if c.normal_change > 0]] = True
        self._contacts.resting = set(keys[resting].tolist())
        known = self._world.collisions.contacts.find(keys)[0]
        for row in (between_bodies & ~known & (gap < -RESTING_GAP)).nonzero()[0].tolist():
            record_poses(self._contacts.overlaps, *self._poses(substep, row, 0.0, 0.0, 0.0))
        lasting = (known & resting).tolist()
        for c in pressed:
            if not lasting[c.row]:
                a, b = c.a, c.b
                whole = a.vx + a.shift_x - b.vx - b.shift_x, a.vy + a.shift_y - b.vy - b.shift_y
                time, (dx, dy) = c.impact or (1.0, whole)
                record_poses(self._contacts.impacts, *self._poses(substep, c.row, time, dx, dy))

    def _poses(self, substep: Substep, row: int, time: float, dx: float, dy: float) -> tuple[int, Placed, int, Placed]:
        """Return a pair's ids and figures at a share of the substep, by when `a` has moved (dx, dy) relative to `b`."""
        pairs = substep.pairs
        a, b = pairs.a.item(row), pairs.b.item(row)
        x, y = pairs.at[:, b].tolist()
        if b < len(self._bodies.slots):
            x, y = x + substep.move.item(0, b) * time, y + substep.move.item(1, b) * time
        elif not pairs.turn[b]:
            x, y = x - pairs.carry.item(0, row) * (1 - time), y - pairs.carry.item(1, row) * (1 - time)
        first = Placed(pairs.figures[a], x + pairs.offset.item(0, row) + dx, y + pairs.offset.item(1, row) + dy)
        return pairs.ids.item(a), first, pairs.ids.item(b), Placed(pairs.figures[b], x, y)
