"""The pass that draws actors.

It must draw in order of role, and a thousand bullets must cost little more than ten. It assumes that most actors look
like many others, and that the world does not change while a frame is drawn.

How it works:
1. Actors outside the view are culled.
2. Each of the rest gets one integer key, from its draw order, size, angle, frame, state and mirroring. Size and angle
   are rounded, so that more actors share a key.
3. Sorting by key gives the draw order, and each run of equal keys is a batch with one cached picture.
4. A crowd of tiny actors is drawn in one array operation, batch after batch. Others are drawn one by one. A large
   actor is drawn in cached tiles, so that only its visible part is painted.
"""

import math
from itertools import islice

import numpy as np
from msgspec.structs import replace

from tui_shmup.content import limits
from tui_shmup.content.schema.art import Role
from tui_shmup.geometry.arrays import Flags, Floats, Ints, expand_ranges
from tui_shmup.render.art.appearances import DRAW_ORDER, Appearance, Appearances
from tui_shmup.render.art.pictures import PictureKey, VisualState, dots_of, flat_stamp_of, stamp_of, tile_of
from tui_shmup.render.art.sprites import OVERDRAW
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.coverage import PixelRect, tiles_over

_SMALL = 8  # columns of reach below which angles are rounded coarsely
_TINY = 11  # pixels of reach up to which an actor is drawn as a list of dots
_LARGE = 40  # pixels of reach above which an actor is drawn in tiles
_COARSE_ANGLE_STEP = 15  # degrees between the pictures of a small actor
_ANGLE_STEPS = np.array([1.0, _COARSE_ANGLE_STEP])  # by whether it is small
_DROPPED_SCALE_BITS = 47  # of a float's 52, which leaves 32 sizes in each doubling
_SIZES = 1 << 63 - _DROPPED_SCALE_BITS
_TILE = 64  # pixels
_MOST_DRAWN_SINGLY = 48  # tiny actors in a row; for more, one array operation is quicker
_ACTORS_AT_ONCE = 2000  # bounds the memory, and keeps it in the processor's cache
_STATES = tuple(VisualState)
_MOST_LARGE_ACTORS = 64  # each can cost a whole screen of painting

_TinyBatch = tuple[int, int, Appearance, PictureKey]  # its start and end in the sorted slots, and its picture


def _size_numbers(scales: Floats) -> Ints:
    """Round scales to those that get pictures, and number them in order. A float's leading bits do just that."""
    return (scales.view(np.int64) + (1 << _DROPPED_SCALE_BITS - 1)) >> _DROPPED_SCALE_BITS


def _scales_of(size_numbers: Ints) -> Floats:
    return (size_numbers << _DROPPED_SCALE_BITS).view(np.float64)


