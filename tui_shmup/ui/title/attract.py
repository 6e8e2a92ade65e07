"""The picture on the title screen: the logo, with the demo playing behind it."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tui_shmup.content.errors import ContentError
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.output.compose import cells_of
from tui_shmup.render.raster.canvas import Canvas
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.pixels import Material, pixel
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.ui.title.logo import paint_logo

if TYPE_CHECKING:
    from tui_shmup.play.modes.demo import DemoScene
    from tui_shmup.render.renderer import Renderer

WAKING_TICKS = 120 * TICKS_PER_SECOND  # after the last key; an unwatched demo would only cost a server time and traffic
_NIGHT = pixel(0x08080F, Material.SKY)


class AttractMode:
    """The attract mode. Nothing is imported or loaded before the first `advance`."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._showing: tuple[DemoScene, Renderer] | None = None
        self._number = 0
        self._ticks_left = WAKING_TICKS

    @property
    def is_awake(self) -> bool:
        return self._ticks_left > 0 and bool(self._catalogue.stages)

    def wake(self) -> None:
        self._ticks_left = WAKING_TICKS

    def rest(self) -> None:
        self._ticks_left = 0

    def start_scene_again(self) -> None:
        self._showing = None

    def advance(self, ticks: int, ship: str) -> None:
        from tui_shmup.play.modes.demo import DemoScene
        from tui_shmup.render.renderer import Renderer

        self._ticks_left -= ticks
        if self._showing and self._showing[0].is_over:
            self._showing, self._number = None, self._number + 1
        if self._showing is None:
            try:
                scene = DemoScene(self._catalogue.stages, self._number, ship)
            except ContentError:  # whoever tries to play that stage is told why
                self.rest()
                return
            self._showing = scene, Renderer(scene.game, Look())
        scene, renderer = self._showing
        for _ in range(ticks):
            renderer.advance(scene.step())

    def draw(self, columns: int, rows: int, look: Look) -> Cells:
        if self._showing:
            _, renderer = self._showing
            renderer.look = replace(look, calm=True)
            canvas = renderer.paint(renderer.viewport(columns, rows))
        else:
            canvas = Canvas(Viewport.fit(columns, rows, cell=look.cell))
            canvas.pixels[:] = _NIGHT
        paint_logo(canvas, look)
        return cells_of(canvas, look)
