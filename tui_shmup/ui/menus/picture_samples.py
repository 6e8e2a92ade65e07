"""One small scene, playing in each kind of characters side by side, so that a player can see which ones work."""

import os
from functools import cache

from msgspec.structs import replace
from textual import getters
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.schema.art import PIXELS_PER_UNIT
from tui_shmup.content.schema.level import Level
from tui_shmup.game.game import Game
from tui_shmup.render.output.compose import cells_of
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import OCTANTS, Viewport
from tui_shmup.render.renderer import Renderer
from tui_shmup.sim.state.inputs import Input
from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.detect import multiplexer
from tui_shmup.terminal.queries import OCTANT_SAMPLE
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.clock import TICK
from tui_shmup.ui.widgets.field import FieldView

MODES = {"octants": "octants", "blocks": "half blocks", "ascii": "plain ASCII"}  # labels, by the setting's value
FRAME_TICKS = 4
SWAY_TICKS = 40  # for which the ship flies one way
SCENE_TICKS = 60 * SWAY_TICKS  # then it starts again
FIRST_TICK = 50  # by when there are bullets to see

_SELECT_TO_TRY = "select it\nto try it"
_SCENE = """
format = 1
include = ["builtin:common/ships.toml", "builtin:common/enemies.toml"]
backdrop = "dusk"
backdrops.dusk = { sky = ["#101838", "#283060"], discs = [{ colour = "#485080", at = [2.4, 1.4], radius = 1.3 }] }
actors = [
    { sprite = "arrow", at = [0.4, -0.9], pilot = { speed = 2 } },
    { prefab = "gunner", at = [-1.8, 1], pattern = { delay = 0.3, repeat_after = 0.3 } },
]
"""


@cache
def _level() -> Level:
    return level_from_files("sample.toml", {"sample.toml": _SCENE.encode()})


class PictureSamples(Horizontal):
    """Plays only while it is displayed."""

    DEFAULT_CSS = """
    PictureSamples { height: 8; padding-top: 1; align-horizontal: center; }
    PictureSamples > Vertical { width: 19; padding-left: 1; }
    PictureSamples FieldView, PictureSamples .hidden-sample { height: 1fr; }
    PictureSamples Static { color: $label; text-align: center; }
    PictureSamples .hidden-sample { content-align: center middle; background: $background; }
    PictureSamples .in-use { color: $accent; text-style: bold; }
    """
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.fields = {mode: FieldView() for mode in MODES}
        self._stand_ins = {mode: Static(_SELECT_TO_TRY, classes="hidden-sample") for mode in MODES}
        self._labels = {mode: Static(label) for mode, label in MODES.items()}
        self.display = False
        self._scene: tuple[Game, Renderer] | None = None

    def compose(self) -> ComposeResult:
        for mode in MODES:
            yield Vertical(self.fields[mode], self._stand_ins[mode], self._labels[mode])

    def on_mount(self) -> None:
        self.app.keep_drawn(self, self.redraw)
        self.app.settings_changed.subscribe(self, lambda _: self.redraw())
        if self.app.realtime:
            self.set_interval(FRAME_TICKS * TICK, self.run_frame)

    def run_frame(self) -> None:
        if self._scene and self.display and self.app.app_focus and connection_of(self.app).has_room():
            if self._scene[0].tick >= SCENE_TICKS:
                self._scene = None
            else:
                _play(*self._scene, FRAME_TICKS)
            self.redraw()

    def redraw(self) -> None:
        if not self.display:
            return
        if self._scene is None:
            game = Game(_level())
            self._scene = game, Renderer(game, Look())
            _play(*self._scene, FIRST_TICK)
        in_use, renderer = self.app.look, self._scene[1]
        for mode, field in self.fields.items():
            look = renderer.look = replace(in_use, octants=mode == "octants", ascii=mode == "ascii")
            self._labels[mode].set_class(mode == _mode_of(in_use), "in-use")
            field.display = self._can_show(mode)
            self._stand_ins[mode].display = not field.display
            if field.display and field.size.area:
                view = Viewport(*field.size, (0.0, 0.0), PIXELS_PER_UNIT).with_cell(look.cell)
                field.show(cells_of(renderer.paint(view), look))
        reason = "needs colour" if in_use.colours == "none" else _SELECT_TO_TRY
        if self._stand_ins["octants"].content != reason:
            self._stand_ins["octants"].update(reason, layout=False)

    def _can_show(self, mode: str) -> bool:
        """Return whether a mode's characters are safe to send. One of the wrong width would wreck the screen."""
        look, info = self.app.look, connection_of(self.app).info
        if look.ascii:
            return mode == "ascii"
        if mode != "octants":
            return True
        in_multiplexer = not self.app.is_headless and multiplexer(os.environ, info) is not None
        has_right_width = not in_multiplexer and info.widths.get(OCTANT_SAMPLE, 1) == 1
        return look.colours != "none" and (look.octants or has_right_width)


def _mode_of(look: Look) -> str:
    return "ascii" if look.ascii else "octants" if look.cell == OCTANTS else "blocks"


def _play(game: Game, renderer: Renderer, ticks: int) -> None:
    for _ in range(ticks):
        sway = Input(dx=-1 if game.tick // SWAY_TICKS % 2 else 1)
        game.step(sway)
        renderer.advance(sway)
