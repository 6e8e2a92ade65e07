"""The alarm before a boss. It takes only the field's top row, so it hides no bullet that matters."""

from rich.style import Style
from textual.geometry import Region

from tui_shmup.ui.widgets.lines import LinesPanel, centred

_ALARM = Style(color="#ffffff", bold=True)


class BossWarning(LinesPanel):
    DEFAULT_CSS = "BossWarning { layer: banner; position: absolute; display: none; height: 1; background: #c02828; }"

    def announce(self, title: str | None, over: Region) -> None:
        self.display = title is not None
        if title is not None:
            self.styles.width, self.styles.offset = over.width, over.offset
            self.show([centred([(f"▶▶ WARNING  {title.upper()} ◀◀", _ALARM)], over.width)])
