"""Shows where each ship can be hit."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.canvas import overlap
from tui_shmup.render.raster.coverage import PixelRect
from tui_shmup.render.raster.pixels import BLACK, MATERIAL_SHIFT, RGB, WHITE, Material, Pixels, pixel
from tui_shmup.render.raster.viewport import OCTANTS
from tui_shmup.sim.state.inputs import NO_INPUT, Input

_CORE = pixel(WHITE, Material.CORE)
_GAP = pixel(BLACK, Material.SKY)  # as sky, it is empty in every look
_RING = pixel(0xFFE070, Material.PICKUP)  # as a pickup, it differs from the ship in every look, and is behind bullets
_CORE_RADIUS = 0.24  # units; a little over the built-in ships' hitboxes, which errs on the player's side
_GAP_RADIUS = 0.5  # units
_RING_WIDTH = 0.13  # units
_WHOLE_RING_FROM = 4.0  # pixels to a unit. A smaller ring hides the ship, so in colour only a cross is cut from it.
_DIMMED_REACH = 2.0  # units
_LARGEST_SCALE = 64.0  # pixels to a unit


def draw_hitboxes(scene: Scene, inputs: Mapping[int, Input]) -> None:
    """Dim each focusing ship, and draw its core as a white dot in a gold ring. Only a bullet is drawn over it."""
    canvas = scene.canvas
    for slot in scene.world.living_pilots():
        x, y = scene.pixel_of(slot)
        if inputs.get(scene.world.table.id.item(slot), NO_INPUT).focus:
            scale = min(scene.view.scale, _LARGEST_SCALE)
            _dim_ship(canvas.pixels, x, y, round(_DIMMED_REACH * scale))
            marker = _marker(scale, is_cross=scale < _WHOLE_RING_FROM and scene.look.colours != "none")
            canvas.paste(marker, x - len(marker) // 2, y - len(marker) // 2)
        elif scene.view.cell == OCTANTS and 0 <= x < canvas.width and 0 <= y < canvas.height:
            middle = canvas.pixels.item(y, x)
            if middle >> MATERIAL_SHIFT == Material.PLAYER:  # as a core, it is sure to get one of its cell's colours
                canvas.dot(x, y, pixel(middle & RGB, Material.CORE))


def _dim_ship(pixels: Pixels, x: int, y: int, reach: int) -> None:
    """Take a quarter off the brightness of the ship's pixels around (x, y), in place."""
    square = np.empty((2 * reach + 1, 2 * reach + 1), dtype=np.uint32)
    near, _ = overlap(pixels, square, x - reach, y - reach)
    quarters = (near & np.uint32(0xFCFCFC)) >> np.uint32(2)
    np.copyto(near, near - quarters, where=near >> MATERIAL_SHIFT == Material.PLAYER.value)


@lru_cache(maxsize=8)
def _marker(scale: float, *, is_cross: bool) -> Pixels:
    """Draw the core, the gap and the ring, centred in a square. None is ever less than a pixel wide."""
    core = _CORE_RADIUS * scale
    gap = max(_GAP_RADIUS * scale, 1.5)
    ring = gap + max(_RING_WIDTH * scale, 1)
    xs, ys = PixelRect(0, 0, 1, 1).grown(int(ring)).centres()
    distance = np.hypot(xs - 0.5, ys - 0.5)
    if is_cross:
        distance = np.where((xs == 0.5) | (ys == 0.5), distance, np.inf)
    return np.select([distance <= core, distance <= gap, distance <= ring], [_CORE, _GAP, _RING]).astype(np.uint32)
