"""What every app of the game needs, whatever its screens: the driver, the settings, the look and the ways out."""

import gc
import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.signal import Signal
from textual.widget import Widget

from tui_shmup.store.files import is_users_own
from tui_shmup.store.profile import Profile
from tui_shmup.store.settings import Settings, SettingsFile
from tui_shmup.terminal.connection import Interrupted, connection_of, is_served_to_a_browser
from tui_shmup.terminal.detect import choose_look
from tui_shmup.terminal.key_names import key_problem
from tui_shmup.terminal.keys import is_repeat
from tui_shmup.terminal.output.look_filter import LookFilter
from tui_shmup.ui.base.sound import AppSound, is_at_this_machine
from tui_shmup.ui.controls.keyboard_state import KeyboardState
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.widgets.lines import blank_controls
from tui_shmup.ui.widgets.menu import Menu
from tui_shmup.ui.widgets.palette import THEME

_NOT_IN_A_KIOSK = ("suspend_process", "screenshot", "command_palette")
_KIOSK_PROBLEM = "Something could not be loaded or saved. The game plays on; tell the host."


class BaseApp(App[None]):
    TITLE = "tui-shmup"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False  # it writes screenshots to disk
    ALLOW_SELECT = False
    in_arcade: ClassVar[bool] = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", "Quit", priority=True),
        Binding("ctrl+z", "suspend_process", "Suspend", priority=True),
    ]

    def __init__(self, *, data_dir: str | os.PathLike[str] | None = None, realtime: bool = True) -> None:
        super().__init__()
        self.data_dir = None if data_dir is None else Path(data_dir)
        self.realtime = realtime
        self.profile = Profile()  # may be replaced before the app runs
        self.farewell: str | None = None  # to print once the terminal has been restored
        self.keyboard = KeyboardState()
        self.sound = AppSound()
        self.settings_changed: Signal[Settings] = Signal(self, "settings-changed")
        self.interrupted: Signal[None] = Signal(self, "interrupted")
        self._look_changed: Signal[None] = Signal(self, "look-changed")
        self._settings_file = self.open_settings()
        self._adopt(self._settings_file.load())
        # The look filter picks the colours, so Rich must not reduce them again by a guess of its own.
        self.console = Console(
            color_system="truecolor", force_terminal=True, no_color=False, quiet=True, emoji=False, highlight=False
        )
        self.animation_level = "none"
        self.register_theme(THEME)
        self.set_reactive(App.theme, THEME.name)  # assigning it would parse all the CSS a second time
        self.stylesheet.set_variables(self.get_css_variables())

    def open_settings(self) -> SettingsFile:
        return SettingsFile(self.data_dir, key_problem)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32" and "TEXTUAL_DRIVER" not in os.environ and os.isatty(0) and os.isatty(1):
            from tui_shmup.terminal.driver import GameDriver  # it needs termios

            return GameDriver
        return super().get_driver_class()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._look_filter]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Compose):
            if self.is_headless and is_users_own(self.data_dir):
                self._use_temporary_data()
            await connection_of(self).wait_for_answers()
            self._adopt(self.settings)  # only now is it known whether there is a terminal, and which
        elif isinstance(event, events.Key) and not event.is_forwarded:
            self.keyboard.receive(event, self.keymap)
        await super().on_event(event)

    def on_ready(self) -> None:
        self._report_settings_problem()
        if not self.is_headless:
            gc.freeze()  # a full collection of all that start-up made would cost a frame or two
            gc.enable()  # the command starts without it
        if self.realtime and not (self.is_headless or self.in_arcade or self.profile.kiosk) and is_at_this_machine():
            self.call_after_refresh(self.sound.allow)

    def on_unmount(self) -> None:
        self.sound.close()

    def on_key(self, event: events.Key) -> None:
        if self.sound.is_in_use and self.keymap.action_for(event) == "mute" and not is_repeat(event):
            self.change_settings(replace(self.settings, muted=not self.settings.muted))
            self.notify("Sound off" if self.settings.muted else "Sound on", timeout=1)

    def on_menu_moved(self, _message: Menu.Moved) -> None:
        self.sound.play("menu_move")

    def on_option_list_option_selected(self) -> None:
        self.sound.play("menu_select")

    async def on_interrupted(self, _message: Interrupted) -> None:
        self.interrupted.publish(None)
        await connection_of(self).wait_for_answers()  # it may be another terminal
        self._update_look()
        self.refresh()

    def watch_app_focus(self, focused: bool) -> None:
        # Textual focuses no widget of a screen that opens while the window has no focus, as happens in a browser.
        if focused and self.screen_stack and self.screen.focused is None:
            self.screen.focus_next()

    def on_answered_late(self) -> None:
        self._update_look()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.profile.kiosk and action in _NOT_IN_A_KIOSK)

    def report(self, subject: str, problem: str, effect: str = "") -> None:
        """Tell the player of trouble with a file, from any thread. A kiosk shows only the `effect` on them."""
        shown = (effect or _KIOSK_PROBLEM) if self.profile.kiosk else blank_controls(f"{effect} {problem}".strip())
        self.notify(shown, title=subject, severity="warning", timeout=10, markup=False)

    def change_settings(self, settings: Settings) -> None:
        """Apply and remember. If they cannot be saved, they still hold for this run."""
        known_problem, old_look = self._settings_file.problem, self.look
        self._settings_file.save(settings)
        if self._settings_file.problem != known_problem:
            self._report_settings_problem()
        self._adopt(settings)
        self.sound.play("menu_move")
        self.settings_changed.publish(settings)
        if self.look != old_look:
            self._repaint_in_new_look()

    def keep_drawn(self, widget: Widget, draw: Callable[[], None]) -> None:
        """Call `draw` whenever the widget's picture goes out of date: after a layout, and when the look changes."""
        widget.screen.screen_layout_refresh_signal.subscribe(widget, lambda _: draw())
        # At once, or Textual could first repaint the old picture on a terminal that cannot show it.
        self._look_changed.subscribe(widget, lambda _: draw(), immediate=True)

    def _use_temporary_data(self) -> None:
        """Move to a folder that lasts as long as the app does, so that a test leaves the user's own data alone."""
        self.data_dir = Path(tempfile.mkdtemp(prefix="tui-shmup-"))
        weakref.finalize(self, shutil.rmtree, self.data_dir, ignore_errors=True)
        self._settings_file = SettingsFile(self.data_dir, key_problem)
        self.settings = self._settings_file.load()

    def _adopt(self, settings: Settings) -> None:
        self.settings = settings
        self.sound.adopt(settings)
        self.keymap = Keymap(settings.keys)
        self.look = choose_look(settings, self._terminal_environment(), connection_of(self).info)
        self._look_filter = LookFilter(self.look)

    def _update_look(self) -> None:
        """Choose the look again from the terminal's answers, and repaint if it has changed."""
        old_look = self.look
        self._adopt(self.settings)
        if self.look != old_look:
            self.settings_changed.publish(self.settings)
            self._repaint_in_new_look()

    def _repaint_in_new_look(self) -> None:
        self._look_changed.publish(None)
        self.refresh(layout=True)

    def _terminal_environment(self) -> Mapping[str, str]:
        """Return the variables that describe the player's terminal."""
        if self.is_headless or is_served_to_a_browser():
            # The real ones describe the terminal that the tests or the server were started from.
            return {"COLORTERM": "truecolor", "NO_COLOR": os.environ.get("NO_COLOR", "")}
        return os.environ

    def _report_settings_problem(self) -> None:
        if problem := self._settings_file.problem:
            self.report("Settings", problem)
