"""The keys in force."""

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.sequences import REPAIR_BY_COMMAND, REPAIR_BY_TERMINAL
from tui_shmup.ui.base.screens import Dialog
from tui_shmup.ui.controls.hints import steering_hint
from tui_shmup.ui.controls.keymap import ACTIONS
from tui_shmup.ui.widgets.lines import fit

LABEL_WIDTH = 15
KEYS_WIDTH = 14


class HelpScreen(Dialog):
    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title = "Keys"
            box.border_subtitle = "esc closes"
            yield Static(Content("\n").join([*self._key_table(), Content(), *self._notes()]))

    def on_key(self, event: events.Key) -> None:
        if event.key in ("escape", "enter") or self.app.keymap.action_for(event) in ("help", "quit", "pause"):
            event.stop()
            if self.is_active:
                self.dismiss()

    def _key_table(self) -> list[Content]:
        entries = [(action.label, self.app.keymap.labels(name)) for name, action in ACTIONS.items()]
        entries.append(("Quit at once", "ctrl+c"))
        if not self.app.profile.kiosk:
            entries.append(("Suspend", "ctrl+z"))
        half = (len(entries) + 1) // 2
        rows = [Content() for _ in range(half)]
        for index, (label, keys) in enumerate(entries):
            shown = fit(keys, max(len(keys), KEYS_WIDTH - 1))
            rows[index % half] += Content.assemble((fit(label, LABEL_WIDTH), "$label"), (shown, "bold"), " ")
        return [row.rstrip() for row in rows]

    def _notes(self) -> list[Content]:
        releases = connection_of(self.app).reports_releases
        steering = steering_hint(self.app.settings.scheme, self.app.keymap, reports_releases=releases)
        notes = [("Steering", steering)]
        if not releases:
            notes.append(("Focus", "stays on; each tap then moves one pixel"))
        if self.app.settings.mouse != "off":
            notes.append(("Mouse", "click to steer, right-click to bomb"))
        return [
            *(Content.assemble((fit(label, LABEL_WIDTH), "$label"), text) for label, text in notes),
            Content.styled("If a dropped connection garbles your terminal:", "$label"),
            Content.styled(REPAIR_BY_TERMINAL if releases else REPAIR_BY_COMMAND, "$primary"),
        ]
