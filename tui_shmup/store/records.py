"""All that is kept of one player's runs. No fault in it stops play: each is reported, once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tui_shmup.game.modes import Board
from tui_shmup.game.replay import Replay
from tui_shmup.play.runs import PracticePoint, Result, best_result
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

    def keep(self, board: Board | None, results: Sequence[Result]) -> ScoreEntry | None:
        """Keep a run's replay, and its score if it has a board. Returns the entry that it earned."""
        entry = None
        if board and (best := best_result(results)):
            player, name = self._profile.player, self._profile.name
            with self._guard("Scores", self._scores):
                entry = self._scores.add(board, best.replay, player=player, name=name, continues=best.continues)
        try:
            self.replays.keep(results[0].replay, may_be_best=board is not None)
        except OSError as error:
            self._report_once("Replays", f"Replays cannot be kept in {self.replays.folder}: {error.strerror}")
        return entry

    def reached(self) -> set[PracticePoint]:
        with self._guard("Progress", self._progress):
            return self._reached | self._progress.reached()
        return set(self._reached)

    def reach(self, point: PracticePoint) -> None:
        if point not in self._reached:
            self._reached.add(point)
            with self._guard("Progress", self._progress):
                self._progress.reach(point)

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
