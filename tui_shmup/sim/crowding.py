"""What the collision pass does when a tick has more pairs than it has memory for."""

import numpy as np

from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.sim.world import World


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
