"""Reduces pixels to the colours that a terminal has and a player can tell apart."""

import colorsys
from functools import cache

import numpy as np

from tui_shmup.geometry.arrays import distinct
from tui_shmup.render.output.bullet_colours import COLOUR_BLIND_RAMPS, BulletHue, bullet_hue
from tui_shmup.render.output.cells import DEFAULT, INDEXED
from tui_shmup.render.raster.look import Colours, Look
from tui_shmup.render.raster.pixels import (
    MATERIAL_SHIFT,
    RGB,
    WHITE,
    Material,
    Pixels,
    along,
    brightness,
    channels,
    mix,
)

_BLACK, _RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN, _WHITE = range(8)
_BRIGHT = 8
_GREY = _BRIGHT + _BLACK
_FILLED = 1 << 31  # set in every entry of a lookup table that has been worked out

# Dark to light. The player is blue, enemies are orange, and bullets have their own module. All differ in lightness.
_COLOUR_BLIND: dict[Material, tuple[int, ...]] = {
    Material.DEPTH: (0x000000, 0xF0F4FF),
    Material.FILL: (0x000000, 0xF0F4FF),
    Material.RIM: (0x000000, 0x787C88, 0xC0C4D0),
    Material.ZONE: (0x003040, 0x30A0B0, 0xD0F8FF),
    Material.HAZARD: (0x400800, 0x982000, 0xD04810),
    Material.DOOR: (0x181828, 0x8088B8, 0xE0E8FF),
    Material.PROP: (0x101010, 0xE0E0E0),
    Material.BLAST: (0x181010, 0x986850, 0xF0E8E8),
    Material.SHOT: (0x182860, 0x5868C8, 0xB0B8F8),
    Material.PICKUP: (0x004858, 0x50D8E8, 0xFFFFFF),
    Material.ENEMY: (0x381400, 0xC85810, 0xF0B090),
    Material.PLAYER: (0x002860, 0x3898FF, 0xFFFFFF),
}
# With sixteen colours the material decides, dark to light. Magenta, bright red and bright green are left to bullets.
_SIXTEEN: dict[Material, tuple[int, ...]] = {
    Material.SKY: (_BLACK,),
    Material.STAR: (_GREY,),
    Material.SCENERY: (_BLACK,),
    Material.WEATHER: (_GREY,),
    Material.DEPTH: (_GREY,),
    Material.FILL: (_GREY,),
    Material.HAZARD: (_RED, _RED, _RED, _YELLOW),
    Material.BLAST: (_GREY, _RED, _YELLOW, _BRIGHT + _YELLOW, _BRIGHT + _WHITE),
    Material.SHOT: (_BLUE, _BLUE, _CYAN, _CYAN, _BRIGHT + _WHITE),
    Material.PLAYER: (_BLUE, _BLUE, _BRIGHT + _BLUE, _BRIGHT + _CYAN, _BRIGHT + _WHITE),
    Material.GUIDE: (_GREY,),
}
_SIXTEEN_COLOUR_BLIND = _SIXTEEN | {
    Material.HAZARD: (_RED, _RED, _RED, _BRIGHT + _RED),
    Material.BLAST: (_GREY, _GREY, _WHITE, _BRIGHT + _WHITE),
    Material.PICKUP: (_CYAN, _BRIGHT + _WHITE),
    Material.ENEMY: (_RED, _BRIGHT + _RED, _BRIGHT + _RED, _BRIGHT + _RED, _WHITE),
}
_SIXTEEN_BULLETS: dict[BulletHue, int] = {
    "pink": _BRIGHT + _MAGENTA,
    "red": _BRIGHT + _RED,
    "violet": _MAGENTA,
    "lime": _BRIGHT + _GREEN,
    "white": _BRIGHT + _WHITE,
}
_SIXTEEN_BULLETS_COLOUR_BLIND: dict[BulletHue, int] = _SIXTEEN_BULLETS | {
    "pink": _BRIGHT + _YELLOW,
    "red": _YELLOW,
    "violet": _BRIGHT + _MAGENTA,
}
# Each with the hue at which it ends, in degrees.
_HUES = ((26, _RED), (72, _YELLOW), (165, _GREEN), (205, _CYAN), (290, _BLUE), (340, _MAGENTA), (361, _RED))

_VIVIDNESS = 1.2
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_CUBE = [(red, green, blue) for red in _CUBE_LEVELS for green in _CUBE_LEVELS for blue in _CUBE_LEVELS]
_FIXED_COLOURS = np.array(_CUBE + [(8 + 10 * step,) * 3 for step in range(24)])  # entries 16 to 255


