"""Connecting a run to whatever stores it and its result."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Protocol

from tui_shmup.game.modes import Board
from tui_shmup.game.recordings.stream import StreamPiece
from tui_shmup.game.results import PracticePoint, RunResult, SavedRun
from tui_shmup.play.modes.runs import Run
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.play.stream_writer import StreamWriter
from tui_shmup.sim.state.inputs import Input


class ResultStore(Protocol):
    """No method may block. A future may be completed on any thread."""

    def best(self, board: Board) -> Future[int]:
        """Look up the highest score on a board, or 0."""

    def keep(self, result: RunResult) -> Future[int | None]:
        """Store a result. The answer is the run's place on its board, if it has one."""

    def rename_entry(self, run_id: str, name: str) -> None:
        """Change the player's name on a run's entry."""

    def reach(self, point: PracticePoint) -> None:
        """Remember that a place may be practised."""

    def save(self, run: SavedRun, number: int, piece: StreamPiece) -> None:
        """Add a piece to a saved run."""

    def release(self, run_id: str, *, ended: bool) -> None:
        """Stop playing a saved run, and delete it if it has `ended`."""


class Recorder(SessionObserver):
    def __init__(
        self,
        session: RunSession,
        store: ResultStore,
        answered: Callable[[], object] = lambda: None,
        chosen_name: Callable[[], str] = lambda: "",
    ) -> None:
        """`answered` is called, on any thread, when an answer from the store has changed `session.status`.

        `chosen_name` returns the name that the player wants on the boards, if it is not the one that the store has.
        """
        self._chosen_name = chosen_name
        self._session = session
        self._store = store
        self._answered = answered
        self._writer: StreamWriter | None = None

    def run_started(self) -> None:
        run = self._session.run
        if run.board:
            self._store.best(run.board).add_done_callback(partial(self._note_best, run))
        self._writer = StreamWriter(run, self._save) if run.is_saved else None

    def stage_started(self) -> None:
        if self._writer:
            self._writer.start_stage(self._session.timeline)

    def ticked(self, inputs: Sequence[Input]) -> None:
        if self._writer and not self._session.is_over:
            self._writer.add_tick(self._session.game, inputs)

    def interrupted(self) -> None:
        if self._writer:
            self._writer.flush()

    def practice_point_reached(self, point: PracticePoint) -> None:
        self._store.reach(point)

    def result_ready(self, result: RunResult) -> None:
        self.interrupted()  # so that the saved run is never behind its own entry
        self._store.keep(result).add_done_callback(partial(self._note_place, self._session.run))
        if result.ranked and (name := self._chosen_name()):
            self._store.rename_entry(result.run_id, name)

    def run_stopped(self, *, ended: bool) -> None:
        if self._writer:
            self._writer.flush()
            self._writer = None
            self._store.release(self._session.run.id, ended=ended)

    def _save(self, number: int, piece: StreamPiece) -> None:
        run = self._session.run
        assert run.board
        summary = SavedRun(run.id, run.board, run.stage_index + 1, self._session.timeline.last_game.score)
        self._store.save(summary, number, piece)

    def _note_best(self, run: Run, answer: Future[int]) -> None:
        run.best_on_board = answer.result()
        self._answered()

    def _note_place(self, run: Run, answer: Future[int | None]) -> None:
        run.place = answer.result()
        self._answered()
