"""The field as a widget for anyone's Textual app."""

from typing import Self

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_shmup.game.game import Game
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.raster.look import Look
from tui_shmup.render.renderer import Renderer
from tui_shmup.terminal.output.strips import row_strip


class GameView(Widget):
    """Shows a game, as large as fits. It never steps the game: do that yourself, then call `refresh()`."""

    DEFAULT_CSS = "GameView { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(
        self, game: Game, *, name: str | None = None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(name=name, id=id, classes=classes)
        self._game = _checked(game)
        self._renderer = Renderer(game, Look())
        self._drawn_tick = game.tick
        self._cells: Cells | None = None

    @property
    def game(self) -> Game:
        """The game on show. Assign another to show that instead."""
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        self._game = _checked(game)
        self._renderer.close()
        self._renderer = Renderer(game, Look())
        self.refresh()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Draw the game as it now is."""
        self._cells = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if not width or y >= height:
            return Strip.blank(width)
        if self._cells is None or self._cells.glyph.shape != (height, width):
            if self._game.tick != self._drawn_tick:
                self._drawn_tick = self._game.tick
                self._renderer.advance()
            self._cells = self._renderer.draw(width, height)
        return row_strip(self._cells, y)

    def on_unmount(self) -> None:
        self._renderer.close()


def _checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, as in GameView(Game(load_level(...))), not {game!r}")
    return game
