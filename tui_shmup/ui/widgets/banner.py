"""A notice over the field. It is no modal, so the panels beside it stay usable and a slow link repaints little."""

from collections.abc import Sequence

from textual.geometry import Region

from tui_shmup.ui.widgets.lines import Line, LinesPanel, centred, line_width

MARGIN = 3  # the border and the padding, on each side


class Banner(LinesPanel):
    DEFAULT_CSS = """
    Banner {
        layer: banner;
        position: absolute;
        display: none;
        padding: 0 2;
        background: $surface;
        border: round $label;
    }
    """

    def announce(self, lines: Sequence[Line], over: Region) -> None:
        """Show the lines, centred over a region of the screen. No lines hide the banner."""
        inner = max(map(line_width, lines), default=0)
        self.show([centred(line, inner) for line in lines])
        self.display = bool(lines)
        if lines:
            width, height = inner + 2 * MARGIN, len(lines) + 2
            self.styles.width, self.styles.height = width, height
            top = max(0, (over.height - height) * 2 // 5)
            self.styles.offset = (max(0, over.x + (over.width - width) // 2), top)
