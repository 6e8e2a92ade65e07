"""Drawing the effects of cues that last: rings, implosions, rays, warnings and flashes."""

import math
from typing import NamedTuple

import numpy as np

from tui_shmup.content.schema.cues import Cue
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.arrays import Ints
from tui_shmup.geometry.bounds import Bounds
from tui_shmup.geometry.trig import Point
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.passes.warnings import mark_danger
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.coverage import ring_offsets
from tui_shmup.render.raster.pixels import BLACK, RGB, Material, mix, parse_colour, pixel

_RING_OPACITIES = (1.0, 0.7, 0.4)  # from the leading edge back
_RING_FADE = 0.7  # the share of its opacity that a growing ring loses
_LARGEST_RING = 400  # pixels
_RAYS = 10
_RAY_TURN = 0.5  # radians, in an effect's whole time
_FLASH_STRENGTH = 0.8
_FLASH_STEPS = 4  # each one repaints the whole field, which is costly on the wire


class ShownCue(NamedTuple):
    cue: Cue
    at: Point  # from where the camera has scrolled to
    start: int  # tick
    repeat: int

    def has_ended(self, tick: int) -> bool:
        return tick - self.start >= to_ticks(max(self.cue.seconds, self.cue.flash))


def lasts(cue: Cue) -> bool:
    """Return whether a cue shows anything that this module draws."""
    return cue.effect in ("ring", "implosion", "rays") or cue.warning is not None or cue.flash > 0


def draw_cue_warning(scene: Scene, cue: Cue, at: Point, age: int) -> None:
    if cue.warning and age < to_ticks(cue.seconds):
        half_width, half_height = cue.warning[0] / 2, cue.warning[1] / 2
        box = Bounds(at[0] - half_width, at[1] - half_height, at[0] + half_width, at[1] + half_height)
        mark_danger(scene, [box], imminent=age > to_ticks(cue.seconds) / 2)


def draw_cue_effect(scene: Scene, cue: Cue, at: Point, age: int, repeat: int) -> None:
    if scene.look.low_detail:
        return
    progress = age / to_ticks(cue.seconds)
    if progress < 1:
        colour = mix(parse_colour(cue.colour), BLACK, 0.4 if scene.look.calm else 0.0)
        if cue.effect == "ring":
            _draw_ring(scene, at, cue.size * (1 - (1 - progress) ** 2), colour, 1 - _RING_FADE * progress, -1)
        elif cue.effect == "implosion":
            _draw_ring(scene, at, cue.size * (1 - progress**2), colour, 1.0, 1)
        elif cue.effect == "rays":
            _draw_rays(scene, at, cue.size * min(3 * progress, 1), colour, _RAY_TURN * progress + repeat)
    if age < to_ticks(cue.flash) and not scene.look.calm:
        steps_left = math.ceil((1 - age / to_ticks(cue.flash)) * _FLASH_STEPS)
        _flash(scene, parse_colour(cue.colour), _FLASH_STRENGTH * (steps_left / _FLASH_STEPS) ** 2)


def _draw_ring(scene: Scene, at: Point, radius: float, colour: int, opacity: float, trail: int) -> None:
    """Draw a ring whose fainter lines lie inside it if `trail` is -1, and outside if it is 1."""
    x, y = scene.view.to_pixel(at)
    for step, share in enumerate(_RING_OPACITIES):
        pixels = round(radius * scene.view.scale) + trail * step
        if 0 < pixels <= _LARGEST_RING:
            across, down = ring_offsets(pixels)
            _blend_dots(scene.canvas, x + across, y + down, colour, opacity * share)


def _blend_dots(canvas: Canvas, xs: Ints, ys: Ints, colour: int, opacity: float) -> None:
    """Lay a colour over some pixels, so that what is behind shows through."""
    behind = canvas.pixels[ys.clip(0, canvas.height - 1), xs.clip(0, canvas.width - 1)]
    palette, places = np.unique(behind, return_inverse=True)
    blended = [pixel(mix(one, colour, opacity), Material.BLAST) for one in palette.tolist()]
    canvas.coloured_dots(xs, ys, np.array(blended, dtype=np.uint32)[places])


def _draw_rays(scene: Scene, at: Point, length: float, colour: int, turn: float) -> None:
    angles = turn + np.arange(_RAYS) * math.tau / _RAYS
    rays = np.column_stack([np.sin(angles), np.cos(angles)]) * np.resize([length, 0.6 * length], _RAYS)[:, None]
    scene.canvas.lines(at + 0.5 * rays, at + rays, pixel(mix(colour, BLACK, 0.4), Material.BLAST))
    scene.canvas.lines(at + 0.05 * rays, at + 0.5 * rays, pixel(colour, Material.BLAST))


def _flash(scene: Scene, colour: int, strength: float) -> None:
    """Move all that is drawn so far toward a colour. Ships and bullets are drawn later, so they stay clear."""
    pixels = scene.canvas.pixels
    palette, places = np.unique(pixels, return_inverse=True)
    lit = [one & ~RGB | mix(one, colour, strength) for one in palette.tolist()]
    pixels[:] = np.array(lit, dtype=np.uint32)[places].reshape(pixels.shape)
