"""Turning a picture into text art: a sprite, or a backdrop's painting."""

import io
import string
import struct
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_bytes
from tui_shmup.content.schema.art import CLEAR, PIXELS_PER_UNIT
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.editor.document.changes import round_number
from tui_shmup.editor.document.toml_patch import format_value
from tui_shmup.importing.output import Imported, as_name

_FORMATS = ("PNG", "GIF", "JPEG", "BMP", "WEBP")
# Pillow's readers raise these as they come, once they are past a file's first frame.
_DAMAGED = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, struct.error)
_FINE_PIXELS_PER_UNIT = 2 * PIXELS_PER_UNIT
_LEAST_ALPHA = 128  # a pixel is either drawn or clear
_NO_COLOUR = -1
# None of these needs an escape in a TOML string.
_ASCII_KEYS = string.ascii_lowercase + string.ascii_uppercase + string.digits
_PALETTE_KEYS = (_ASCII_KEYS + "".join(filter(str.isalpha, map(chr, range(0xC0, 0x250)))))[:256]
_MOST_PAINTED_PIXELS = 500_000  # so that a painting leaves most of a file's bytes to the level

_ColourGrid = NDArray[np.int32]  # (height, width) of 0xRRGGBB, or _NO_COLOUR


class Animation(NamedTuple):
    frames: list[Image.Image]  # RGBA
    frames_per_second: float | None


class SpriteOptions(NamedTuple):
    sheet: tuple[int, int] | None = None  # columns and rows of frames
    fine: bool = False
    frames_per_second: float | None = None
    pixels_per_unit: float | None = None  # of the picture, if it is to be resized


def import_sprite(path: Path, options: SpriteOptions) -> Imported:
    """Make a sprite named after the file. Raises ContentError."""
    frames, frames_per_second = read_picture(path)
    if options.sheet:
        frames = _cut_sheet(frames, *options.sheet, path)
    density = _FINE_PIXELS_PER_UNIT if options.fine else PIXELS_PER_UNIT
    width, height = _scaled(frames[0].size, density / (options.pixels_per_unit or density))
    if max(width, height) > limits.SPRITE_SIDE:
        problem = f"a frame would be {width} by {height} pixels, and the limit is {limits.SPRITE_SIDE} each way"
        raise ContentError(str(path), None, f"{problem}; use --sheet, --pixels-per-unit or --backdrop")
    pictures = [_colours_of(frame.resize((width, height), Image.Resampling.NEAREST)) for frame in frames]
    if all((picture == _NO_COLOUR).all() for picture in pictures):
        raise ContentError(str(path), None, "every pixel is transparent, or more than half so")
    pictures, notes = _with_few_colours(pictures, len(_PALETTE_KEYS))
    keys = _keys_for(pictures)
    sprite: dict[str, Any] = {"palette": _palette(keys)}
    if len(frames) > 1 and (rate := options.frames_per_second or frames_per_second):
        sprite["frames_per_second"] = round_number(rate)
    sprite["frames"] = [_text_of(_halved(picture) if options.fine else picture, keys) for picture in pictures]
    if options.fine:
        sprite["fine_frames"] = [_text_of(picture, keys) for picture in pictures]
    name = as_name(path.stem)
    summary = f"the sprite {name!r}, {width / density:.3g} by {height / density:.3g} units"
    return Imported({"sprites": {name: sprite}}, summary + f", {len(frames)} frames" * (len(frames) > 1), notes)


def import_backdrop(path: Path, pixels_per_unit: float | None) -> Imported:
    """Make a backdrop named after the file. By default the picture is as wide as the screen. Raises ContentError."""
    picture = read_picture(path, still=True).frames[0]
    unit = pixels_per_unit or picture.width / SCREEN_WIDTH
    width, height = picture.width / unit, picture.height / unit
    name = as_name(path.stem)
    middle = [round_number((width - SCREEN_WIDTH) / 2), round_number((height - SCREEN_HEIGHT) / 2)]
    area = {"name": name, "at": middle, "size": [round_number(width), round_number(height)], "backdrop": name}
    advice = f"to show it, include the file in a level, with areas = [{format_value(area)}]"
    return Imported({"backdrops": {name: {"painting": painting_of(picture, unit)}}}, f"the backdrop {name!r}", [advice])


def painting_of(picture: Image.Image, pixels_per_unit: float) -> dict[str, Any]:
    """Return a painting's table, with no more detail than a terminal shows."""
    factor = min(
        1,
        2 * _FINE_PIXELS_PER_UNIT / pixels_per_unit,
        limits.PAINTING_SIDE / max(picture.size),
        (_MOST_PAINTED_PIXELS / (picture.width * picture.height)) ** 0.5,
    )
    shrunk = picture.resize(_scaled(picture.size, factor), Image.Resampling.BOX)
    [colours], _ = _with_few_colours([_colours_of(shrunk)], len(_ASCII_KEYS))
    keys = _keys_for([colours])
    return {"palette": _palette(keys), "pixels": _text_of(colours, keys)}


