"""The picture of the level, and what the mouse does on it."""

from textual import events
from textual.geometry import Offset

from tui_shmup.editor import tools
from tui_shmup.geometry.trig import Point
from tui_shmup.ui.editor.buttons import LEFT_BUTTON
from tui_shmup.ui.editor.camera import EditorCamera
from tui_shmup.ui.editor.context import EditorContext
from tui_shmup.ui.editor.dialogs.form import FORM_WIDTH
from tui_shmup.ui.widgets.field import FieldView


class LevelView(FieldView):
    """A drag moves what was pressed. On nothing, or with another button, it pans."""

    def __init__(self, editor: EditorContext, camera: EditorCamera) -> None:
        super().__init__()
        self.camera = camera
        self._editor = editor
        self._pressed_at = Offset()
        self._panning = False
        self._form_pan = 0  # columns

    def pan_clear_of_form(self) -> None:
        """A form covers the right of the picture, so pan if what it is about would be hidden."""
        free = self.app.size.width - FORM_WIDTH
        column, _ = self.camera.view.to_cell(self._editor.selection.cursor)
        self._form_pan = column - free // 2 if column >= free - 2 else 0
        self.camera.pan(self._form_pan, 0)

    def undo_form_pan(self) -> None:
        self.camera.pan(-self._form_pan, 0)
        self._form_pan = 0

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_at = event.screen_offset
        self._panning = True
        self.capture_mouse()
        if event.button == LEFT_BUTTON:
            self._editor.attempt(lambda: self._press(self._point(event)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._editor.attempt(lambda: self._drag(event.screen_offset))
        elif self._editor.selection.sketch is not None:
            self._editor.attempt(lambda: self._aim(self._point(event)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self.app.mouse_captured is self:
            self._editor.attempt(lambda: self._drag(event.screen_offset))
            self.release_mouse()
            self._editor.attempt(self._editor.selection.release)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._zoom(1, event)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._zoom(-1, event)

    def _zoom(self, steps: int, event: events.MouseEvent) -> None:
        if self.app.mouse_captured is None:
            self._editor.attempt(lambda: self.camera.zoom(steps, self._point(event)))

    def _point(self, event: events.MouseEvent) -> Point:
        return self.camera.view.to_world(*(event.screen_offset - self.region.offset))

    def _aim(self, point: Point) -> None:
        self._editor.selection.cursor = self._editor.selection.snapped(point)

    def _press(self, point: Point) -> None:
        selection = self._editor.selection
        if selection.sketch is not None:
            tools.sketch_point(selection, point, self.camera.pick_radius)
            self._editor.file.protect(tools.sketch_edit(selection))
        else:
            selection.press(point, self.camera.pick_radius)
            self._panning = selection.handle is None

    def _drag(self, to: Offset) -> None:
        columns, rows = to - self._pressed_at
        if self._panning:
            self.camera.pan(-columns, -rows)
            self._pressed_at = to
        elif columns or rows or self._editor.selection.document.pending:
            self._editor.selection.drag((columns / self.camera.scale, -2 * rows / self.camera.scale))
