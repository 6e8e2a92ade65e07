"""Drawing actors. Those that look alike are drawn together, so a thousand bullets cost little more than ten."""

import math

import numpy as np

from tui_shmup.content import limits
from tui_shmup.content.schema.art import Role
from tui_shmup.geometry.arrays import Flags, Ints
from tui_shmup.render.art.appearances import DRAW_ORDER, Appearance, Appearances
from tui_shmup.render.art.pictures import Pose, State, stamp_of, tile_of
from tui_shmup.render.art.sprites import OVERDRAW
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.raster.coverage import Window, tiles_over

_SMALL, _LARGE = 8, 40  # reach, in pixels
_COARSE_TURN = 15  # degrees between the pictures of a small actor
_SIZES_A_DOUBLING = 64  # that get pictures of their own
_TILE = 64
_FEW = 6
_STATES = tuple(State)
_MOST_PIXELS_AT_ONCE = 400
_MOST_LARGE_ACTORS = 64  # each can cost a whole screen of painting


class ActorPainter:
    """The actors in view, in batches that share a picture, in draw order."""

    def __init__(self, scene: Scene, appearances: Appearances, slots: Ints, states: Ints) -> None:
        """`states` is (capacity,), and holds a State for each slot."""
        self._scene, self._appearances = scene, appearances
        table = scene.world.table
        slots = slots[self._in_view(slots)]
        blueprints, states, mirrored = table.blueprint[slots], states[slots], table.mirrored[slots]
        reach = appearances.reach[blueprints] * table.scale[slots] * scene.view.scale

        step = np.where(reach < _SMALL, _COARSE_TURN, 1)
        angles = (np.rint(table.angle[slots] * appearances.turns[blueprints] / step) * step % 360).astype(np.int64)
        age = scene.world.tick - table.born[slots]
        frames = (age * appearances.frames_per_tick[blueprints]).astype(np.int64) % appearances.frames[blueprints]
        sizes = np.rint(np.log2(table.scale[slots]) * _SIZES_A_DOUBLING).astype(np.int64) + 4096

        keys = appearances.rank[blueprints]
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
        reach = self._appearances.reach[table.blueprint[slots]] * table.scale[slots]
        margin = reach * OVERDRAW + 2 / view.scale
        across = np.abs(table.x[slots] - view.centre[0]) <= view.columns / 2 / view.scale + margin
        down = np.abs(table.y[slots] - view.centre[1]) <= view.rows / view.scale + margin
        seen: Flags = across & down & (reach > 0)
        large = (seen & (reach * view.scale > _LARGE)).nonzero()[0]
        if len(large) > _MOST_LARGE_ACTORS:
            lowest_first = np.argsort(self._appearances.rank[table.blueprint[slots[large]]], kind="stable")
            seen[large[lowest_first[:-_MOST_LARGE_ACTORS]]] = False
        return seen

    def draw_through(self, last: Role) -> None:
        """Draws all that is not drawn yet, up to and including this role."""
        table, zoom, last_stage = self._scene.world.table, self._scene.view.scale, DRAW_ORDER.index(last)
        while self._batches and self._appearances.stage.item(self._batches[-1][2]) <= last_stage:
            start, end, blueprint, reach, angle, frame, state, mirrored = self._batches.pop()
            appearance, slots = self._appearances.costumes[blueprint], self._slots[start:end]
            pose = Pose(zoom, self._drawn_scale(slots.item(0)), angle, frame, _STATES[state], mirrored)
            if reach <= _LARGE:
                self._draw_small(appearance, pose, slots)
            else:
                for slot in slots.tolist():
                    own_pose = pose._replace(scale=self._drawn_scale(slot), angle=table.angle.item(slot))
                    self._draw_large(appearance, own_pose, slot)

    def _drawn_scale(self, slot: int) -> float:
        """What grows does so in steps, or it would need a new picture for every frame."""
        table = self._scene.world.table
        scale: float = table.scale.item(slot)
        if table.info(slot).blueprint.spec.grow:
            return math.exp2(round(math.log2(scale) * _SIZES_A_DOUBLING) / _SIZES_A_DOUBLING)
        return scale

    def _draw_small(self, appearance: Appearance, pose: Pose, slots: Ints) -> None:
        scene, stamp = self._scene, stamp_of(appearance, pose)
        if len(slots) > _FEW and stamp.pixels.size <= _MOST_PIXELS_AT_ONCE:
            scene.canvas.paste_many(stamp.pixels, scene.xs[slots] + stamp.left, scene.ys[slots] + stamp.top)
            return
        for x, y in dict.fromkeys(map(scene.pixel_of, slots.tolist())):
            scene.canvas.paste(stamp.pixels, x + stamp.left, y + stamp.top)

    def _draw_large(self, appearance: Appearance, pose: Pose, slot: int) -> None:
        canvas, (x, y) = self._scene.canvas, self._scene.pixel_of(slot)
        reach = math.ceil(appearance.reach * pose.scale * pose.zoom * OVERDRAW) + 1
        left, top = max(-x, -reach), max(-y, -reach)
        seen = Window(left, top, min(canvas.width - x, reach) - left, min(canvas.height - y, reach) - top)
        for window in tiles_over(seen, _TILE):
            tile = tile_of(appearance, pose, window)
            canvas.paste(tile.pixels, x + tile.left, y + tile.top)
