"""Draws a game."""

from msgspec.structs import replace

from tui_shmup.game.game import Game, world_of
from tui_shmup.render.art.appearances import DRAW_ORDER, appearances_of
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.output.compose import cells_of
from tui_shmup.render.passes import indicators
from tui_shmup.render.passes.actors import ActorPainter
from tui_shmup.render.passes.backdrops import draw_backdrops
from tui_shmup.render.passes.effects import Effects
from tui_shmup.render.passes.gizmos import draw_gizmos
from tui_shmup.render.passes.ground import draw_ground
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.passes.states import states_of
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.sim.state.inputs import Input


class Renderer:
    """Only reads the game. Making one is cheap, since all that is slow to draw is cached by level."""

    def __init__(self, game: Game, look: Look) -> None:
        self.look = look
        self._world = world_of(game)
        self._appearances = appearances_of(game.level)
        self._effects = Effects(game)
        self._inputs: dict[int, Input] = {}  # by the pilot's id

    def advance(self, *inputs: Input) -> None:
        """Call after each `game.step`, with the same inputs: focus shows the hitbox, and thrust the flame."""
        self._inputs = dict(zip(self._world.pilots, inputs, strict=False))
        self._effects.advance()

    def viewport(self, columns: int, rows: int) -> Viewport:
        """What `draw` shows at this size, for turning a mouse position into a point of the world."""
        return Viewport.fit(columns, rows, self._world.camera.at)

    def draw(self, columns: int, rows: int, *, gizmos: bool = False, selected: int | None = None) -> Cells:
        """The camera's screen, as large as fits, in the middle of exactly this many cells."""
        view = self.viewport(columns, rows)
        width, height = Viewport.field_size(columns, rows)
        # The field's own cells, cut from the view so that both agree on where every point is.
        left, top = view.corner
        x = left + (columns - width) // 2 + width / 2
        y = top + (rows - height) // 2 * 2 + height
        if not (self.look.calm or self.look.low_detail or gizmos):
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
                indicators.draw_selection(scene, self._appearances, self._world.slot_of[selected])
        return scene.canvas

    def close(self) -> None:
        """Stop listening to the game."""
        self._effects.close()

    def _draw_actors(self, scene: Scene) -> None:
        appearances, table, slots = self._appearances, self._world.table, scene.live
        blueprints = table.blueprint[slots]
        stages = appearances.stage[blueprints]
        is_ground = appearances.is_ground[blueprints] & table.collides[slots]
        hidden = (stages == DRAW_ORDER.index("player")) & (table.max_hp[slots] > 0) & (table.hp[slots] == 0)
        if self.look.low_detail:
            hidden |= stages == DRAW_ORDER.index("scenery")
        cast = ActorPainter(
            scene, appearances, slots[~(is_ground | hidden)], states_of(scene, appearances, self._effects.flashing())
        )

        cast.draw_through("door")
        draw_ground(scene, appearances, slots[is_ground])
        indicators.draw_ram_warnings(scene)
        if not self.look.low_detail:
            indicators.draw_flames(scene, appearances, self._inputs)
        cast.draw_through("enemy")
        self._effects.draw(scene)
        indicators.draw_blasts(scene, appearances)
        indicators.draw_boss_bars(scene, appearances)
        indicators.draw_shields(scene, appearances)
        cast.draw_through("player")
        indicators.draw_hitboxes(scene, self._inputs)
        cast.draw_through("bullet")
