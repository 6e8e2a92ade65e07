"""The colours of enemy bullets for colour-blind players. Each kind keeps a colour of its own."""

import colorsys

from tui_shmup.render.raster.pixels import channels

# Dark to light. They differ in lightness and between blue and yellow, which red-green colour blindness leaves intact.
_YELLOW = (0xF0E000, 0xFFF830, 0xFFFFB0)
_WHITE = (0xE0E0E0, 0xFFFFFF)
# By the degrees of hue that each replaces. Pink, and every hue that is not here, becomes yellow.
_BY_HUE = (
    (range(55, 100), (0x50E8B0, 0x80FFD0)),  # lime becomes mint
    (range(245, 285), (0xA860FF, 0xC898FF)),  # violet stays
    (range(346, 361), (0xFF9800, 0xFFC040)),  # red becomes amber
)
_LEAST_SATURATION = 0.06


def colour_blind_ramp(colour: int) -> tuple[int, ...]:
    """Choose the ramp that stands in for a bullet's colour."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*(channel / 255 for channel in channels(colour)))
    if saturation < _LEAST_SATURATION:
        return _WHITE
    return next((ramp for hues, ramp in _BY_HUE if round(hue * 360) in hues), _YELLOW)
