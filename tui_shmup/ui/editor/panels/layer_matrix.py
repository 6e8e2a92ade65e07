"""The layers, and the matrix of which meet which."""

from functools import partial

from rich.cells import cell_len
from rich.style import Style
from textual import events

from tui_shmup.editor.edits import layers
from tui_shmup.render.passes.gizmos import layer_colour
from tui_shmup.ui.editor.buttons import RAISED, ButtonLines, Pieces
from tui_shmup.ui.editor.context import EditorCommand, EditorContext
from tui_shmup.ui.editor.dialogs.basic import TextDialog
from tui_shmup.ui.widgets.buttons import Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import CHOSEN, FAINT, GOOD, KEY, LABEL, TEXT

_CELL = 3  # columns
_LONGEST_NAME = 18
_FOOT_ROWS = 3
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class LayerMatrix(ButtonLines):
    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor.attempt)
        self._editor = editor
        self._cursor = (0, 0)  # row and column
        self._corner = (0, 0)  # the first row and column in sight

    @property
    def _names(self) -> tuple[str, ...]:
        return self._editor.file.document.level.layers

    @property
    def commands(self) -> list[EditorCommand]:
        return [
            *(EditorCommand((key,), partial(self._move, *way), "Choose a pair") for key, way in _ARROWS.items()),
            EditorCommand(("space", "enter"), self._toggle, "Tick or untick it", "Tick"),
            EditorCommand(("a",), self._add, "Add a layer", "Add layer"),
            EditorCommand(("e",), self._rename, "Rename the row's layer", "Rename"),
            EditorCommand(("x", "delete"), self._remove, "Remove the row's layer", "Remove"),
        ]

    def describe(self) -> None:
        names = self._names
        width, height = self.size
        self._move(0, 0)
        name_width = min(max(map(cell_len, names)), _LONGEST_NAME) + 5
        has_stairs = 2 * len(names) + _FOOT_ROWS <= height
        rows = self._in_sight(0, height - _FOOT_ROWS - 1)
        columns = self._in_sight(1, (width - name_width) // _CELL)
        self._corner = rows.start, columns.start
        heads = [self._stair(column, columns) for column in columns] if has_stairs else [self._numbers(columns)]
        lines = [[Span(" " * name_width), *head] for head in heads]
        lines += [self._row(row, columns, name_width) for row in rows]
        self.show_rows([*lines, [], *self._foot(width)])

    def on_mouse_scroll_up(self, _event: events.MouseScrollUp) -> None:
        self.attempt(partial(self._move, -1, -1))

    def on_mouse_scroll_down(self, _event: events.MouseScrollDown) -> None:
        self.attempt(partial(self._move, 1, 1))

    def _in_sight(self, axis: int, room: int) -> range:
        room = min(max(room, 1), len(self._names))
        cursor = self._cursor[axis]
        first = min(max(self._corner[axis], cursor - room + 1), cursor, len(self._names) - room)
        return range(first, first + room)

    def _stair(self, column: int, columns: range) -> Pieces:
        risers = [Span(" │ ", TEXT if left == self._cursor[1] else FAINT) for left in range(columns.start, column)]
        return [*risers, Span(f" {self._names[column]}", KEY if column == self._cursor[1] else LABEL)]

    def _numbers(self, columns: range) -> Pieces:
        return [Span(f"{column + 1:>2} ", KEY if column == self._cursor[1] else LABEL) for column in columns]

    def _row(self, row: int, columns: range, name_width: int) -> Pieces:
        pairs = layers.meeting_pairs(self._editor.file.document)
        name = self._names[row]
        choose = partial(self._choose, row, self._cursor[1])
        spans = [
            Span(f"{row + 1:>2} ", Style(color=f"#{layer_colour(row):06x}"), choose),
            Span(fit(name, name_width - 3), KEY if row == self._cursor[0] else TEXT, choose),
        ]
        for column in columns:
            pair = frozenset((name, self._names[column]))
            text, style = ("[ ]", FAINT) if pair not in pairs else ("(x)", LABEL) if pairs[pair] else ("[x]", GOOD)
            if (row, column) == self._cursor:
                style = CHOSEN
            elif (column, row) == self._cursor:
                style += RAISED
            spans.append(Span(text, style, partial(self._click, row, column)))
        return spans

    def _foot(self, width: int) -> list[Pieces]:
        document = self._editor.file.document
        one, other = self._pair
        pairs = layers.meeting_pairs(document)
        pair = frozenset((one, other))
        verdict = f"{one} {'meets' if pair in pairs else 'does not meet'} {other}"
        if pairs.get(pair):
            verdict += f", says {pairs[pair]}"
        users = ", ".join(layers.users_of(document, one)) or "nothing"
        return [[Span(fit(verdict, width))], [Span(fit(f"{one} is used by {users}", width), LABEL)]]

    @property
    def _pair(self) -> tuple[str, str]:
        self._move(0, 0)  # an undo may have taken a layer away
        return self._names[self._cursor[0]], self._names[self._cursor[1]]

    def _choose(self, row: int, column: int) -> None:
        last = len(self._names) - 1
        self._cursor = min(max(row, 0), last), min(max(column, 0), last)

    def _move(self, down: int, across: int) -> None:
        self._choose(self._cursor[0] + down, self._cursor[1] + across)

    def _click(self, row: int, column: int) -> None:
        self._choose(row, column)
        self._toggle()

    def _toggle(self) -> None:
        document = self._editor.file.document
        document.apply(layers.toggle_pair(document, *self._pair))

    def _add(self) -> None:
        document = self._editor.file.document

        def add(name: str) -> None:
            document.apply(layers.add_layer(document, name.strip()))
            self._choose(len(self._names) - 1, 0)

        self._editor.open(TextDialog("New layer", "", add))

    def _rename(self) -> None:
        document = self._editor.file.document
        old, _ = self._pair
        layers.require_own(document, old)
        self._editor.open(
            TextDialog("Rename", old, lambda new: document.apply(layers.rename_layer(document, old, new.strip())))
        )

    def _remove(self) -> None:
        document = self._editor.file.document
        name, _ = self._pair
        document.apply(layers.remove_layer(document, name))
        self._editor.say(f"Removed {name}")
