"""The lines that show a campaign stage by stage, at its end."""

from collections.abc import Sequence

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.play.modes.summary import StageSummary
from tui_shmup.ui.widgets.lines import Line, fit
from tui_shmup.ui.widgets.palette import DANGER, LABEL, TEXT

_POINTS_WIDTH = 10


def stage_lines(stages: Sequence[StageSummary], width: int) -> list[Line]:
    """Give each stage's name, time and points, and `+2` for two continues. One that was not cleared is red."""
    mark_width = 3 if any(stage.continues for stage in stages) else 0
    lines: list[Line] = []
    for stage in stages:
        minutes, seconds = divmod(stage.ticks // TICKS_PER_SECOND, 60)
        time = f" {minutes}:{seconds:02}"
        points = f" {stage.points:,}".rjust(_POINTS_WIDTH)
        mark = (f"+{stage.continues}" if stage.continues else "").rjust(mark_width)
        name = fit(stage.name, width - len(time) - len(points) - len(mark))
        lines.append([(name, TEXT if stage.cleared else DANGER), (time, LABEL), (points, TEXT), (mark, DANGER)])
    return lines
