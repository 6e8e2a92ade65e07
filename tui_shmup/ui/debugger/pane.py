"""A window onto a panel's rows, with a cursor that moves from button to button."""

from tui_shmup.ui.debugger.rows import RowKey, Rows
from tui_shmup.ui.widgets.buttons import Callback, Row, Span
from tui_shmup.ui.widgets.palette import CHOSEN, GOLD

_FEWEST_ROWS = 4  # that a footer leaves to the rows that scroll


def _buttons(row: Row) -> list[Callback]:
    """List the callbacks of a row's buttons. Spans that share a callback are one button."""
    return list(dict.fromkeys(span.callback for span in row if span.callback))


class Pane:
    def __init__(self) -> None:
        self._rows = Rows(0)
        self._height = 1  # rows in view, without the footer
        self._top = 0
        self._row = 0  # the cursor's
        self._button = 0  # counted along that row
        self._key: RowKey | None = None

    def view(self, rows: Rows, height: int, *, focused: bool) -> list[Row]:
        """Take the panel's present rows, and return exactly `height` of them."""
        footer = rows.footer[: max(height - len(rows.header) - _FEWEST_ROWS, 0)]
        room = max(height - len(rows.header) - len(footer), 1)
        overflows = len(rows) > room
        self._rows = rows
        self._height = max(room - overflows, 1)
        if self._key is not None and (index := rows.index_of(self._key)) is not None:
            self._row = index
            self._reveal()
        self._top = max(min(self._top, len(rows) - self._height), 0)
        shown = {index: rows[index] for index in range(self._top, min(self._top + self._height, len(rows)))}
        if usable := [index for index, row in shown.items() if _buttons(row)]:
            self._row = min(usable, key=lambda index: abs(index - self._row))
            if focused:
                shown[self._row] = self._with_cursor(shown[self._row])
        lines = list(shown.values())
        if overflows:
            lines.append(self._position())
        return [*rows.header, *lines, *[()] * (room - len(lines)), *footer][:height]

    def clear(self) -> None:
        self._rows = Rows(0)

    def move(self, step: int) -> None:
        """Move the cursor to the next row above or below that has a button. Where there is none, scroll."""
        last = self._top + self._height if step > 0 else self._top - 1
        for index in range(self._row + step, last + step, step):
            if 0 <= index < len(self._rows) and _buttons(self._rows[index]):
                self._row = index
                self._key = self._rows.key_at(index)
                self._reveal()
                return
        self.scroll(step)

    def move_along(self, step: int) -> None:
        self._button = max(min(self._place() + step, len(self._choices()) - 1), 0)

    def move_on(self, step: int) -> None:
        """Move the cursor to the next button in reading order."""
        if 0 <= self._place() + step < len(self._choices()):
            self.move_along(step)
        else:
            self.move(step)
            self._button = 0 if step > 0 else max(len(self._choices()) - 1, 0)

    def scroll(self, rows: int) -> None:
        self._top = max(min(self._top + rows, len(self._rows) - self._height), 0)
        self._key = None

    def turn_page(self, step: int) -> None:
        self.scroll(step * self._height)

    def press(self) -> None:
        if self._top <= self._row < self._top + self._height and (choices := self._choices()):
            choices[self._place()]()

    def point_at(self, line: int, button: int) -> None:
        """Put the cursor where the mouse clicked: on a line of the last view."""
        line -= len(self._rows.header)
        if 0 <= line < self._height and self._top + line < len(self._rows):
            self._row = self._top + line
            self._button = button
            self._key = self._rows.key_at(self._row)

    def _choices(self) -> list[Callback]:
        return _buttons(self._rows[self._row]) if self._row < len(self._rows) else []

    def _place(self) -> int:
        return min(self._button, max(len(self._choices()) - 1, 0))

    def _reveal(self) -> None:
        self._top = max(min(self._top, self._row), self._row - self._height + 1)

    def _with_cursor(self, row: Row) -> Row:
        buttons = _buttons(row)
        chosen = buttons[min(self._button, len(buttons) - 1)]
        first = next(span for span in row if span.callback == chosen)
        return [span._replace(style=CHOSEN) if span is first else span for span in row]

    def _position(self) -> Row:
        above, below = self._top, len(self._rows) - self._top - self._height
        return [
            Span(f"▲ {above:,} more  " if above else "", GOLD, lambda: self.turn_page(-1)),
            Span(f"▼ {below:,} more" if below else "", GOLD, lambda: self.turn_page(1)),
        ]
