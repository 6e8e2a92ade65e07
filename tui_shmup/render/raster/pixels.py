"""A pixel is 0xRRGGBB with its material above. The material is what keeps the field readable in few or no colours."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]  # (height, width) unless stated; 0 is clear

RGB = 0xFFFFFF
MATERIAL_SHIFT = 24
BLACK, WHITE = 0x000000, 0xFFFFFF


class Material(IntEnum):
    """What a pixel shows, from back to front. Where a cell holds two, the later one is its foreground."""

    SKY = 1
    STAR = 2
    SCENERY = 3
    WEATHER = 4
    DEPTH = 5
    FILL = 6
    RIM = 7
    ZONE = 8
    HAZARD = 9
    DOOR = 10
    PROP = 11
    BLAST = 12
    SHOT = 13
    PICKUP = 14
    ENEMY = 15
    PLAYER = 16
    BULLET = 17
    GUIDE = 18  # faint lines and bars
    MARK = 19  # whatever points something out
    CORE = 20  # the hitbox, and contact points


def pixel(colour: int, material: Material) -> int:
    return material << MATERIAL_SHIFT | colour


def parse_colour(text: str) -> int:
    return int(text[1:], 16)


def channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


def mix(colour: int, other: int, share: float) -> int:
    """Return the colour that is `share` of the way from one colour to the other."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(channels(colour), channels(other), strict=True))
    return red << 16 | green << 8 | blue


def along(colours: tuple[int, ...], share: float) -> int:
    """Return the colour at `share` of the way through a gradient."""
    place = share * (len(colours) - 1)
    before = int(place)
    return mix(colours[before], colours[min(before + 1, len(colours) - 1)], place - before)


def brightness(colour: int) -> float:
    """Return how bright a colour looks, from 0 to 1."""
    red, green, blue = channels(colour)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def dimmed(pixels: Pixels) -> Pixels:
    """Make pixels three eighths as bright and count them as sky, so that glyphs and lines stand out on them."""
    eighths = (pixels & np.uint32(0xF8F8F8)) >> np.uint32(3)
    result: Pixels = eighths * np.uint32(3) | np.uint32(pixel(BLACK, Material.SKY))
    return result
