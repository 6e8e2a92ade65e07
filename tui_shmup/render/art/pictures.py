"""Draws one actor as pixels. Each picture is made once and then reused."""

import math
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.render.art import sprites
from tui_shmup.render.art.appearances import Appearance
from tui_shmup.render.art.painting import ResolvedPaint, margin_for, material_of, painted
from tui_shmup.render.raster.coverage import PixelRect, coverage_mask, depths, transformed
from tui_shmup.render.raster.pixels import (
    BLACK,
    MATERIAL_SHIFT,
    RGB,
    WHITE,
    Material,
    Pixels,
    along,
    brightness,
    mix,
    pixel,
)


class VisualState(IntEnum):
    """What is happening to an actor, as far as it changes the picture."""

    PLAIN = 0
    ACTIVE = 1  # the current checkpoint, a switch that is on, a ram that has taken aim
    HIT = 2
    FADED = 3  # an open door, a disabled collider, a ship in its grace period
    WARNING = 4  # a pulse that is about to come on
    OFF = 5  # a pulse that is off
    SECOND_PILOT = 6


WARNING_PIXEL = pixel(0x642020, Material.HAZARD)
_AMBER = (0x502000, 0xD87010, 0xFFC040, 0xFFF8E0)


class PictureKey(Struct, frozen=True):
    """Everything besides its appearance that an actor's picture depends on."""

    zoom: float  # the viewport's pixels to a unit
    scale: float
    angle: float
    frame: int
    state: VisualState
    mirrored: bool


class Stamp(NamedTuple):
    """Pixels, and where their corner is from the actor's own pixel."""

    pixels: Pixels
    left: int
    top: int


@lru_cache(maxsize=4096)
def stamp_of(appearance: Appearance, key: PictureKey) -> Stamp:
    """Draw the whole of a small actor, cropped to its pixels."""
    reach = math.ceil(appearance.reach * key.zoom * key.scale * sprites.OVERDRAW) + 1
    pixels = _draw_picture(appearance, key, PixelRect(0, 0, 1, 1).grown(reach))
    ys, xs = pixels.nonzero()
    if not len(ys):
        # Art that is shrunk to nothing must still be seen, since it can still hit.
        shrunk = key.zoom * key.scale < 2 and key.state != VisualState.OFF
        speck = pixel(0xC0C0C0, material_of(appearance.role)) if shrunk else 0
        return Stamp(np.full((1, 1), speck, dtype=np.uint32), 0, 0)
    left, top = int(xs.min()), int(ys.min())
    return Stamp(pixels[top : ys.max() + 1, left : xs.max() + 1].copy(), left - reach, top - reach)


@lru_cache(maxsize=16384)
def dots_of(appearance: Appearance, key: PictureKey) -> NDArray[np.int32]:
    """List a tiny actor's pixels as (3, pixels): how far across and down from its own pixel, and the colour's bits."""
    stamp = stamp_of(appearance, key)
    down, across = stamp.pixels.nonzero()
    return np.array([across + stamp.left, down + stamp.top, stamp.pixels[down, across].view(np.int32)], dtype=np.int32)


@lru_cache(maxsize=2048)
def flat_stamp_of(appearance: Appearance, key: PictureKey, canvas_width: int) -> tuple[Stamp, Ints, Pixels]:
    """Return a tiny actor's stamp, its pixels' offsets from its corner in a flattened canvas, and their colours."""
    stamp = stamp_of(appearance, key)
    down, across = stamp.pixels.nonzero()
    return stamp, down * canvas_width + across, stamp.pixels[down, across]


@lru_cache(maxsize=1024)
def tile_of(appearance: Appearance, key: PictureKey, window: PixelRect) -> Stamp:
    """Draw the part of a large actor that lies in a window."""
    return Stamp(_draw_picture(appearance, key, window), window.left, window.top)


def _draw_picture(appearance: Appearance, key: PictureKey, window: PixelRect) -> Pixels:
    pixels: Pixels = np.zeros((window.height, window.width), dtype=np.uint32)
    if appearance.paint and key.state != VisualState.OFF:
        pixels = _shape(appearance, appearance.paint, key, window)
    if sprite := appearance.sprite:
        zoom = sprites.zoom_at(key.zoom * key.scale)
        detail = sprites.detail_at(zoom)
        active = key.state in (VisualState.ACTIVE, VisualState.WARNING)
        art = sprites.frame_pixels(sprite, key.frame, material_of(appearance.role), detail=detail, active=active)
        art = art[:, ::-1] if key.mirrored else art
        art = sprites.sampled(art, zoom / detail, key.angle if sprite.turns else 0, window)
        np.copyto(pixels, art, where=art != 0)
    if key.state == VisualState.SECOND_PILOT:
        return _in_amber(pixels)
    if key.state == VisualState.HIT:
        return _recoloured(pixels, WHITE, 0.55)
    return _recoloured(pixels, BLACK, 0.45) if key.state in (VisualState.FADED, VisualState.OFF) else pixels


def _shape(appearance: Appearance, paint: ResolvedPaint, key: PictureKey, window: PixelRect) -> Pixels:
    size, margin = key.zoom * key.scale, margin_for(key.zoom)
    outline = transformed(appearance.outline, key.angle, size) * (1, -1) + 0.5
    mask = coverage_mask(outline, appearance.radius * size, window.grown(margin))
    if key.state == VisualState.WARNING:  # dim and unbroken, since dots would look like bullets
        return np.where(depths(mask, margin) > 0, WARNING_PIXEL, 0).astype(np.uint32)
    if appearance.role == "zone" or (key.state == VisualState.FADED and appearance.role != "player"):
        return _dotted_outline(mask, window, paint, margin, lit=key.state == VisualState.ACTIVE)
    return painted(mask, window, paint, key.zoom, key.frame)


def _dotted_outline(mask: Flags, window: PixelRect, paint: ResolvedPaint, margin: int, *, lit: bool) -> Pixels:
    """Draw a shape that can be flown through: a dotted rim, or a bright, unbroken one while it is on."""
    xs, ys = window.centres()
    depth = depths(mask, margin)
    rim = (depth == 1) & (lit | ((xs + ys) % 2 < 0.5))
    colour = paint.rim & ~RGB | mix(paint.rim, WHITE, 0.45) if lit else paint.rim
    is_zone = paint.rim >> MATERIAL_SHIFT == Material.ZONE
    inside = pixel(mix(paint.rim, BLACK, 0.5 if lit else 0.75), Material.SCENERY) if is_zone else 0
    return np.where(rim, colour, np.where(depth > 0, inside, 0)).astype(np.uint32)


def _recoloured(pixels: Pixels, toward: int, share: float) -> Pixels:
    palette, places = np.unique(pixels, return_inverse=True)
    changed = [colour and colour & ~RGB | mix(colour, toward, share) for colour in palette.tolist()]
    return np.array(changed, dtype=np.uint32)[places].reshape(pixels.shape)


def _in_amber(pixels: Pixels) -> Pixels:
    """Keep each pixel's brightness, in a colour that no built-in ship has."""
    palette, places = np.unique(pixels, return_inverse=True)
    changed = [colour and colour & ~RGB | along(_AMBER, brightness(colour)) for colour in palette.tolist()]
    return np.array(changed, dtype=np.uint32)[places].reshape(pixels.shape)
