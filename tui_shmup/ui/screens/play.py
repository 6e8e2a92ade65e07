"""The field, the panels beside it and a banner over it."""

import math
from dataclasses import replace

from msgspec.structs import replace as replace_settings
from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.screen import Screen

from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.keys import HeldKey
from tui_shmup.terminal.sizes import SMALLEST_SIZE
from tui_shmup.ui.arcade_app import ArcadeApp
from tui_shmup.ui.clock import Clock
from tui_shmup.ui.controls.controls import DIRECTIONS, FLIGHT_ACTIONS, Controls
from tui_shmup.ui.controls.hints import steering_hint
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.keyboard import Keyboard
from tui_shmup.ui.debugger.marks import draw_marks
from tui_shmup.ui.debugger.panel import SPLIT_FROM, DebugPanel
from tui_shmup.ui.debugger.time_bar import TIME_BAR_HEIGHT, TimeBar
from tui_shmup.ui.debugger.time_controls import TimeControls
from tui_shmup.ui.enter_key import meaning_of_enter
from tui_shmup.ui.field import FieldView
from tui_shmup.ui.layout import field_point, hud_beside_debugger, split_window
from tui_shmup.ui.link_watch import LinkWatch
from tui_shmup.ui.panels.banner import Banner
from tui_shmup.ui.panels.hud import Hud
from tui_shmup.ui.panels.lines import printable
from tui_shmup.ui.panels.notices import SEE_FATAL_HIT, notice
from tui_shmup.ui.panels.warning import BossWarning
from tui_shmup.ui.pauses import Pauses
from tui_shmup.ui.screens.ending import EndingScreen
from tui_shmup.ui.screens.help import HelpScreen
from tui_shmup.ui.screens.settings import SettingsScreen
from tui_shmup.ui.session import Session

PANEL_TICKS = 6  # panels go through Textual, which costs too much to do every frame
RIGHT_BUTTON = 3
MOST_WARNINGS = 3  # at a time; more would cover the field
SEEKING_SECONDS = 0.03  # at a stretch, before keys and drawing get their turn
IDLE_SECONDS = 0.01  # of each paused frame, for making steps back instant


