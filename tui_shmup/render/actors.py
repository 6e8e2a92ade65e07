"""Drawing actors. Those that look alike are drawn together, so a thousand bullets cost little more than ten."""

import math
from itertools import pairwise

import numpy as np

from tui_shmup.content import limits
from tui_shmup.content.art import Role
from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.render.pictures import Pose, State, stamp_of, tile_of
from tui_shmup.render.raster import Window, tiles_over
from tui_shmup.render.scene import Scene
from tui_shmup.render.sprites import OVERDRAW
from tui_shmup.render.wardrobe import DRAW_ORDER, Costume, Wardrobe

_SMALL, _LARGE = 8, 40  # reach, in pixels
_COARSE_TURN = 15  # degrees between the pictures of a small actor
_SIZES_A_DOUBLING = 64  # that get pictures of their own
_TILE = 64
_FEW = 6
_MOST_PIXELS_AT_ONCE = 400
_MOST_LARGE_ACTORS = 64  # each can cost a whole screen of painting


class Cast:
    """The actors in view, in batches that share a picture, in draw order."""

    def __init__(self, scene: Scene, wardrobe: Wardrobe, slots: Ints, states: Ints) -> None:
        """`states` is (capacity,), and holds a State for each slot."""
        self._scene, self._wardrobe, self._states = scene, wardrobe, states
        table = scene.world.table
        slots = slots[self._in_view(slots)]
        blueprints = table.blueprint[slots]
        self._reach = wardrobe.reach[blueprints] * table.scale[slots] * scene.view.scale

        step = np.where(self._reach < _SMALL, _COARSE_TURN, 1)
        self._angles = (np.rint(table.angle[slots] * wardrobe.turns[blueprints] / step) * step % 360).astype(np.int64)
        age = scene.world.tick - table.born[slots]
        self._frames = (age * wardrobe.frames_per_tick[blueprints]).astype(np.int64) % wardrobe.frames[blueprints]
        sizes = np.rint(np.log2(table.scale[slots]) * _SIZES_A_DOUBLING).astype(np.int64) + 4096

        keys = wardrobe.rank[blueprints]
        for value, count in (
            (sizes, 8192),
            (self._angles, 360),
            (self._frames, limits.SPRITE_FRAMES),
            (states[slots], len(State)),
            (table.mirrored[slots], 2),
        ):
            keys = keys * count + value
        order = np.argsort(keys, kind="stable")
        changes = (np.diff(keys[order]).nonzero()[0] + 1).tolist()
        self._slots = slots
        self._batches = [order[a:b] for a, b in pairwise([0, *changes, len(order)]) if b > a]
        self._batches.reverse()

    def _in_view(self, slots: Ints) -> Flags:
        table, view = self._scene.world.table, self._scene.view
        reach = self._wardrobe.reach[table.blueprint[slots]] * table.scale[slots]
        margin = reach * OVERDRAW + 2 / view.scale
        across = np.abs(table.x[slots] - view.centre[0]) <= view.columns / 2 / view.scale + margin
        down = np.abs(table.y[slots] - view.centre[1]) <= view.rows / view.scale + margin
        seen: Flags = across & down & (reach > 0)
        large = (seen & (reach * view.scale > _LARGE)).nonzero()[0]
        if len(large) > _MOST_LARGE_ACTORS:
            lowest_first = np.argsort(self._wardrobe.rank[table.blueprint[slots[large]]], kind="stable")
            seen[large[lowest_first[:-_MOST_LARGE_ACTORS]]] = False
        return seen

    def draw_through(self, last: Role) -> None:
        """Draws all that is not drawn yet, up to and including this role."""
        table, last_stage = self._scene.world.table, DRAW_ORDER.index(last)
        while self._batches:
            first = self._batches[-1].item(0)
            slot = self._slots.item(first)
            blueprint = table.blueprint.item(slot)
            if self._wardrobe.stage.item(blueprint) > last_stage:
                return
            costume, slots = self._wardrobe.costumes[blueprint], self._slots[self._batches.pop()]
            pose = Pose(
                self._scene.view.scale,
                self._drawn_scale(slot),
                self._angles.item(first),
                self._frames.item(first),
                State(self._states.item(slot)),
                table.mirrored.item(slot),
            )
            if self._reach.item(first) <= _LARGE:
                self._draw_small(costume, pose, slots)
            else:
                for one in slots.tolist():
                    self._draw_large(
                        costume, pose._replace(scale=self._drawn_scale(one), angle=table.angle.item(one)), one
                    )

    def _drawn_scale(self, slot: int) -> float:
        """What grows does so in steps, or it would need a new picture for every frame."""
        table = self._scene.world.table
        scale: float = table.scale.item(slot)
        if table.life(slot).blueprint.spec.grow:
            return math.exp2(round(math.log2(scale) * _SIZES_A_DOUBLING) / _SIZES_A_DOUBLING)
        return scale

    def _draw_small(self, costume: Costume, pose: Pose, slots: Ints) -> None:
        scene, stamp = self._scene, stamp_of(costume, pose)
        if len(slots) > _FEW and stamp.pixels.size <= _MOST_PIXELS_AT_ONCE:
            scene.canvas.paste_many(stamp.pixels, scene.xs[slots] + stamp.left, scene.ys[slots] + stamp.top)
            return
        for x, y in dict.fromkeys(map(scene.pixel_of, slots.tolist())):
            scene.canvas.paste(stamp.pixels, x + stamp.left, y + stamp.top)

    def _draw_large(self, costume: Costume, pose: Pose, slot: int) -> None:
        canvas, (x, y) = self._scene.canvas, self._scene.pixel_of(slot)
        reach = math.ceil(costume.reach * pose.scale * pose.zoom * OVERDRAW) + 1
        left, top = max(-x, -reach), max(-y, -reach)
        seen = Window(left, top, min(canvas.width - x, reach) - left, min(canvas.height - y, reach) - top)
        for window in tiles_over(seen, _TILE):
            tile = tile_of(costume, pose, window)
            canvas.paste(tile.pixels, x + tile.left, y + tile.top)
