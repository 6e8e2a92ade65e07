"""Draws a game."""

import numpy as np

from tui_shmup.game.game import Game, world_of
from tui_shmup.render.cells import Cells
from tui_shmup.render.look import Look
from tui_shmup.render.viewport import Viewport
from tui_shmup.sim.controls import Input


class Renderer:
    def __init__(self, game: Game, look: Look) -> None:
        self.look = look
        self._world = world_of(game)

    def advance(self, *inputs: Input) -> None:
        """Call after each `game.step`, with the same inputs: focus shows the hitbox, and thrust the flame."""

    def viewport(self, columns: int, rows: int) -> Viewport:
        """What `draw` shows at this size, for turning a mouse position into a point of the world."""
        return Viewport.fit(columns, rows, self._world.camera)

    def draw(self, columns: int, rows: int, *, gizmos: bool = False, selected: int | None = None) -> Cells:
        view, table = self.viewport(columns, rows), self._world.table
        pixels = np.full((2 * rows, columns), 0x101024, dtype=np.uint32)
        for slot in self._world.slot_of.values():
            x, y = view.to_pixel(table.position(slot))
            if 0 <= x < columns and 0 <= y < 2 * rows:
                pixels[y, x] = 0xFFFFFF
        return Cells(np.full((rows, columns), ord("▀"), dtype=np.uint32), pixels[0::2], pixels[1::2])

    def close(self) -> None:
        """Stop listening to the game."""
