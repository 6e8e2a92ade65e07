"""Tells whether someone is using a hosted game. Only the game knows: the gateway sees bytes, not what they mean."""

from textual import events
from textual.screen import Screen

from tui_shmup.ui.live.watch_screen import WatchScreen
from tui_shmup.ui.play.screen import PlayScreen

_DELIBERATE = (events.Key, events.Paste, events.MouseDown, events.MouseScrollUp, events.MouseScrollDown)


def is_use(event: events.Event, screen: Screen[object]) -> bool:
    """Return whether an event is a player's doing. A mouse that passes over the window is not, unless it steers."""
    if isinstance(event, events.MouseMove):
        return isinstance(screen, PlayScreen) and screen.player.pointer is not None and screen.session.is_running
    return isinstance(event, _DELIBERATE)


def is_playing_back(screen: Screen[object]) -> bool:
    """Return whether the screen shows a replay or a live run that is moving on, for which no key is needed."""
    if isinstance(screen, WatchScreen):
        return screen.session.live.problem is None
    return isinstance(screen, PlayScreen) and screen.session.playback.plays_back and screen.session.is_running