class PlayScreen(Screen[None]):
    """Plays a session until the player quits, and is then dismissed. A key's action NAME runs `action_NAME`."""

    DEFAULT_CSS = """
    PlayScreen { layers: base banner; overflow: hidden; }
    PlayScreen > Horizontal { align-horizontal: center; }
    PlayScreen #side, PlayScreen .edged { border-left: solid $faint; }
    PlayScreen #side { background: $surface; layout: horizontal; }
    PlayScreen FieldView, PlayScreen Hud, PlayScreen DebugPanel { width: 1fr; height: 100%; }
    PlayScreen Hud.beside { border-right: solid $faint; }
    """
    app = getters.app(ArcadeApp)

    def __init__(self, session: Session, *, debug: bool = False) -> None:
        super().__init__()
        self.session = session
        self.pauses = Pauses()
        self.desk = Desk(session, is_open=debug)
        self.time = TimeControls(self.desk, self.pauses)
        self.gizmos = False
        self.field = FieldView()
        self.hud = Hud()
        self.debug_panel = DebugPanel(self.desk, self._debugger_acted, self.action_inspect)
        self.time_bar = TimeBar(self.desk, self.time, self._debugger_acted)
        self.banner = Banner()
        self.boss_warning = BossWarning()
        self._field_box = Container(Container(self.field), self.time_bar)
        self._side_box = Container(self.hud, self.debug_panel, id="side")
        self._keyboard = Keyboard(self.desk, self.debug_panel, self.time)
        self._arranged_for = (False, False)
        self._clock = Clock(self.run_frame)
        self._link_watch = LinkWatch()
        self._undrawn = False
        self._ticks_since_panels = 0
        self._warnings_shown = 0

    @property
    def playing(self) -> bool:
        held = self.pauses.any or self.desk.holds_time or self.session.transport.destination is not None
        return self.is_active and self.app.screen is self and not held and not self.session.at_rest

    @property
    def flying(self) -> bool:
        """Whether the keys and the mouse steer the ship."""
        return self.playing and not self.session.transport.plays_back

    @property
    def shows_time(self) -> bool:
        return self.desk.is_open or self.session.timeline.is_replay

    def compose(self) -> ComposeResult:
        yield Horizontal(self._field_box, self._side_box)
        yield self.boss_warning
        yield self.banner

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, lambda _: self._adopt_settings())
        self.app.interrupted.subscribe(self, lambda _: self.pause())
        self.watch(self.app, "app_focus", self._focus_changed, init=False)
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.redraw())
        self._adopt_settings()
        self._arrange()
        if self.app.realtime:
            self.run_worker(self._clock.run())

    def on_unmount(self) -> None:
        self.session.keep_run()

    def on_resize(self) -> None:
        self._arrange()

    def on_screen_suspend(self) -> None:
        self.session.controls.let_go()

    def run_frame(self, ticks: int) -> None:
        """Play the ticks that are due, then draw if the link has room."""
        connection = connection_of(self.app)
        was_paused = replace(self.pauses)
        self.pauses.pass_time(ticks, silent=connection.stalled())
        if (self.pauses.silent, self.pauses.count) != (was_paused.silent, was_paused.count):
            self.session.controls.let_go()
            self._update_panels()
        self._pass_time(ticks)
        if self.app.realtime and self.desk.meter.read(connection.link) and self.desk.is_open:
            self._undrawn = True
        self._ticks_since_panels += ticks
        if not self._undrawn:
            return
        has_room = connection.has_room()
        self._link_watch.record(skipped=not has_room)
        if has_room:
            self._draw_field()
            if self._ticks_since_panels >= self._panel_ticks() or not self.playing:
                self._update_panels()

    def redraw(self) -> None:
        """Show the game as it is now, whatever the link and the clock say."""
        self._draw_field()
        self._update_panels()

    def pause(self) -> None:
        if self.shows_time or not self.session.decided:
            self.time.pause()
        self.session.controls.let_go()
        self._update_panels()

    async def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        if self._keyboard.takes(event, action, flying=self.flying):
            event.stop()
            self.session.controls.type(None)
            self._debugger_acted()
            return
        if event.key == "enter":
            action = meaning_of_enter(self.session, self.pauses)
        if self.flying:
            self._fly(action, event)
        repeat = isinstance(event, HeldKey) and event.repeat
        if action is not None and action not in FLIGHT_ACTIONS and not repeat:
            await self.run_action(action)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.hud.text_under(event) == "inspect":
            self.action_inspect()
        elif self.banner.text_under(event) == SEE_FATAL_HIT:
            self.time.go_to_fatal_hit()
            self._debugger_acted()
        elif self.field.region.contains(*event.screen_offset):
            self._click_field(event)

    def _click_field(self, event: events.MouseDown) -> None:
        if self.desk.is_open and event.button != RIGHT_BUTTON:
            view = self.session.renderer.viewport(*self.field.size)
            self.desk.pick_at(view.to_world(*(event.screen_offset - self.field.region.offset)))
            self._debugger_acted()
        elif self.flying and self.app.settings.mouse != "off":
            if event.button == RIGHT_BUTTON:
                self.session.controls.bomb()
            else:
                self._point(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        follows = self.app.settings.mouse == "always" and self.field.region.contains(*event.screen_offset)
        if self.flying and not self.desk.is_open and (follows or self.session.pointer is not None):
            self._point(event)

    def action_pause(self) -> None:
        if self.pauses.silent and not self.pauses.by_player:
            connection_of(self.app).stop_waiting()
        elif self.pauses.by_player:
            self.pauses.by_player = False
            self._update_panels()
        else:
            self.pause()

    def action_retry(self) -> None:
        if not self._asks_first():
            self.session.restart()
            self._start_afresh()

    def action_next_stage(self) -> None:
        self.session.next_stage()
        self._start_afresh()

    def action_ending(self) -> None:
        if self.app.screen is self:
            self.app.switch_screen(EndingScreen(self.session.game.score, self.session.standing.place))

    def action_quit(self) -> None:
        """The key sits next to WASD, so during play its first press only pauses."""
        if self.flying and not self.session.decided:
            self.pause()
        elif self.app.screen is self and not self._asks_first():
            self.dismiss()

    def action_autofire(self) -> None:
        self.app.change_settings(replace_settings(self.app.settings, autofire=not self.app.settings.autofire))

    def action_inspect(self) -> None:
        self.desk.is_open = not self.desk.is_open
        self.desk.cancel()
        self.session.pointer = None
        if not self.shows_time:  # nothing would say why time runs oddly
            self.session.transport.speed = 1.0
            if self.session.transport.plays_back:
                self.time.pause()
        self._update_panels()

    def action_gizmos(self) -> None:
        self.gizmos = not self.gizmos
        self.redraw()

    def action_settings(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(SettingsScreen())

    def action_help(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(HelpScreen())

    def _panel_ticks(self) -> int:
        """In a tall debugger twice as many rows can change, so it is updated half as often."""
        return 2 * PANEL_TICKS if self.desk.is_open and self.size.height >= SPLIT_FROM else PANEL_TICKS

    def _asks_first(self) -> bool:
        """Deep in a campaign, a key that would end the run pauses it instead, unless it is paused already."""
        if self.pauses.by_player or not self.session.standing.much_at_stake:
            return False
        self.time.pause()
        self._update_panels()
        return True

    def _start_afresh(self) -> None:
        self.desk.cancel()
        self.pauses.by_player = False
        self.redraw()

    def _pass_time(self, sixtieths: int) -> None:
        transport = self.session.transport
        if transport.destination is not None:
            self._travel()
        elif self.playing:
            for _ in range(transport.ticks_due(sixtieths)):
                if self.playing:
                    with self.desk.meter.ticks.timing():
                        self.time.play_tick()
                    self._undrawn = True
        elif self.app.realtime and self.shows_time:
            transport.prepare(IDLE_SECONDS)

    def _travel(self) -> None:
        self.session.travel(SEEKING_SECONDS if self.app.realtime else math.inf)
        self._undrawn = True

    def _debugger_acted(self) -> None:
        if not self.flying:
            self.session.controls.let_go()
        self._travel()
        self.redraw()

    def _fly(self, action: str | None, event: events.Key) -> None:
        if action in DIRECTIONS or action == "stop":
            self.session.pointer = None
        if self.session.controls.press(action, event) and self.app.realtime:
            self._clock.hurry()

    def _point(self, event: events.MouseEvent) -> None:
        self.session.controls.stop()
        self.session.pointer = field_point(self.field.size, event.screen_offset - self.field.region.offset)

    def _focus_changed(self, focused: bool) -> None:
        if not focused:
            self.pause()

    def _adopt_settings(self) -> None:
        settings, self.desk.keymap = self.app.settings, self.app.keymap
        if settings.scheme != self.session.controls.scheme:
            self.session.controls = Controls(settings.scheme)
        self.session.controls.autofire = settings.autofire
        if settings.mouse == "off":
            self.session.pointer = None
        self.redraw()

    def _arrange(self) -> None:
        window = self.app.size
        self.pauses.too_small = window.width < SMALLEST_SIZE[0] or window.height < SMALLEST_SIZE[1]
        if self.pauses.too_small:
            self.session.controls.let_go()
        debugging, shows_time = self._arranged_for = self.desk.is_open, self.shows_time
        field, side = split_window(window - (0, TIME_BAR_HEIGHT * shows_time), debugging=debugging)
        edged = field + side < window.width  # without colour, nothing else shows where the field ends
        self._field_box.set_class(edged, "edged")
        self._field_box.styles.width, self._side_box.styles.width = field + edged, side
        self._side_box.display = not self.pauses.too_small
        self._field_box.display = not self.pauses.too_small
        beside = hud_beside_debugger(window) if debugging else 0
        self.hud.display = bool(beside) or not debugging
        self.hud.styles.width = beside or None
        self.hud.set_class(bool(beside), "beside")
        self.debug_panel.display, self.time_bar.display = debugging, shows_time

    def _draw_field(self) -> None:
        self._undrawn = False
        if self.field.size.area:
            renderer = self.session.renderer
            look = replace(self.app.look, lean=self._link_watch.lean)
            if renderer.look != look:
                renderer.look = look
            with self.desk.meter.frames.timing():
                selected = self.session.investigation.selected if self.desk.is_open else None
                cells = renderer.draw(*self.field.size, gizmos=self.gizmos, selected=selected)
                if self.desk.is_open:
                    draw_marks(cells, renderer.viewport(*self.field.size), look, self.desk)
                self.field.show(cells)

    def _update_panels(self) -> None:
        self._ticks_since_panels = 0
        view, keymap = self.session.hud, self.app.keymap
        if warnings := self.session.warnings[self._warnings_shown :]:
            self._warnings_shown += len(warnings)
            for warning in warnings[:MOST_WARNINGS]:
                self.notify(printable(warning), severity="warning", markup=False)
        if self._arranged_for != (self.desk.is_open, self.shows_time):
            self._arrange()
        self.desk.tune_log()
        with self.desk.meter.panels.timing():
            if self.debug_panel.display:
                self.debug_panel.describe()
            if self.time_bar.display:
                self.time_bar.describe()
            if self.hud.display:
                self.hud.describe(view, self.session.standing, keymap, self._steering(), self._modes())
        over = self.size.region if self.pauses.too_small else self.field.region
        # Someone who has paused with the time bar on show wants to look at the field, and the bar says the rest.
        discreet = self.shows_time and self.pauses.by_player and not self.pauses.too_small
        self.banner.announce([] if discreet else notice(self.pauses, self.session, keymap, self.app.size), over)
        self.boss_warning.announce(None if self.pauses.too_small else view.warning, over)

    def _steering(self) -> str | None:
        if self.session.timeline.is_replay:
            return None
        if self.session.pointer is not None:
            return "following the mouse"
        releases = connection_of(self.app).reports_releases
        if self.session.controls.focused and not releases:
            return "each tap is one pixel"
        return steering_hint(self.app.settings.scheme, self.app.keymap, reports_releases=releases)

    def _modes(self) -> list[str]:
        controls = self.session.controls
        modes = {"FOCUS": controls.focused, "MANUAL": not controls.autofire, "SLOW LINK": self._link_watch.lean}
        return [mode for mode, on in modes.items() if on]
