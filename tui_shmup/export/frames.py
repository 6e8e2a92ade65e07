"""What a clip shows: the field, and the side panel's status beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_shmup.export.clip import Clip
from tui_shmup.game.game import hud_of
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.render.output.cells import Cells
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.render.renderer import Renderer
from tui_shmup.terminal.sizes import FULL_SIZE
from tui_shmup.ui.play.status import status_groups, wrapped
from tui_shmup.ui.widgets.lines import Line
from tui_shmup.ui.widgets.palette import GOLD

COLUMNS, ROWS = FULL_SIZE
FIELD_COLUMNS, _ = Viewport.field_size(COLUMNS, ROWS)
PANEL_LEFT = FIELD_COLUMNS + 2
PANEL_COLUMNS = COLUMNS - PANEL_LEFT - 1


class ClipFrame(NamedTuple):
    tick: int  # from the clip's start
    field: Cells
    panel: list[Line]  # one for each row


def frames_of(clip: Clip, ticks_apart: int, zoom: int = 1) -> Iterator[ClipFrame]:
    """Yield a frame for the clip's start and at each interval. The field has `zoom` times as many cells each way."""
    due = clip.start
    for tick, game, inputs in clip.play():
        if inputs is None:
            renderer = Renderer(game, Look())
        else:
            renderer.advance(*inputs)
        if tick == due:
            due += ticks_apart
            view = hud_of(game)
            groups = [*status_groups(view, RunStatus(), PANEL_COLUMNS), wrapped(view.hint or "", GOLD, PANEL_COLUMNS)]
            lines: list[Line] = [line for group in groups for line in [(), *group]]
            field = renderer.draw(FIELD_COLUMNS * zoom, ROWS * zoom)
            yield ClipFrame(tick - clip.start, field, (lines + [()] * ROWS)[:ROWS])
