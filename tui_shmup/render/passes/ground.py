"""Static terrain, painted as one mass so that no rim shows where two outlines meet, and kept in tiles."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.geometry.arrays import Flags, Floats, Ints
from tui_shmup.render.art.appearances import Appearance, Appearances
from tui_shmup.render.art.painting import Coat, margin_for, painted
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.coverage import Window, covered, posed, tiles_over
from tui_shmup.render.raster.pixels import Pixels

_TILE = 48


class _Rock(NamedTuple):
    appearance: Appearance
    x: float
    y: float
    angle: float
    scale: float


def draw_ground(scene: Scene, appearances: Appearances, slots: Ints) -> None:
    if not len(slots):
        return
    table, scale, (left, top) = scene.world.table, scene.view.scale, scene.view.corner
    slots = slots[np.lexsort((table.id[slots], appearances.rank[table.blueprint[slots]]))]
    lefts, rights, tops, bottoms = _extents(scene, appearances, slots)
    for window in tiles_over(Window(left, top, scene.canvas.width, scene.canvas.height), _TILE):
        x, y, width, height = map(float, window.grown(margin_for(scale) + 1))
        near = slots[(lefts <= x + width) & (rights >= x) & (tops <= y + height) & (bottoms >= y)].tolist()
        if near:
            rocks = tuple(
                _Rock(
                    appearances.costumes[table.blueprint.item(slot)],
                    *table.position(slot),
                    table.angle.item(slot),
                    table.scale.item(slot),
                )
                for slot in near
            )
            scene.canvas.paste(_tile(rocks, window, scale), window.left - left, window.top - top)


def _extents(scene: Scene, appearances: Appearances, slots: Ints) -> tuple[Floats, Floats, Floats, Floats]:
    """Left, right, top and bottom, in pixels from the world's origin."""
    table, scale = scene.world.table, scene.view.scale
    reach = appearances.reach[table.blueprint[slots]] * table.scale[slots]
    x, y = table.x[slots], table.y[slots]
    return (x - reach) * scale, (x + reach) * scale, -(y + reach) * scale, -(y - reach) * scale


@lru_cache(maxsize=512)
def _tile(rocks: tuple[_Rock, ...], window: Window, scale: float) -> Pixels:
    margin = margin_for(scale)
    masks: dict[Coat, Flags] = {}
    for rock in rocks:
        outline = (posed(rock.appearance.outline, rock.angle, rock.scale) + np.array([rock.x, rock.y])) * (
            scale,
            -scale,
        )
        mask = covered(outline, rock.appearance.radius * rock.scale * scale, window.grown(margin))
        if rock.appearance.coat and mask.any():
            masks[rock.appearance.coat] = mask | masks.pop(rock.appearance.coat, False)
    pixels = np.zeros((window.height, window.width), dtype=np.uint32)
    mass = np.any(list(masks.values()), axis=0)
    for coat, mask in masks.items():
        np.copyto(pixels, painted(mass, window, coat, scale), where=mask[margin:-margin, margin:-margin])
    return pixels
