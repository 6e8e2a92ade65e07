"""The play screen of a run in a room. The room keeps the time, so it goes on under menus and on a stalled link."""

from collections.abc import Mapping
from time import monotonic

from textual import events
from textual.geometry import Size

from tui_shmup.play.live.coop_session import CoopSession
from tui_shmup.terminal.connection import connection_of
from tui_shmup.ui.controls.keymap import Keymap
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.live.notices import coop_notice, partner_news
from tui_shmup.ui.play.screen import PlayScreen
from tui_shmup.ui.widgets.lines import Line

CONFIRM_SECONDS = 2.0  # in which a second press of the quit key leaves


class CoopScreen(PlayScreen):
    session: CoopSession

    def __init__(self, session: CoopSession, player: PlayerInput) -> None:
        super().__init__(session, player)
        self.view.notice = self._notice
        self._confirm_until = 0.0
        self._shown: object = None
        session.room.changed = self._room_changed

    def on_unmount(self) -> None:
        self.session.leave()

    async def on_key(self, event: events.Key) -> None:
        if event.key == "enter" and self.session.has_ended:
            event.stop()  # or else, having closed this screen, it would choose an item of the menu underneath

    def run_frame(self, ticks: int) -> None:
        if not self.view.is_attached:
            return
        session = self.session
        is_on_top = self.app.screen is self
        at_controls = is_on_top and not self.debug_state.holds_time
        session.report_attention(ticks, at_controls=at_controls, silent=connection_of(self.app).stalled())
        self._play(ticks)
        if not is_on_top:
            return
        self.view.show_frame(ticks, playing=self._playing)
        confirming = monotonic() < self._confirm_until
        keymap = self.app.keymap
        self.view.hud.news = f"{keymap.label('quit')} again leaves" if confirming else partner_news(session, keymap)
        waits = (session.pauses, session.progress, session.room.is_silent, session.tally_seconds_left)
        shown = (self.view.hud.news, session.has_ended, waits)
        if shown != self._shown:
            self._shown = shown
            self.view.update_panels()

    def action_pause(self) -> None:
        self.session.toggle_pause()

    def action_retry(self) -> None:
        if self.session.has_ended and self.app.screen is self:
            self.dismiss()

    def action_fatal_hit(self) -> None:
        """Do nothing, since a shared run cannot be rewound. Its replay can."""

    def action_quit(self) -> None:
        """Leave the run. The key sits next to WASD, so it must be pressed twice unless the run is paused or over."""
        may_be_a_slip = not (self.session.has_ended or self.session.pauses.by_player)
        if may_be_a_slip and monotonic() >= self._confirm_until:
            self._confirm_until = monotonic() + CONFIRM_SECONDS
        elif self.app.screen is self:
            self.dismiss()

    def _action_of_enter(self) -> str | None:
        if self.session.has_ended:
            return "ending" if self.session.is_over and self.session.game.outcome == "won" else "retry"
        if self.session.pauses.by_player:
            return "pause"
        return "bomb" if any(pilot.continue_in for pilot in self.session.hud.pilots) else None

    def _notice(self, keymap: Keymap, window: Size, steering: Mapping[str, bool]) -> list[Line]:
        return coop_notice(self.session, keymap, window, steering)

    def _room_changed(self) -> None:
        """Play a tick as it arrives, since waiting for this screen's own clock would add up to a frame to each key."""
        if self.app.realtime and self.session.room.ticks and self.session.progress is None:
            self._clock.follow()
