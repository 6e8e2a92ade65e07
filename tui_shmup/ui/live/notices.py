"""What the banner says in a shared run and to a watcher."""

import textwrap
from collections.abc import Mapping

from textual.geometry import Size

from tui_shmup.play.live.coop_session import CoopSession
from tui_shmup.play.live.watching import WatchSession
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.play.notices import CARD_WIDTH, continue_countdown, notice, offer, verdict
from tui_shmup.ui.widgets.lines import Line, bar
from tui_shmup.ui.widgets.palette import ACCENT, GOLD, KEY, LABEL, TEXT


def coop_notice(session: CoopSession, keymap: Keymap, window: Size, steering: Mapping[str, bool]) -> list[Line]:
    """Return the most pressing thing to say. Nothing covers the field while the ships can be hit."""
    view, pauses = session.hud, session.pauses
    if pauses.too_small:
        return notice(session, keymap, window, steering)
    if session.problem:
        return [*_wrapped(session.problem), (), [("enter", KEY), (" go on", LABEL)]]
    if session.progress is not None:
        return _catching_up(session.progress)
    if session.room.is_silent and not session.has_ended:
        return [
            *_wrapped("Waiting for the room to answer. Your ship is out of harm's way."),
            (),
            offer(keymap, quit="leave"),
        ]
    if pauses.by_player:
        return [[("PAUSED", KEY + ACCENT)], (), offer(keymap, pause="resume", quit="leave")]
    if session.decided:
        return [*verdict(view, session.status), _after_verdict(session)] if session.at_rest else []
    if pauses.count:
        return notice(session, keymap, window, steering)
    if countdown := continue_countdown(view):
        return [*countdown, (), offer(keymap, bomb="continue", quit="leave")] if view.continues else countdown
    return notice(session, keymap, window, steering)


def partner_news(session: CoopSession, keymap: Keymap) -> str:
    """Say, for the side panel, what the partner is doing or waiting for."""
    view = session.room.view
    if view is None or session.has_ended or session.pauses.by_player:
        return ""
    partner = next((seat for index, seat in enumerate(view.seats) if index != view.own_seat), None)
    if partner and not partner.connected:
        return f"{partner.name} is gone"
    if partner and partner.wants_pause:
        return f"{partner.name} asks to pause: {keymap.label('pause')} agrees"
    return "You ask to pause" if session.room.state.wants_pause else ""


def watch_notice(session: WatchSession, keymap: Keymap) -> list[Line]:
    live, view = session.live, session.hud
    if session.progress is not None:
        return _catching_up(session.progress)
    if not session.shows_present:
        return []
    if live.problem and not session.timeline.in_past:
        return [*_wrapped(live.problem), (), offer(keymap, quit="quit")]
    if live.is_silent and not session.timeline.in_past:
        return [*_wrapped("Waiting for the player's game to answer."), (), offer(keymap, quit="quit")]
    if live.is_between_runs:
        return [*_wrapped(f"Waiting for {' and '.join(live.names)} to play again."), (), offer(keymap, quit="quit")]
    if session.decided:
        return [] if session.timeline.in_past else verdict(view, session.status)[:-1]
    return continue_countdown(view)


def _after_verdict(session: CoopSession) -> Line:
    if session.status.next_level:
        return [("Flying on in ", LABEL), (str(session.tally_seconds_left), KEY)]
    return [("enter", KEY), (" the ending" if session.game.outcome == "won" else " back to the room", LABEL)]


def _catching_up(progress: float) -> list[Line]:
    return [[("CATCHING UP ", KEY + GOLD), (f"{progress:4.0%}", TEXT)], bar(progress, CARD_WIDTH, ACCENT)]


def _wrapped(text: str) -> list[Line]:
    return [[(line, GOLD)] for line in textwrap.wrap(text, CARD_WIDTH)]
