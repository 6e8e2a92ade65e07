"""Two rules for islands, the groups of bodies that push each other: they gain no energy, and they come to a full stop.

The solver stops short of the exact answer, and its error could lift a heap or speed it up. So an island that no moving
wall drives is slowed by whatever it would have gained. A heap also never quite converges, and a body in a valley rocks
by a hair. Once a whole island has been that slow for a while, its moves are thrown away. The solver still runs for it,
so a knock or a lost support needs nothing to wake it.
"""

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.sim.bodies.moves import Bodies
from tui_shmup.sim.state.table import Table

SLOW = 0.25  # as a share of what gravity adds in a tick, so that nothing rests in mid-air or without gravity
TICKS_TO_REST = 30
_ROUNDING = 1e-13  # as a share of the kinetic energy


def islands(count: int, a: Ints, b: Ints) -> Ints:
    """Label each body with the lowest one that these pairs connect it to."""
    label = np.arange(count)
    while len(apart := (label[a] != label[b]).nonzero()[0]):
        one, other = label[a[apart]], label[b[apart]]
        np.minimum.at(label, np.maximum(one, other), np.minimum(one, other))
        while np.count_nonzero(label[label] != label):
            label = label[label]
    return label


def _totals(island: Ints, values: Floats | Flags) -> Floats:
    """Return for each body the total over its island. `bincount` adds in order, so every machine gets the same bits."""
    totals: Floats = np.bincount(island, values).astype(np.float64)[island]
    return totals


def limit_energy(bodies: Bodies, island: Ints, velocity: Floats, move: Floats, driven: Flags, pushed: Flags) -> None:
    """Scale down the new velocities of each island that would gain energy and, if that is not enough, its moves.

    `driven` bodies touch a moving wall, and `pushed` ones were lifted out of an overlap.
    """
    old = bodies.velocity
    before = _totals(island, bodies.mass * (old[0] * old[0] + old[1] * old[1]) / 2)
    after = _totals(island, bodies.mass * (velocity[0] * velocity[0] + velocity[1] * velocity[1]) / 2)
    lifted = _totals(island, bodies.mass * bodies.gravity * move[1])
    lifted = np.where(_totals(island, pushed) > 0, np.minimum(lifted, 0.0), lifted)
    gains = (after + lifted > before * (1 + _ROUNDING)) & (_totals(island, driven) == 0)
    if not np.count_nonzero(gains):
        return
    spare = before - lifted
    slowed = gains & (spare > 0)
    velocity[:, slowed] *= np.sqrt(spare[slowed] / after[slowed])
    velocity[:, gains & ~slowed] = 0.0
    shortened = gains & (spare < 0)
    move[:, shortened] *= before[shortened] / lifted[shortened]


def rest_if_slow(table: Table, bodies: Bodies, island: Ints, starts: Floats, driven: Flags) -> bool:
    """Undo the tick's move of each island that has been slow for long enough. Returns whether that is all of them."""
    limit = SLOW * SLOW * bodies.gravity * bodies.gravity
    (dx, dy), (vx, vy) = bodies.at - starts, bodies.velocity
    lively = (dx * dx + dy * dy >= limit) | (vx * vx + vy * vy >= limit) | driven
    slow_ticks = (table.slow_ticks[bodies.slots] + 1) * (_totals(island, lively) == 0)
    table.slow_ticks[bodies.slots] = slow_ticks
    resting = _totals(island, slow_ticks <= TICKS_TO_REST) == 0
    bodies.at[:, resting] = starts[:, resting]
    bodies.velocity[:, resting] = 0.0
    return bool(resting.all())
