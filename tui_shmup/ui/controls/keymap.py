"""Every action that a key can have, and the keys in force. Help and settings list whatever is in ACTIONS."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from textual import events
from textual.keys import key_to_character

from tui_shmup.terminal.keys import HeldKey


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
    "settings": KeyAction("Settings", ("o",)),
    "help": KeyAction("Help", ("question_mark", "f1")),
}

# These always mean the same, so that no choice of keys can lock the player in.
RESERVED_KEYS = ("ctrl+c", "ctrl+q", "ctrl+z", "enter")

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
    """The key as it is bound: Caps Lock and Shift change nothing."""
    return event.key.lower().removeprefix("shift+")


def key_label(key: str) -> str:
    return _KEY_LABELS.get(key) or key_to_character(key) or key


class Keymap:
    def __init__(self, chosen: Mapping[str, Sequence[str]]) -> None:
        """`chosen` replaces the keys of the actions it names, and takes those keys from any other action."""
        picked = {key.lower(): name for name, keys in chosen.items() if name in ACTIONS for key in keys}
        usual = {key: name for name, action in ACTIONS.items() if name not in chosen for key in action.keys}
        self._actions = picked | {key: name for key, name in usual.items() if key not in picked}

    def action_for(self, event: events.Key) -> str | None:
        action = self._actions.get(key_name(event))
        if action is None and isinstance(event, HeldKey):
            return self._actions.get(event.latin)
        return action

    def keys(self, action: str) -> tuple[str, ...]:
        return tuple(key for key, name in self._actions.items() if name == action)

    def label(self, action: str) -> str:
        """The action's first key, as it is shown."""
        keys = self.keys(action)
        return key_label(keys[0]) if keys else "(none)"

    def labels(self, action: str) -> str:
        return " ".join(map(key_label, self.keys(action))) or "(none)"

    def rebound(self, action: str, keys: Sequence[str]) -> dict[str, tuple[str, ...]]:
        """The choices to store so that `action` has exactly `keys`."""
        wanted = {name: tuple(key for key in self.keys(name) if key not in keys) for name in ACTIONS}
        wanted[action] = tuple(dict.fromkeys(keys))
        return {name: bound for name, bound in wanted.items() if bound != ACTIONS[name].keys}
