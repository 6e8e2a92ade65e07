"""Draws the sky and the layers in front of it. All move by whole pixels, so most frames reuse the last picture."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tui_shmup.content.schema.art import Backdrop, Clouds, Disc, Particles, Ridge
from tui_shmup.content.schema.level import Level
from tui_shmup.content.schema.level_file import Area
from tui_shmup.content.units import SCREEN_HEIGHT, TICKS_PER_SECOND
from tui_shmup.geometry.arrays import Ints
from tui_shmup.geometry.trig import Point
from tui_shmup.render.art import silhouettes
from tui_shmup.render.passes.paintings import draw_painting
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster import noise
from tui_shmup.render.raster.canvas import overlap
from tui_shmup.render.raster.coverage import PixelRect, tiles_over
from tui_shmup.render.raster.pixels import BLACK, Material, Pixels, along, mix, parse_colour, pixel
from tui_shmup.render.raster.viewport import CellGeometry, Viewport

_NIGHT = ("#07070f", "#14142c")
_PLAIN = Backdrop(sky=_NIGHT, stars=Particles())
_BANDS = 12
_SLIVER = 2  # columns
_TILE = 64  # pixels
_SPECK_DEPTHS = (1.0, 0.6, 0.35)  # the share of the drift and parallax that each layer of specks has

_BackdropLayer = Disc | Ridge | Clouds


class _PlacedBackdrop(NamedTuple):
    """A backdrop, and where it goes."""

    backdrop: Backdrop
    window: PixelRect
    anchor: Point  # where the camera is when the layers are as written
    sky_span: tuple[int, int]  # the sky's top and bottom, in pixels
    area: Area | None = None


def draw_backdrops(scene: Scene) -> None:
    """Fill the view with the level's backdrop, and each area with its own. An earlier area is on top."""
    for placed in _placed_backdrops(scene.world.level, scene.world.scenery.backdrop, scene.view):
        _draw(scene, placed)


@lru_cache(maxsize=2)
def _placed_backdrops(level: Level, name: str | None, view: Viewport) -> list[_PlacedBackdrop]:
    """List the backdrops that can be seen, the lowest first. `name` is that of the one behind all areas."""
    whole = PixelRect(0, 0, view.width, view.height)
    backdrops = [placed for area in level.areas if (placed := _backdrop_of_area(level, area, view))]
    backdrop = level.backdrops[name] if name else _PLAIN
    backdrops.append(_PlacedBackdrop(backdrop, whole, anchor=(0, 0), sky_span=(0, view.height)))
    lowest_seen = [placed.window for placed in backdrops].index(whole)
    return backdrops[lowest_seen::-1]


def _backdrop_of_area(level: Level, area: Area, view: Viewport) -> _PlacedBackdrop | None:
    """Place an area's backdrop in the view. Return None if it has none or is out of view."""
    if not area.backdrop:
        return None
    x, y = area.at
    width, height = area.size
    across = abs(x - view.centre[0]) - width / 2
    down = abs(y - view.centre[1]) - height / 2
    if across * view.scale > view.width / 2 or down * view.scale > view.height / 2:
        return None
    left, top = view.to_pixel((x - width / 2, y + height / 2))
    right, bottom = view.to_pixel((x + width / 2, y - height / 2))
    x0, x1 = (_snap_to_edge(side, view.width, _SLIVER * view.cell.width) for side in (left, right))
    y0, y1 = (_snap_to_edge(side, view.height, _SLIVER * view.cell.width) for side in (top, bottom))
    if x1 <= x0 or y1 <= y0:
        return None
    window = PixelRect(x0, y0, x1 - x0, y1 - y0)
    return _PlacedBackdrop(level.backdrops[area.backdrop], window, area.at, (top, bottom), area)


def _snap_to_edge(place: int, size: int, sliver: int) -> int:
    """Move a border that is near the canvas's edge onto it.

    The field can be a little larger than the screen, or shaken, and must not show a sliver of the next area.
    """
    return 0 if place <= sliver else size if place >= size - sliver else place


