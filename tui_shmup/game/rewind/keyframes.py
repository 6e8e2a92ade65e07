"""Copies of a game's past, packed small and thinned to fit a budget.

A keyframe stores only the table's live rows, and a single value for a column in which they all agree. When there are
too many, the one dropped is the one that leaves the smallest gap for its distance from the tick of interest. So
keyframes stay close together where the player is looking, and spread out with distance from there.
"""

import sys
from bisect import bisect_right, insort
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.game import Game, with_table, world_of
from tui_shmup.sim.state.table import Table
from tui_shmup.sim.state.world import World

STRIDE = 6  # ticks between keyframes, before any are thinned out
_MOST_KEYFRAMES = 128
# A small budget is a hosted player's, where memory matters even below the budget, so it also means fewer keyframes.
_FEWEST_KEYFRAMES = 24
_BUDGET_A_KEYFRAME = 400_000
_RECENT_TICKS = 60 * TICKS_PER_SECOND
_WORTH_OF_OLD = 0.1  # against a keyframe that serves the last minute

# Bytes in Python objects, which cannot be asked for their size without a loop over every bullet.
_FIXED_BYTES = 16_000
_ACTOR_BYTES = 200
_SCRIPT_BYTES = 500
_CONTACT_BYTES = 400
_SLOT_BYTES = 8

_NO_TABLE = Table()


def _object_bytes(world: World) -> int:
    return (
        _FIXED_BYTES
        + sum(sys.getsizeof(value) for value in vars(world).values())
        + _ACTOR_BYTES * len(world.slot_of)
        + _SCRIPT_BYTES * (len(world.scripts) + len(world.emitters))
        + _CONTACT_BYTES * len(world.collisions.contacts)
        + _SLOT_BYTES * world.table.capacity
    )


def running_bytes(game: Game) -> int:
    """Estimate the bytes that an unpacked copy of the game takes."""
    world = world_of(game)
    return world.table.nbytes + _object_bytes(world)


class _PackedBlock:
    """The live rows of some columns, with one value for each column in which they are all the same."""

    def __init__(self, block: NDArray[Any], live: NDArray[np.intp]) -> None:
        values = block.take(live, 1)
        if values.dtype == object:
            self._varies = np.ones(len(values), dtype=bool)
        else:
            bits = values.view(f"u{values.itemsize}")  # so that -0.0 stays -0.0
            self._varies = np.logical_or.reduce(bits != bits[:, :1], 1)
        self._firsts = values[:, :1].copy()
        self._varying = values.compress(self._varies, 0)
        self.nbytes: int = self._firsts.nbytes + self._varying.nbytes

    def unpack(self, block: NDArray[Any], live: NDArray[np.intp]) -> None:
        values = self._firsts.repeat(len(live), 1)
        values[self._varies] = self._varying
        block[:, live] = values


class Keyframe:
    """A game at one tick. Free slots are all zeros and bullets are much alike, so most of the table is left out."""

    def __init__(self, game: Game) -> None:
        world = world_of(game)
        self._game = with_table(game, _NO_TABLE)
        self._capacity = world.table.capacity
        self._live = world.table.id.nonzero()[0]
        self._blocks = [_PackedBlock(block, self._live) for block in world.table.blocks()]
        self.nbytes = _object_bytes(world) + sum(block.nbytes for block in self._blocks)

    def restore(self) -> Game:
        table = Table()
        table.grow(self._capacity)
        for packed, block in zip(self._blocks, table.blocks(), strict=True):
            packed.unpack(block, self._live)
        return with_table(self._game, table)


class Keyframes:
    """Close together near the tick of interest, and further apart with distance from it."""

    def __init__(self) -> None:
        self.nbytes = 0
        self._frames: dict[int, Keyframe] = {}  # by tick
        self._ticks: list[int] = []  # sorted

    def __len__(self) -> int:
        return len(self._ticks)

    def latest(self, tick: int) -> int | None:
        """Return the tick of the last keyframe at or before this one."""
        index = bisect_right(self._ticks, tick)
        return self._ticks[index - 1] if index else None

    def earliest(self, tick: int) -> int | None:
        """Return the tick of the first keyframe at or after this one."""
        return next((own for own in self._ticks if own >= tick), None)

    def restore(self, tick: int) -> Game:
        return self._frames[tick].restore()

    def add(self, game: Game, *, focus: int, budget: int) -> None:
        """Add a keyframe and thin the rest. The one that serves `focus` stays, even if it alone is over the budget."""
        if game.tick not in self._frames:
            self._frames[game.tick] = Keyframe(game)
            self.nbytes += self._frames[game.tick].nbytes
            insort(self._ticks, game.tick)
        most = min(max(budget // _BUDGET_A_KEYFRAME, _FEWEST_KEYFRAMES), _MOST_KEYFRAMES)
        while len(self) > 1 and (self.nbytes > budget or len(self) > most):
            self._drop(self._least_missed(focus))

    def forget_from(self, tick: int) -> None:
        while self._ticks and self._ticks[-1] >= tick:
            self._drop(self._ticks[-1])

    def _drop(self, tick: int) -> None:
        self._ticks.remove(tick)
        self.nbytes -= self._frames.pop(tick).nbytes

    def _least_missed(self, focus: int) -> int:
        """Find the one that leaves the smallest gap for its distance from the focus. Tick 0 can always be rebuilt."""
        needed = self.latest(focus)
        edges = [0, *self._ticks, max(self._ticks[-1], focus)]
        losses = []
        for before, tick, after in zip(edges, edges[1:], edges[2:], strict=False):
            loss = (after - before) / (max(focus - after, before - focus, 0) + STRIDE)
            if tick != needed:
                losses.append((loss * _WORTH_OF_OLD if after < focus - _RECENT_TICKS else loss, tick))
        return min(losses)[1]
