"""The matrix of which layers collide with which."""

from dataclasses import dataclass

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.coordinate import Coordinate
from textual.message import Message
from textual.widgets import DataTable, Static

from tui_shmup.editor.document.document import Document
from tui_shmup.editor.edits import layers
from tui_shmup.render.passes.gizmos import layer_colour
from tui_shmup.ui.editor.buttons import RAISED
from tui_shmup.ui.editor.panels.bars import set_text
from tui_shmup.ui.widgets.lines import blank_controls, fit
from tui_shmup.ui.widgets.palette import FAINT, GOOD, KEY, LABEL, TEXT

_CELL_WIDTH = 3
_LONGEST_NAME = 18
_FOOTER_ROWS = 3


class LayerTable(DataTable[Text], can_focus=False):
    """A column of names, and then a column of check boxes for each layer."""

    @dataclass
    class Clicked(Message):
        row: int
        column: int | None  # a layer's index, or None on the row's name

    def on_click(self, event: events.Click) -> None:
        """Report the first click on a cell, where DataTable would wait for a second."""
        event.prevent_default()
        cell = event.style.meta
        if cell.get("row", -1) >= 0 and not cell.get("out_of_bounds"):
            self.post_message(self.Clicked(cell["row"], cell["column"] - 1 if cell["column"] > 0 else None))


class LayerMatrix(Vertical):
    """The table, with its columns named above it if there is room and numbered if not."""

    def __init__(self) -> None:
        super().__init__()
        self._header = Static(classes="header")
        self._table = LayerTable(cell_padding=0, fixed_columns=1)
        self._footer = Static(classes="footer")
        self._names: tuple[str, ...] = ()
        self._cursor: tuple[int, int] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._header, self._table, self._footer)

    def show(self, document: Document, cursor: tuple[int, int]) -> None:
        names = document.level.layers
        name_width = min(max(map(cell_len, names)), _LONGEST_NAME) + 5
        width, height = self.size
        has_room = 2 * len(names) + _FOOTER_ROWS <= height and name_width + len(names) * _CELL_WIDTH <= width
        self._header.display = has_room
        self._header.styles.height = len(names)
        self._table.show_header = not has_room
        self._table.styles.max_height = max(height - _FOOTER_ROWS, 2)
        set_text(self._header, _column_names(names, cursor[1], name_width))
        self._show_table(names, _cells(document, cursor, name_width), name_width)
        if cursor != self._cursor:
            self._cursor = cursor
            self._table.move_cursor(row=cursor[0], column=cursor[1] + 1)
        set_text(self._footer, _describe_pair(document, names[cursor[0]], names[cursor[1]], width))

    def _show_table(self, names: tuple[str, ...], rows: list[list[Text]], name_width: int) -> None:
        table = self._table
        if names != self._names:
            self._names = names
            self._cursor = None
            table.clear(columns=True)
            table.add_column("", width=name_width)
            for index in range(len(names)):
                table.add_column(f"{index + 1:>2}", width=_CELL_WIDTH)
            table.add_rows(rows)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell != table.get_cell_at(Coordinate(row, column)):
                    table.update_cell_at(Coordinate(row, column), cell)


def _cells(document: Document, cursor: tuple[int, int], name_width: int) -> list[list[Text]]:
    names = document.level.layers
    pairs = layers.meeting_pairs(document)
    rows = []
    for row, name in enumerate(names):
        number = (f"{row + 1:>2} ", Style(color=f"#{layer_colour(row):06x}"))
        cells = [Text.assemble(number, (fit(name, name_width - 3), KEY if row == cursor[0] else TEXT))]
        for column, other in enumerate(names):
            pair = frozenset((name, other))
            text, style = ("[ ]", FAINT) if pair not in pairs else ("(x)", LABEL) if pairs[pair] else ("[x]", GOOD)
            if (row, column) == cursor:
                style = Style()  # the table's cursor colours it
            elif (column, row) == cursor:
                style += RAISED
            cells.append(Text.assemble((text, style)))
        rows.append(cells)
    return rows


def _column_names(names: tuple[str, ...], chosen: int, indent: int) -> Content:
    """Write each name on a line of its own, with a rule down to its column."""
    rules = [(" │ ", "" if column == chosen else "$faint") for column in range(len(names))]
    lines = []
    for column, name in enumerate(names):
        label = (f" {blank_controls(name)}", "bold #ffffff" if column == chosen else "$label")
        lines.append(Content.assemble(" " * indent, *rules[:column], label))
    return Content("\n").join(lines)


def _describe_pair(document: Document, one: str, other: str, width: int) -> Content:
    pairs = layers.meeting_pairs(document)
    pair = frozenset((one, other))
    summary = f"{one} {'meets' if pair in pairs else 'does not meet'} {other}"
    if pairs.get(pair):
        summary += f", says {pairs[pair]}"
    users = ", ".join(layers.users_of(document, one)) or "nothing"
    return Content.assemble(fit(summary, width), "\n", (fit(f"{one} is used by {users}", width), "$label"))