def _draw(scene: Scene, placed: _PlacedBackdrop) -> None:
    canvas, cell = scene.canvas, scene.view.cell
    backdrop, window, anchor, sky_span, area = placed
    layers: list[_BackdropLayer] = (
        [] if scene.look.low_detail else [*backdrop.discs, *backdrop.clouds, *backdrop.ridges]
    )
    layers.sort(key=lambda layer: layer.parallax)
    origins = tuple(_origin(scene, anchor, layer.parallax, getattr(layer, "drift", (0, 0))) for layer in layers)
    picture = _draw_picture(backdrop.sky or _NIGHT, sky_span, tuple(layers), origins, window, scene.view.scale, cell)
    left, top, width, height = window
    canvas.pixels[top : top + height, left : left + width] = picture
    if backdrop.painting and not scene.look.low_detail:
        draw_painting(scene, backdrop.painting, window, area)
    rows = slice(top // cell.height, (top + height) // cell.height)
    canvas.glyphs[rows, left // cell.width : (left + width) // cell.width] = 0
    for specks, material in ((backdrop.stars, Material.STAR), (backdrop.weather, Material.WEATHER)):
        if specks and not scene.look.low_detail:
            _draw_specks(scene, specks, material, window, anchor)


def _origin(scene: Scene, anchor: Point, parallax: float, drift: Point) -> tuple[int, int]:
    """Return the pixel that the middle of a layer is on. It moves a column's width at a time, to change fewer cells."""
    view, seconds = scene.view, (scene.world.tick + scene.world.scenery.drift_offset) / TICKS_PER_SECOND
    x = (anchor[0] - view.centre[0]) * parallax + drift[0] * seconds
    y = (anchor[1] - view.centre[1]) * parallax + drift[1] * seconds
    columns_per_unit = view.columns_per_unit
    across = view.columns // 2 + round(x * columns_per_unit)
    down = view.rows - round(y * columns_per_unit)
    return across * view.cell.width, down * view.cell.width


@lru_cache(maxsize=16)
def _draw_picture(
    sky: tuple[str, ...],
    sky_span: tuple[int, int],
    layers: tuple[_BackdropLayer, ...],
    origins: tuple[tuple[int, int], ...],
    window: PixelRect,
    scale: float,
    cell: CellGeometry,
) -> Pixels:
    top, bottom = map(float, sky_span)
    bands = _bands(sky, min(max(round((bottom - top) / scale / SCREEN_HEIGHT), 1), 8) * _BANDS)
    # A band ends between two rows of cells, where it takes no glyph to draw.
    share = ((window.centres()[1] // cell.height + 0.5) * cell.height - top) / max(bottom - top, 1)
    pixels: Pixels = bands[(share * len(bands)).astype(np.int64).clip(0, len(bands) - 1)].repeat(window.width, axis=1)
    for layer, (x, y) in zip(layers, origins, strict=True):
        _paste_layer(pixels, layer, window._replace(left=window.left - x, top=window.top - y), scale)
    return pixels


def _paste_layer(pixels: Pixels, layer: _BackdropLayer, window: PixelRect, scale: float) -> None:
    """Paste a window of a layer. It comes in cached tiles, so a moving layer paints only what comes into view."""
    for tile in tiles_over(window, _TILE):
        if (picture := silhouettes.picture_of(layer, tile, scale)) is not None:
            under, over = overlap(pixels, picture, tile.left - window.left, tile.top - window.top)
            np.copyto(under, over, where=over.astype(bool))


@lru_cache(maxsize=64)
def _bands(sky: tuple[str, ...], count: int) -> Pixels:
    colours = tuple(map(parse_colour, sky))
    return np.array([pixel(along(colours, band / (count - 1)), Material.SKY) for band in range(count)], dtype=np.uint32)


def _draw_specks(scene: Scene, specks: Particles, material: Material, window: PixelRect, anchor: Point) -> None:
    view = scene.view
    size = view.columns, view.rows
    for layer_number, depth in enumerate(_SPECK_DEPTHS):
        origin = _origin(scene, anchor, specks.parallax * depth, (specks.drift[0] * depth, specks.drift[1] * depth))
        cells, glyphs, colour = _placed_specks(specks, material, layer_number, origin, window, size, view.cell)
        scene.canvas.glyphs.ravel()[cells] = glyphs
        scene.canvas.glyph_colours.ravel()[cells] = colour


@lru_cache(maxsize=24)
def _placed_specks(
    specks: Particles,
    material: Material,
    layer_number: int,
    origin: tuple[int, int],
    window: PixelRect,
    size: tuple[int, int],
    cell: CellGeometry,
) -> tuple[Ints, Pixels, int]:
    """Return the flat cell indices, glyphs and colour of one depth's specks in a window. `size` is in cells."""
    width, height = size[0] * cell.width, size[1] * cell.height
    xs, ys, glyphs, colour = _speck_layer(specks, material, layer_number, width, height)
    columns = (xs + origin[0] % width) // cell.width % size[0]
    rows = (ys + origin[1] % height) // cell.height % size[1]
    cells = rows * size[0] + columns
    if window.width == width and window.height == height:
        return cells, glyphs, colour
    across = columns * cell.width - window.left
    down = rows * cell.height - window.top
    inside = (across >= 0) & (across < window.width) & (down >= 0) & (down < window.height)
    return cells[inside], glyphs[inside], colour


@lru_cache(maxsize=64)
def _speck_layer(
    specks: Particles, material: Material, layer_number: int, width: int, height: int
) -> tuple[Ints, Ints, Pixels, int]:
    """Return the x, y, glyphs and colour of the specks at one depth."""
    numbers = np.arange(math.ceil((specks.count - layer_number) / len(_SPECK_DEPTHS)), dtype=np.float64)
    seed = 8 * material + 2 * layer_number
    xs = noise.grain(numbers, seed) * width
    ys = noise.grain(numbers, seed + 1) * height
    glyphs = np.resize(np.array([ord(glyph) for glyph in specks.glyphs], dtype=np.uint32), len(numbers))
    colour = pixel(mix(parse_colour(specks.colour), BLACK, 0.15 * layer_number), material)
    return xs.astype(np.int64), ys.astype(np.int64), glyphs, colour
