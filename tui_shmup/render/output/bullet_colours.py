"""The kinds of enemy bullet, told apart by hue, so that each keeps a colour of its own in every palette."""

import colorsys
from typing import Literal

from tui_shmup.render.raster.pixels import channels

BulletHue = Literal["pink", "red", "violet", "lime", "white"]

_DEGREES: dict[BulletHue, range] = {"lime": range(55, 100), "violet": range(245, 285), "red": range(346, 361)}
_LEAST_SATURATION = 0.06

# Dark to light. They differ in lightness and between blue and yellow, which red-green colour blindness leaves intact.
COLOUR_BLIND_RAMPS: dict[BulletHue, tuple[int, ...]] = {
    "pink": (0xF0E000, 0xFFF830, 0xFFFFB0),  # yellow
    "red": (0xFF9800, 0xFFC040),  # amber
    "violet": (0xA860FF, 0xC898FF),
    "lime": (0x50E8B0, 0x80FFD0),  # mint
    "white": (0xE0E0E0, 0xFFFFFF),
}


def bullet_hue(colour: int) -> BulletHue:
    """Name a bullet's colour. Any hue that belongs to no other kind counts as pink."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*(channel / 255 for channel in channels(colour)))
    if saturation < _LEAST_SATURATION:
        return "white"
    return next((name for name, degrees in _DEGREES.items() if round(hue * 360) in degrees), "pink")
