"""What each pilot stands on, so that it steers relative to that and not to the world."""

from collections.abc import Sequence

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.bodies.constraints import Constraint
from tui_shmup.sim.bodies.moves import Bodies
from tui_shmup.sim.bodies.pairs import Pairs
from tui_shmup.sim.bodies.solids import RESTING_GAP
from tui_shmup.sim.state.records import Footing
from tui_shmup.sim.state.world import World

_LEVEL = 0.5  # the least upward part of the normal of something that can be stood on


class Supports:
    """Collects the pilots' footings over the substeps of a tick."""

    def __init__(self, world: World, bodies: Bodies) -> None:
        self._world = world
        self._bodies = bodies
        self._pilots: list[int] = (bodies.piloted & (bodies.gravity != 0)).nonzero()[0].tolist()
        self._found: dict[int, Footing] = {}  # by the body's index, with velocities relative to the world

    def note(self, pairs: Pairs, constraints: Sequence[Constraint], substeps_a_second: int) -> None:
        """Find what the bodies stand on, given the solved constraints from the bottom up."""
        if not self._pilots:
            return
        found: dict[int, Footing] = {}
        for c in constraints:
            if c.gap > RESTING_GAP and not (c.normal_change or c.impact):
                continue
            a, b = pairs.a.item(c.row), pairs.b.item(c.row)
            for top, under, motion, up in ((a, b, c.b, c.ny * c.a.gravity), (b, a, c.a, -c.ny * c.b.gravity)):
                if up > 0 and abs(c.ny) > _LEVEL:
                    velocity = motion.vx * substeps_a_second, motion.vy * substeps_a_second
                    base = found[under].base_velocity if under in found else (0.0, 0.0)
                    found[top] = Footing(
                        pairs.ids.item(under), velocity, base if motion.inverse_mass else velocity, True
                    )
        self._found.update(found)

    def footings(self) -> dict[int, Footing]:
        """Return each pilot's footing by id, with velocities that are relative to the camera, as the pilot's own is."""
        footings = {}
        for i in self._pilots:
            actor = self._bodies.ids.item(i)
            if footing := self._found.get(i) or self._still_above(i, self._world.bodies.footings.get(actor)):
                x, y = (self._bodies.external[:, i] * TICKS_PER_SECOND).tolist()
                footings[actor] = footing._replace(
                    velocity=_minus(footing.velocity, x, y), base_velocity=_minus(footing.base_velocity, x, y)
                )
        return footings

    def _still_above(self, i: int, footing: Footing | None) -> Footing | None:
        """Keep the footing of a pilot that has bounced, or whose pad has dropped away, while it stays over that pad."""
        world = self._world
        table = world.table
        if footing is None or (under := world.slot_of.get(footing.support)) is None or not table.collides[under]:
            return None
        slot = self._bodies.slots.item(i)
        x, y = (self._bodies.at[:, i] - table.xy[:, under]).tolist()
        if not table.left[under] - table.right[slot] <= x <= table.right[under] - table.left[slot]:
            return None
        if y < table.bottom[under] if self._bodies.gravity[i] > 0 else y > table.top[under]:
            return None
        dx, dy = ((table.xy[:, under] - table.from_xy[:, under]) * TICKS_PER_SECOND).tolist()
        return Footing(footing.support, (dx, dy), (dx, dy), False)


def _minus(velocity: Point, x: float, y: float) -> Point:
    return velocity[0] - x, velocity[1] - y
