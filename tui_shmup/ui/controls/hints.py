"""The words that say how steering works, and the cycle of ways to steer."""

from typing import get_args

from msgspec.structs import replace

from tui_shmup.store.settings import Scheme, Settings
from tui_shmup.ui.controls.keymap import Keymap

_SCHEMES: tuple[Scheme, ...] = get_args(Scheme)


def fly_keys(keymap: Keymap) -> str:
    labels = [keymap.label(action) for action in ("left", "up", "down", "right")]
    return ("" if all(len(label) == 1 for label in labels) else " ").join(labels)


def steering_hint(settings: Settings, keymap: Keymap, *, reports_releases: bool) -> str:
    """Say how to steer, briefly enough for the side panel at 80×24."""
    if settings.mouse == "always":
        return "point to fly"
    if reports_releases:
        return "keys act while held"
    stop = keymap.label("stop")
    return {
        "glide": f"hold to fly, {stop} to stop",
        "cruise": f"tap to turn, {stop} to stop",
        "step": "each tap is one step",
    }[settings.scheme]


def steering_names(settings: Settings, *, reports_releases: bool) -> dict[str, bool]:
    """Return the ways to steer that are on offer, each with whether it is in use."""
    by_mouse = settings.mouse == "always"
    if reports_releases:
        names = {"keys": not by_mouse}
    else:
        names = {scheme: scheme == settings.scheme and not by_mouse for scheme in _SCHEMES}
    return names if settings.mouse == "off" else names | {"mouse": by_mouse}


def other_steering(settings: Settings, *, reports_releases: bool) -> str:
    """Say what the steering key offers, if anything, briefly enough for the smallest window."""
    if settings.mouse == "always":
        return "steer by keys"
    if settings.mouse == "off":
        return "" if reports_releases else "other schemes"
    return "use the mouse" if reports_releases else "scheme, mouse"


def with_next_steering(settings: Settings, *, reports_releases: bool) -> Settings:
    """Return the settings with the next of `steering_names` in use."""
    in_use = steering_names(settings, reports_releases=reports_releases)
    names = list(in_use)
    following = names[(list(in_use.values()).index(True) + 1) % len(names)]
    if following == "mouse":
        return replace(settings, mouse="always")
    scheme = settings.scheme if following == "keys" else following
    return replace(settings, scheme=scheme, mouse="off" if settings.mouse == "off" else "click")
