"""How full each pool has been."""

from tui_shmup.game.views import PoolView
from tui_shmup.sim.state.world import World

SAMPLE_TICKS = 30
_MOST_SAMPLES = 600


def has_outgrown(pool: PoolView) -> bool:
    """Whether it had to create slots during play."""
    return pool.peak > pool.prewarm


class PoolHistory:
    def __init__(self) -> None:
        self._samples: dict[int, tuple[int, ...]] = {}  # each pool's active count, by tick // SAMPLE_TICKS

    def sample(self, world: World) -> None:
        """Note each pool's active count, if a reading is due. Call it after each tick."""
        if world.tick % SAMPLE_TICKS == 0:
            self._samples[world.tick // SAMPLE_TICKS] = tuple(pool.active for pool in world.pools.by_prefab.values())
            if len(self._samples) > _MOST_SAMPLES:
                del self._samples[next(iter(self._samples))]

    def forget_after(self, tick: int) -> None:
        self._samples = {at: counts for at, counts in self._samples.items() if at * SAMPLE_TICKS <= tick}

    def recent(self, world: World, prefab: str, count: int) -> list[int | None]:
        """Return `count` readings, ending with the present one. A tick that was skipped or never was has None."""
        index = list(world.pools.by_prefab).index(prefab)
        last = (world.tick - 1) // SAMPLE_TICKS
        samples = (self._samples.get(at) for at in range(last - count + 2, last + 1))
        return [*(counts[index] if counts else None for counts in samples), world.pools.by_prefab[prefab].active]
