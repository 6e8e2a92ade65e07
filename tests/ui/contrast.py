"""Measures the contrast of what a screen sends, by WCAG's formula, as a terminal would colour it."""

from functools import cache

from rich.color import ColorType
from rich.color_triplet import ColorTriplet
from textual.color import Color
from textual.screen import Screen

from tests.render.helpers import COLOURS
from tui_shmup.render.raster.look import Look
from tui_shmup.terminal.output.look_filter import LookFilter
from tui_shmup.ui.widgets.field import FieldView

# The 16 colours differ from terminal to terminal. Many also show bold text in the bright colours.
PALETTES = {
    "xterm": "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff",
    "VGA": "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
    "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff",
}
LEAST_FOR_TEXT = 4.5
LEAST_FOR_LINES = 1.8  # borders, rules and the empty part of a gauge, which carry no words


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def as_shown(colour, palette, default, *, bold=False):
    if colour is not None and colour.type != ColorType.DEFAULT and (colour.number is None or colour.number >= 16):
        return colour.get_truecolor()
    number = default if colour is None or colour.number is None else colour.number
    return ColorTriplet(*bytes.fromhex(palette.split()[number | 8 * bold]))


@cache
def contrast_of(style):
    """The lowest in any palette, with bold shown either way."""
    return min(
        contrast(as_shown(style.color, palette, 7, bold=bold), as_shown(style.bgcolor, palette, 0))
        for palette in PALETTES.values()
        for bold in {False, bool(style.bold)}
    )


def shown_segments(app):
    """Yield what is on the screen, but for pictures, which can also show through a dialog's own screen."""
    screen = app.screen
    for y, strip in enumerate(screen._compositor.render_strips()):
        x = 0
        for segment in strip:
            if segment.text.strip() and not isinstance(screen.get_widget_at(x, y)[0], FieldView | Screen):
                yield segment
            x += segment.cell_length


def in_mode(segments, colours):
    return LookFilter(Look(colours)).apply(segments, Color(0, 0, 0))


def hard_to_read(app):
    """Describe each run of characters that has too little contrast in any colour mode. The app must be in truecolor."""
    segments, faults = list(shown_segments(app)), set()
    assert segments
    for colours in COLOURS:
        for text, style, _ in in_mode(segments, colours):
            least = LEAST_FOR_TEXT if any(map(str.isalnum, text)) else LEAST_FOR_LINES
            if (ratio := contrast_of(style)) < least:
                faults.add(f"{colours}: {text.strip()[:20]!r} in {style}: {ratio:.1f}")
    return faults
