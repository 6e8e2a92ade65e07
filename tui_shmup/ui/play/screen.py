"""The play screen: it passes time, keys and clicks on to a session, and has its view show the result."""

import math
from time import perf_counter

from msgspec.structs import replace
from textual import events, getters
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete

from tui_shmup.audio.bell import Bell
from tui_shmup.play.sessions.session import Session
from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.keys import is_repeat
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.clock import Clock
from tui_shmup.ui.base.screens import AnimatedScreen
from tui_shmup.ui.controls.controls import DIRECTIONS, FLIGHT_ACTIONS
from tui_shmup.ui.controls.hints import with_next_steering
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.debugger.keyboard import Keyboard
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.play.load_monitor import LoadMonitor
from tui_shmup.ui.play.naming import NameRequested, asks_for_name
from tui_shmup.ui.play.notices import action_of_enter
from tui_shmup.ui.play.view import PlayView
from tui_shmup.ui.widgets.layout import field_point, is_large_enough
from tui_shmup.ui.widgets.lines import ActionRequested

RIGHT_BUTTON = 3
SEEKING_SECONDS = 0.03  # at a stretch, before keys and drawing get their turn
IDLE_SECONDS = 0.01  # of each paused frame, for making steps back instant


class PlayScreen(AnimatedScreen):
    """Plays a session until the player quits, and is then dismissed. A key's action NAME runs `action_NAME`."""

    DEFAULT_CSS = "PlayScreen { layers: base banner; overflow: hidden; }"
    app = getters.app(BaseApp)

    def __init__(self, session: Session, player: PlayerInput, *, debug: bool = False) -> None:
        """`player` gets the keys and the mouse. It flies a ship if it is one of the session's sources."""
        super().__init__()
        self.session = session
        self.player = player
        session.observe(player)
        self.debug_state = DebuggerState(session, is_open=debug)
        self.view = PlayView(self.debug_state, player)
        self._keyboard = Keyboard(self.debug_state, self.view.debug_panel)
        self._clock = Clock(self.run_frame)

    def compose(self) -> ComposeResult:
        yield from (self.view, self.view.boss_warning, self.view.banner)

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, lambda _: self._adopt_settings())
        self.app.interrupted.subscribe(self, lambda _: self._interrupted())
        self.watch(self.app, "app_focus", self._focus_changed, init=False)
        self.app.keep_drawn(self, self.redraw)
        self._adopt_settings()
        self._fit_window()
        self.app.sound.enter(self, self.session)
        self.session.observe(Bell(self.session, self._wants_bell, self.app.bell))
        if self.app.realtime:
            self.call_after_refresh(lambda: self.run_worker(self._clock.run()))

    def on_unmount(self) -> None:
        self.app.sound.leave(self)
        self.session.finish()

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Release the run first: the title screen looks for saved runs before this screen is unmounted."""
        self.session.finish()
        return super().dismiss(result)

    def on_resize(self) -> None:
        self._fit_window()

    def on_screen_resume(self) -> None:
        if self.session.at_rest:  # no frame is due that would show a new name
            self.redraw()

    def on_screen_suspend(self) -> None:
        self.player.controls.release_all()

    def run_frame(self, ticks: int) -> None:
        """Play the ticks that are due, then draw."""
        if not self.view.is_attached:  # a closing screen loses its widgets before its clock stops
            return
        app, session = self.app, self.session
        before = session.pauses
        session.report_link(ticks, silent=connection_of(app).stalled())
        after = session.pauses
        if after is not before and (after.silent, after.count) != (before.silent, before.count):
            self.view.update_panels()
        playing = self._playing
        app.sound.report_time(stopped=not (playing or session.at_rest))
        if session.is_seeking:
            self._continue_seek()
        elif playing:
            self._play(ticks)
        elif app.realtime and self.debug_state.shows_time:
            session.playback.prepare(IDLE_SECONDS)
        self.view.show_frame(ticks, playing=self._playing)
        load = self.view.load_monitor
        self._clock.ticks_a_frame = load.ticks_a_frame
        session.timeline.new_tick_stride = load.keyframe_stride

    def redraw(self) -> None:
        if self.view.is_attached:
            self.view.redraw()

    def pause(self) -> None:
        if self.debug_state.shows_time or not self.session.decided:
            self.session.pause()
        self.player.controls.release_all()
        self.redraw()

    async def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        # Tab changes the steering, unless the debugger is open and has a use for it.
        if self._keyboard.takes(event, None if action == "steering" else action, flying=self._flying):
            event.stop()
            self.player.controls.type(None)
            self._debugger_acted()
            return
        # The key also flies, so it waits for the last explosion, by when the player has let go of it.
        if self.session.at_rest and asks_for_name(event, self.session.status, self.app.keymap):
            self.post_message(NameRequested(self))
        if event.key == "enter":
            action = self._action_of_enter()
        elif self._flying:
            action = self.app.keymap.action_in_flight(event)
        if self._flying:
            self._fly(action, event)
        if action is not None and action not in FLIGHT_ACTIONS and not is_repeat(event):
            await self.run_action(action)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.view.field.region.contains(*event.screen_offset):
            self._click_field(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        follows = self.app.settings.mouse == "always" and self.view.field.region.contains(*event.screen_offset)
        if self._flying and not self.debug_state.is_open and (follows or self.player.pointer is not None):
            self._point(event)

    async def on_action_requested(self, message: ActionRequested) -> None:
        await self.run_action(message.action)

    def on_button_panel_pressed(self) -> None:
        self._debugger_acted()

    def action_pause(self) -> None:
        if self.session.pauses.silent and not self.session.pauses.by_player:
            connection_of(self.app).stop_waiting()
        elif self.session.pauses.by_player:
            self.session.resume()
            self.redraw()
        else:
            self.pause()

    def action_retry(self) -> None:
        if not self._asks_first():
            self.session.retry()
            self._start_afresh()

    def action_next_stage(self) -> None:
        self.session.next_stage()
        self._start_afresh()

    def action_ending(self) -> None:
        from tui_shmup.ui.play.ending import EndingScreen

        if self.app.screen is self:
            self.app.switch_screen(EndingScreen(self.session.game.score, lambda: self.session.status))

    def action_quit(self) -> None:
        """Leave the screen. The key sits next to WASD, so during play its first press only pauses."""
        if self._flying and not self.session.decided:
            self.pause()
        elif self.app.screen is self and not self._asks_first():
            self.dismiss()

    def action_autofire(self) -> None:
        self.app.change_settings(replace(self.app.settings, autofire=not self.app.settings.autofire))

    def action_steering(self) -> None:
        releases = connection_of(self.app).reports_releases
        self.player.pointer = None
        self.app.change_settings(with_next_steering(self.app.settings, reports_releases=releases))

    def action_inspect(self) -> None:
        self.debug_state.is_open = not self.debug_state.is_open
        self.debug_state.cancel()
        self.player.pointer = None
        if not self.debug_state.shows_time:  # nothing would say why time runs oddly
            self.session.return_to_real_time()
        self.redraw()

    def action_fatal_hit(self) -> None:
        if self.session.timeline.outcome == "lost":
            self.debug_state.go_to_fatal_hit()
            self._debugger_acted()

    def action_gizmos(self) -> None:
        self.view.gizmos = not self.view.gizmos
        self.redraw()

    def action_settings(self) -> None:
        from tui_shmup.ui.menus.settings import SettingsScreen

        if self.app.screen is self:
            self.app.push_screen(SettingsScreen())

    def action_help(self) -> None:
        from tui_shmup.ui.menus.help import HelpScreen

        if self.app.screen is self:
            self.app.push_screen(HelpScreen())

    @property
    def _playing(self) -> bool:
        return self.is_active and self.session.is_running and not self.debug_state.holds_time

    @property
    def _flying(self) -> bool:
        """Whether the keys and the mouse steer the ship."""
        return self.view.is_attached and self._playing and not self.session.playback.plays_back

    def _play(self, ticks: int) -> None:
        if self.app.keyboard.held and self._flying:
            self._take_held_keys()
        start = perf_counter()
        if played := self.session.pass_time(ticks):
            self.debug_state.meter.ticks.record(perf_counter() - start, played)

    def _wants_bell(self) -> bool:
        return self.app.settings.bell and not self.app.settings.muted

    def _action_of_enter(self) -> str | None:
        return action_of_enter(self.session)

    def _continue_seek(self) -> None:
        self.session.continue_seek(SEEKING_SECONDS if self.app.realtime else math.inf)

    def _fit_window(self) -> None:
        self.session.report_window(too_small=not is_large_enough(self.app.size))
        self.view.fit_window()

    def _asks_first(self) -> bool:
        """Pause instead of ending a run that has much at stake, unless it is paused already. Returns whether it did."""
        if self.session.pauses.by_player or not self.session.status.much_at_stake:
            return False
        self.session.pause()
        self.redraw()
        return True

    def _start_afresh(self) -> None:
        self.debug_state.cancel()
        self.redraw()

    def _debugger_acted(self) -> None:
        if not self._flying:
            self.player.controls.release_all()
        self._continue_seek()
        self.redraw()

    def _fly(self, action: str | None, event: events.Key) -> None:
        if action in DIRECTIONS or action == "stop":
            self.player.pointer = None
        if self.player.controls.press(action, event) and self.app.realtime:
            self._clock.hurry()

    def _take_held_keys(self) -> None:
        held = self.app.keyboard.held
        if self.debug_state.shows_time:  # the debugger has its own use for digits, Home, End and the page keys
            held = [event for event in held if self.app.keymap.action_for(event) in FLIGHT_ACTIONS]
        self.player.take_held_keys(held, self.app.keymap)

    def _click_field(self, event: events.MouseDown) -> None:
        if self.debug_state.is_open and event.button != RIGHT_BUTTON:
            field = self.view.field
            viewport = self.view.renderer.viewport(*field.size)
            self.debug_state.pick_at(viewport.to_world(*(event.screen_offset - field.region.offset)))
            self._debugger_acted()
        elif self._flying and self.app.settings.mouse != "off":
            if event.button == RIGHT_BUTTON:
                self.player.controls.bomb()
            else:
                self._point(event)

    def _point(self, event: events.MouseEvent) -> None:
        field = self.view.field
        self.player.controls.stop()
        self.player.pointer = field_point(field.size, event.screen_offset - field.region.offset)

    def _interrupted(self) -> None:
        self.view.load_monitor = LoadMonitor()  # it may be another terminal now, on another link
        self.pause()

    def _focus_changed(self, focused: bool) -> None:
        if not focused:
            self.pause()

    def _adopt_settings(self) -> None:
        self.debug_state.keymap = self.app.keymap
        self.player.adopt(self.app.settings)
        self.redraw()
