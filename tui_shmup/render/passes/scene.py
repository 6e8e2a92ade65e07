"""What the drawing passes of one frame share."""

import numpy as np
from msgspec.structs import replace

from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.sim.state.world import World


class Scene:
    def __init__(self, world: World, view: Viewport, look: Look) -> None:
        self.world, self.view, self.look = world, view, look
        self.canvas = Canvas(view)
        self.live: Ints = world.table.id.nonzero()[0]  # slots
        x, y = world.table.x, world.table.y
        if world.level.camera.scroll != (0, 0):
            # The viewport scrolls by whole pixels and the camera does not: uncorrected, what rides it would tremble.
            shown = replace(view, centre=world.camera.at).bounds
            riders = _riders(world)
            x = x + riders * ((shown.left + shown.right) / 2 - world.camera.at[0])
            y = y + riders * ((shown.bottom + shown.top) / 2 - world.camera.at[1])
        self.xs, self.ys = self.canvas.place(x, y)  # (capacity,): each actor's pixel

    def pixel_of(self, slot: int) -> tuple[int, int]:
        return self.xs.item(slot), self.ys.item(slot)


def _riders(world: World) -> Flags:
    rides = np.array(world.table.rides)
    for parent, children in world.children.items():
        if rides[world.slot_of[parent]]:
            rides[[world.slot_of[child] for child in children]] = True
    return rides
