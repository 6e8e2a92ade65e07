"""Memory over an hour of endless mode, simulated.

python -m benchmarks.engine.endurance
"""

import gc
import random
from pathlib import Path

from tui_shmup import Game, Input, load_level

MINUTE = 3600  # ticks


def resident_megabytes() -> float:
    gc.collect()
    [line] = (line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmRSS"))
    return int(line.split()[1]) * 1024 / 1e6


def main() -> None:
    """The ship cannot be hurt, and weaves about with its guns firing."""
    game, rng = Game(load_level("endless"), seed=1), random.Random(1)
    game.set_invulnerable(game.find("player"), True)
    sizes = []
    for minute in range(1, 61):
        for _ in range(MINUTE // 20):
            pilot_input = Input(dx=rng.choice([-1, 0, 1]), dy=rng.choice([-1, -1, 0, 1]), fire=True)
            for _ in range(20):
                game.step(pilot_input)
        if minute % 10 == 0:
            sizes.append(resident_megabytes())
            actors, slots = len(game.ids()), sum(pool.active + pool.idle for pool in game.pools().values())
            print(f"minute {minute}: {sizes[-1]:.1f} MB, {actors} actors, {slots} pooled slots, {game.kills} kills")
    print(f"From minute 10 to minute 60: {sizes[-1] - sizes[0]:+.1f} MB, {game.outcome} (target: flat)")


if __name__ == "__main__":
    main()
