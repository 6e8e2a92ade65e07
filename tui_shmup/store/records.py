"""All that is kept of one player's runs. No fault in it stops play: each is reported, once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tui_shmup.game.game import Replay
from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint, RunResult
from tui_shmup.store.database import StoreError
from tui_shmup.store.files import data_folder
from tui_shmup.store.profile import Profile
from tui_shmup.store.progress import Progress
from tui_shmup.store.replays import ReplayStore
from tui_shmup.store.scores import ScoreEntry, Scores


class Records:
    def __init__(self, data_dir: Path | None, profile: Profile, report: Callable[[str, str], None]) -> None:
        """`report` is given what is at fault, such as "Scores", and a message that may name a path."""
        self.replays = ReplayStore(data_dir)
        self._scores = Scores(profile.scores_folder or data_folder(data_dir), most_replays=profile.most_replays)
        self._progress = Progress(data_folder(data_dir))
        self._profile, self._report = profile, report
        self._reached: set[PracticePoint] = set()  # in this sitting, whether or not it could be saved
        self._reported: set[str] = set()

    def boards(self) -> list[Board]:
        with self._guard("Scores", self._scores):
            return self._scores.boards()
        return []

    def entries(self, board: Board) -> list[ScoreEntry]:
        with self._guard("Scores", self._scores):
            return self._scores.entries(board)
        return []

    def best(self, board: Board) -> int:
        return max((entry.score for entry in self.entries(board)), default=0)

    def replay(self, entry: ScoreEntry) -> Replay | None:
        with self._guard("Scores", self._scores):
            return self._scores.replay(entry.id)
        return None

    def keep(self, result: RunResult) -> int | None:
        """Keep a run's replay and its ranked score. Returns the place that it earned on its board."""
        entry = self._enter_score(result)
        try:
            self.replays.keep(result.whole.replay, may_be_best=result.board is not None)
        except OSError as error:
            self._report_once("Replays", f"Replays cannot be kept in {self.replays.folder}: {error.strerror}")
        return entry.place if entry else None

    def reached(self) -> set[PracticePoint]:
        with self._guard("Progress", self._progress):
            return self._reached | self._progress.reached()
        return set(self._reached)

    def reach(self, point: PracticePoint) -> None:
        if point not in self._reached:
            self._reached.add(point)
            with self._guard("Progress", self._progress):
                self._progress.reach(point)

    def _enter_score(self, result: RunResult) -> ScoreEntry | None:
        if result.board and (ranked := result.ranked):
            player, name = self._profile.player, self._profile.name
            with self._guard("Scores", self._scores):
                return self._scores.add(
                    result.board, ranked.replay, player=player, name=name, continues=ranked.continues
                )
        return None

    @contextmanager
    def _guard(self, subject: str, store: Scores | Progress) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self._report_once(subject, str(error))
        if notice := store.take_notice():
            self._report_once(subject, notice)

    def _report_once(self, subject: str, problem: str) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self._report(subject, problem)
