"""One frame: the ticks that are due, then a picture if the link has room."""

import math

from msgspec.structs import replace

from tui_shmup.play.pauses import Pauses
from tui_shmup.terminal.connection import connection_of
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.debugger.time_controls import TimeControls
from tui_shmup.ui.play.view import PlayView

SEEKING_SECONDS = 0.03  # at a stretch, before keys and drawing get their turn
IDLE_SECONDS = 0.01  # of each paused frame, for making steps back instant


class PlayLoop:
    def __init__(self, debug_state: DebuggerState, time: TimeControls, pauses: Pauses, view: PlayView) -> None:
        self._debug_state, self._session, self._time, self._pauses, self._view = (
            debug_state,
            debug_state.session,
            time,
            pauses,
            view,
        )

    @property
    def playing(self) -> bool:
        screen = self._view.screen
        return self._time_runs and screen.is_active and screen.app.screen is screen

    @property
    def _time_runs(self) -> bool:
        held = self._pauses.any or self._debug_state.holds_time or self._session.playback.destination is not None
        return not held and not self._session.at_rest

    @property
    def flying(self) -> bool:
        """Whether the keys and the mouse steer the ship."""
        return self.playing and not self._session.playback.plays_back

    def run_frame(self, ticks: int) -> None:
        view, app = self._view, self._view.app
        connection, realtime = connection_of(app), app.realtime
        self._heed_silence(ticks, silent=connection.stalled())
        self._pass_time(ticks)
        if realtime and self._debug_state.meter.read(connection.link) and self._debug_state.is_open:
            view.field_is_stale = True
        view.ticks_since_panels += ticks
        if not view.field_is_stale:
            return
        has_room, playing = connection.has_room(), self.playing
        view.load_monitor.record(skipped=not has_room, late=ticks - 1 if realtime and playing else 0)
        if has_room:
            view.draw_field()
            if view.panels_are_due or not playing:
                view.update_panels()

    def travel(self) -> None:
        """Go some of the way to the tick that has been asked for."""
        self._session.travel(SEEKING_SECONDS if self._view.app.realtime else math.inf)
        self._view.field_is_stale = True

    def _heed_silence(self, ticks: int, *, silent: bool) -> None:
        pauses, before = self._pauses, replace(self._pauses)
        pauses.pass_time(ticks, silent=silent)
        if (pauses.silent, pauses.count) != (before.silent, before.count):
            self._session.controls.let_go()
            self._view.update_panels()

    def _pass_time(self, sixtieths: int) -> None:
        playback = self._session.playback
        if playback.destination is not None:
            self.travel()
        elif self.playing:
            for _ in range(playback.ticks_due(sixtieths)):
                if self._time_runs:
                    with self._debug_state.meter.ticks.timing():
                        self._time.play_tick()
                    self._view.field_is_stale = True
        elif self._view.app.realtime and self._debug_state.shows_time:
            playback.prepare(IDLE_SECONDS)
