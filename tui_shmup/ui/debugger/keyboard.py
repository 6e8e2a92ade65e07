"""Which keys the debugger takes, and what they do."""

from collections.abc import Callable
from functools import partial

from textual import events

from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH, TICKS_PER_SECOND
from tui_shmup.terminal.keys import is_repeat, shortcut_of
from tui_shmup.ui.controls.controls import DIRECTIONS
from tui_shmup.ui.debugger.panel import PAGE_KEYS, DebugPanel
from tui_shmup.ui.debugger.state import DebuggerState

_CROSSHAIR_STEP = 0.5  # units
_REPLAY_JUMP = 5 * TICKS_PER_SECOND


class Keyboard:
    def __init__(self, state: DebuggerState, panel: DebugPanel) -> None:
        self._state = state
        self._panel = panel
        session = state.session
        self._time_keys: dict[str, Callable[[], None]] = {
            "[": partial(session.step, -1),
            "]": partial(session.step, 1),
            "{": partial(session.jump, -TICKS_PER_SECOND),
            "}": partial(session.jump, TICKS_PER_SECOND),
            "<": partial(session.jump, -10 * TICKS_PER_SECOND),
            ">": partial(session.jump, 10 * TICKS_PER_SECOND),
            "home": partial(session.go_to, 0),
            "end": lambda: session.go_to(session.timeline.end),
            "-": partial(session.change_speed, -1),
            "+": partial(session.change_speed, 1),
            "=": partial(session.change_speed, 1),
        }
        self._replay_actions: dict[str | None, Callable[[], None]] = {
            "left": partial(session.jump, -_REPLAY_JUMP),
            "right": partial(session.jump, _REPLAY_JUMP),
            "down": partial(session.change_speed, -1),
            "up": partial(session.change_speed, 1),
            "fire": session.toggle_pause,
        }

    def takes(self, event: events.Key, action: str | None, *, flying: bool) -> bool:
        """Act on a key that is bound to `action`, if it is the debugger's. Returns whether it was."""
        callback = self._meaning(event, action, flying=flying)
        # A held Enter must not go on pressing whatever comes under the cursor.
        if callback and not (event.key == "enter" and is_repeat(event)):
            if self._state.is_open:
                self._panel.describe()  # its rows may be some ticks old, and name actors that are gone
            callback()
        return callback is not None

    def _meaning(self, event: events.Key, action: str | None, *, flying: bool) -> Callable[[], None] | None:
        state = self._state
        key = shortcut_of(event)
        if state.prompt:
            typed = event.character if event.is_printable else None
            return partial(self._type, typed or key, bool(typed))
        if not state.shows_time:
            return None
        if key in self._time_keys and action is None:
            return self._time_keys[key]
        if action == "watch":
            return state.session.watch_recording
        if not state.is_open:
            return self._replay_actions.get(action)
        if key == "escape" and state.holds_time:
            return state.cancel
        if state.crosshair and action in DIRECTIONS:
            return partial(self._move_crosshair, *DIRECTIONS[action])
        if state.crosshair and (key == "enter" or action == "fire"):
            return partial(state.pick_at, state.crosshair)
        return self._panel_meaning(key, action, flying=flying)

    def _panel_meaning(self, key: str, action: str | None, *, flying: bool) -> Callable[[], None] | None:
        state, pane = self._state, self._panel.pane
        by_action: dict[str, Callable[[], None]] = {
            "pick": state.aim,
            "panel_up": partial(pane.turn_page, -1),
            "panel_down": partial(pane.turn_page, 1),
        }
        if not flying:
            by_action |= {
                "up": partial(pane.move, -1),
                "down": partial(pane.move, 1),
                "left": partial(pane.move_along, -1),
                "right": partial(pane.move_along, 1),
                "fire": pane.press,
            }
        by_key: dict[str, Callable[[], None]] = {
            "enter": pane.press,
            "tab": partial(pane.move_on, 1),
            "shift+tab": partial(pane.move_on, -1),
            "/": state.ask_filter,
            **{digit: partial(state.turn_to, page) for digit, page in PAGE_KEYS.items()},
        }
        return by_action.get(action) if action else by_key.get(key)

    def _type(self, key: str, is_text: bool) -> None:
        state, prompt = self._state, self._state.prompt
        assert prompt
        if key == "enter":
            state.answer()
        elif key == "escape":
            state.drop_prompt()
        elif key == "backspace":
            prompt.erase()
        elif is_text:
            prompt.type(key)

    def _move_crosshair(self, dx: int, dy: int) -> None:
        assert self._state.crosshair
        x, y = self._state.crosshair
        camera_x, camera_y = self._state.debugger.camera
        x, y = x + dx * _CROSSHAIR_STEP, y + dy * _CROSSHAIR_STEP
        if abs(x - camera_x) <= SCREEN_WIDTH / 2 and abs(y - camera_y) <= SCREEN_HEIGHT / 2:
            self._state.crosshair = x, y
