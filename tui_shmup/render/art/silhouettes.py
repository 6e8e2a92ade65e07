"""The shapes of a backdrop: discs, ridges and clouds."""

from functools import lru_cache

import numpy as np

from tui_shmup.content.schema.art import Clouds, Disc, Ridge
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.geometry.arrays import Flags, Floats
from tui_shmup.render.raster import noise
from tui_shmup.render.raster.coverage import PixelRect
from tui_shmup.render.raster.pixels import BLACK, WHITE, Material, Pixels, mix, parse_colour, pixel

# Where each colour goes, the last on top.
_Patches = list[tuple[Flags, int]]


@lru_cache(maxsize=256)
def picture_of(layer: Disc | Ridge | Clouds, window: PixelRect, scale: float) -> Pixels | None:
    """Draw the layer with its middle on pixel (0, 0), at `scale` pixels to a unit. None if the window is clear."""
    xs, ys = window.centres()
    x = xs / scale
    y = -ys / scale
    colour = parse_colour(layer.colour)
    match layer:
        case Disc():
            patches = _disc(layer, colour, x, y)
        case Ridge():
            patches = _ridge(layer, colour, x, y, 1 / scale)
        case Clouds():
            patches = _clouds(layer, colour, x, y)
    pixels = np.zeros((window.height, window.width), dtype=np.uint32)
    for where, shade in patches:
        pixels[where] = pixel(shade, Material.SCENERY)
    return pixels if pixels.any() else None


def _disc(disc: Disc, colour: int, x: Floats, y: Floats) -> _Patches:
    x = (x - disc.at[0]) / disc.radius
    y = (y - disc.at[1]) / disc.radius
    inside = np.hypot(x, y) <= 1
    if not disc.shadow:
        return [(inside, colour), (np.hypot(x, y) <= 0.78, mix(colour, WHITE, 0.1))]
    from_light = np.hypot(x + 0.55, y - 0.55) / 1.78
    markings = noise.smooth(x * 1.5 + colour % 97, y * 5 + x) > 0.6
    return [
        (inside, colour),
        (inside & markings, mix(colour, BLACK, 0.16)),
        (inside & (from_light > 0.86 - disc.shadow), mix(colour, BLACK, 0.34)),
        (inside & (from_light > 1 - disc.shadow), mix(colour, BLACK, 0.55)),
    ]


def _ridge(ridge: Ridge, colour: int, x: Floats, y: Floats, one_pixel: float) -> _Patches:
    along, height = {
        "bottom": (x, y + SCREEN_HEIGHT / 2),
        "top": (x, SCREEN_HEIGHT / 2 - y),
        "left": (y, x + SCREEN_WIDTH / 2),
        "right": (y + 40, SCREEN_WIDTH / 2 - x),
    }[ridge.edge]
    # Seeding by colour keeps two ridges of one backdrop from having the same skyline.
    skyline = ridge.height + ridge.rise * _profile(ridge.shape, along / ridge.width + colour % 13 / 13, colour % 127)
    crest = parse_colour(ridge.crest) if ridge.crest else colour
    return [(height <= skyline, crest), (height <= skyline - one_pixel, colour)]


def _profile(shape: str, along: Floats, seed: float) -> Floats:
    """Return a skyline's heights, from 0 to 1, with one peak to each unit of `along`."""
    if shape == "hills":
        return noise.smooth(along, np.array(seed))
    if shape == "towers":
        return noise.grain(along, seed) * (along % 1 < 0.8)
    peaks = []
    for neighbour in (-1, 0, 1):
        number = np.floor(along) + neighbour
        tall = 0.5 + noise.grain(number, seed) / 2
        away = np.abs(along - number - 0.2 - 0.6 * noise.grain(number, seed + 1))
        if shape == "billows":
            peaks.append(tall * np.sqrt((1 - (away / 0.75) ** 2).clip(0, 1)))
        else:
            peaks.append(tall - away * (1.5 if shape == "pines" else 0.85))
    profile: Floats = np.max(peaks, axis=0).clip(0, 1)
    return profile + (0.1 * (noise.smooth(along * 6, np.array(seed)) - 0.5) if shape == "peaks" else 0)


def _clouds(clouds: Clouds, colour: int, x: Floats, y: Floats) -> _Patches:
    x, y = x / clouds.size + colour % 89, y / clouds.size * 2.4
    thickness = 0.75 * noise.smooth(x, y) + 0.25 * noise.smooth(x * 3 + 31, y * 2.2)
    edge = 0.8 - 0.6 * clouds.cover
    return [(thickness > edge, colour), (thickness > edge + 0.09, mix(colour, WHITE, 0.04))]
