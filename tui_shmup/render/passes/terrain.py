"""Static terrain, painted as one mass so that no rim shows where two outlines meet, and kept in tiles."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.render.art.appearances import Appearance, Appearances
from tui_shmup.render.art.painting import ResolvedPaint, margin_for, painted
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.coverage import PixelRect, coverage_mask, tiles_over, transformed
from tui_shmup.render.raster.pixels import Pixels

_TILE = 48


class _TerrainShape(NamedTuple):
    appearance: Appearance
    x: float
    y: float
    angle: float
    scale: float


def draw_static_terrain(scene: Scene, appearances: Appearances, slots: Ints) -> None:
    """Paste the tiles in view. A tile is painted again only when the shapes near it change."""
    if not len(slots):
        return
    table = scene.world.table
    scale = scene.view.scale
    left, top = scene.view.corner
    slots = slots[np.lexsort((table.id[slots], appearances.rank[table.blueprint[slots]]))]
    lefts, rights, tops, bottoms = _extents(scene, appearances, slots)
    for window in tiles_over(PixelRect(left, top, scene.canvas.width, scene.canvas.height), _TILE):
        x, y, width, height = map(float, window.grown(margin_for(scale) + 1))
        near = slots[(lefts <= x + width) & (rights >= x) & (tops <= y + height) & (bottoms >= y)].tolist()
        if near:
            shapes = tuple(
                _TerrainShape(
                    appearances.by_blueprint[table.blueprint.item(slot)],
                    *table.position(slot),
                    table.angle.item(slot),
                    table.scale.item(slot),
                )
                for slot in near
            )
            scene.canvas.paste(_tile(shapes, window, scale), window.left - left, window.top - top)


def _extents(scene: Scene, appearances: Appearances, slots: Ints) -> tuple[Floats, Floats, Floats, Floats]:
    """Return each shape's left, right, top and bottom, in pixels from the world's origin."""
    table, scale = scene.world.table, scene.view.scale
    reach = appearances.reach[table.blueprint[slots]] * table.scale[slots]
    x, y = table.x[slots], table.y[slots]
    return (x - reach) * scale, (x + reach) * scale, -(y + reach) * scale, -(y - reach) * scale


@lru_cache(maxsize=512)
def _tile(shapes: tuple[_TerrainShape, ...], window: PixelRect, scale: float) -> Pixels:
    """Paint one tile. Depth is measured in the union of the shapes, and each keeps its own colours."""
    margin = margin_for(scale)
    masks: dict[ResolvedPaint, Flags] = {}
    for shape in shapes:
        in_world = transformed(shape.appearance.outline, shape.angle, shape.scale) + np.array([shape.x, shape.y])
        outline = in_world * (scale, -scale)
        mask = coverage_mask(outline, shape.appearance.radius * shape.scale * scale, window.grown(margin))
        if shape.appearance.paint and mask.any():
            masks[shape.appearance.paint] = mask | masks.pop(shape.appearance.paint, False)
    pixels = np.zeros((window.height, window.width), dtype=np.uint32)
    mass = np.any(list(masks.values()), axis=0)
    for paint, mask in masks.items():
        np.copyto(pixels, painted(mass, window, paint, scale), where=mask[margin:-margin, margin:-margin])
    return pixels