class ActorPainter:
    """Draws the given actors a few roles at a time, so that other passes can go in between."""

    def __init__(self, scene: Scene, appearances: Appearances, slots: Ints, states: Ints) -> None:
        """Sort the actors into batches. `states` is (capacity,), and holds a VisualState for each slot."""
        self._scene, self._appearances = scene, appearances
        table = scene.world.table
        slots = slots[self._in_view(slots)]
        blueprints = table.blueprint[slots]
        states = states[slots]
        mirrored = table.mirrored[slots]
        scales = table.scale[slots]
        reach = appearances.reach[blueprints] * scales * scene.view.scale

        step = _ANGLE_STEPS.take(reach < _SMALL * scene.view.cell.width)
        angles = (np.rint(table.angle[slots] * appearances.turns[blueprints] / step) * step % 360).astype(np.int64)
        age = scene.world.tick - table.spawned_at[slots]
        frames = (age * appearances.frames_per_tick[blueprints]).astype(np.int64) % appearances.frames[blueprints]
        sizes = _size_numbers(scales)

        # Each property is one digit of a mixed-radix number, with the draw order as the most significant.
        digits = (appearances.rank[blueprints], sizes, angles, frames, states, mirrored)
        keys = np.ravel_multi_index(digits, (len(appearances.rank), _SIZES, 360, limits.SPRITE_FRAMES, len(_STATES), 2))
        order = keys.argsort(kind="stable")
        keys, self._slots = keys[order], slots[order]
        starts = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist()] if len(keys) else []
        firsts = order[starts]
        columns = (blueprints, reach, _scales_of(sizes), angles, frames, states, mirrored)
        shared = [column[firsts].tolist() for column in columns]
        ends = [*starts[1:], len(keys)]
        # A batch is its start and end in the sorted slots, then what its actors share. Plain tuples are quickest.
        self._batches = list(zip(starts, ends, *shared, strict=False))
        self._batches.reverse()  # the next to draw is popped from the end

    def _in_view(self, slots: Ints) -> Flags:
        """Return which of these actors to draw: those in view, but only the topmost of too many large ones."""
        table, view = self._scene.world.table, self._scene.view
        reach = self._appearances.reach[table.blueprint[slots]] * table.scale[slots]
        beyond_sides = np.abs(table.x[slots] - view.centre[0]) - view.width / 2 / view.scale
        beyond_ends = np.abs(table.y[slots] - view.centre[1]) - view.height / 2 / view.scale
        seen: Flags = np.logical_and(np.maximum(beyond_sides, beyond_ends) <= reach * OVERDRAW + 2 / view.scale, reach)
        if len(slots) <= _MOST_LARGE_ACTORS:
            return seen
        # Measured in columns, so that every cell geometry shows the same actors.
        large = (seen & (reach * view.columns_per_unit > _LARGE)).nonzero()[0]
        if len(large) > _MOST_LARGE_ACTORS:
            lowest_first = np.argsort(self._appearances.rank[table.blueprint[slots[large]]], kind="stable")
            seen[large[lowest_first[:-_MOST_LARGE_ACTORS]]] = False
        return seen

    def draw_through(self, last: Role) -> None:
        """Draw all that is not drawn yet, up to and including this role."""
        table = self._scene.world.table
        zoom = self._scene.view.scale
        last_order = DRAW_ORDER.index(last)
        tiny: list[_TinyBatch] = []  # batches that wait to be drawn together
        while self._batches and self._appearances.role_order.item(self._batches[-1][2]) <= last_order:
            start, end, blueprint, reach, scale, angle, frame, state, mirrored = self._batches.pop()
            appearance = self._appearances.by_blueprint[blueprint]
            key = PictureKey(zoom, scale, angle, frame, _STATES[state], mirrored)
            if reach <= _TINY:
                tiny.append((start, end, appearance, key))
                continue
            self._draw_tiny(tiny)
            tiny.clear()
            if reach <= _LARGE:
                self._paste(start, end, appearance, key)
                continue
            for slot in self._slots[start:end].tolist():
                # What grows does so in steps, or every frame would need new tiles.
                own_scale = scale if table.info(slot).blueprint.spec.grow else table.scale.item(slot)
                self._draw_large(appearance, replace(key, scale=own_scale, angle=table.angle.item(slot)), slot)
        self._draw_tiny(tiny)

    def _draw_tiny(self, batches: list[_TinyBatch]) -> None:
        """Draw batches that follow one another."""
        if batches:
            slots = self._slots[batches[0][0] : batches[-1][1]]
            if len(slots) <= _MOST_DRAWN_SINGLY:
                self._draw_singly(batches, slots)
            else:
                self._draw_together(batches, slots)

    def _draw_singly(self, batches: list[_TinyBatch], slots: Ints) -> None:
        scene, canvas = self._scene, self._scene.canvas
        width, height, flat = canvas.width, canvas.height, canvas.pixels.ravel()
        places = zip(scene.xs[slots].tolist(), scene.ys[slots].tolist(), strict=True)
        for start, end, appearance, key in batches:
            (picture, left, top), offsets, colours = flat_stamp_of(appearance, key, width)
            rows, columns = picture.shape
            for x, y in islice(places, end - start):
                if 0 <= x + left <= width - columns and 0 <= y + top <= height - rows:
                    flat[(y + top) * width + x + left :][offsets] = colours
                else:
                    canvas.paste(picture, x + left, y + top)

    def _draw_together(self, batches: list[_TinyBatch], slots: Ints) -> None:
        scene = self._scene
        pictures = [dots_of(appearance, key) for _, _, appearance, key in batches]
        across, down, colours = np.concatenate(pictures, axis=1)
        counts = np.array([picture.shape[1] for picture in pictures])
        picture_of = np.arange(len(batches)).repeat([end - start for start, end, _, _ in batches])
        firsts, counts = (counts.cumsum() - counts)[picture_of], counts[picture_of]
        for start in range(0, len(slots), _ACTORS_AT_ONCE):
            part = slice(start, start + _ACTORS_AT_ONCE)
            actor, dot = expand_ranges(firsts[part], counts[part])
            xs = scene.xs[slots[part]][actor] + across[dot]
            ys = scene.ys[slots[part]][actor] + down[dot]
            scene.canvas.coloured_dots(xs, ys, colours[dot].view(np.uint32))

    def _paste(self, start: int, end: int, appearance: Appearance, key: PictureKey) -> None:
        scene, stamp = self._scene, stamp_of(appearance, key)
        for x, y in dict.fromkeys(map(scene.pixel_of, self._slots[start:end].tolist())):
            scene.canvas.paste(stamp.pixels, x + stamp.left, y + stamp.top)

    def _draw_large(self, appearance: Appearance, key: PictureKey, slot: int) -> None:
        canvas = self._scene.canvas
        x, y = self._scene.pixel_of(slot)
        reach = math.ceil(appearance.reach * key.scale * key.zoom * OVERDRAW) + 1
        left, top = max(-x, -reach), max(-y, -reach)
        seen = PixelRect(left, top, min(canvas.width - x, reach) - left, min(canvas.height - y, reach) - top)
        for window in tiles_over(seen, _TILE):
            tile = tile_of(appearance, key, window)
            canvas.paste(tile.pixels, x + tile.left, y + tile.top)
