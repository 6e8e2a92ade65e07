"""What the play screen shows: the field, the panels beside it and the notices over it."""

from collections.abc import Callable

from msgspec.structs import replace
from textual import getters
from textual.containers import Container, Horizontal

from tui_shmup.play.pauses import Pauses
from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.sizes import SMALLEST_SIZE
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.controls.hints import steering_hint
from tui_shmup.ui.debugger.marks import draw_marks
from tui_shmup.ui.debugger.panel import SPLIT_FROM, DebugPanel
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.debugger.time_bar import TIME_BAR_HEIGHT, TimeBar
from tui_shmup.ui.debugger.time_controls import TimeControls
from tui_shmup.ui.play.boss_warning import BossWarning
from tui_shmup.ui.play.hud import Hud
from tui_shmup.ui.play.load_monitor import LoadMonitor
from tui_shmup.ui.play.notices import notice
from tui_shmup.ui.widgets.banner import Banner
from tui_shmup.ui.widgets.field import FieldView
from tui_shmup.ui.widgets.layout import hud_beside_debugger, split_window
from tui_shmup.ui.widgets.lines import blank_controls

PANEL_TICKS = 6  # panels go through Textual, which costs too much to do every frame
MOST_WARNINGS = 3  # at a time; more would cover the field


class PlayView(Horizontal):
    """The screen mounts `banner` and `boss_warning` itself, on a layer above this."""

    DEFAULT_CSS = """
    PlayView { align-horizontal: center; }
    PlayView #side, PlayView .edged { border-left: solid $faint; }
    PlayView #side { background: $surface; layout: horizontal; }
    PlayView FieldView, PlayView Hud, PlayView DebugPanel { width: 1fr; height: 100%; }
    PlayView Hud.beside { border-right: solid $faint; }
    """
    app = getters.app(BaseApp)

    def __init__(
        self,
        debug_state: DebuggerState,
        time: TimeControls,
        pauses: Pauses,
        *,
        debugger_acted: Callable[[], None],
        close_debugger: Callable[[], None],
    ) -> None:
        self._debug_state, self._session, self._pauses = debug_state, debug_state.session, pauses
        self.field = FieldView()
        self.hud = Hud()
        self.debug_panel = DebugPanel(debug_state, debugger_acted, close_debugger)
        self.time_bar = TimeBar(debug_state, time, debugger_acted)
        self.banner = Banner()
        self.boss_warning = BossWarning()
        self.gizmos = False
        self.load_monitor = LoadMonitor()
        self.field_is_stale = False
        self.ticks_since_panels = 0
        self._field_box = Container(Container(self.field), self.time_bar)
        self._side_box = Container(self.hud, self.debug_panel, id="side")
        self._fitted_for = (False, False)
        self._warnings_shown = 0
        super().__init__(self._field_box, self._side_box)

    @property
    def panels_are_due(self) -> bool:
        """Half as often when frames are short, and in a tall debugger, where twice as many rows can change."""
        sparing = self.load_monitor.low_detail or (self._debug_state.is_open and self.screen.size.height >= SPLIT_FROM)
        return self.ticks_since_panels >= (2 * PANEL_TICKS if sparing else PANEL_TICKS)

    def redraw(self) -> None:
        """Show the game as it is now, whatever the link and the clock say."""
        self.draw_field()
        self.update_panels()

    def fit_window(self) -> None:
        window = self.app.size
        too_small = self._pauses.too_small = window.width < SMALLEST_SIZE[0] or window.height < SMALLEST_SIZE[1]
        if too_small:
            self._session.controls.let_go()
        debugging, shows_time = self._fitted_for = self._debug_state.is_open, self._debug_state.shows_time
        field, side = split_window(window - (0, TIME_BAR_HEIGHT * shows_time), debugging=debugging)
        edged = field + side < window.width  # without colour, nothing else shows where the field ends
        self._field_box.set_class(edged, "edged")
        self._field_box.styles.width, self._side_box.styles.width = field + edged, side
        self._field_box.display = self._side_box.display = not too_small
        beside = hud_beside_debugger(window) if debugging else 0
        self.hud.display = bool(beside) or not debugging
        self.hud.styles.width = beside or None
        self.hud.set_class(bool(beside), "beside")
        self.debug_panel.display, self.time_bar.display = debugging, shows_time

    def draw_field(self) -> None:
        self.field_is_stale = False
        size = self.field.size
        if not size.area:
            return
        debug_state, renderer = self._debug_state, self._session.renderer
        look = replace(self.app.look, low_detail=self.load_monitor.low_detail)
        if renderer.look != look:
            renderer.look = look
        with debug_state.meter.frames.timing():
            selected = debug_state.debugger.selected if debug_state.is_open else None
            cells = renderer.draw(*size, gizmos=self.gizmos, selected=selected)
            if debug_state.is_open:
                draw_marks(cells, renderer.viewport(*size), look, debug_state)
            self.field.show(cells)

    def update_panels(self) -> None:
        self.ticks_since_panels = 0
        debug_state, session, pauses = self._debug_state, self._session, self._pauses
        view, keymap = session.hud, self.app.keymap
        self._show_new_warnings()
        if self._fitted_for != (debug_state.is_open, debug_state.shows_time):
            self.fit_window()
        debug_state.tune_log()
        with debug_state.meter.panels.timing():
            if self.debug_panel.display:
                self.debug_panel.describe()
            if self.time_bar.display:
                self.time_bar.describe()
            if self.hud.display:
                self.hud.describe(view, session.status, keymap, self._steering(), self._modes())
        over = self.screen.size.region if pauses.too_small else self.field.region
        # Someone who has paused with the time bar on show wants to look at the field, and the bar says the rest.
        discreet = debug_state.shows_time and pauses.by_player and not pauses.too_small
        self.banner.announce([] if discreet else notice(pauses, session, keymap, self.app.size), over)
        self.boss_warning.announce(None if pauses.too_small else view.warning, over)

    def _show_new_warnings(self) -> None:
        warnings = self._session.warnings[self._warnings_shown :]
        self._warnings_shown += len(warnings)
        for warning in warnings[:MOST_WARNINGS]:
            self.notify(blank_controls(warning), severity="warning", markup=False)

    def _steering(self) -> str | None:
        if self._session.timeline.is_replay:
            return None
        if self._session.pointer is not None:
            return "following the mouse"
        releases = connection_of(self.app).reports_releases
        if self._session.controls.focused and not releases:
            return "each tap is one pixel"
        return steering_hint(self.app.settings.scheme, self.app.keymap, reports_releases=releases)

    def _modes(self) -> list[str]:
        controls = self._session.controls
        shortage = "SLOW LINK" if self.load_monitor.blames_link else "BUSY CPU"
        modes = {
            "FOCUS": controls.focused,
            "AUTOFIRE OFF": not controls.autofire,
            shortage: self.load_monitor.low_detail,
        }
        return [mode for mode, on in modes.items() if on]
