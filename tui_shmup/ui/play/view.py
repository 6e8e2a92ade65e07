"""What the play screen shows: the field, the panels beside it and the notices over it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from textual import getters
from textual.containers import Container, Horizontal
from textual.geometry import Size

from tui_shmup.game.game import world_of
from tui_shmup.game.views import sturdy_actors_on_screen
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.render.raster.look import Look
from tui_shmup.render.raster.viewport import OCTANTS
from tui_shmup.render.renderer import Renderer
from tui_shmup.sim.state.events import LimitReached
from tui_shmup.sim.state.inputs import Input
from tui_shmup.terminal.connection import connection_of
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.controls.hints import other_steering, steering_hint, steering_names
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.debugger.marks import draw_marks
from tui_shmup.ui.debugger.panel import SPLIT_FROM, DebugPanel
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.debugger.time_bar import TIME_BAR_HEIGHT, TimeBar
from tui_shmup.ui.play.boss_warning import BossWarning
from tui_shmup.ui.play.hud import Hud
from tui_shmup.ui.play.load_monitor import LoadMonitor
from tui_shmup.ui.play.notices import notice
from tui_shmup.ui.play.run_log import RunLog, RunLogPanel
from tui_shmup.ui.widgets.banner import Banner
from tui_shmup.ui.widgets.field import FieldView
from tui_shmup.ui.widgets.layout import hud_beside_debugger, is_large_enough, left_panel_width, split_window
from tui_shmup.ui.widgets.lines import Line, blank_controls

PANEL_TICKS = 6  # panels go through Textual, which costs too much to do every frame
BUSY_PANEL_TICKS = 40  # at half the frame rate
POOL_TICKS = 30  # between readings of the pools, most of whose lines change each time
MOST_ENEMIES = 10  # in a large panel
MOST_WARNINGS = 3  # at a time; more would cover the field


class PlayView(Horizontal, SessionObserver):
    """Only reads the session. The screen mounts `banner` and `boss_warning` itself, on a layer above this."""

    DEFAULT_CSS = """
    PlayView { align-horizontal: center; }
    PlayView #side, PlayView .edged { border-left: solid $faint; }
    PlayView #side { background: $surface; layout: horizontal; }
    PlayView FieldView, PlayView Hud, PlayView DebugPanel { width: 1fr; height: 100%; }
    PlayView Hud.beside { border-right: solid $faint; }
    """
    app = getters.app(BaseApp)

    def __init__(self, debug_state: DebuggerState, player: PlayerInput) -> None:
        self._debug_state = debug_state
        self._session = debug_state.session
        self._player = player
        self.field = FieldView()
        self.hud = Hud()
        self.log_panel = RunLogPanel()
        self._run_log = RunLog()
        self.debug_panel = DebugPanel(debug_state)
        self.time_bar = TimeBar(debug_state)
        self.banner = Banner()
        self.boss_warning = BossWarning()
        self.notice: Callable[[Keymap, Size, Mapping[str, bool]], list[Line]] = partial(notice, self._session)
        self.gizmos = False
        self.load_monitor = LoadMonitor()
        self.renderer = Renderer(self._session.game, Look())
        self._field_box = Container(Container(self.field), self.time_bar)
        self._side_box = Container(self.hud, self.debug_panel, id="side")
        self._fitted_for = (False, False)
        self._field_is_stale = False
        self._ticks_since_panels = 0
        self._pools_period = -1
        self._warnings: list[str] = []  # each different message about a limit that the level has run into
        self._warnings_shown = 0
        super().__init__(self.log_panel, self._field_box, self._side_box)
        self._session.observe(self)

    def stage_started(self) -> None:
        self._run_log.entries.clear()
        self.load_monitor.play_stopped()

    def interrupted(self) -> None:
        self.load_monitor.play_stopped()

    def game_replaced(self) -> None:
        game = self._session.game
        game.on(LimitReached, self._note_warning)
        self._run_log.follow(game)
        self.renderer.close()
        self.renderer = Renderer(game, self.renderer.look, self._session.status.own_pilot)
        self._field_is_stale = True

    def ticked(self, inputs: Sequence[Input]) -> None:
        self.renderer.advance(*inputs)
        self._field_is_stale = True

    def show_frame(self, ticks: int, *, playing: bool) -> None:
        """Draw what has changed in the last `ticks` sixtieths of a second, if the link has room for it."""
        app = self.app
        connection = connection_of(app)
        has_new_figures = app.realtime and self._debug_state.meter.read(connection.link)
        self._ticks_since_panels += ticks
        if (has_new_figures and self._debug_state.is_open) or self._session.is_seeking:
            self._field_is_stale = True
        if not self._field_is_stale:
            return
        has_room = connection.has_room()
        late = ticks - 1 if app.realtime and playing else 0
        self.load_monitor.record(skipped=not has_room, late=late, wants_octants=app.look.cell == OCTANTS)
        if has_room:
            self._draw_field()
            if self._panels_are_due() or not playing:
                self.update_panels()

    def redraw(self) -> None:
        """Show the game as it is now, whatever the link and the clock say."""
        self._draw_field()
        self.update_panels()

    def fit_window(self) -> None:
        window = self.app.size
        too_small = not is_large_enough(window)
        debugging, shows_time = self._fitted_for = self._debug_state.is_open, self._debug_state.shows_time
        field, side = split_window(window - (0, TIME_BAR_HEIGHT * shows_time), debugging=debugging)
        left = left_panel_width(window, field, side)
        self.log_panel.display, self.log_panel.styles.width = bool(left) and not too_small, left
        edged = not left and field + side < window.width  # without colour, nothing else shows where the field ends
        self._field_box.set_class(edged, "edged")
        self._field_box.styles.width, self._side_box.styles.width = field + edged, side
        self._field_box.display = self._side_box.display = not too_small
        beside = hud_beside_debugger(window) if debugging else 0
        self.hud.display = bool(beside) or not debugging
        self.hud.styles.width = beside or None
        self.hud.set_class(bool(beside), "beside")
        self.debug_panel.display, self.time_bar.display = debugging, shows_time

    def _draw_field(self) -> None:
        self._field_is_stale = False
        size = self.field.picture_size
        if not size.area:
            return
        debug_state, renderer = self._debug_state, self.renderer
        load, look = self.load_monitor, self.app.look
        look = replace(look, low_detail=load.low_detail, octants=look.octants and not load.half_blocks)
        if renderer.look != look:
            renderer.look = look
        with debug_state.meter.frames.timing():
            selected = debug_state.debugger.selected if debug_state.is_open else None
            cells = renderer.draw(*size, gizmos=self.gizmos, selected=selected)
            if debug_state.is_open:
                draw_marks(cells, renderer.viewport(*size), look, debug_state)
            self.field.show(cells)

    def update_panels(self) -> None:
        self._ticks_since_panels = 0
        debug_state, session = self._debug_state, self._session
        pauses = session.pauses
        view = session.hud
        keymap = self.app.keymap
        releases = connection_of(self.app).reports_releases
        self._show_new_warnings()
        if self._fitted_for != (debug_state.is_open, debug_state.shows_time):
            self.fit_window()
        debug_state.tune_log()
        with debug_state.meter.panels.timing():
            if self.debug_panel.display:
                self.debug_panel.describe()
            if self.time_bar.display:
                self.time_bar.describe()
            if self.log_panel.display:
                self.log_panel.describe(self._run_log, with_guide=view.is_arcade)
            if self.hud.display and self.hud.is_large:
                self._update_large_hud()
            if self.hud.display:
                self.hud.other_steering = other_steering(self.app.settings, reports_releases=releases)
                self.hud.describe(view, session.status, keymap, self._steering(), self._modes())
        over = self.screen.size.region if pauses.too_small else self.field.region
        # Someone who has paused with the time bar on show wants to look at the field, and the bar says the rest.
        discreet = debug_state.shows_time and pauses.by_player and not pauses.too_small
        steering = steering_names(self.app.settings, reports_releases=releases)
        self.banner.announce([] if discreet else self.notice(keymap, self.app.size, steering), over)
        self.boss_warning.announce(None if pauses.too_small else view.warning, over)

    def _update_large_hud(self) -> None:
        game = self._session.game
        self.hud.has_block_glyphs = not self.app.look.ascii
        self.hud.enemies = sturdy_actors_on_screen(world_of(game), MOST_ENEMIES)
        period = game.tick // POOL_TICKS
        if period != self._pools_period or not self._session.is_running:
            self.hud.pools, self._pools_period = game.pools(), period

    def _panels_are_due(self) -> bool:
        """Update less often when frames are short, and in a tall debugger, where twice as many rows can change."""
        if self.load_monitor.ticks_a_frame > 1:
            return self._ticks_since_panels >= BUSY_PANEL_TICKS
        is_tall_debugger = self._debug_state.is_open and self.screen.size.height >= SPLIT_FROM
        period = 2 * PANEL_TICKS if self.load_monitor.low_detail or is_tall_debugger else PANEL_TICKS
        return self._ticks_since_panels >= period

    def _note_warning(self, event: LimitReached) -> None:
        message = event.message
        for path in self._session.game.level.paths:  # a toast has no room for folders
            if message.startswith(f"{path}:"):
                message = path.name + message.removeprefix(str(path))
        if message not in self._warnings:
            self._warnings.append(message)

    def _show_new_warnings(self) -> None:
        warnings = self._warnings[self._warnings_shown :]
        self._warnings_shown += len(warnings)
        for warning in warnings[:MOST_WARNINGS]:
            self.notify(blank_controls(warning), severity="warning", markup=False)

    def _steering(self) -> str | None:
        if self._session.timeline.is_replay:
            return None
        if self._player.pointer is not None:
            return "following the mouse"
        releases = connection_of(self.app).reports_releases
        if self._player.controls.focused and not releases:
            return "each tap is one pixel"
        return steering_hint(self.app.settings, self.app.keymap, reports_releases=releases)

    def _modes(self) -> list[str]:
        controls = self._player.controls
        shortage = "SLOW LINK" if self.load_monitor.blames_link else "BUSY CPU"
        modes = {
            f"{self._session.watchers} WATCHING": self._session.watchers > 0,
            "FOCUS": controls.focused,
            "AUTOFIRE OFF": not controls.autofire,
            shortage: self.load_monitor.low_detail or self.load_monitor.half_blocks,
        }
        return [mode for mode, on in modes.items() if on]
