"""Draws a backdrop's painting. It is fixed to its area, so that terrain traced over it stays in place."""

from functools import lru_cache

import numpy as np

from tui_shmup.content.schema.art import Painting, frame_rows
from tui_shmup.content.schema.level_file import Area
from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH
from tui_shmup.geometry.arrays import Ints
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.coverage import PixelRect
from tui_shmup.render.raster.pixels import Material, Pixels, parse_colour, pixel

_OVERHANG = 4  # pixels for which an edge is repeated, since the field can be a little larger than the screen


def draw_painting(scene: Scene, painting: Painting, window: PixelRect, area: Area | None) -> None:
    """Stretch a painting over its area, or else over the camera's screen, and draw the part that is in `window`."""
    (x, y), (width, height) = (area.at, area.size) if area else (scene.world.camera.at, (SCREEN_WIDTH, SCREEN_HEIGHT))
    picture = _pixels_of(painting.pixels, tuple(painting.palette.items()))
    left, top = scene.view.to_pixel((x - width / 2, y + height / 2))
    rows = _samples(window.top - top, window.height, height * scene.view.scale, picture.shape[0] - 1)
    columns = _samples(window.left - left, window.width, width * scene.view.scale, picture.shape[1] - 1)
    over = picture[rows[:, None], columns]
    under = scene.canvas.pixels[window.top : window.top + window.height, window.left : window.left + window.width]
    np.copyto(under, over, where=over.astype(bool))


def _samples(first: int, count: int, length: float, size: int) -> Ints:
    """Return which of a painting's `size` rows or columns each of `count` pixels shows, or `size` if none."""
    places = float(first) + np.arange(count) + 0.5
    is_near = (places > -_OVERHANG) & (places < length + _OVERHANG)
    return np.where(is_near, (places / length * size).clip(0, size - 1), size).astype(np.int64)


@lru_cache(maxsize=8)
def _pixels_of(text: str, palette: tuple[tuple[str, str], ...]) -> Pixels:
    """Convert a painting to pixels, with a clear row and column after its last."""
    rows = frame_rows(text)
    colours = {ord(key): pixel(parse_colour(colour), Material.SCENERY) for key, colour in palette}
    keys, places = np.unique(np.frombuffer("".join(rows).encode("utf-32-le"), "<u4"), return_inverse=True)
    pixels = np.array([colours.get(key, 0) for key in keys.tolist()], dtype=np.uint32)[places]
    return np.pad(pixels.reshape(len(rows), -1), (0, 1))