def read_picture(path: Path, *, still: bool = False) -> Animation:
    """Read all of a picture's frames, or only the first if `still`. Raises ContentError."""
    data = read_bytes(path, limits.IMPORT_BYTES)
    too_large = ContentError(str(path), None, f"it has more than the limit of {limits.IMPORT_PIXELS:,} pixels")
    frames: list[Image.Image] = []
    milliseconds = 0
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            has_poster = image.info.get("default_image") and not still  # an APNG's first image may be no frame
            for number, frame in enumerate(ImageSequence.Iterator(image)):
                if (number + 1) * frame.width * frame.height > limits.IMPORT_PIXELS:
                    raise too_large
                if number == 0 and has_poster:
                    continue
                _check_frame_count(len(frames) + 1, path)
                frames.append(_as_rgba(frame))
                milliseconds += frame.info.get("duration", 0)
                if still:
                    break
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise ContentError(str(path), None, "this is not a PNG or GIF picture, or its start is damaged") from None
    except _DAMAGED as error:
        raise ContentError(str(path), None, f"the picture is damaged: {error}") from None
    return Animation(frames, 1000 * len(frames) / milliseconds if milliseconds else None)


def _check_frame_count(count: int, path: Path) -> None:
    if count > limits.SPRITE_FRAMES:
        raise ContentError(str(path), None, f"it has more than the limit of {limits.SPRITE_FRAMES} frames")


def _as_rgba(frame: Image.Image) -> Image.Image:
    if frame.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip instead of scaling
        levels = np.array(frame)
        alpha = np.where(levels == frame.info.get("transparency", -1), 0, 255)
        frame = Image.fromarray(np.dstack([levels >> 8, alpha]).astype(np.uint8))
    return ImageOps.exif_transpose(frame.convert("RGBA"))


def _cut_sheet(sheets: list[Image.Image], columns: int, rows: int, path: Path) -> list[Image.Image]:
    """Cut a sheet into frames, row by row. Empty cells at its end are dropped."""
    sheet, *others = sheets
    if others:
        raise ContentError(str(path), None, "it is animated already; leave out --sheet")
    if sheet.width % columns or sheet.height % rows:
        problem = f"{sheet.width} by {sheet.height} pixels do not divide into {columns} columns and {rows} rows"
        raise ContentError(str(path), None, problem)
    width, height = sheet.width // columns, sheet.height // rows
    drawn = np.array(sheet.getchannel("A")).reshape(rows, height, columns, width).any(axis=(1, 3))
    count = int(np.flatnonzero(drawn).max(initial=0)) + 1
    _check_frame_count(count, path)
    corners = ((number % columns * width, number // columns * height) for number in range(count))
    return [sheet.crop((x, y, x + width, y + height)) for x, y in corners]


def _scaled(size: tuple[int, int], factor: float) -> tuple[int, int]:
    return max(round(size[0] * factor), 1), max(round(size[1] * factor), 1)


def _colours_of(picture: Image.Image) -> _ColourGrid:
    red, green, blue, alpha = np.moveaxis(np.array(picture).astype(np.int32), -1, 0)
    return np.where(alpha >= _LEAST_ALPHA, red << 16 | green << 8 | blue, np.int32(_NO_COLOUR))


def _with_few_colours(pictures: list[_ColourGrid], most: int) -> tuple[list[_ColourGrid], list[str]]:
    """Merge similar colours if there are too many, and return a note that says so."""
    stack = np.array(pictures)
    drawn = stack[stack != _NO_COLOUR]
    count = len(np.unique(drawn))
    if count <= most:
        return pictures, []
    strip = Image.fromarray(np.dstack([drawn >> 16, drawn >> 8, drawn]).astype(np.uint8))
    stack[stack != _NO_COLOUR] = _colours_of(strip.quantize(most).convert("RGBA"))[0]
    return list(stack), [f"its {count:,} colours were reduced to {most}"]


def _halved(picture: _ColourGrid) -> _ColourGrid:
    """Replace each square of four pixels with its commonest colour. A colour wins a tie with being clear."""
    padded = np.pad(picture, [(0, side % 2) for side in picture.shape], mode="edge")
    corners = np.array([padded[y::2, x::2] for y in (0, 1) for x in (0, 1)])
    votes = (corners[:, None] == corners).sum(axis=0)
    votes = np.where(corners == _NO_COLOUR, np.where(votes > 2, votes, 0), votes)
    halved: _ColourGrid = np.take_along_axis(corners, votes.argmax(axis=0)[None], axis=0)[0]
    return halved


def _keys_for(pictures: Sequence[_ColourGrid]) -> dict[int, str]:
    colours = [colour for colour in np.unique(pictures).tolist() if colour != _NO_COLOUR]
    return dict(zip(colours, _PALETTE_KEYS, strict=False))


def _palette(keys: dict[int, str]) -> dict[str, str]:
    return {key: f"#{colour:06x}" for colour, key in keys.items()}


def _text_of(picture: _ColourGrid, keys: dict[int, str]) -> str:
    return "\n".join("".join(keys.get(colour, CLEAR) for colour in row) for row in picture.tolist())
