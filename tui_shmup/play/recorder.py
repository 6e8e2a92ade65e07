"""Connecting a run to whatever stores its result."""

from typing import Protocol

from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint, RunResult
from tui_shmup.play.observers import SessionObserver
from tui_shmup.play.run_session import RunSession


class ResultStore(Protocol):
    def best(self, board: Board) -> int:
        """Return the highest score on a board, or 0."""

    def keep(self, result: RunResult) -> int | None:
        """Store a result, and return the place that it earned on its board, if any."""

    def reach(self, point: PracticePoint) -> None:
        """Remember that a place may be practised."""


class Recorder(SessionObserver):
    def __init__(self, session: RunSession, store: ResultStore) -> None:
        self._session = session
        self._store = store

    def run_started(self) -> None:
        if board := self._session.run.board:
            self._session.report_best(self._store.best(board))

    def practice_point_reached(self, point: PracticePoint) -> None:
        self._store.reach(point)

    def result_ready(self, result: RunResult) -> None:
        self._session.report_place(self._store.keep(result))
