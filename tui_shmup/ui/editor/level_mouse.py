"""What the mouse does on the picture of the level."""

from textual.geometry import Offset

from tui_shmup.editor import tools
from tui_shmup.geometry.trig import Point
from tui_shmup.ui.editor.context import EditorContext
from tui_shmup.ui.editor.panels.level_view import LevelView


class LevelMouse:
    """A drag moves what was pressed. On nothing, or with another button than the left, it pans."""

    def __init__(self, editor: EditorContext, view: LevelView) -> None:
        self._editor = editor
        self._selection = editor.selection
        self._view = view
        self._pressed_at: Offset | None = None
        self._panning = False

    def press(self, cell: Offset, *, is_left_button: bool) -> None:
        self._pressed_at = cell
        self._panning = True
        if not is_left_button:
            return
        selection = self._selection
        if selection.sketch is not None:
            tools.sketch_point(selection, self._point(cell), self._view.camera.pick_radius)
            self._editor.file.write_recovery_copy(tools.sketch_edit(selection))
        else:
            selection.press(self._point(cell), self._view.camera.pick_radius)
            self._panning = selection.handle is None

    def drag(self, cell: Offset) -> None:
        if self._pressed_at is None:
            return
        camera = self._view.camera
        columns, rows = cell - self._pressed_at
        if self._panning:
            camera.pan(-columns, -rows)
            self._pressed_at = cell
        elif columns or rows or self._selection.document.pending:
            self._selection.drag((columns / camera.scale, -2 * rows / camera.scale))

    def cancel_drag(self) -> None:
        """Ignore the rest of the drag, including any messages that are still on their way."""
        self._pressed_at = None

    def move_cursor(self, cell: Offset) -> None:
        self._selection.cursor = self._selection.snapped(self._point(cell))

    def zoom(self, steps: int, cell: Offset) -> None:
        self._view.camera.zoom(steps, self._point(cell))

    def _point(self, cell: Offset) -> Point:
        return self._view.camera.view.to_world(*cell)
