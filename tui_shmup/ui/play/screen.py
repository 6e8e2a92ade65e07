"""What the player's keys and clicks do during play."""

from msgspec.structs import replace
from textual import events, getters
from textual.app import ComposeResult

from tui_shmup.play.pauses import Pauses
from tui_shmup.play.session import Session
from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.keys import HeldKey
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.clock import Clock
from tui_shmup.ui.base.screens import AnimatedScreen
from tui_shmup.ui.controls.controls import DIRECTIONS, FLIGHT_ACTIONS, Controls
from tui_shmup.ui.debugger.keyboard import Keyboard
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.debugger.time_controls import TimeControls
from tui_shmup.ui.menus.help import HelpScreen
from tui_shmup.ui.menus.settings import SettingsScreen
from tui_shmup.ui.play.ending import EndingScreen
from tui_shmup.ui.play.enter_key import meaning_of_enter
from tui_shmup.ui.play.load_monitor import LoadMonitor
from tui_shmup.ui.play.loop import PlayLoop
from tui_shmup.ui.play.notices import SEE_FATAL_HIT
from tui_shmup.ui.play.view import PlayView
from tui_shmup.ui.widgets.layout import field_point

RIGHT_BUTTON = 3


class PlayScreen(AnimatedScreen):
    """Plays a session until the player quits, and is then dismissed. A key's action NAME runs `action_NAME`."""

    DEFAULT_CSS = "PlayScreen { layers: base banner; overflow: hidden; }"
    app = getters.app(BaseApp)

    def __init__(self, session: Session, *, debug: bool = False) -> None:
        super().__init__()
        self.session = session
        self.pauses = Pauses()
        self.debug_state = DebuggerState(session, is_open=debug)
        self.time = TimeControls(self.debug_state, self.pauses)
        self.view = PlayView(
            self.debug_state,
            self.time,
            self.pauses,
            debugger_acted=self._debugger_acted,
            close_debugger=self.action_inspect,
        )
        self._play_loop = PlayLoop(self.debug_state, self.time, self.pauses, self.view)
        self._keyboard = Keyboard(self.debug_state, self.view.debug_panel, self.time)
        self._clock = Clock(self.run_frame)

    def compose(self) -> ComposeResult:
        yield from (self.view, self.view.boss_warning, self.view.banner)

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, lambda _: self._adopt_settings())
        self.app.interrupted.subscribe(self, lambda _: self._interrupted())
        self.watch(self.app, "app_focus", self._focus_changed, init=False)
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.redraw())
        self._adopt_settings()
        self.view.fit_window()
        if self.app.realtime:
            self.call_after_refresh(lambda: self.run_worker(self._clock.run()))

    def on_unmount(self) -> None:
        self.session.keep_run()

    def on_resize(self) -> None:
        self.view.fit_window()

    def on_screen_suspend(self) -> None:
        self.session.controls.let_go()

    def run_frame(self, ticks: int) -> None:
        if self.view.is_attached:  # a closing screen loses its widgets before its clock stops
            self._play_loop.run_frame(ticks)

    def redraw(self) -> None:
        if self.view.is_attached:
            self.view.redraw()

    def pause(self) -> None:
        if self.debug_state.shows_time or not self.session.decided:
            self.time.pause()
        self.session.controls.let_go()
        self.redraw()

    async def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        if self._keyboard.takes(event, action, flying=self._flying):
            event.stop()
            self.session.controls.type(None)
            self._debugger_acted()
            return
        if event.key == "enter":
            action = meaning_of_enter(self.session, self.pauses)
        if self._flying:
            self._fly(action, event)
        repeat = isinstance(event, HeldKey) and event.repeat
        if action is not None and action not in FLIGHT_ACTIONS and not repeat:
            await self.run_action(action)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.view.hud.text_under(event) == "inspect":
            self.action_inspect()
        elif self.view.banner.text_under(event) == SEE_FATAL_HIT:
            self.time.go_to_fatal_hit()
            self._debugger_acted()
        elif self.view.field.region.contains(*event.screen_offset):
            self._click_field(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        follows = self.app.settings.mouse == "always" and self.view.field.region.contains(*event.screen_offset)
        if self._flying and not self.debug_state.is_open and (follows or self.session.pointer is not None):
            self._point(event)

    def action_pause(self) -> None:
        if self.pauses.silent and not self.pauses.by_player:
            connection_of(self.app).stop_waiting()
        elif self.pauses.by_player:
            self.pauses.by_player = False
            self.redraw()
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
            self.app.switch_screen(EndingScreen(self.session.game.score, self.session.status.place))

    def action_quit(self) -> None:
        """The key sits next to WASD, so during play its first press only pauses."""
        if self._flying and not self.session.decided:
            self.pause()
        elif self.app.screen is self and not self._asks_first():
            self.dismiss()

    def action_autofire(self) -> None:
        self.app.change_settings(replace(self.app.settings, autofire=not self.app.settings.autofire))

    def action_inspect(self) -> None:
        self.debug_state.is_open = not self.debug_state.is_open
        self.debug_state.cancel()
        self.session.pointer = None
        if not self.debug_state.shows_time:  # nothing would say why time runs oddly
            self.session.playback.speed = 1.0
            if self.session.playback.plays_back:
                self.time.pause()
        self.redraw()

    def action_gizmos(self) -> None:
        self.view.gizmos = not self.view.gizmos
        self.redraw()

    def action_settings(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(SettingsScreen())

    def action_help(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(HelpScreen())

    @property
    def _flying(self) -> bool:
        return self.view.is_attached and self._play_loop.flying

    def _asks_first(self) -> bool:
        """Deep in a campaign, a key that would end the run pauses it instead, unless it is paused already."""
        if self.pauses.by_player or not self.session.status.much_at_stake:
            return False
        self.time.pause()
        self.redraw()
        return True

    def _start_afresh(self) -> None:
        self.debug_state.cancel()
        self.pauses.by_player = False
        self.redraw()

    def _debugger_acted(self) -> None:
        if not self._flying:
            self.session.controls.let_go()
        self._play_loop.travel()
        self.redraw()

    def _fly(self, action: str | None, event: events.Key) -> None:
        if action in DIRECTIONS or action == "stop":
            self.session.pointer = None
        if self.session.controls.press(action, event) and self.app.realtime:
            self._clock.hurry()

    def _click_field(self, event: events.MouseDown) -> None:
        if self.debug_state.is_open and event.button != RIGHT_BUTTON:
            field = self.view.field
            viewport = self.session.renderer.viewport(*field.size)
            self.debug_state.pick_at(viewport.to_world(*(event.screen_offset - field.region.offset)))
            self._debugger_acted()
        elif self._flying and self.app.settings.mouse != "off":
            if event.button == RIGHT_BUTTON:
                self.session.controls.bomb()
            else:
                self._point(event)

    def _point(self, event: events.MouseEvent) -> None:
        field = self.view.field
        self.session.controls.stop()
        self.session.pointer = field_point(field.size, event.screen_offset - field.region.offset)

    def _interrupted(self) -> None:
        self.view.load_monitor = LoadMonitor()  # it may be another terminal now, on another link
        self.pause()

    def _focus_changed(self, focused: bool) -> None:
        if not focused:
            self.pause()

    def _adopt_settings(self) -> None:
        settings, self.debug_state.keymap = self.app.settings, self.app.keymap
        if settings.scheme != self.session.controls.scheme:
            self.session.controls = Controls(settings.scheme)
        self.session.controls.autofire = settings.autofire
        if settings.mouse == "off":
            self.session.pointer = None
        self.redraw()
