"""Marking the parts of the field that are about to be dangerous."""

from collections.abc import Iterable

import numpy as np

from tui_shmup.geometry.bounds import Bounds
from tui_shmup.render.art.pictures import WARNING_PIXEL
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.pixels import Material, pixel
from tui_shmup.sim.rules.boss_moves import body_extents

LAST_WARNING = pixel(0xB03424, Material.HAZARD)
_TINT = 0x380808  # added to what is behind, at half its brightness
_LANE_STEPS = 48


def draw_boss_lanes(scene: Scene) -> None:
    """Mark all that each boss will sweep, while its move is announced."""
    world = scene.world
    for boss, fight in world.fights.items():
        leg = fight.leg
        if leg and leg.age < leg.warning and boss in world.slot_of:
            left, bottom, right, top = body_extents(world, boss)
            points = (leg.point(step / _LANE_STEPS) for step in range(_LANE_STEPS + 1))
            boxes = (Bounds(x + left, y + bottom, x + right, y + top) for x, y in points)
            mark_danger(scene, boxes, imminent=leg.age > leg.warning / 2)


def mark_danger(scene: Scene, boxes: Iterable[Bounds], *, imminent: bool) -> None:
    """Tint the area that these boxes cover, and outline it. The line is unbroken, so it is no bullet."""
    canvas = scene.canvas
    covered = np.zeros(canvas.pixels.shape, dtype=bool)
    for box in boxes:
        left, top = scene.view.to_pixel((box.left, box.top))
        right, bottom = scene.view.to_pixel((box.right, box.bottom))
        covered[max(top, 0) : max(bottom + 1, 0), max(left, 0) : max(right + 1, 0)] = True
    around = np.pad(covered, 1, mode="edge")
    inside = covered & around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    behind = canvas.pixels[inside]
    canvas.pixels[inside] = behind - (behind >> 1 & 0x7F7F7F) + _TINT
    canvas.pixels[covered & ~inside] = LAST_WARNING if imminent else WARNING_PIXEL
