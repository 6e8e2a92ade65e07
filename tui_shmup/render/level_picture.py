"""A level painted as it plays, for the editor to draw on. It follows a drag without loading the level again."""

from msgspec.structs import replace

from tui_shmup.content.schema.level import Level
from tui_shmup.editor.edits.handles import WHOLE
from tui_shmup.editor.edits.items import LevelItem
from tui_shmup.editor.selection import Selection
from tui_shmup.game.game import Game, world_of
from tui_shmup.render.art.appearances import appearances_of
from tui_shmup.render.art.painting import ResolvedPaint, margin_for, painted
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.coverage import PixelRect, coverage_mask
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.render.renderer import Renderer


class LevelPicture:
    """Paints the editor's level, and caches the last picture. Each method returns a copy to draw on."""

    def __init__(self) -> None:
        self._start: Game | None = None
        self._last: tuple[tuple[Game, Viewport, Look, int | None], Canvas] | None = None

    def of_world(self, selection: Selection, view: Viewport, look: Look) -> Canvas:
        """Paint the level as it starts, with the item that is being dragged in its new place or shape."""
        level, item = selection.document.level, selection.selected
        game = self._start_of(level)
        if item is None or selection.document.pending is None:
            return self._paint(game, view, look)
        actor = item.index + 1
        if selection.handle == WHOLE:
            game = game.copy()
            game.move(actor, item.pose.at)
        elif paint := appearances_of(level).by_blueprint[level.actors[item.index].blueprint.index].paint:
            canvas = self._paint(game, view, look, without=actor)
            _fill(canvas, item, paint)
            return canvas
        return self._paint(game, view, look)

    def of_screen(self, game: Game, view: Viewport, look: Look) -> Canvas:
        """Paint a game, in a view that is relative to its camera."""
        x, y = world_of(game).camera.at
        canvas = self._paint(game, replace(view, centre=(view.centre[0] + x, view.centre[1] + y)), look)
        canvas.view = view
        return canvas

    def _start_of(self, level: Level) -> Game:
        if self._start is None or self._start.level is not level:
            self._start = Game(level)
        return self._start

    def _paint(self, game: Game, view: Viewport, look: Look, without: int | None = None) -> Canvas:
        wanted = game, view, look, without
        if self._last is None or self._last[0] != wanted:
            if without:
                game = game.copy()
                game.release(without)
            renderer = Renderer(game, look)
            self._last = wanted, renderer.paint(view)
            renderer.close()
        kept, canvas = self._last[1], Canvas(view)
        canvas.pixels[:] = kept.pixels
        canvas.glyphs[:] = kept.glyphs
        canvas.glyph_colours[:] = kept.glyph_colours
        return canvas


def _fill(canvas: Canvas, item: LevelItem, paint: ResolvedPaint) -> None:
    """Paint an item's current outline, which the loaded level does not have yet."""
    scale = canvas.view.scale
    window = PixelRect(*canvas.view.corner, canvas.width, canvas.height)
    mask = coverage_mask(item.outline * (scale, -scale), 0, window.grown(margin_for(scale)))
    canvas.paste(painted(mask, window, paint, scale), 0, 0)
