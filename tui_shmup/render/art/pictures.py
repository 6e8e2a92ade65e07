"""One actor in one pose, as pixels. Each picture is made once and then reused."""

import math
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.geometry.arrays import Flags
from tui_shmup.render.art import sprites
from tui_shmup.render.art.appearances import Appearance
from tui_shmup.render.art.painting import Coat, margin_for, material_of, painted
from tui_shmup.render.raster.coverage import Window, covered, depths, posed
from tui_shmup.render.raster.pixels import BLACK, MATERIAL_SHIFT, RGB, WHITE, Material, Pixels, mix, pixel


class State(IntEnum):
    PLAIN = 0
    ACTIVE = 1  # the current checkpoint, a switch that is on, a ram that has taken aim
    STRUCK = 2
    FADED = 3  # an open door, a disabled collider, a ship in its grace
    WARNING = 4  # a pulse that is about to come on
    RESTING = 5  # a pulse that is off


WARNING_INK = pixel(0x642020, Material.HAZARD)


class Pose(NamedTuple):
    zoom: float  # the viewport's pixels to a unit
    scale: float
    angle: float
    frame: int
    state: State
    mirrored: bool


class Stamp(NamedTuple):
    """Pixels, and where their corner is from the actor's own pixel."""

    pixels: Pixels
    left: int
    top: int


@lru_cache(maxsize=4096)
def stamp_of(appearance: Appearance, pose: Pose) -> Stamp:
    """The whole of a small actor."""
    reach = math.ceil(appearance.reach * pose.zoom * pose.scale * sprites.OVERDRAW) + 1
    pixels = _picture(appearance, pose, Window(0, 0, 1, 1).grown(reach))
    ys, xs = pixels.nonzero()
    if not len(ys):
        # Art that is shrunk to nothing must still be seen, since it can still hit.
        shrunk = pose.zoom * pose.scale < 2 and pose.state != State.RESTING
        speck = pixel(0xC0C0C0, material_of(appearance.role)) if shrunk else 0
        return Stamp(np.full((1, 1), speck, dtype=np.uint32), 0, 0)
    left, top = int(xs.min()), int(ys.min())
    return Stamp(pixels[top : ys.max() + 1, left : xs.max() + 1].copy(), left - reach, top - reach)


@lru_cache(maxsize=1024)
def tile_of(appearance: Appearance, pose: Pose, window: Window) -> Stamp:
    """A part of a large one."""
    return Stamp(_picture(appearance, pose, window), window.left, window.top)


def _picture(appearance: Appearance, pose: Pose, window: Window) -> Pixels:
    pixels: Pixels = np.zeros((window.height, window.width), dtype=np.uint32)
    if appearance.coat and pose.state != State.RESTING:
        pixels = _shape(appearance, appearance.coat, pose, window)
    if sprite := appearance.sprite:
        zoom = sprites.zoom_at(pose.zoom * pose.scale)
        fine, active = sprites.wants_fine(zoom), pose.state in (State.ACTIVE, State.WARNING)
        art = sprites.frame_pixels(sprite, pose.frame, material_of(appearance.role), fine=fine, active=active)
        art = art[:, ::-1] if pose.mirrored else art
        art = sprites.sampled(art, zoom / 2 if fine else zoom, pose.angle if sprite.turns else 0, window)
        np.copyto(pixels, art, where=art != 0)
    if pose.state == State.STRUCK:
        return _recoloured(pixels, WHITE, 0.55)
    return _recoloured(pixels, BLACK, 0.45) if pose.state in (State.FADED, State.RESTING) else pixels


def _shape(appearance: Appearance, coat: Coat, pose: Pose, window: Window) -> Pixels:
    size, margin = pose.zoom * pose.scale, margin_for(pose.zoom)
    outline = posed(appearance.outline, pose.angle, size) * (1, -1) + 0.5
    mask = covered(outline, appearance.radius * size, window.grown(margin))
    if pose.state == State.WARNING:  # dim and unbroken, since dots would look like bullets
        return np.where(depths(mask, margin) > 0, WARNING_INK, 0).astype(np.uint32)
    if appearance.role == "zone" or (pose.state == State.FADED and appearance.role != "player"):
        return _hollow(mask, window, coat, margin, lit=pose.state == State.ACTIVE)
    return painted(mask, window, coat, pose.zoom, pose.frame)


def _hollow(mask: Flags, window: Window, coat: Coat, margin: int, *, lit: bool) -> Pixels:
    """What can be flown through has a dotted rim, which becomes a bright, unbroken one while it is on."""
    xs, ys = window.middles()
    depth = depths(mask, margin)
    rim = (depth == 1) & (lit | ((xs + ys) % 2 < 0.5))
    foreground = coat.rim & ~RGB | mix(coat.rim, WHITE, 0.45) if lit else coat.rim
    is_zone = coat.rim >> MATERIAL_SHIFT == Material.ZONE
    inside = pixel(mix(coat.rim, BLACK, 0.5 if lit else 0.75), Material.SCENERY) if is_zone else 0
    return np.where(rim, foreground, np.where(depth > 0, inside, 0)).astype(np.uint32)


def _recoloured(pixels: Pixels, toward: int, share: float) -> Pixels:
    inks, places = np.unique(pixels, return_inverse=True)
    changed = [foreground and foreground & ~RGB | mix(foreground, toward, share) for foreground in inks.tolist()]
    return np.array(changed, dtype=np.uint32)[places].reshape(pixels.shape)
