"""Static terrain, painted as one mass so that no rim shows where two outlines meet, and kept in tiles."""

from functools import lru_cache

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.render.art.appearances import Appearances
from tui_shmup.render.art.painting import ResolvedPaint, margin_for, painted
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.coverage import PixelRect, coverage_mask, tiles_over, transformed
from tui_shmup.render.raster.pixels import Pixels

_TILE = 48


def draw_static_terrain(scene: Scene, appearances: Appearances, slots: Ints) -> None:
    """Paste the tiles in view. A tile is painted again only when the shapes near it change."""
    if not len(slots):
        return
    table = scene.world.table
    scale = scene.view.scale
    left, top = scene.view.corner
    slots = slots[np.lexsort((table.id[slots], appearances.rank[table.blueprint[slots]]))]
    lefts, rights, tops, bottoms = _extents(scene, appearances, slots)
    shapes = np.stack(
        [column[slots] for column in (table.blueprint, table.x, table.y, table.angle, table.scale)], axis=1
    )
    for window in tiles_over(PixelRect(left, top, scene.canvas.width, scene.canvas.height), _TILE):
        x, y, width, height = map(float, window.grown(margin_for(scale) + 1))
        near = shapes[(lefts <= x + width) & (rights >= x) & (tops <= y + height) & (bottoms >= y)]
        if len(near):
            scene.canvas.paste(_tile(appearances, near.tobytes(), window, scale), window.left - left, window.top - top)


def _extents(scene: Scene, appearances: Appearances, slots: Ints) -> tuple[Floats, Floats, Floats, Floats]:
    """Return each shape's left, right, top and bottom, in pixels from the world's origin."""
    table, scale = scene.world.table, scene.view.scale
    reach = appearances.reach[table.blueprint[slots]] * table.scale[slots]
    x, y = table.x[slots], table.y[slots]
    return (x - reach) * scale, (x + reach) * scale, -(y + reach) * scale, -(y - reach) * scale


@lru_cache(maxsize=512)
def _tile(appearances: Appearances, shapes: bytes, window: PixelRect, scale: float) -> Pixels:
    """Paint one tile. Depth is measured in the union of the shapes, and each keeps its own colours.

    `shapes` holds five floats for each: its blueprint, x, y, angle and scale. Bytes are quick to look up.
    """
    margin = margin_for(scale)
    masks: dict[ResolvedPaint, Flags] = {}
    for blueprint, x, y, angle, size in np.frombuffer(shapes).reshape(-1, 5).tolist():
        appearance = appearances.by_blueprint[int(blueprint)]
        outline = (transformed(appearance.outline, angle, size) + np.array([x, y])) * (scale, -scale)
        mask = coverage_mask(outline, appearance.radius * size * scale, window.grown(margin))
        if appearance.paint and mask.any():
            masks[appearance.paint] = mask | masks.pop(appearance.paint, False)
    pixels = np.zeros((window.height, window.width), dtype=np.uint32)
    mass = np.any(list(masks.values()), axis=0)
    for paint, mask in masks.items():
        np.copyto(pixels, painted(mass, window, paint, scale), where=mask[margin:-margin, margin:-margin])
    return pixels
