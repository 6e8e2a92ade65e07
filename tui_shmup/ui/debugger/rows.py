"""What the debugger's panels are made of. Long lists are built only where they are in view."""

import math
import textwrap
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from tui_shmup.game.views import HealthView
from tui_shmup.geometry.arrays import Ints
from tui_shmup.ui.widgets.buttons import Callback, Row, Span
from tui_shmup.ui.widgets.lines import blank_controls
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, FAINT, GOLD, GOOD, KEY, LABEL, TEXT

FIELD_WIDTH = 10
RowKey = int | str  # an actor's id or a name, which lets the cursor stay on a row while others come and go
GAP = Span(" ")


class _RowBlock(NamedTuple):
    build: Callable[[int], Row]  # from the place in the run
    name: str | None = None
    ids: Ints | None = None


class Rows:
    def __init__(self, width: int) -> None:
        self.width = width
        # These two stay in view while the rest scrolls.
        self.header: list[Row] = []
        self.footer: list[Row] = []
        self._blocks: list[_RowBlock] = []
        self._starts: list[int] = []
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Row:
        block, place = self._locate(index)
        return block.build(place)

    def add(self, *spans: Span, key: str | None = None) -> None:
        self._append(1, _RowBlock(lambda _: spans, name=key))

    def add_all(self, rows: Sequence[Row]) -> None:
        self.add_many(len(rows), rows.__getitem__)

    def add_many(self, count: int, build: Callable[[int], Row]) -> None:
        self._append(count, _RowBlock(build))

    def add_actors(self, ids: Ints, build: Callable[[int], Row]) -> None:
        """Add a row for each actor. `build` is given its id."""
        self._append(len(ids), _RowBlock(lambda place: build(ids.item(place)), ids=ids))

    def heading(self, title: str, *more: Span) -> None:
        if self._count:
            self.add()
        self.add(Span(title, KEY + ACCENT), *more)

    def field(self, label: str, *spans: Span) -> None:
        self.add(Span(f"{label} ".ljust(FIELD_WIDTH), LABEL), *spans)

    def prose(self, text: str, style: Style = TEXT, indent: int = 0) -> None:
        self.add_all(wrapped(text, style, self.width, indent))

    def key_at(self, index: int) -> RowKey | None:
        block, place = self._locate(index)
        return block.name if block.ids is None else block.ids.item(place)

    def index_of(self, key: RowKey) -> int | None:
        for start, block in zip(self._starts, self._blocks, strict=True):
            if block.name == key:
                return start
            if isinstance(key, int) and block.ids is not None and len(places := (block.ids == key).nonzero()[0]):
                return start + int(places[0])
        return None

    def _append(self, count: int, block: _RowBlock) -> None:
        if count:
            self._blocks.append(block)
            self._starts.append(self._count)
            self._count += count

    def _locate(self, index: int) -> tuple[_RowBlock, int]:
        number = bisect_right(self._starts, index) - 1
        return self._blocks[number], index - self._starts[number]


def wrapped(text: str, style: Style, width: int, indent: int = 0) -> list[Row]:
    lines = textwrap.wrap(blank_controls(text), max(width - indent, 1), break_on_hyphens=False)
    return [[Span(" " * indent + line, style)] for line in lines]


def flowed(spans: Sequence[Span], width: int) -> list[Row]:
    """Lay spans out with gaps between them, on as many rows as they need."""
    lines: list[list[Span]] = []
    room = 0
    for span in spans:
        if cell_len(span.text) > room:
            lines.append([])
            room = width
        lines[-1] += [span, GAP]
        room -= cell_len(span.text) + 1
    return list(lines)


def button(text: str, callback: Callback) -> Span:
    return Span(f"[{text}]", ACCENT, callback)


def checkbox(on: bool, label: str, callback: Callback) -> Span:
    return Span(f"[{'x' if on else ' '}] {label}".rstrip(), GOOD if on else LABEL, callback)


def health_style(health: HealthView) -> Style:
    return DANGER if health.dead else GOOD if health.current == health.max else GOLD


def health_bar(health: HealthView, width: int) -> Row:
    filled = math.ceil(width * health.current / health.max)
    return [Span("━" * filled, health_style(health)), Span("─" * (width - filled), FAINT)]


def shown(value: object) -> str:
    """Spell a value from the engine briefly, as a level file would."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{round(value, 3) + 0.0:.10g}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(shown, value))}]"
    return "none" if value is None else str(value)
