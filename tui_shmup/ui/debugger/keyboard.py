"""Which keys the debugger takes, and what they do."""

from collections.abc import Callable
from functools import partial

from textual import events

from tui_shmup.content.units import SCREEN_HEIGHT, SCREEN_WIDTH, TICKS_PER_SECOND
from tui_shmup.terminal.keys import HeldKey
from tui_shmup.ui.controls.controls import DIRECTIONS
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.panel import PAGE_KEYS, DebugPanel
from tui_shmup.ui.debugger.time_controls import TimeControls

_CROSSHAIR_STEP = 0.5  # units
_REPLAY_JUMP = 5 * TICKS_PER_SECOND


class Keyboard:
    def __init__(self, desk: Desk, panel: DebugPanel, time: TimeControls) -> None:
        self._desk, self._panel, self._time = desk, panel, time
        self._time_keys: dict[str, Callable[[], None]] = {
            "[": partial(time.step, -1),
            "]": partial(time.step, 1),
            "{": partial(time.jump, -TICKS_PER_SECOND),
            "}": partial(time.jump, TICKS_PER_SECOND),
            "<": partial(time.jump, -10 * TICKS_PER_SECOND),
            ">": partial(time.jump, 10 * TICKS_PER_SECOND),
            "home": partial(time.go_to, 0),
            "end": lambda: time.go_to(desk.session.timeline.end),
            "-": partial(time.change_speed, -1),
            "+": partial(time.change_speed, 1),
            "=": partial(time.change_speed, 1),
        }
        self._replay_actions: dict[str | None, Callable[[], None]] = {
            "left": partial(time.jump, -_REPLAY_JUMP),
            "right": partial(time.jump, _REPLAY_JUMP),
            "down": partial(time.change_speed, -1),
            "up": partial(time.change_speed, 1),
            "fire": time.toggle,
        }

    def takes(self, event: events.Key, action: str | None, *, flying: bool) -> bool:
        """Acts on the key if it is the debugger's. `action` is what the player has bound it to."""
        act = self._meaning(event, action, flying=flying)
        # A held Enter must not go on pressing whatever comes under the cursor.
        if act and not (event.key == "enter" and isinstance(event, HeldKey) and event.repeat):
            act()
        return act is not None

    def _meaning(self, event: events.Key, action: str | None, *, flying: bool) -> Callable[[], None] | None:
        desk = self._desk
        key = event.character if event.is_printable and event.character else event.key
        if desk.prompt:
            return partial(self._type, key, event.is_printable)
        if action == "fatal_hit" and desk.session.timeline.outcome == "lost":
            return self._time.go_to_fatal_hit
        if not desk.shows_time:
            return None
        if key in self._time_keys and action is None:
            return self._time_keys[key]
        if action == "watch":
            return self._time.watch
        if not desk.is_open:
            return self._replay_actions.get(action)
        if key == "escape" and desk.holds_time:
            return desk.cancel
        if desk.crosshair and action in DIRECTIONS:
            return partial(self._move_crosshair, *DIRECTIONS[action])
        if desk.crosshair and (key == "enter" or action == "fire"):
            return partial(desk.pick_at, desk.crosshair)
        return self._panel_meaning(key, action, flying=flying)

    def _panel_meaning(self, key: str, action: str | None, *, flying: bool) -> Callable[[], None] | None:
        desk, pane = self._desk, self._panel.pane
        by_action: dict[str, Callable[[], None]] = {
            "pick": desk.aim,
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
            "/": desk.ask_filter,
            **{digit: partial(desk.turn_to, page) for digit, page in PAGE_KEYS.items()},
        }
        return by_action.get(action) if action else by_key.get(key)

    def _type(self, key: str, is_text: bool) -> None:
        desk, prompt = self._desk, self._desk.prompt
        assert prompt
        if key == "enter":
            desk.answer()
        elif key == "escape":
            desk.drop_prompt()
        elif key == "backspace":
            prompt.erase()
        elif is_text:
            prompt.type(key)

    def _move_crosshair(self, dx: int, dy: int) -> None:
        assert self._desk.crosshair
        (x, y), (camera_x, camera_y) = self._desk.crosshair, self._desk.world.camera
        x, y = x + dx * _CROSSHAIR_STEP, y + dy * _CROSSHAIR_STEP
        if abs(x - camera_x) <= SCREEN_WIDTH / 2 and abs(y - camera_y) <= SCREEN_HEIGHT / 2:
            self._desk.crosshair = x, y
