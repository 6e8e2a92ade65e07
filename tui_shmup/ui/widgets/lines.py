"""A panel of styled lines that is cheap enough to update during play."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.events import MouseEvent
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

Line = Sequence[tuple[str, Style]]


def blank_controls(text: str) -> str:
    """Text from a file or a player, with nothing left in it that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def fit(text: str, width: int) -> str:
    """Pad or shorten to exactly `width` cells."""
    text = blank_controls(text)
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(width, 0))


def line_width(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def centred(line: Line, width: int) -> Line:
    return [(" " * ((width - line_width(line)) // 2), line[0][1]), *line] if line else ()


class LinesPanel(Widget):
    """Repaints only the lines that changed. Its text is never read as markup."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = ()

    @property
    def text(self) -> str:
        return "\n".join("".join(text for text, _ in line) for line in self.lines)

    def show(self, lines: Sequence[Line]) -> None:
        changed = [row for row, (old, new) in enumerate(zip_longest(self.lines, lines)) if old != new]
        self.lines = lines
        if changed:
            self.refresh(*(Region(0, row, self.size.width, 1) for row in changed))

    def text_under(self, event: MouseEvent) -> str:
        """The piece of a line that the mouse is on, without its blanks."""
        column, row = event.screen_offset - self.content_region.offset
        if self.display and self.content_region.contains(*event.screen_offset) and row < len(self.lines):
            for text, _ in self.lines[row]:
                if (column := column - cell_len(text)) < 0:
                    return text.strip()
        return ""

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        line = self.lines[y] if y < len(self.lines) else ()
        strip = Strip([Segment(blank_controls(text), base + style) for text, style in line if text])
        return strip.adjust_cell_length(self.size.width, base)
