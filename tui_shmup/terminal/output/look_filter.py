"""Makes panels and menus follow the same Look as the field."""

import colorsys
from functools import lru_cache

from rich.color import Color, ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

from tui_shmup.render.raster.look import Colours, Look
from tui_shmup.terminal.output.ascii import to_ascii

_BLACK, _RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN, _WHITE, _BRIGHT = range(9)
_HUES = (_RED, _YELLOW, _GREEN, _CYAN, _BLUE, _MAGENTA)
# What to change in text that came out as one of these 16 colours.
_MORE_READABLE: dict[int | None, Style] = {
    _BLACK: Style(bold=False),  # many terminals show bold black as grey
    _RED: Style(color="bright_red"),
    _BLUE: Style(color="cyan"),  # either blue is too dark on black
    _MAGENTA: Style(color="bright_magenta"),
    _BRIGHT + _BLUE: Style(color="cyan"),
}


class LookFilter(LineFilter):
    """Reduces every widget's colours and characters to those of a Look.

    Only true colours are changed, so what has passed once, or was drawn for this Look, passes untouched.
    """

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        if self._look.colours != "truecolor":
            segments = [Segment(text, style and _restyle(style, self._look.colours)) for text, style, _ in segments]
        if self._look.ascii:
            segments = [Segment(to_ascii(text), style) for text, style, _ in segments]
        return segments


@lru_cache(maxsize=4096)
def _restyle(style: Style, colours: Colours) -> Style:
    """Return the style with its colours reduced or removed."""
    foreground, background = style.color, style.bgcolor
    if colours == "none":
        # A bright background marks a selection, which must still show.
        selected = (
            background is not None
            and background.type == ColorType.TRUECOLOR
            and _nearest_of_16(background, 0.5) != _BLACK
        )
        return style.without_color + Style(reverse=selected or None)
    # Dim text must stay lighter than the dark panel behind it, so a foreground turns black later than a background.
    foreground = _reduce(foreground, colours, black_below=0.2)
    background = _reduce(background, colours, black_below=0.5)
    reduced = style + Style.from_color(foreground, background)
    if foreground is not None and foreground is not style.color and colours == "16":
        reduced += _MORE_READABLE.get(foreground.number)
    return reduced


def _reduce(colour: Color | None, colours: Colours, black_below: float) -> Color | None:
    """Map a true colour to one of 16 or 256. Any other colour is returned as it is."""
    if colour is None or colour.type != ColorType.TRUECOLOR:
        return colour
    if colours == "16":
        return Color.from_ansi(_nearest_of_16(colour, black_below))
    red, green, blue = colour.get_truecolor()
    if max(red, green, blue) < 0x50:
        # The colour cube has nothing this dark but black; the grey ramp has.
        return Color.from_ansi(232 + max(0, round(((red + green + blue) / 3 - 8) / 10)))
    return colour.downgrade(ColorSystem.EIGHT_BIT)


def _nearest_of_16(colour: Color, black_below: float) -> int:
    """Choose one of the 16 colours by hue, since the nearest by distance is grey for most colours."""
    hue, saturation, value = colorsys.rgb_to_hsv(*colour.get_truecolor().normalized)
    if value < black_below:
        return _BLACK
    if value < 0.45:
        return _WHITE  # not bright black, which some themes make invisible
    base = _WHITE if saturation < 0.35 else _HUES[round(hue * 6) % 6]
    return base + _BRIGHT if value > 0.85 else base
