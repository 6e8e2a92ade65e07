"""The keys of the three modes that show the level: outlines, actors and waves."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.edits import placing
from tui_shmup.editor.edits.handles import WHOLE
from tui_shmup.editor.edits.waves import start_of
from tui_shmup.editor.selection import GRIDS, Selection
from tui_shmup.ui.editor.context import EditorCommand, EditorContext
from tui_shmup.ui.editor.dialogs.basic import DialogOption, Picker
from tui_shmup.ui.editor.dialogs.form import Form
from tui_shmup.ui.editor.panels.level_view import LevelView
from tui_shmup.ui.editor.panels.wave_timeline import WaveTimeline
from tui_shmup.ui.widgets.buttons import Callback

_ARROWS = {"left": (-1, 0), "up": (0, 1), "down": (0, -1), "right": (1, 0)}
_PAN_KEYS = {"H": (-1, 0), "J": (0, 1), "K": (0, -1), "L": (1, 0)}
_SHIFT_STEPS = 4  # steps, with shift
_SMALL_TIME_STEP = 0.25  # seconds
_LARGE_TIME_STEP = 2.0


class LevelCommands:
    def __init__(self, editor: EditorContext, level_view: LevelView, timeline: WaveTimeline) -> None:
        self._editor = editor
        self._selection = editor.selection
        self._level_view = level_view
        self._timeline = timeline

    @property
    def commands(self) -> list[EditorCommand]:
        if self._selection.sketch is not None:
            return [*self._drawing(), *self._moving(), *self._viewing()]
        own = {"outlines": self._outlines, "actors": self._actors, "waves": self._waves}[self._selection.subject]
        return [*own(), *self._selecting(), *self._moving(), *self._viewing()]

    @property
    def view_buttons(self) -> list[EditorCommand]:
        snap = f"Snap to {self._selection.grid:g}" if self._selection.grid else "Snap is off"
        labels = zip(self._viewing(), (snap, "Out", "In", "Fit"), strict=False)
        return [command._replace(button=label) for command, label in labels]

    def select_listed(self, index: int) -> None:
        """Select an item by its place in the list, and bring it into view."""
        listed = self._selection.items[index : index + 1]  # the list on screen may be a moment old
        tools.finish(self._selection)
        for item in listed:
            self._selection.select_item(item)
        self._level_view.camera.reveal(self._selection.cursor)

    def _outlines(self) -> list[EditorCommand]:
        return [
            EditorCommand(("n",), partial(tools.start_sketch, self._selection), "Draw a new outline", "New"),
            EditorCommand(("a", "insert"), self._then_reveal(tools.add_point), "Add a point", "Add point"),
            EditorCommand(("x", "delete", "backspace"), self._delete, "Delete a point, or all", "Delete"),
            EditorCommand(("m",), self._select_whole, "Hold the whole outline", "Move all"),
            EditorCommand(("e",), self._edit, "Edit its components", "Edit"),
            EditorCommand(("c",), self._then_reveal(tools.copy), "Copy it", "Copy"),
        ]

    def _actors(self) -> list[EditorCommand]:
        return [EditorCommand(("a", "insert"), self._place, "Place one at the cursor", "Place"), *self._whole_items()]

    def _waves(self) -> list[EditorCommand]:
        scrub = self._selection.scrub
        edit, delete, *rest = self._whole_items()
        return [
            EditorCommand(("a", "insert"), self._place, "Add a wave, now and here", "Add"),
            edit,
            delete,
            EditorCommand(("j",), partial(self._retime, -_SMALL_TIME_STEP), "Make it earlier or later", "Earlier"),
            EditorCommand(("k",), partial(self._retime, _SMALL_TIME_STEP), "Make it earlier or later", "Later"),
            EditorCommand(("space",), self._timeline.run_or_stop, "Run or stop the time", "Run"),
            EditorCommand((",",), partial(scrub, -_SMALL_TIME_STEP), "Scrub a little, or a lot"),
            EditorCommand((".",), partial(scrub, _SMALL_TIME_STEP), "Scrub a little, or a lot"),
            EditorCommand(("<",), partial(scrub, -_LARGE_TIME_STEP), "Scrub a little, or a lot"),
            EditorCommand((">",), partial(scrub, _LARGE_TIME_STEP), "Scrub a little, or a lot"),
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
            EditorCommand(("c",), partial(tools.close_sketch, self._selection), "Close the outline", "Close"),
            EditorCommand(("escape",), partial(tools.abandon_sketch, self._selection), "Give it up", "Cancel"),
        ]

    def _selecting(self) -> list[EditorCommand]:
        selection = self._selection
        return [
            EditorCommand(("enter",), self._toggle_selection, "Take hold, or let go"),
            EditorCommand(("escape",), selection.deselect, "Let go, then deselect"),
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
            EditorCommand((f"shift+{key}",), partial(self._nudge, *way, _SHIFT_STEPS)) for key, way in _ARROWS.items()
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
            tool(self._selection)
            self._level_view.camera.reveal(self._selection.cursor)

        return run

    def _nudge(self, dx: int, dy: int, steps: int) -> None:
        self._selection.nudge(dx * steps, dy * steps, self._level_view.camera.step)
        self._level_view.camera.reveal(self._selection.cursor)

    def _cycle_item(self, step: int) -> None:
        self._selection.cycle_item(step)
        self._level_view.camera.reveal(self._selection.cursor)

    def _cycle_handle(self, step: int) -> None:
        self._selection.cycle_handle(step)
        self._level_view.camera.reveal(self._selection.cursor)

    def _toggle_selection(self) -> None:
        if self._selection.handle:
            self._selection.deselect()
        else:
            self._selection.press(self._selection.cursor, self._level_view.camera.pick_radius)

    def _select_whole(self) -> None:
        cursor = self._selection.cursor
        self._selection.select(self._selection.require_selected().key, WHOLE)
        self._selection.cursor = cursor  # its `at` may be far from its points

    def _sketch(self) -> None:
        tools.sketch_point(self._selection, self._selection.cursor, self._level_view.camera.step / 2)
        self._editor.file.write_recovery_copy(tools.sketch_edit(self._selection))

    def _delete(self) -> None:
        tools.delete(self._selection)
        self._editor.say("Deleted; u brings it back")

    def _edit(self) -> None:
        self._selection.release()
        item = self._selection.require_selected()
        self._level_view.pan_clear_of_form(self._selection.cursor)
        self._editor.open(Form(self._editor, item.key, item.label))

    def _place(self) -> None:
        selection = self._selection
        document = self._selection.document
        choices = [
            DialogOption(name, partial(tools.place_prefab, selection, name), placing.describe_prefab(document, name))
            for name in sorted(document.level.prefabs, key=str.casefold)
        ]
        if selection.subject == "actors":
            for name, preset in placing.PRESETS.items():
                label = f"{name} (plain)" if name in document.level.prefabs else name
                choices.append(DialogOption(label, partial(tools.place_preset, selection, name), preset.about))
        if not choices:
            raise EditError("A wave needs a prefab; add one under 5 Level")
        title = f"Add a wave at {selection.time:g} s" if selection.subject == "waves" else "Place at the cursor"
        self._editor.open(Picker(title, choices))

    def _retime(self, seconds: float) -> None:
        self._selection.retime(start_of(self._selection.require_selected()) + seconds)

    def _go_to(self, *, end: bool) -> None:
        self._selection.time = start_of(self._selection.items[-1]) if end and self._selection.items else 0

    def _next_grid(self) -> None:
        self._selection.grid = GRIDS[(GRIDS.index(self._selection.grid) + 1) % len(GRIDS)]

    def _zoom(self, steps: int) -> None:
        self._level_view.camera.zoom(steps, self._selection.cursor)

    def _pan(self, across: int, down: int) -> None:
        """Pan by a quarter of the picture. A free cursor comes along."""
        camera = self._level_view.camera
        selection = self._selection
        before = camera.centre
        camera.pan(across * camera.size[0] // 4, down * camera.size[1] // 4)
        if selection.handle is None:
            x, y = np.add(selection.cursor, np.subtract(camera.centre, before)).tolist()
            selection.cursor = selection.snapped((x, y))

    def _fit(self) -> None:
        self._level_view.camera.fit(tools.extent(self._selection))
