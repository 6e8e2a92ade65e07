"""Counting a run's attempts at boss phases, for the player's capture records."""

from typing import Protocol

from tui_shmup.game.game import Game, world_of
from tui_shmup.game.results import PracticePoint
from tui_shmup.play.modes.campaign import boss_phases
from tui_shmup.play.modes.practice import point_of
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.sim.state.events import PhaseEnded


class CaptureStore(Protocol):
    def add_attempt(self, phase: PracticePoint, run_id: str, *, captured: bool) -> None:
        """Count an attempt, without blocking. A run counts once in each phase, as a capture if it ever made one."""


class CaptureCounter(SessionObserver):
    """An attempt counts when its phase ends, or when the run stops during it, unless the run is marked by then."""

    def __init__(self, session: RunSession, store: CaptureStore) -> None:
        self._session = session
        self._store = store
        self._game: Game | None = None  # that it listens to

    def game_replaced(self) -> None:
        if self._game is not self._session.game:
            self._game = self._session.game
            self._game.on(PhaseEnded, self._phase_ended)

    def run_stopped(self, *, ended: bool) -> None:
        for fight in world_of(self._session.timeline.last_game).fights.values():
            if fight.state == "attacking":
                self._count(fight.boss.blueprint.prefab, fight.phase, captured=False)

    def _phase_ended(self, event: PhaseEnded) -> None:
        if self._session.shows_present:
            self._count(event.prefab, event.phase, captured=event.captured)

    def _count(self, prefab: str | None, index: int, *, captured: bool) -> None:
        run, game = self._session.run, self._session.timeline.last_game
        if not run.opens_practice or run.is_marked(game):
            return
        for phase in boss_phases(game.level):
            if (phase.prefab, phase.start.phase) == (prefab, index):
                self._store.add_attempt(point_of(game.level, phase), run.id, captured=captured)
