"""The keys of the mode in use, and what the mouse does in it."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.editor.dialogs.basic import EditorDialog
from tui_shmup.ui.widgets.lines import fit

_KEYS_WIDTH = 11
_COLUMN_WIDTH = 38
_ON_THE_LEVEL = "Drag the sky, or anything with the right button, to pan. The wheel zooms."
_MOUSE = {
    "outlines": f"Drag a point, or the inside to move it all. Press on an edge to add a point. {_ON_THE_LEVEL}",
    "actors": f"Drag an actor to move it, and its square handle to size it. {_ON_THE_LEVEL}",
    "waves": "Drag on the ruler to scrub, a bar to change its time, and a ring to change where the wave comes.",
    "layers": "Click a box to tick it, and a name to choose its row. (x) is ticked in an included file.",
}


class EditorHelp(EditorDialog):
    def __init__(self, mode: str, commands: Sequence[EditorCommand]) -> None:
        super().__init__()
        self._mode = mode
        self._commands = commands

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title = f"Keys for {self._mode}"
            box.border_subtitle = "esc closes"
            yield Static(Content("\n").join([*self._table(), Content(), Content.styled(_MOUSE[self._mode], "$label")]))

    def on_key(self, event: events.Key) -> None:
        if event.key in ("enter", "question_mark", "f1", "q"):
            event.stop()
            self.action_close()

    def on_click(self) -> None:
        self.action_close()

    def _table(self) -> list[Content]:
        keys: dict[str, list[str]] = {}
        for command in self._commands:
            if command.help:
                keys.setdefault(command.help, []).append(command.shown_key)
        entries = [
            Content.assemble((fit(" ".join(shown), _KEYS_WIDTH), "$primary"), fit(text, _COLUMN_WIDTH - _KEYS_WIDTH))
            for text, shown in keys.items()
        ]
        if self.app.size.width < 2 * _COLUMN_WIDTH + 4:
            return entries
        half = (len(entries) + 1) // 2
        return [Content("").join(entries[row::half]) for row in range(half)]