def to_terminal_colours(pixels: Pixels, look: Look) -> Pixels:
    """Convert pixels to the colours of `Cells`, in an array of the same shape."""
    if look.colours == "none":
        return np.full(pixels.shape, DEFAULT, dtype=np.uint32)
    if look.colours == "truecolor" and not look.colour_blind:
        return pixels & np.uint32(RGB)
    lookup = _lookup_table(look.colours, look.colour_blind)
    keys = pixels >> 9 & 0xFFFC00 | pixels >> 6 & 0x3E0 | pixels >> 3 & 0x1F  # the material, and 5 bits a channel
    colours = lookup[keys]
    if not colours.all():
        for key in distinct(keys[colours == 0]).tolist():
            colour = (key & 0x7C00) << 9 | (key & 0x3E0) << 6 | (key & 0x1F) << 3 | 0x040404
            lookup[key] = _FILLED | _reduced(colour, Material(key >> MATERIAL_SHIFT - 9 or Material.SKY), look)
        colours = lookup[keys]
    result: Pixels = colours ^ np.uint32(_FILLED)
    if look.colours == "truecolor":
        # The table's five bits would turn a dark gradient into stripes.
        np.copyto(result, pixels & np.uint32(RGB), where=pixels >> MATERIAL_SHIFT <= Material.WEATHER)
    return result


@cache
def _lookup_table(_colours: Colours, _colour_blind: bool) -> Pixels:
    """Return the table of reduced colours for one kind of Look. It is filled in as colours are met."""
    return np.zeros((max(Material) + 1) << 15, dtype=np.uint32)


def _reduced(colour: int, material: Material, look: Look) -> int:
    """Work out the terminal colour for one colour of one material."""
    if look.colours == "16" and material == Material.BULLET:
        return INDEXED | (_SIXTEEN_BULLETS_COLOUR_BLIND if look.colour_blind else _SIXTEEN_BULLETS)[bullet_hue(colour)]
    light = brightness(colour)
    if look.colour_blind and material == Material.BULLET:
        colour = along(COLOUR_BLIND_RAMPS[bullet_hue(colour)], light)
    elif look.colour_blind and material in _COLOUR_BLIND:
        colour = along(_COLOUR_BLIND[material], light)
    if look.colours == "256":
        if material == Material.BULLET:  # the cube has few dark colours, so backdrops come out lighter
            colour = mix(colour, WHITE, 0.25)
        return INDEXED | _nearest_of_256(colour)
    if look.colours == "16":
        ramp = (_SIXTEEN_COLOUR_BLIND if look.colour_blind else _SIXTEEN).get(material)
        return INDEXED | (ramp[int(light * len(ramp))] if ramp else _by_hue(colour, material))
    return colour


def _nearest_of_256(colour: int) -> int:
    """Return the index of the nearest of the 256 colours.

    The cube has few dark colours, so a dull one may become grey or more vivid, but keeps its hue.
    """
    wanted = np.array(channels(colour))
    lightness_error = (_FIXED_COLOURS - wanted) @ (0.3, 0.59, 0.11)
    tints = _FIXED_COLOURS - _FIXED_COLOURS.mean(axis=1, keepdims=True)
    tint = (wanted - wanted.mean()) * _VIVIDNESS
    tint_error = ((tints - tint) ** 2).sum(axis=1)
    hue_error = (np.cross(tints, tint) ** 2).sum(axis=1) / max(tint @ tint, 1)
    return 16 + int(np.argmin(2.5 * lightness_error**2 + tint_error + hue_error))


def _by_hue(colour: int, material: Material) -> int:
    """Choose one of the 16 colours by hue, avoiding those that belong to another material."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in channels(colour)))
    if saturation < 0.3:
        return _GREY if value < 0.5 and material != Material.RIM else _WHITE + _BRIGHT * (value > 0.9)
    base = next(base for end, base in _HUES if hue * 360 < end)
    if base == _MAGENTA and material != Material.MARK:
        base = _RED
    if base == _RED and material == Material.RIM:
        return _YELLOW  # red ground would look like a hazard
    if material == Material.ENEMY and base in (_CYAN, _BLUE):
        return _WHITE if value > 0.5 else _GREY  # blue is the player's
    if base == _RED and material == Material.ENEMY and value > 0.8:
        return _YELLOW  # bright red is a bullet's, and dark red a hazard's
    if base in (_RED, _GREEN) and material != Material.MARK:
        return base  # the bright ones are bullets'
    return base + _BRIGHT * (value > 0.8 and material != Material.RIM)
