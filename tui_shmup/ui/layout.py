"""How the window is shared between the field and the panel beside it."""

from textual.geometry import Offset, Size

from tui_shmup.render.viewport import Viewport
from tui_shmup.ui.controls.schemes import Vector
from tui_shmup.ui.debugger.panel import DEBUG_WIDTH

NARROWEST_HUD = 19
WIDEST_HUD = 32
WIDEST_DEBUG = 48


def split_window(window: Size, *, debugging: bool) -> tuple[int, int]:
    """The widths of the field and of the panel. The field gets all that it can use."""
    narrowest, widest = (DEBUG_WIDTH, WIDEST_DEBUG) if debugging else (NARROWEST_HUD, WIDEST_HUD)
    field, _ = Viewport.field_size(max(window.width - narrowest, 1), window.height)
    return field, max(min(window.width - field, widest), 0)


def field_point(field: Size, cell: Offset) -> Vector:
    """The place under a cell of the field, relative to the camera."""
    return Viewport.fit(*field).to_world(*cell)
