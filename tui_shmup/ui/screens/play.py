"""The field, a panel beside it and a banner over it."""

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
from tui_shmup.ui.debugger.panel import DebugPanel
from tui_shmup.ui.field import FieldView
from tui_shmup.ui.layout import field_point, split_window
from tui_shmup.ui.link_watch import LinkWatch
from tui_shmup.ui.panels.banner import Banner
from tui_shmup.ui.panels.hud import Hud
from tui_shmup.ui.panels.lines import printable
from tui_shmup.ui.panels.notices import notice
from tui_shmup.ui.pauses import Pauses
from tui_shmup.ui.screens.help import HelpScreen
from tui_shmup.ui.screens.settings import SettingsScreen
from tui_shmup.ui.session import Session

PANEL_TICKS = 6  # panels go through Textual, which costs too much to do every frame
RIGHT_BUTTON = 3


class PlayScreen(Screen[None]):
    """Plays a session until the player quits, and is then dismissed. A key's action NAME runs `action_NAME`."""

    DEFAULT_CSS = """
    PlayScreen { layers: base banner; overflow: hidden; }
    PlayScreen > Horizontal { align-horizontal: center; }
    PlayScreen #side, PlayScreen .edged { border-left: solid $faint; }
    PlayScreen #side { background: $surface; }
    PlayScreen FieldView, PlayScreen Hud, PlayScreen DebugPanel { width: 100%; height: 100%; }
    """
    app = getters.app(ArcadeApp)

    def __init__(self, session: Session, *, debug: bool = False) -> None:
        super().__init__()
        self.session = session
        self.pauses = Pauses()
        self.debugging = debug
        self.gizmos = False
        self.field = FieldView()
        self.hud = Hud()
        self.debug_panel = DebugPanel()
        self.banner = Banner()
        self._field_box = Container(self.field)
        self._side_box = Container(self.hud, self.debug_panel, id="side")
        self._clock = Clock(self.run_frame)
        self._link_watch = LinkWatch()
        self._undrawn = False
        self._ticks_since_panels = 0
        self._warnings_shown = 0

    @property
    def playing(self) -> bool:
        return self.is_active and self.app.screen is self and not self.pauses.any and not self.session.at_rest

    def compose(self) -> ComposeResult:
        yield Horizontal(self._field_box, self._side_box)
        yield self.banner

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, lambda _: self._adopt_settings())
        self.app.interrupted.subscribe(self, lambda _: self._pause())
        self.watch(self.app, "app_focus", self._focus_changed, init=False)
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.redraw())
        self._adopt_settings()
        self._arrange()
        if self.app.realtime:
            self.run_worker(self._clock.run())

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
        for _ in range(ticks):
            if self.playing:
                self.session.tick()
                self._undrawn = True
        self._ticks_since_panels += ticks
        if not self._undrawn:
            return
        has_room = connection.has_room()
        self._link_watch.record(skipped=not has_room)
        if has_room:
            self._draw_field()
            if self._ticks_since_panels >= PANEL_TICKS or not self.playing:
                self._update_panels()

    def redraw(self) -> None:
        """Show the game as it is now, whatever the link and the clock say."""
        self._draw_field()
        self._update_panels()

    async def on_key(self, event: events.Key) -> None:
        action = self.app.keymap.action_for(event)
        if event.key == "enter" and (self.pauses.any or self.session.decided):
            action = "retry" if self.session.decided else "pause"
        if self.playing:
            self._fly(action, event)
        repeat = isinstance(event, HeldKey) and event.repeat
        if action is not None and action not in FLIGHT_ACTIONS and not repeat:
            await self.run_action(action)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.playing and self.app.settings.mouse != "off" and self.field.region.contains(*event.screen_offset):
            if event.button == RIGHT_BUTTON:
                self.session.controls.bomb()
            else:
                self._point(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        follows = self.app.settings.mouse == "always" and self.field.region.contains(*event.screen_offset)
        if self.playing and (follows or self.session.pointer is not None):
            self._point(event)

    def action_pause(self) -> None:
        if self.pauses.silent and not self.pauses.by_player:
            connection_of(self.app).stop_waiting()
        elif self.pauses.by_player:
            self.pauses.by_player = False
            self._update_panels()
        else:
            self._pause()

    def action_retry(self) -> None:
        self.session.restart()
        self.pauses.by_player = False
        self.redraw()

    def action_quit(self) -> None:
        """The key sits next to WASD, so during play its first press only pauses."""
        if self.playing and not self.session.decided:
            self._pause()
        elif self.app.screen is self:
            self.dismiss()

    def action_autofire(self) -> None:
        self.app.change_settings(replace_settings(self.app.settings, autofire=not self.app.settings.autofire))

    def action_inspect(self) -> None:
        self.debugging = not self.debugging
        self._arrange()

    def action_gizmos(self) -> None:
        self.gizmos = not self.gizmos
        self.redraw()

    def action_panel_up(self) -> None:
        self.debug_panel.turn_page(-1)

    def action_panel_down(self) -> None:
        self.debug_panel.turn_page(1)

    def action_settings(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(SettingsScreen())

    def action_help(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(HelpScreen())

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
            self._pause()

    def _pause(self) -> None:
        self.pauses.by_player = not self.session.decided
        self.session.controls.let_go()
        self._update_panels()

    def _adopt_settings(self) -> None:
        settings = self.app.settings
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
        field, side = split_window(window, debugging=self.debugging)
        edged = field + side < window.width  # without colour, nothing else shows where the field ends
        self._field_box.set_class(edged, "edged")
        self._field_box.styles.width, self._side_box.styles.width = field + edged, side
        self._side_box.display = not self.pauses.too_small
        self._field_box.display = not self.pauses.too_small
        self.hud.display = not self.debugging
        self.debug_panel.display = self.debugging

    def _draw_field(self) -> None:
        self._undrawn = False
        if self.field.size.area:
            renderer = self.session.renderer
            look = replace(self.app.look, lean=self._link_watch.lean)
            if renderer.look != look:
                renderer.look = look
            self.field.show(renderer.draw(*self.field.size, gizmos=self.gizmos))

    def _update_panels(self) -> None:
        self._ticks_since_panels = 0
        game, keymap = self.session.game, self.app.keymap
        if warnings := self.session.warnings[self._warnings_shown :]:
            self._warnings_shown += len(warnings)
            self.notify(printable(warnings[0]), severity="warning", markup=False)
        if self.debugging:
            self.debug_panel.describe(game, keymap)
        else:
            self.hud.describe(self.session.hud, keymap, self._steering(), self._modes())
        over = self.size.region if self.pauses.too_small else self.field.region
        lines = notice(self.pauses, game, keymap, self.app.size)
        # Someone who is debugging has paused in order to look at the field.
        discreet = self.debugging and self.pauses.by_player and not self.pauses.too_small
        self.banner.announce(lines[:1] if discreet else lines, over, at_top=discreet)

    def _steering(self) -> str:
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
