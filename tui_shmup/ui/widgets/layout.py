"""How the window is shared between the field and the panels beside it."""

from textual.geometry import Offset, Size

from tui_shmup.geometry.trig import Point
from tui_shmup.render.raster.viewport import Viewport
from tui_shmup.terminal.sizes import SMALLEST_SIZE

NARROWEST_HUD = 19
WIDEST_HUD = 60
NARROWEST_OF_TWO_PANELS = 30
HUD_BESIDE_DEBUG = 24
NARROWEST_DEBUG = 37
ROOMY_DEBUG = 49
WIDEST_DEBUG = 60
WIDE = 110  # columns


def is_large_enough(window: Size) -> bool:
    return window.width >= SMALLEST_SIZE[0] and window.height >= SMALLEST_SIZE[1]


def split_window(window: Size, *, debugging: bool) -> tuple[int, int]:
    """Return the widths of the field and of all that is right of it. The field gets all that it can use."""
    narrowest, widest = NARROWEST_HUD, WIDEST_HUD
    if debugging:
        hud = hud_beside_debugger(window)
        narrowest = hud + min(NARROWEST_DEBUG + max(window.width - WIDE, 0) // 3, ROOMY_DEBUG)
        widest = hud + WIDEST_DEBUG
    field, _ = Viewport.field_size(max(window.width - narrowest, 1), window.height)
    spare = window.width - field
    if not debugging and spare >= 2 * NARROWEST_OF_TWO_PANELS:
        spare //= 2
    return field, max(min(spare, widest), 0)


def left_panel_width(window: Size, field: int, side: int) -> int:
    """Return the width of the panel left of the field: none, unless `split_window` has left room for one."""
    spare = window.width - field - side
    return min(spare, WIDEST_HUD) if spare >= NARROWEST_OF_TWO_PANELS else 0


def hud_beside_debugger(window: Size) -> int:
    """Return the HUD's width while the debugger is open: none, unless the window is wide."""
    return HUD_BESIDE_DEBUG if window.width >= WIDE else 0


def field_point(field: Size, cell: Offset) -> Point:
    """Return the place under a cell of the field, relative to the camera."""
    return Viewport.fit(*field).to_world(*cell)
