"""What the drawing passes of one frame share."""

import numpy as np
from msgspec.structs import replace

from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.sim.state.world import World


class Scene:
    """One frame being drawn: the world, the view of it, the canvas, and each actor's pixel."""

    def __init__(self, world: World, view: Viewport, look: Look) -> None:
        self.world = world
        self.view = view
        self.look = look
        self.canvas = Canvas(view)
        self.live: Ints = world.table.id.nonzero()[0]  # slots
        self.blueprints: Ints = world.table.blueprint[self.live]  # of those
        self.is_dead: Flags = np.logical_and(world.table.max_hp, np.logical_not(world.table.hp))  # (capacity,)
        x, y = world.table.x, world.table.y
        if world.level.camera.scroll != (0, 0):
            # The view scrolls by whole pixels and the camera does not, so what moves with the camera would jitter.
            shown = replace(view, centre=world.camera.at).bounds
            with_camera = _moving_with_camera(world)
            x = x + with_camera * ((shown.left + shown.right) / 2 - world.camera.at[0])
            y = y + with_camera * ((shown.bottom + shown.top) / 2 - world.camera.at[1])
        self.xs, self.ys = self.canvas.place(x, y)  # (capacity,): each actor's pixel

    def slots_of(self, wanted: Flags) -> list[int]:
        """List the actors whose blueprints are wanted. `wanted` is (blueprints,)."""
        slots: list[int] = self.live[wanted[self.blueprints]].tolist()
        return slots

    def pixel_of(self, slot: int) -> tuple[int, int]:
        return self.xs.item(slot), self.ys.item(slot)


def _moving_with_camera(world: World) -> Flags:
    """Return, for each slot, whether the actor or its parent scrolls with the camera."""
    follows_camera = np.array(world.table.follows_camera)
    for parent, children in world.children.items():
        if follows_camera[world.slot_of[parent]]:
            follows_camera[[world.slot_of[child] for child in children]] = True
    return follows_camera
