"""Colouring a shape: rim, fill and depth, with a texture."""

from typing import NamedTuple

import numpy as np

from tui_shmup.content.schema.art import Paint, Role, Texture
from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.render.raster import noise
from tui_shmup.render.raster.coverage import PixelRect, depths
from tui_shmup.render.raster.pixels import BLACK, RGB, WHITE, Material, Pixels, mix, parse_colour, pixel

WAVE_PHASES = 4
_DEEPEST = 16  # pixels
_BOLD = ("stripes", "waves")


class ResolvedPaint(NamedTuple):
    """A Paint with nothing left out, as pixels."""

    top: int
    rim: int
    fill: int
    depth: int
    texture: Texture = "plain"


# Rim, fill, depth and texture.
_ROLE_PAINT: dict[Role, tuple[int, int, int, Texture]] = {
    "scenery": (0x2A3050, 0x1E2440, 0x1E2440, "plain"),
    "zone": (0x3FA8A0, 0x3FA8A0, 0x3FA8A0, "plain"),
    "hazard": (0xFFA030, 0xD84818, 0xA02810, "waves"),
    "door": (0xE8C050, 0x9A7428, 0x9A7428, "stripes"),
    "terrain": (0x5A8A88, 0x2C4850, 0x1A2A36, "plain"),
    "prop": (0xC8A070, 0x8A6440, 0x6A4A30, "plain"),
    "pickup": (0x50F0A0, 0xE8FFF0, 0xE8FFF0, "plain"),
    "shot": (0x70D8FF, 0xE0F8FF, 0xE0F8FF, "plain"),
    "boss": (0xA8ACC8, 0x686C90, 0xE04838, "plain"),
    "enemy": (0xF07838, 0xFFD860, 0xB04020, "plain"),
    "player": (0x48B8FF, 0xF0F8FF, 0xF0F8FF, "plain"),
    "bullet": (0xFF50C0, 0xFFD8F4, 0xFFD8F4, "plain"),
}


def material_of(role: Role) -> Material:
    return {"terrain": Material.RIM, "boss": Material.ENEMY}.get(role) or Material[role.upper()]


def resolve_paint(paint: Paint, role: Role) -> ResolvedPaint:
    """Fill in what a Paint leaves out, from its other colours or from the role's defaults."""
    rim, fill, depth, texture = _ROLE_PAINT[role]
    if paint.fill:
        fill = parse_colour(paint.fill)
        rim, depth = mix(fill, WHITE, 0.3), mix(fill, BLACK, 0.4)
    if paint.rim:
        rim = parse_colour(paint.rim)
        if not paint.fill:
            fill, depth = mix(rim, BLACK, 0.45), mix(rim, BLACK, 0.68)
    if paint.depth:
        depth = parse_colour(paint.depth)
    top = parse_colour(paint.top) if paint.top else rim
    outer = material_of(role)
    inner, deep = (Material.FILL, Material.DEPTH) if role == "terrain" else (outer, outer)
    return ResolvedPaint(
        top=pixel(top, outer),
        rim=pixel(rim, outer),
        fill=pixel(fill, inner),
        depth=pixel(depth, deep),
        texture=paint.texture or texture,
    )


def margin_for(scale: float) -> int:
    """Return how many pixels from the rim the depth begins, and so how far around a window its shape must be known."""
    return min(round(scale) + 2, _DEEPEST)


def painted(mask: Flags, window: PixelRect, paint: ResolvedPaint, scale: float, phase: int = 0) -> Pixels:
    """Colour the pixels of a window that a shape covers.

    `mask` covers the window grown by `margin_for(scale)`; `scale` is pixels to a unit.
    """
    margin = margin_for(scale)
    depth = depths(mask, margin)
    between = _shaded(paint.fill, paint.depth, 0.55)
    ramp = [
        0,
        paint.rim,
        *(paint.fill if level <= margin * 0.65 else between for level in range(2, margin)),
        paint.depth,
    ]
    pixels: Pixels = np.array(ramp, dtype=np.uint32)[depth]

    if paint.texture != "plain":
        strength = 0.42 if paint.texture in _BOLD else 0.16
        accents = ramp[:2] + [_shaded(colour, paint.rim, strength) for colour in ramp[2:]]
        grain = _texture(paint.texture, window, max(scale / 3, 1), phase)
        np.copyto(pixels, np.array(accents, dtype=np.uint32)[depth], where=grain)
    if paint.top != paint.rim:
        _paint_top(pixels, mask, depth, paint, margin)
    return pixels


def _shaded(colour: int, toward: int, share: float) -> int:
    """Mix a pixel toward another colour, and keep its material."""
    return colour & ~RGB | mix(colour, toward, share)


def _paint_top(pixels: Pixels, mask: Flags, depth: Ints, paint: ResolvedPaint, margin: int) -> None:
    """Recolour the edges that face up, in place."""
    thickness = max(margin // 4, 1)
    for below in range(thickness + 1, 0, -1):
        open_above = ~mask[margin - below : -margin - below, margin:-margin]
        pixels[open_above & (depth > 0)] = paint.top if below <= thickness else _shaded(paint.rim, paint.top, 0.3)


def _texture(texture: Texture, window: PixelRect, zoom: float, phase: int) -> Flags:
    """Return where the lighter accent goes. A pattern grows with the zoom, while its lines stay thin."""
    xs, ys = window.centres()
    x, y = xs / zoom, ys / zoom
    accent: Flags
    match texture:
        case "strata":
            accent = (y + 5 * noise.smooth(x / 11, y / 17)) % 4 < 1 / zoom**0.5
        case "bricks":
            accent = (y % 4 < 1 / zoom) | ((x + 4 * (y // 4)) % 8 < 1 / zoom)
        case "stripes":
            accent = (x + y) % 4 < 2
        case "waves":
            accent = (y + np.sin(x * 0.7) * 1.2 + phase) % WAVE_PHASES < 1
        case _:
            accent = noise.grain(x / 2 + y // 1 / 2, y) > 0.86
    return accent
