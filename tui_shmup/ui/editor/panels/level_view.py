"""The picture of the level. It reports the mouse in cells from its own top left corner."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Offset
from textual.message import Message

from tui_shmup.geometry.trig import Point
from tui_shmup.ui.editor.camera import EditorCamera
from tui_shmup.ui.editor.dialogs.form import FORM_WIDTH
from tui_shmup.ui.widgets.field import FieldView

LEFT_BUTTON = 1


class LevelView(FieldView):
    @dataclass
    class Pressed(Message):
        cell: Offset
        is_left_button: bool

    @dataclass
    class Dragged(Message):
        cell: Offset

    class Released(Message):
        pass

    @dataclass
    class Hovered(Message):
        cell: Offset

    @dataclass
    class Zoomed(Message):
        cell: Offset
        steps: int

    def __init__(self, camera: EditorCamera) -> None:
        super().__init__()
        self.camera = camera
        self._form_pan = 0  # columns

    def pan_clear_of_form(self, point: Point) -> None:
        """Pan if a form, which covers the right of the picture, would hide this point."""
        free = self.app.size.width - FORM_WIDTH
        column, _ = self.camera.view.to_cell(point)
        self._form_pan = column - free // 2 if column >= free - 2 else 0
        self.camera.pan(self._form_pan, 0)

    def undo_form_pan(self) -> None:
        self.camera.pan(-self._form_pan, 0)
        self._form_pan = 0

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self.post_message(self.Pressed(self._cell(event), event.button == LEFT_BUTTON))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._cell(event)
        self.post_message(self.Dragged(cell) if self.app.mouse_captured is self else self.Hovered(cell))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self.app.mouse_captured is self:
            self.release_mouse()
            self.post_message(self.Dragged(self._cell(event)))
            self.post_message(self.Released())

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._zoom(1, event)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._zoom(-1, event)

    def _zoom(self, steps: int, event: events.MouseEvent) -> None:
        if self.app.mouse_captured is None:
            self.post_message(self.Zoomed(self._cell(event), steps))

    def _cell(self, event: events.MouseEvent) -> Offset:
        return event.screen_offset - self.region.offset
