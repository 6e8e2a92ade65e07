"""Draws a game."""

from msgspec.structs import replace

from tui_shmup.game.game import Game, world_of
from tui_shmup.render.art.appearances import appearances_of
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.output.compose import cells_of
from tui_shmup.render.passes import indicators
from tui_shmup.render.passes.actors import ActorPainter
from tui_shmup.render.passes.backdrops import draw_backdrops
from tui_shmup.render.passes.captions import Captions
from tui_shmup.render.passes.effects import Effects
from tui_shmup.render.passes.gizmos import draw_gizmos
from tui_shmup.render.passes.hitboxes import draw_hitboxes
from tui_shmup.render.passes.readouts import Readouts
from tui_shmup.render.passes.scene import Scene
from tui_shmup.render.passes.states import states_of
from tui_shmup.render.passes.team import draw_team
from tui_shmup.render.passes.terrain import draw_static_terrain
from tui_shmup.render.passes.warnings import draw_boss_lanes
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.sim.state.inputs import Input


class Renderer:
    """Draws one game, which it only reads. Making one is cheap, since all that is slow to draw is cached by level."""

    def __init__(self, game: Game, look: Look, own_pilot: int | None = None) -> None:
        """In a game of two, `own_pilot` says which ship to mark as the viewer's, counted from 0."""
        self.look = look
        self._own_pilot = own_pilot
        self._world = world_of(game)
        self._appearances = appearances_of(game.level)
        self._effects = Effects(game)
        self._captions = Captions(game)
        self._readouts = Readouts(self._world)
        self._inputs: dict[int, Input] = {}  # by the pilot's id

    def advance(self, *inputs: Input) -> None:
        """Update the effects by one tick.

        Call it after each `game.step` with the same inputs, which decide whether the hitbox and the engine flame show.
        """
        self._inputs = dict(zip(self._world.pilots, inputs, strict=False))
        self._effects.advance()
        self._readouts.advance()

    def viewport(self, columns: int, rows: int) -> Viewport:
        """Return what `draw` shows at this size, for turning a mouse position into a point of the world."""
        return Viewport.fit(columns, rows, self._world.camera.at, self.look.cell)

    def draw(self, columns: int, rows: int, *, gizmos: bool = False, selected: int | None = None) -> Cells:
        """Draw the camera's screen, as large as fits, in the middle of exactly this many cells."""
        view = self.viewport(columns, rows)
        width, height = Viewport.field_size(columns, rows)
        # The field's own cells, cut from the view so that both agree on where every point is.
        left, top = view.corner
        x = left + ((columns - width) // 2 + width / 2) * view.cell.width
        y = top + ((rows - height) // 2 + height / 2) * view.cell.height
        if not (self.look.calm or self.look.low_detail or gizmos):
            shake_x, shake_y = self._effects.shake()
            x, y = x + shake_x * view.cell.width, y + shake_y * view.cell.width
        field = replace(view, columns=width, rows=height, centre=(x / view.scale, -y / view.scale))
        return cells_of(self.paint(field, gizmos=gizmos, selected=selected), self.look, (columns, rows))

    def paint(self, view: Viewport, *, gizmos: bool = False, selected: int | None = None) -> Canvas:
        """Paint any part of the world at any scale. Draw more on the result, then pass it to `cells_of`."""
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
        self._captions.close()

    def _draw_actors(self, scene: Scene) -> None:
        """Draw the actors from back to front, with terrain, effects and indicators between their roles."""
        appearances = self._appearances
        table = self._world.table
        slots, blueprints = scene.live, scene.blueprints
        is_static_terrain = appearances.is_static_terrain[blueprints] & table.collides[slots]
        hidden = appearances.is_player[blueprints] & scene.is_dead[slots]
        if self.look.low_detail:
            hidden |= appearances.is_scenery[blueprints]
        states = states_of(scene, appearances, self._effects.flashing())
        painter = ActorPainter(scene, appearances, slots[~(is_static_terrain | hidden)], states)

        painter.draw_through("door")
        draw_static_terrain(scene, appearances, slots[is_static_terrain])
        draw_boss_lanes(scene)
        self._effects.draw_warnings(scene)
        indicators.draw_ram_warnings(scene)
        if not self.look.low_detail:
            indicators.draw_flames(scene, appearances, self._inputs)
        painter.draw_through("enemy")
        self._effects.draw(scene)
        indicators.draw_blasts(scene, appearances)
        indicators.draw_boss_bars(scene, appearances)
        indicators.draw_shields(scene, appearances)
        painter.draw_through("player")
        draw_hitboxes(scene, self._inputs)
        self._captions.draw(scene)
        if self._world.team:
            draw_team(scene, self._world.team, self._own_pilot)
        self._readouts.draw(scene)
        painter.draw_through("bullet")
