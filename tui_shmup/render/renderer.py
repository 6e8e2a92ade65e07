"""Draws a game."""

from msgspec.structs import replace

from tui_shmup.game.game import Game, world_of
from tui_shmup.render import signals
from tui_shmup.render.actors import Cast
from tui_shmup.render.backdrops import draw_backdrops
from tui_shmup.render.canvas import Canvas
from tui_shmup.render.cells import Cells
from tui_shmup.render.compose import cells_of
from tui_shmup.render.effects import Effects
from tui_shmup.render.gizmos import draw_gizmos
from tui_shmup.render.ground import draw_ground
from tui_shmup.render.look import Look
from tui_shmup.render.scene import Scene
from tui_shmup.render.states import states_of
from tui_shmup.render.viewport import Viewport
from tui_shmup.render.wardrobe import DRAW_ORDER, wardrobe_of
from tui_shmup.sim.controls import Input


class Renderer:
    """Only reads the game. Making one is cheap, since all that is slow to draw is cached by level."""

    def __init__(self, game: Game, look: Look) -> None:
        self.look = look
        self._world = world_of(game)
        self._wardrobe = wardrobe_of(game.level)
        self._effects = Effects(game)
        self._inputs: dict[int, Input] = {}  # by the pilot's id

    def advance(self, *inputs: Input) -> None:
        """Call after each `game.step`, with the same inputs: focus shows the hitbox, and thrust the flame."""
        self._inputs = dict(zip(self._world.pilots, inputs, strict=False))
        self._effects.advance()

    def viewport(self, columns: int, rows: int) -> Viewport:
        """What `draw` shows at this size, for turning a mouse position into a point of the world."""
        return Viewport.fit(columns, rows, self._world.camera)

    def draw(self, columns: int, rows: int, *, gizmos: bool = False, selected: int | None = None) -> Cells:
        """The camera's screen, as large as fits, in the middle of exactly this many cells."""
        view = self.viewport(columns, rows)
        width, height = Viewport.field_size(columns, rows)
        # The field's own cells, cut from the view so that both agree on where every point is.
        left, top = view.corner
        x = left + (columns - width) // 2 + width / 2
        y = top + (rows - height) // 2 * 2 + height
        if not (self.look.calm or self.look.lean or gizmos):
            shake_x, shake_y = self._effects.shake()
            x, y = x + shake_x, y + shake_y
        field = replace(view, columns=width, rows=height, centre=(x / view.scale, -y / view.scale))
        return cells_of(self.paint(field, gizmos=gizmos, selected=selected), self.look, (columns, rows))

    def paint(self, view: Viewport, *, gizmos: bool = False, selected: int | None = None) -> Canvas:
        """Any part of the world at any scale. Draw more on the result, then pass it to `cells_of`."""
        scene = Scene(self._world, view, self.look)
        if view.columns and view.rows:
            draw_backdrops(scene)
            if self._world.level.blueprints:
                self._draw_actors(scene)
                if gizmos:
                    draw_gizmos(scene)
            if selected in self._world.slot_of:
                signals.draw_selection(scene, self._wardrobe, self._world.slot_of[selected])
        return scene.canvas

    def close(self) -> None:
        """Stop listening to the game."""
        self._effects.close()

    def _draw_actors(self, scene: Scene) -> None:
        wardrobe, table, slots = self._wardrobe, self._world.table, scene.live
        blueprints = table.blueprint[slots]
        stages = wardrobe.stage[blueprints]
        is_ground = wardrobe.is_ground[blueprints] & table.collides[slots]
        hidden = (stages == DRAW_ORDER.index("player")) & (table.max_hp[slots] > 0) & (table.hp[slots] == 0)
        if self.look.lean:
            hidden |= stages == DRAW_ORDER.index("scenery")
        cast = Cast(scene, wardrobe, slots[~(is_ground | hidden)], states_of(scene, wardrobe, self._effects.flashing()))

        cast.draw_through("door")
        draw_ground(scene, wardrobe, slots[is_ground])
        signals.draw_ram_warnings(scene)
        if not self.look.lean:
            signals.draw_flames(scene, wardrobe, self._inputs)
        cast.draw_through("enemy")
        self._effects.draw(scene)
        signals.draw_blasts(scene, wardrobe)
        signals.draw_boss_bars(scene, wardrobe)
        signals.draw_shields(scene, wardrobe)
        cast.draw_through("player")
        signals.draw_hitboxes(scene, self._inputs)
        cast.draw_through("bullet")
