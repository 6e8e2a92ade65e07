"""The pass that draws actors.

It must draw in order of role, and a thousand bullets must cost little more than ten. It assumes that most actors look
like many others, and that the world does not change while a frame is drawn.

How it works:
1. Actors outside the view are culled.
2. Each of the rest gets one integer key, from its draw order, size, angle, frame, state and mirroring. Size and angle
   are rounded, so that more actors share a key.
3. Sorting by key gives the draw order, and each run of equal keys is a batch with one cached picture.
4. A batch of small actors is pasted in one array operation. A large actor is drawn alone, in cached tiles, so that only
   its visible part is painted.
"""

import math

import numpy as np

from tui_shmup.content import limits
from tui_shmup.content.schema.art import Role
from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.render.art.appearances import DRAW_ORDER, Appearance, Appearances
from tui_shmup.render.art.pictures import PictureKey, VisualState, stamp_of, tile_of
from tui_shmup.render.art.sprites import OVERDRAW
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.coverage import PixelRect, tiles_over

_SMALL = 8  # pixels of reach below which angles are rounded coarsely
_LARGE = 40  # pixels of reach above which an actor is drawn in tiles
_COARSE_ANGLE_STEP = 15  # degrees between the pictures of a small actor
_SIZES_PER_DOUBLING = 64  # sizes that get pictures of their own
_TILE = 64  # pixels
_MOST_PASTED_SINGLY = 6
_STATES = tuple(VisualState)
_MOST_PIXELS_AT_ONCE = 400
_MOST_LARGE_ACTORS = 64  # each can cost a whole screen of painting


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
        reach = appearances.reach[blueprints] * table.scale[slots] * scene.view.scale

        step = np.where(reach < _SMALL, _COARSE_ANGLE_STEP, 1)
        angles = (np.rint(table.angle[slots] * appearances.turns[blueprints] / step) * step % 360).astype(np.int64)
        age = scene.world.tick - table.spawned_at[slots]
        frames = (age * appearances.frames_per_tick[blueprints]).astype(np.int64) % appearances.frames[blueprints]
        sizes = np.rint(np.log2(table.scale[slots]) * _SIZES_PER_DOUBLING).astype(np.int64) + 4096

        # Each property is one digit of a mixed-radix number, with the draw order as the most significant.
        keys = appearances.rank[blueprints]
        for value, count in (
            (sizes, 8192),
            (angles, 360),
            (frames, limits.SPRITE_FRAMES),
            (states, len(VisualState)),
            (mirrored, 2),
        ):
            keys = keys * count + value
        order = keys.argsort(kind="stable")
        keys, self._slots = keys[order], slots[order]
        starts = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist()] if len(keys) else []
        firsts = order[starts]
        shared = (column[firsts].tolist() for column in (blueprints, reach, angles, frames, states, mirrored))
        ends = [*starts[1:], None]
        # A batch is its start and end in the sorted slots, then what its actors share. Plain tuples are quickest.
        self._batches = list(zip(starts, ends, *shared, strict=False))
        self._batches.reverse()  # the next to draw is popped from the end

    def _in_view(self, slots: Ints) -> Flags:
        """Return which of these actors to draw: those in view, but only the topmost of too many large ones."""
        table, view = self._scene.world.table, self._scene.view
        reach = self._appearances.reach[table.blueprint[slots]] * table.scale[slots]
        margin = reach * OVERDRAW + 2 / view.scale
        across = np.abs(table.x[slots] - view.centre[0]) <= view.width / 2 / view.scale + margin
        down = np.abs(table.y[slots] - view.centre[1]) <= view.height / 2 / view.scale + margin
        seen: Flags = across & down & (reach > 0)
        large = (seen & (reach * view.scale > _LARGE)).nonzero()[0]
        if len(large) > _MOST_LARGE_ACTORS:
            lowest_first = np.argsort(self._appearances.rank[table.blueprint[slots[large]]], kind="stable")
            seen[large[lowest_first[:-_MOST_LARGE_ACTORS]]] = False
        return seen

    def draw_through(self, last: Role) -> None:
        """Draw all that is not drawn yet, up to and including this role."""
        table = self._scene.world.table
        zoom = self._scene.view.scale
        last_order = DRAW_ORDER.index(last)
        while self._batches:
            start, end, blueprint, reach, angle, frame, state, mirrored = self._batches[-1]
            if self._appearances.role_order.item(blueprint) > last_order:
                return
            self._batches.pop()
            appearance = self._appearances.by_blueprint[blueprint]
            slots = self._slots[start:end]
            key = PictureKey(zoom, self._drawn_scale(slots.item(0)), angle, frame, _STATES[state], mirrored)
            if reach <= _LARGE:
                self._draw_small(appearance, key, slots)
            else:
                for slot in slots.tolist():
                    own_key = key._replace(scale=self._drawn_scale(slot), angle=table.angle.item(slot))
                    self._draw_large(appearance, own_key, slot)

    def _drawn_scale(self, slot: int) -> float:
        """Return the scale to draw at. What grows does so in steps, or every frame would need a new picture."""
        table = self._scene.world.table
        scale: float = table.scale.item(slot)
        if table.info(slot).blueprint.spec.grow:
            return math.exp2(round(math.log2(scale) * _SIZES_PER_DOUBLING) / _SIZES_PER_DOUBLING)
        return scale

    def _draw_small(self, appearance: Appearance, key: PictureKey, slots: Ints) -> None:
        scene, stamp = self._scene, stamp_of(appearance, key)
        if len(slots) > _MOST_PASTED_SINGLY and stamp.pixels.size <= _MOST_PIXELS_AT_ONCE:
            scene.canvas.paste_many(stamp.pixels, scene.xs[slots] + stamp.left, scene.ys[slots] + stamp.top)
            return
        for x, y in dict.fromkeys(map(scene.pixel_of, slots.tolist())):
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
