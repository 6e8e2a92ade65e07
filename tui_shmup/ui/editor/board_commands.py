"""The keys of the three modes that show the level: outlines, actors and waves."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.edits import placing
from tui_shmup.editor.edits.handles import WHOLE
from tui_shmup.editor.edits.items import Item
from tui_shmup.editor.edits.waves import start_of
from tui_shmup.editor.selection import GRIDS, Selection
from tui_shmup.ui.editor.board import Board
from tui_shmup.ui.editor.context import EditorCommand, EditorContext
from tui_shmup.ui.editor.dialogs import Choice, Chooser
from tui_shmup.ui.editor.form import Form
from tui_shmup.ui.editor.timeline import Timeline
from tui_shmup.ui.widgets.buttons import Callback

_ARROWS = {"left": (-1, 0), "up": (0, 1), "down": (0, -1), "right": (1, 0)}
_PAN_KEYS = {"H": (-1, 0), "J": (0, 1), "K": (0, -1), "L": (1, 0)}
_STRIDE = 4  # steps, with shift
_BEAT = 0.25  # seconds
_LEAP = 2.0


class BoardCommands:
    def __init__(self, desk: EditorContext, board: Board, timeline: Timeline) -> None:
        self._desk, self._bench, self._board, self._timeline = desk, desk.bench, board, timeline

    @property
    def commands(self) -> list[EditorCommand]:
        if self._bench.sketch is not None:
            return [*self._drawing(), *self._moving(), *self._viewing()]
        own = {"outlines": self._outlines, "actors": self._actors, "waves": self._waves}[self._bench.subject]
        return [*own(), *self._selecting(), *self._moving(), *self._viewing()]

    @property
    def view_buttons(self) -> list[EditorCommand]:
        snap = f"Snap to {self._bench.grid:g}" if self._bench.grid else "Snap is off"
        labels = zip(self._viewing(), (snap, "Out", "In", "Fit"), strict=False)
        return [command._replace(button=label) for command, label in labels]

    def take(self, item: Item) -> None:
        tools.finish(self._bench)
        self._bench.take(item)
        self._board.lens.reveal(self._bench.cursor)

    def _outlines(self) -> list[EditorCommand]:
        return [
            EditorCommand(("n",), partial(tools.start_sketch, self._bench), "Draw a new outline", "New"),
            EditorCommand(("a", "insert"), self._then_reveal(tools.add_point), "Add a point", "Add point"),
            EditorCommand(("x", "delete", "backspace"), self._delete, "Delete a point, or all", "Delete"),
            EditorCommand(("m",), self._hold_whole, "Hold the whole outline", "Move all"),
            EditorCommand(("e",), self._edit, "Edit its components", "Edit"),
            EditorCommand(("c",), self._then_reveal(tools.copy), "Copy it", "Copy"),
        ]

    def _actors(self) -> list[EditorCommand]:
        return [EditorCommand(("a", "insert"), self._place, "Place one at the cursor", "Place"), *self._whole_items()]

    def _waves(self) -> list[EditorCommand]:
        scrub, (edit, delete, *rest) = self._timeline.scrub, self._whole_items()
        return [
            EditorCommand(("a", "insert"), self._place, "Add a wave, now and here", "Add"),
            edit,
            delete,
            EditorCommand(("j",), partial(self._retime, -_BEAT), "Make it earlier or later", "Earlier"),
            EditorCommand(("k",), partial(self._retime, _BEAT), "Make it earlier or later", "Later"),
            EditorCommand(("space",), self._timeline.run_or_stop, "Run or stop the time", "Run"),
            EditorCommand((",",), partial(scrub, -_BEAT), "Scrub a little, or a lot"),
            EditorCommand((".",), partial(scrub, _BEAT), "Scrub a little, or a lot"),
            EditorCommand(("<",), partial(scrub, -_LEAP), "Scrub a little, or a lot"),
            EditorCommand((">",), partial(scrub, _LEAP), "Scrub a little, or a lot"),
            EditorCommand(("home",), partial(self._go_to, end=False), "The start, the last wave"),
            EditorCommand(("end",), partial(self._go_to, end=True), "The start, the last wave"),
            *rest,
        ]

    def _whole_items(self) -> list[EditorCommand]:
        return [
            EditorCommand(("e",), self._edit, "Edit its components", "Edit"),
            EditorCommand(("x", "delete", "backspace"), self._delete, "Delete it, or a point", "Delete"),
            EditorCommand(("c",), self._then_reveal(tools.copy), "Copy it", "Copy"),
            EditorCommand(("p",), self._then_reveal(tools.add_point), "Add a point to its path", "Path point"),
        ]

    def _drawing(self) -> list[EditorCommand]:
        return [
            EditorCommand(("enter", "space", "a"), self._sketch, "Add a point at the cursor", "Add point"),
            EditorCommand(("c",), partial(tools.close_sketch, self._bench), "Close the outline", "Close"),
            EditorCommand(("escape",), partial(tools.abandon_sketch, self._bench), "Give it up", "Cancel"),
        ]

    def _selecting(self) -> list[EditorCommand]:
        bench = self._bench
        return [
            EditorCommand(("enter",), self._take_or_let_go, "Take hold, or let go"),
            EditorCommand(("escape",), bench.let_go, "Let go, then deselect"),
            EditorCommand(("tab",), partial(self._cycle_item, 1), "Next (shift: previous)"),
            EditorCommand(("shift+tab",), partial(self._cycle_item, -1)),
            EditorCommand(("[",), partial(self._cycle_handle, -1), "Previous or next handle"),
            EditorCommand(("]",), partial(self._cycle_handle, 1), "Previous or next handle"),
        ]

    def _moving(self) -> list[EditorCommand]:
        steps = [
            EditorCommand((key,), partial(self._nudge, *way, 1), "Move (shift: 4 steps)")
            for key, way in _ARROWS.items()
        ]
        return steps + [
            EditorCommand((f"shift+{key}",), partial(self._nudge, *way, _STRIDE)) for key, way in _ARROWS.items()
        ]

    def _viewing(self) -> list[EditorCommand]:
        return [
            EditorCommand(("g",), self._next_grid, "Snap to a grid"),
            EditorCommand(("-",), partial(self._zoom, -1), "Zoom out or in"),
            EditorCommand(("+", "="), partial(self._zoom, 1), "Zoom out or in"),
            EditorCommand(("f",), self._fit, "Fit it, or all, in view"),
            *(EditorCommand((key,), partial(self._pan, *way), "Pan") for key, way in _PAN_KEYS.items()),
            EditorCommand(("pageup",), partial(self._pan, 0, -3)),
            EditorCommand(("pagedown",), partial(self._pan, 0, 3)),
        ]

    def _then_reveal(self, tool: Callable[[Selection], None]) -> Callback:
        def run() -> None:
            tool(self._bench)
            self._board.lens.reveal(self._bench.cursor)

        return run

    def _nudge(self, dx: int, dy: int, steps: int) -> None:
        self._bench.nudge(dx * steps, dy * steps, self._board.lens.step)
        self._board.lens.reveal(self._bench.cursor)

    def _cycle_item(self, step: int) -> None:
        self._bench.cycle_item(step)
        self._board.lens.reveal(self._bench.cursor)

    def _cycle_handle(self, step: int) -> None:
        self._bench.cycle_handle(step)
        self._board.lens.reveal(self._bench.cursor)

    def _take_or_let_go(self) -> None:
        if self._bench.handle:
            self._bench.let_go()
        else:
            self._bench.press(self._bench.cursor, self._board.lens.reach)

    def _hold_whole(self) -> None:
        cursor = self._bench.cursor
        self._bench.select(self._bench.require_selected().key, WHOLE)
        self._bench.cursor = cursor  # its `at` may be far from its points

    def _sketch(self) -> None:
        tools.sketch_point(self._bench, self._bench.cursor, self._board.lens.step / 2)
        self._desk.file.protect(tools.sketch_edit(self._bench))

    def _delete(self) -> None:
        tools.delete(self._bench)
        self._desk.say("Deleted; u brings it back")

    def _edit(self) -> None:
        self._bench.release()
        item = self._bench.require_selected()
        self._board.make_room_beside_form()
        self._desk.open(Form(self._desk, item.key, item.label))

    def _place(self) -> None:
        bench, document = self._bench, self._bench.document
        choices = [
            Choice(name, partial(tools.place_prefab, bench, name), placing.describe_prefab(document, name))
            for name in sorted(document.level.prefabs)
        ]
        if bench.subject == "actors":
            for name, stencil in placing.STENCILS.items():
                label = f"{name} (plain)" if name in document.level.prefabs else name
                choices.append(Choice(label, partial(tools.place_stencil, bench, name), stencil.about))
        if not choices:
            raise EditError("A wave needs a prefab; add one under 5 Level")
        title = f"Add a wave at {bench.time:g} s" if bench.subject == "waves" else "Place at the cursor"
        self._desk.open(Chooser(title, choices, self._desk.attempt))

    def _retime(self, seconds: float) -> None:
        self._bench.retime(start_of(self._bench.require_selected()) + seconds)

    def _go_to(self, *, end: bool) -> None:
        self._bench.time = start_of(self._bench.items[-1]) if end and self._bench.items else 0

    def _next_grid(self) -> None:
        self._bench.grid = GRIDS[(GRIDS.index(self._bench.grid) + 1) % len(GRIDS)]

    def _zoom(self, steps: int) -> None:
        self._board.lens.zoom(steps, self._bench.cursor)

    def _pan(self, across: int, down: int) -> None:
        """By a quarter of the picture. A free cursor comes along."""
        lens, bench = self._board.lens, self._bench
        before = lens.centre
        lens.pan(across * lens.size[0] // 4, down * lens.size[1] // 4)
        if bench.handle is None:
            x, y = np.add(bench.cursor, np.subtract(lens.centre, before)).tolist()
            bench.cursor = bench.snapped((x, y))

    def _fit(self) -> None:
        self._board.lens.fit(tools.extent(self._bench))
