"""How the game is played, and then the keys in force."""

import math

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.keys import is_repeat
from tui_shmup.terminal.sequences import REPAIR_BY_COMMAND, REPAIR_BY_TERMINAL
from tui_shmup.terminal.sizes import FULL_SIZE
from tui_shmup.ui.base.screens import Dialog
from tui_shmup.ui.controls.hints import steering_hint
from tui_shmup.ui.controls.keymap import ACTIONS
from tui_shmup.ui.widgets.lines import fit

TERM_WIDTH = 9
LABEL_WIDTH = 14
KEYS_WIDTH = 10
# Each fits on one line in the smallest window.
RULES = {
    "Core": "Only the dot at your ship's centre can be hit.",
    "Focus": "Fly slowly, see the core, and tighten your fire.",
    "Graze": "Near misses raise a gem's worth. A hit halves it.",
    "Gems": "Big kills turn bullets to gems. Fly high for them.",
    "Chain": "Where a level has one, kills multiply the score.",
    "Pickups": "Fly into them for power, bombs, HP and points.",
}
DEBUGGER_ACTIONS = ("inspect", "gizmos", "panel_up", "panel_down", "pick", "watch", "fatal_hit")


class HelpScreen(Dialog):
    CSS = "HelpScreen > .dialog { width: 78; }"

    def compose(self) -> ComposeResult:
        columns, rows = self.app.size
        game_keys = self._entries([name for name in ACTIONS if name not in DEBUGGER_ACTIONS])
        other_keys = [*self._entries(list(DEBUGGER_ACTIONS)), ("Quit at once", "ctrl+c")]
        if not self.app.profile.kiosk:
            other_keys.append(("Suspend", "ctrl+z"))
        table_columns = 3 if columns >= FULL_SIZE[0] else 2
        lines = [
            *(_definition(term, text) for term, text in RULES.items()),
            *self._steering_notes(),
            _heading("KEYS"),
            *_table(game_keys, table_columns),
            _heading("DEBUGGER AND TERMINAL"),
            *_table(other_keys, table_columns),
            *self._repair_advice(),
        ]
        with VerticalScroll(classes="dialog") as box:
            box.border_title = "How to play"
            box.border_subtitle = "esc closes" if len(lines) + 2 <= rows else "↓ more, esc closes"
            yield Static(Content("\n").join(lines))

    def on_key(self, event: events.Key) -> None:
        if event.key in ("escape", "enter") or self.app.keymap.action_for(event) in ("help", "quit", "pause"):
            event.stop()
            if self.is_active and not is_repeat(event):
                self.dismiss()

    def _entries(self, actions: list[str]) -> list[tuple[str, str]]:
        return [(ACTIONS[name].label, self.app.keymap.labels(name)) for name in actions]

    def _steering_notes(self) -> list[Content]:
        releases = connection_of(self.app).reports_releases
        steering = steering_hint(self.app.settings, self.app.keymap, reports_releases=releases).capitalize()
        focus = "" if releases else " Focus toggles."
        notes = [_definition("Steering", f"{steering}.{focus}")]
        if self.app.settings.mouse != "off":
            notes.append(_definition("Mouse", "Click to steer, and right-click to bomb."))
        return notes

    def _repair_advice(self) -> list[Content]:
        advice = REPAIR_BY_TERMINAL if connection_of(self.app).reports_releases else REPAIR_BY_COMMAND
        return [_heading("IF A DROPPED CONNECTION GARBLES YOUR TERMINAL"), Content(advice)]


def _heading(text: str) -> Content:
    return Content.styled(text, "bold $primary")


def _definition(term: str, text: str) -> Content:
    return Content.assemble((fit(term, TERM_WIDTH), "bold $primary"), text)


def _table(entries: list[tuple[str, str]], columns: int) -> list[Content]:
    """Lay out actions and their keys, filling one column after another."""
    rows = [Content() for _ in range(math.ceil(len(entries) / columns))]
    for index, (label, keys) in enumerate(entries):
        shown = fit(keys, max(len(keys), KEYS_WIDTH))
        rows[index % len(rows)] += Content.assemble((fit(label, LABEL_WIDTH), "$label"), (shown, "bold"), " ")
    return [row.rstrip() for row in rows]
