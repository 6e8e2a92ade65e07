"""Drawing actors. Those that look alike are drawn together, so a thousand bullets cost little more than ten."""

import math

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
_STATES = tuple(State)
_MOST_PIXELS_AT_ONCE = 400
_MOST_LARGE_ACTORS = 64  # each can cost a whole screen of painting


class Cast:
    """The actors in view, in batches that share a picture, in draw order."""

    def __init__(self, scene: Scene, wardrobe: Wardrobe, slots: Ints, states: Ints) -> None:
        """`states` is (capacity,), and holds a State for each slot."""
        self._scene, self._wardrobe = scene, wardrobe
        table = scene.world.table
        slots = slots[self._in_view(slots)]
        blueprints, states, mirrored = table.blueprint[slots], states[slots], table.mirrored[slots]
        reach = wardrobe.reach[blueprints] * table.scale[slots] * scene.view.scale

        step = np.where(reach < _SMALL, _COARSE_TURN, 1)
        angles = (np.rint(table.angle[slots] * wardrobe.turns[blueprints] / step) * step % 360).astype(np.int64)
        age = scene.world.tick - table.born[slots]
        frames = (age * wardrobe.frames_per_tick[blueprints]).astype(np.int64) % wardrobe.frames[blueprints]
        sizes = np.rint(np.log2(table.scale[slots]) * _SIZES_A_DOUBLING).astype(np.int64) + 4096

        keys = wardrobe.rank[blueprints]
        for value, count in (
            (sizes, 8192),
            (angles, 360),
            (frames, limits.SPRITE_FRAMES),
            (states, len(State)),
            (mirrored, 2),
        ):
            keys = keys * count + value
        order = keys.argsort(kind="stable")
        keys, self._slots = keys[order], slots[order]
        starts = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist()] if len(keys) else []
        firsts = order[starts]
        looks = (column[firsts].tolist() for column in (blueprints, reach, angles, frames, states, mirrored))
        self._batches = list(zip(starts, [*starts[1:], None], *looks, strict=False))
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
        table, zoom, last_stage = self._scene.world.table, self._scene.view.scale, DRAW_ORDER.index(last)
        while self._batches and self._wardrobe.stage.item(self._batches[-1][2]) <= last_stage:
            start, end, blueprint, reach, angle, frame, state, mirrored = self._batches.pop()
            costume, slots = self._wardrobe.costumes[blueprint], self._slots[start:end]
            pose = Pose(zoom, self._drawn_scale(slots.item(0)), angle, frame, _STATES[state], mirrored)
            if reach <= _LARGE:
                self._draw_small(costume, pose, slots)
            else:
                for slot in slots.tolist():
                    own_pose = pose._replace(scale=self._drawn_scale(slot), angle=table.angle.item(slot))
                    self._draw_large(costume, own_pose, slot)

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
