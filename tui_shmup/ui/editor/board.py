"""The picture of the level, and what the mouse does on it."""

from textual import events
from textual.geometry import Offset

from tui_shmup.editor import tools
from tui_shmup.geometry.trig import Point
from tui_shmup.ui.editor.buttons import LEFT_BUTTON
from tui_shmup.ui.editor.camera import EditorCamera
from tui_shmup.ui.editor.context import EditorContext
from tui_shmup.ui.editor.form import FORM_WIDTH
from tui_shmup.ui.widgets.field import FieldView


class Board(FieldView):
    """A drag moves what was pressed. On nothing, or with another button, it pans."""

    def __init__(self, desk: EditorContext, lens: EditorCamera) -> None:
        super().__init__()
        self.lens = lens
        self._desk = desk
        self._pressed_at = Offset()
        self._panning = False
        self._made_room = 0  # columns

    def make_room_beside_form(self) -> None:
        """A form covers the right of the picture, so pan if what it is about would be hidden."""
        free = self.app.size.width - FORM_WIDTH
        column, _ = self.lens.view.to_cell(self._desk.bench.cursor)
        self._made_room = column - free // 2 if column >= free - 2 else 0
        self.lens.pan(self._made_room, 0)

    def take_room_back(self) -> None:
        self.lens.pan(-self._made_room, 0)
        self._made_room = 0

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_at, self._panning = event.screen_offset, True
        self.capture_mouse()
        if event.button == LEFT_BUTTON:
            self._desk.attempt(lambda: self._press(self._point(event)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._desk.attempt(lambda: self._drag(event.screen_offset))
        elif self._desk.bench.sketch is not None:
            self._desk.attempt(lambda: self._aim(self._point(event)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self.app.mouse_captured is self:
            self._desk.attempt(lambda: self._drag(event.screen_offset))
            self.release_mouse()
            self._desk.attempt(self._desk.bench.release)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._zoom(1, event)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._zoom(-1, event)

    def _zoom(self, steps: int, event: events.MouseEvent) -> None:
        if self.app.mouse_captured is None:
            self._desk.attempt(lambda: self.lens.zoom(steps, self._point(event)))

    def _point(self, event: events.MouseEvent) -> Point:
        return self.lens.view.to_world(*(event.screen_offset - self.region.offset))

    def _aim(self, point: Point) -> None:
        self._desk.bench.cursor = self._desk.bench.snapped(point)

    def _press(self, point: Point) -> None:
        bench = self._desk.bench
        if bench.sketch is not None:
            tools.sketch_point(bench, point, self.lens.reach)
            self._desk.file.protect(tools.sketch_edit(bench))
        else:
            bench.press(point, self.lens.reach)
            self._panning = bench.handle is None

    def _drag(self, to: Offset) -> None:
        columns, rows = to - self._pressed_at
        if self._panning:
            self.lens.pan(-columns, -rows)
            self._pressed_at = to
        elif columns or rows or self._desk.bench.document.pending:
            self._desk.bench.drag((columns / self.lens.scale, -2 * rows / self.lens.scale))
