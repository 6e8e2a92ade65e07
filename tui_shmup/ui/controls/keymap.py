"""Every action that a key can have, and the keys in force. Help and settings list whatever is in ACTIONS."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from textual import events
from textual.keys import key_to_character

from tui_shmup.terminal.keys import ReportedKey


class KeyAction(Struct, frozen=True):
    label: str
    keys: tuple[str, ...]


ACTIONS = {
    "left": KeyAction("Left", ("left", "a", "h")),
    "right": KeyAction("Right", ("right", "d", "l")),
    "up": KeyAction("Up", ("up", "w", "k")),
    "down": KeyAction("Down", ("down", "s", "j")),
    "up_left": KeyAction("Up-left", ("y",)),
    "up_right": KeyAction("Up-right", ("u",)),
    "down_left": KeyAction("Down-left", ("b",)),
    "down_right": KeyAction("Down-right", ("n",)),
    "stop": KeyAction("Stop", ("c", "full_stop")),
    "fire": KeyAction("Fire", ("z", "space")),
    "bomb": KeyAction("Bomb", ("x",)),
    "focus": KeyAction("Focus", ("f", "left_shift")),
    "autofire": KeyAction("Autofire", ("t",)),
    "steering": KeyAction("Steering", ("tab",)),
    "pause": KeyAction("Pause", ("p", "escape")),
    "retry": KeyAction("Retry", ("r",)),
    "quit": KeyAction("Quit", ("q",)),
    "inspect": KeyAction("Inspect", ("i",)),
    "gizmos": KeyAction("Gizmos", ("g",)),
    "panel_up": KeyAction("Previous page", ("pageup",)),
    "panel_down": KeyAction("Next page", ("pagedown",)),
    "pick": KeyAction("Pick an actor", ("m",)),
    "watch": KeyAction("Watch replays", ("v",)),
    "fatal_hit": KeyAction("Fatal hit", ("e",)),
    "mute": KeyAction("Mute", ("comma",)),
    "settings": KeyAction("Settings", ("o",)),
    "help": KeyAction("Help", ("question_mark", "f1")),
}

# These always mean the same, so that no choice of keys can lock the player in.
RESERVED_KEYS = ("ctrl+c", "ctrl+q", "ctrl+z", "enter")

# The keypad, by the names that its keys have with Num Lock on and off.
_KEYPAD = {
    "7": "up_left",
    "8": "up",
    "9": "up_right",
    "4": "left",
    "5": "stop",
    "6": "right",
    "1": "down_left",
    "2": "down",
    "3": "down_right",
    "home": "up_left",
    "pageup": "up_right",
    "end": "down_left",
    "pagedown": "down_right",
    "kp_begin": "stop",
    "delete": "stop",
}

_KEY_LABELS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "esc",
    "space": "space",
    "left_shift": "shift",
    "pageup": "pgup",
    "pagedown": "pgdn",
}


def key_name(event: events.Key) -> str:
    """Return the name under which a key is bound: Caps Lock and Shift change nothing."""
    return event.key.lower().removeprefix("shift+")


def key_label(key: str) -> str:
    character = key_to_character(key)
    return _KEY_LABELS.get(key) or (character if character and character.isprintable() else key)


class Keymap:
    """Which action each key has."""

    def __init__(self, chosen: Mapping[str, Sequence[str]], actions: Mapping[str, KeyAction] = ACTIONS) -> None:
        """`chosen` replaces the usual keys of the actions it names, and takes those keys from any other action."""
        self._usual = actions
        self._chosen = {key.lower(): name for name, keys in chosen.items() if name in actions for key in keys}
        usual = {key: name for name, action in actions.items() if name not in chosen for key in action.keys}
        self._actions = self._chosen | {key: name for key, name in usual.items() if key not in self._chosen}
        self._first_keys = {name: key for key, name in reversed(self._actions.items())}

    def was_chosen(self, event: events.Key) -> bool:
        """Return whether the player has bound this key."""
        return key_name(event) in self._chosen

    def action_for(self, event: events.Key) -> str | None:
        """Return the key's action, or None. A key that the terminal says is on the keypad steers."""
        if isinstance(event, ReportedKey) and event.keypad_name:
            return self.action_in_flight(event)
        return self._actions.get(key_name(event))

    def action_in_flight(self, event: events.Key) -> str | None:
        """Return the key's action while flying, when any key that may be on the keypad steers.

        Most terminals send the same bytes for the keypad as for the digits, Home, End, Page Up and Page Down.
        """
        name = key_name(event)
        keypad_name = event.keypad_name if isinstance(event, ReportedKey) else ""
        return self._chosen.get(keypad_name) or self._chosen.get(name) or _KEYPAD.get(name) or self._actions.get(name)

    def step_sideways(self, event: events.Key) -> int:
        """Return -1 or 1 for a key that goes left or right in a menu, and otherwise 0. The arrows always do."""
        steps = {"left": -1, "right": 1}
        return steps.get(event.key) or steps.get(self.action_for(event) or "", 0)

    def keys(self, action: str) -> tuple[str, ...]:
        return tuple(key for key, name in self._actions.items() if name == action)

    def label(self, action: str) -> str:
        """Return the action's first key, as it is shown."""
        key = self._first_keys.get(action)
        return key_label(key) if key else "(none)"

    def labels(self, action: str) -> str:
        return " ".join(map(key_label, self.keys(action))) or "(none)"

    def rebound(self, action: str, keys: Sequence[str]) -> dict[str, tuple[str, ...]]:
        """Return the choices to store so that `action` has exactly `keys`."""
        wanted = {name: tuple(key for key in self.keys(name) if key not in keys) for name in self._usual}
        wanted[action] = tuple(dict.fromkeys(keys))
        return {name: bound for name, bound in wanted.items() if bound != self._usual[name].keys}
