"""A panel of styled lines that is cheap enough to update during play."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.events import MouseDown
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style as ContentStyle
from textual.widget import Widget

from tui_shmup.ui.widgets.palette import FAINT, KEY

Line = Sequence[tuple[str, Style]]


class ActionRequested(Message):
    """Something that stands for one of the keymap's actions has been clicked."""

    def __init__(self, action: str) -> None:
        super().__init__()
        self.action = action


def clickable(style: Style, action: str) -> Style:
    """Return a style whose text posts ActionRequested when it is clicked in a LinesPanel."""
    return style + Style(meta={"action": action})


def blank_controls(text: str) -> str:
    """Replace with blanks whatever a terminal would obey in a file's or a player's text."""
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


def heading(text: str, width: int) -> Line:
    """Return a title with a rule after it."""
    return [(f"{text} ", KEY), ("─" * (width - cell_len(text) - 1), FAINT)]


def bar(fraction: float, width: int, style: Style) -> Line:
    """Return a gauge that is filled to `fraction` of its width."""
    filled = math.ceil(fraction * width)
    return [("━" * filled, style), ("─" * (width - filled), FAINT)]


def as_content(lines: Sequence[Line]) -> Content:
    """Join lines for a stock widget, which will not read them as markup."""
    styled = ([(blank_controls(text), ContentStyle.from_rich_style(style)) for text, style in line] for line in lines)
    return Content("\n").join(Content.assemble(*line) for line in styled)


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

    def on_mouse_down(self, event: MouseDown) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.lines):
            return
        end = 0
        for text, style in self.lines[offset.y]:
            start, end = end, end + cell_len(text)
            if start <= offset.x < end and "action" in style.meta:
                event.stop()
                self.post_message(ActionRequested(style.meta["action"]))

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        line = self.lines[y] if y < len(self.lines) else ()
        strip = Strip(
            [Segment(blank_controls(text), base + style.clear_meta_and_links()) for text, style in line if text]
        )
        return strip.adjust_cell_length(self.size.width, base)
