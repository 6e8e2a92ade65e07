"""The one line that says how steering works."""

from tui_shmup.store.settings import Scheme
from tui_shmup.ui.controls.keymap import Keymap


def fly_keys(keymap: Keymap) -> str:
    labels = [keymap.label(action) for action in ("left", "up", "down", "right")]
    return ("" if all(len(label) == 1 for label in labels) else " ").join(labels)


def steering_hint(scheme: Scheme, keymap: Keymap, *, reports_releases: bool) -> str:
    """Short enough for the side panel at 80×24."""
    if reports_releases:
        return "keys act while held"
    stop = keymap.label("stop")
    return {
        "glide": f"hold to fly, {stop} to stop",
        "cruise": f"tap to turn, {stop} to stop",
        "step": "each tap is one step",
    }[scheme]
