"""The commands of the layers mode, and the pair of layers that they act on."""

from functools import partial

from tui_shmup.editor.edits import layers
from tui_shmup.ui.editor.context import EditorCommand, EditorContext
from tui_shmup.ui.editor.dialogs.basic import TextDialog

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class LayerCommands:
    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self._cursor = (0, 0)

    @property
    def cursor(self) -> tuple[int, int]:
        """The chosen row and column of the matrix."""
        self._choose(*self._cursor)  # an undo may have taken a layer away
        return self._cursor

    def click(self, row: int, column: int | None) -> None:
        """Toggle a pair or, with no column, choose a row."""
        self._choose(row, self._cursor[1] if column is None else column)
        if column is not None:
            self._toggle()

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

    @property
    def _pair(self) -> tuple[str, str]:
        row, column = self.cursor
        return self._names[row], self._names[column]

    def _choose(self, row: int, column: int) -> None:
        last = len(self._names) - 1
        self._cursor = min(max(row, 0), last), min(max(column, 0), last)

    def _move(self, down: int, across: int) -> None:
        self._choose(self._cursor[0] + down, self._cursor[1] + across)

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
