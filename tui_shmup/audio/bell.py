"""Ringing the terminal's bell, which is the only sound that reaches a player over SSH."""

from collections.abc import Callable, Sequence

from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.game import world_of
from tui_shmup.game.views import coming_boss
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.session import Session
from tui_shmup.sim.state.events import CuePlayed, Damaged
from tui_shmup.sim.state.inputs import Input

_TICKS_APART = TICKS_PER_SECOND // 4  # at least, between two rings


class Bell(SessionObserver):
    """Rings when the player's own ship is hurt, and at a warning. It never rings for a run that is only watched."""

    def __init__(self, session: Session, is_on: Callable[[], bool], ring: Callable[[], None]) -> None:
        self._session = session
        self._is_on = is_on
        self._ring = ring
        self._unsubscribers: list[Callable[[], None]] = []
        self._warning: str | None = None
        self._is_due = False
        self._quiet_until = 0  # a tick

    def game_replaced(self) -> None:
        game = self._session.game
        while self._unsubscribers:
            self._unsubscribers.pop()()
        self._unsubscribers = [game.on(Damaged, self._on_damaged), game.on(CuePlayed, self._on_cue_played)]
        self._warning = coming_boss(world_of(game)) if game.tick else None
        self._is_due = False
        self._quiet_until = 0

    def ticked(self, inputs: Sequence[Input]) -> None:
        is_due, self._is_due = self._is_due, False
        if not self._is_on():
            return
        game = self._session.game
        last_warning, self._warning = self._warning, coming_boss(world_of(game))
        is_due |= self._warning not in (None, last_warning)
        if is_due and game.tick >= self._quiet_until and self._is_flown_live():
            self._quiet_until = game.tick + _TICKS_APART
            self._ring()

    def _is_flown_live(self) -> bool:
        session, status = self._session, self._session.status
        return not (session.pauses.any or session.playback.plays_back or status.is_watched_live or status.autopilot)

    def _on_damaged(self, event: Damaged) -> None:
        pilots = self._session.game.pilots
        if event.target in pilots:
            self._is_due |= self._session.status.own_pilot in (None, pilots.index(event.target))

    def _on_cue_played(self, event: CuePlayed) -> None:
        self._is_due |= bool(event.cue.warning) and event.repeat == 0
