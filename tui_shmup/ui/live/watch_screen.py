"""The play screen of someone else's run."""

from tui_shmup.play.live.watching import WatchSession
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.live.notices import watch_notice
from tui_shmup.ui.play.screen import PlayScreen


class WatchScreen(PlayScreen):
    session: WatchSession

    def __init__(self, session: WatchSession) -> None:
        super().__init__(session, PlayerInput())
        usual_notice = self.view.notice
        self.view.notice = lambda keymap, window, steering: (
            usual_notice(keymap, window, steering) if session.pauses.too_small else watch_notice(session, keymap)
        )
        self._shown: object = None

    def on_unmount(self) -> None:
        self.session.live.stop()

    def run_frame(self, ticks: int) -> None:
        """Keep receiving whatever the watcher does. A stalled link only loses frames."""
        if not self.view.is_attached:
            return
        session = self.session
        if session.is_seeking:
            self._continue_seek()
        self._play(ticks)
        if self.app.screen is not self:
            return
        self.view.show_frame(ticks, playing=self._playing)
        way_back = f"{self.app.keymap.label('pause')} returns to the present"
        live = session.live
        is_live = session.progress is None and not (live.problem or live.is_silent)
        self.view.hud.news = way_back if not session.shows_present else "LIVE" if is_live else ""
        has_stopped = bool(session.decided or live.problem or live.is_silent) and not session.timeline.in_past
        shown = (session.shows_present, session.progress, live.problem, live.is_between_runs, has_stopped)
        if shown != self._shown:
            self._shown = shown
            self.view.update_panels()

    def pause(self) -> None:
        """Go on. A watcher's window is often not the one in focus."""

    def action_pause(self) -> None:
        """Stop or go on. Without the debugger's time bar, going on is to the present."""
        if self.debug_state.is_open:
            self.session.toggle_pause()
        elif self.session.shows_present:
            self.session.pause()
        else:
            self.session.return_to_real_time()
        self.redraw()

    def action_fatal_hit(self) -> None:
        if self.session.progress is None:
            super().action_fatal_hit()

    def _action_of_enter(self) -> str | None:
        return None if self.session.shows_present else "pause"
