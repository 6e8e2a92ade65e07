"""Writing a clip as a PNG or an animated GIF.

A frame is first laid out as one grid of small cells. The field has twice the terminal's cells each way, for its fine
art. A letter of the panel covers four cells, so each cell's glyph also says which quarter of a letter it shows.

Pillow would keep every frame of a GIF in memory, over a gigabyte for a stage. So each is encoded as it comes, with a
palette of its own, and with the cells that have not changed left transparent.
"""

import io
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from rich.style import Style

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.export.clip import Clip
from tui_shmup.export.frames import COLUMNS, PANEL_LEFT, ROWS, ClipFrame, frames_of
from tui_shmup.export.glyphs import HEIGHT, WIDTH, glyph_mask
from tui_shmup.render.output.cells import Cells

_ZOOM = 2
_TICKS_APART = 3  # a GIF counts in hundredths of a second, and this is exactly five
_PANEL_COLOUR = 0x12121C
_QUARTER_SHIFT = 24  # above any code point: 0 for a whole glyph, and 1 to 4 for a quarter
_QUARTERS = np.array([[1, 2], [3, 4]], dtype=np.uint32) << _QUARTER_SHIFT
_TRANSPARENT = 0  # in a GIF frame's palette
_MOST_COLOURS = 255
_LEAVE_IN_PLACE = 1  # GIF's disposal method
_GIF_END = b";"

_Indices = NDArray[np.uint8]


def encode_png(clip: Clip) -> bytes:
    """Draw the clip's first moment."""
    cells = _lay_out(next(frames_of(clip, 1, _ZOOM)))
    pixels = np.where(_masks(cells.glyph), _spread(cells.foreground), _spread(cells.background))
    file = io.BytesIO()
    Image.fromarray(_channels(_joined(pixels))).save(file, "PNG")
    return file.getvalue()


def encode_gif(clip: Clip) -> bytes:
    blank = Image.new("P", (COLUMNS * _ZOOM * WIDTH, ROWS * _ZOOM * HEIGHT))
    parts, _ = GifImagePlugin.getheader(blank, info={"loop": 0})
    before = None
    for frame in frames_of(clip, _TICKS_APART, _ZOOM):
        if before is None or clip.start + frame.tick < clip.end:  # one at the very end would last no time
            cells = _lay_out(frame)
            parts += GifImagePlugin.getdata(
                _changed_part(before, cells),
                duration=1000 * _TICKS_APART // TICKS_PER_SECOND,
                disposal=_LEAVE_IN_PLACE,
                include_color_table=True,
                transparency=_TRANSPARENT if before else None,
            )
            before = cells
    return b"".join([*parts, _GIF_END])


def _lay_out(frame: ClipFrame) -> Cells:
    letters = np.full((ROWS, COLUMNS), ord(" "), dtype=np.uint32)
    colours = np.full((ROWS, COLUMNS), _PANEL_COLOUR, dtype=np.uint32)
    for row, line in enumerate(frame.panel):
        styled = [(letter, style) for text, style in line for letter in text]
        for column, (letter, style) in zip(range(PANEL_LEFT, COLUMNS), styled, strict=False):
            letters[row, column] = ord(letter)
            colours[row, column] = _colour_of(style)
    glyph = letters.repeat(_ZOOM, 0).repeat(_ZOOM, 1) | np.tile(_QUARTERS, (ROWS, COLUMNS))
    foreground = colours.repeat(_ZOOM, 0).repeat(_ZOOM, 1)
    background = np.full_like(foreground, _PANEL_COLOUR)
    field = np.s_[:, : frame.field.glyph.shape[1]]
    glyph[field] = frame.field.glyph
    foreground[field] = frame.field.foreground
    background[field] = frame.field.background
    return Cells(glyph, foreground, background)


def _colour_of(style: Style) -> int:
    red, green, blue = style.color.get_truecolor() if style.color else (255, 255, 255)
    return red << 16 | green << 8 | blue


def _changed_part(before: Cells | None, cells: Cells) -> Image.Image:
    """Paint the cells that differ from the frame before, and leave the rest transparent."""
    changed = np.ones(cells.glyph.shape, dtype=np.bool_)
    if before:
        changed = before.glyph != cells.glyph
        changed |= (before.foreground != cells.foreground) | (before.background != cells.background)
    colours = np.stack([cells.foreground, cells.background])
    indices = np.full(colours.shape, _TRANSPARENT, dtype=np.uint8)
    palette, indices[:, changed] = _palette_for(colours[:, changed])
    image = Image.fromarray(_joined(np.where(_masks(cells.glyph), _spread(indices[0]), _spread(indices[1]))))
    image.putpalette(palette)
    return image


def _palette_for(colours: NDArray[np.uint32]) -> tuple[bytes, _Indices]:
    """Return a palette whose first entry is unused, and each colour's place in it. Too many colours are merged."""
    distinct, places = np.unique(colours.ravel(), return_inverse=True)
    palette = _channels(distinct).tobytes()
    if len(distinct) > _MOST_COLOURS:
        reduced = Image.fromarray(_channels(distinct[None])).quantize(_MOST_COLOURS)
        palette = bytes(reduced.getpalette() or ())[: 3 * _MOST_COLOURS]
        places = np.array(reduced)[0][places]
    return bytes(3) + palette, (places + 1).astype(np.uint8).reshape(colours.shape)


def _masks(glyphs: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Return (rows, columns, HEIGHT, WIDTH): the pixels that each cell's glyph covers."""
    distinct, places = np.unique(glyphs.ravel(), return_inverse=True)
    masks: NDArray[np.bool_] = np.array([_mask_of(glyph) for glyph in distinct.tolist()])[places]
    return masks.reshape(*glyphs.shape, HEIGHT, WIDTH)


@cache
def _mask_of(glyph: int) -> NDArray[np.bool_]:
    quarter, code_point = divmod(glyph, 1 << _QUARTER_SHIFT)
    mask = glyph_mask(chr(code_point))
    if not quarter:
        return mask
    down, across = divmod(quarter - 1, 2)
    return mask.repeat(2, 0).repeat(2, 1)[down * HEIGHT : (down + 1) * HEIGHT, across * WIDTH : (across + 1) * WIDTH]


def _spread(per_cell: NDArray[np.generic]) -> NDArray[np.generic]:
    return per_cell[:, :, None, None]


def _joined(per_cell: NDArray[np.generic]) -> NDArray[np.generic]:
    """Join (rows, columns, HEIGHT, WIDTH) into one picture."""
    rows, columns = per_cell.shape[:2]
    return per_cell.transpose(0, 2, 1, 3).reshape(rows * HEIGHT, columns * WIDTH)


def _channels(colours: NDArray[np.generic]) -> _Indices:
    """Split each 0xRRGGBB into three bytes, along a new last axis."""
    return (colours.astype(np.uint32)[..., None] >> np.array([16, 8, 0], dtype=np.uint32)).astype(np.uint8)
