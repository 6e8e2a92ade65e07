"""The debugger's own keys."""

from tui_shmup.ui.debugger.rows import Rows
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Span
from tui_shmup.ui.widgets.palette import KEY, LABEL

_KEY_WIDTH = 10


def keys_page(state: DebuggerState, rows: Rows) -> None:
    label = state.keymap.label
    sections = {
        "PANELS": (
            ("1 to 0", "open a panel"),
            ("arrows", "cursor, when paused"),
            ("tab", "cursor, at any time"),
            ("enter", "press; or click"),
            (f"{label('panel_up')} {label('panel_down')}", "scroll; or the wheel"),
            (label("pick"), "pick on the field"),
            ("/", "filter the actors"),
            (label("gizmos"), "draw the colliders"),
        ),
        "TIME": (
            (label("pause"), "pause; resume from here"),
            ("[ ]", "a tick back, forward"),
            ("{ }", "a second"),
            ("< >", "ten seconds"),
            ("home end", "the start, the end"),
            ("- +", "slower, faster"),
            (label("watch"), "watch the recording"),
            (label("fatal_hit"), "go to the fatal hit"),
        ),
    }
    for title, keys in sections.items():
        rows.heading(title)
        for key, meaning in keys:
            rows.add(Span(f"{key} ".ljust(_KEY_WIDTH), KEY), Span(meaning, LABEL))
