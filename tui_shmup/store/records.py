"""All that one game keeps and looks up, without ever waiting for a store.

No call may block the caller, no fault may stop play, and the player must hear what is not being kept.

It assumes that one thread makes the calls. `report` and the futures' callbacks are called on other threads.

There are two background threads. One puts changes in the outbox, in order, and never waits for a store. The other makes
the calls that may wait, each after the writes that were asked for before it. A read that fails is reported once, and
gives an empty answer.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tui_shmup.content.errors import ContentError
from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint, RunPilot, RunResult, SavedRun
from tui_shmup.store import changes
from tui_shmup.store.changes import QUEUES, Change, Queue
from tui_shmup.store.files import data_folder
from tui_shmup.store.profile import Profile
from tui_shmup.store.protocols import CaptureRecord, ScoreEntry, StoreError, Submission
from tui_shmup.store.service import PlayerStores, StoreAccess, StoreService, local_service

if TYPE_CHECKING:  # the title screen looks for a saved run before the simulation has been imported
    from tui_shmup.game.game import Replay
    from tui_shmup.game.recordings.replay_file import StageRecord
    from tui_shmup.game.recordings.stream import RunStream, StreamPiece
    from tui_shmup.store.replays import KeptReplay, ReplayStore

_Answer = TypeVar("_Answer")
# Is given a subject such as "Scores", the cause, which may name a path, and what that means for the player.
Report = Callable[[str, str, str], None]

_SUBJECTS: dict[Queue, str] = {"scores": "Scores", "runs": "Saved run", "progress": "Progress"}
_CONTENTS: dict[Queue, str] = {"scores": "Your score", "runs": "Your run", "progress": "Your progress and settings"}
SCORE_WAITS = "Your score is not on the board yet. It is kept, and will be entered as soon as it can be."
_RUN_UNAVAILABLE = "A saved run cannot be opened just now. It is kept."
_NO_PARTNER = RunPilot("", "", guest=True)


class _AtOnce(Executor):
    """Makes each call before it returns."""

    def submit(self, function: Callable[..., _Answer], /, *args: Any, **kwargs: Any) -> Future[_Answer]:
        future: Future[_Answer] = Future()
        future.set_result(function(*args, **kwargs))
        return future


class Records:
    def __init__(
        self,
        data_dir: Path | None,
        profile: Profile,
        report: Report,
        *,
        background: bool = True,
        access: StoreAccess | None = None,
    ) -> None:
        """Without `access`, the stores are in the data folder. Without `background`, calls wait, as tests need."""
        self._own_service: StoreService | None = None
        if access is None:
            self._own_service = local_service(data_folder(data_dir))
            access = PlayerStores(self._own_service, profile.player, self._own_service.take_notices)
            if background:
                self._own_service.start()
        self._access = access
        self._game_id = os.urandom(8).hex()  # the writer of its saved runs
        self._data_dir = data_dir
        self._profile = profile
        self._report = report
        self._writer = ThreadPoolExecutor(1, "store-writer") if background else _AtOnce()
        self._reader = ThreadPoolExecutor(1, "store-reader") if background else _AtOnce()
        self._last_write: Future[None] = _AtOnce().submit(lambda: None)
        self._reached: set[PracticePoint] = set()  # in this sitting, whether or not it could be saved
        self._written: set[Queue] = set()
        self._reported: set[tuple[str, str]] = set()
        self._closed = False

    @cached_property
    def replays(self) -> ReplayStore:
        from tui_shmup.store.replays import ReplayStore

        return ReplayStore(self._data_dir)

    # Scores and replays.

    def boards(self) -> Future[dict[Board, list[ScoreEntry]]]:
        """Look up every board that has an entry, in the order in which to show them."""
        return self._read("Scores", self._access.boards, {}, "The boards cannot be read just now.")

    def best(self, board: Board) -> Future[int]:
        return self._read("Scores", partial(self._access.best, board), 0)

    def replay(self, entry_id: int) -> Future[Replay | None]:
        from tui_shmup.store.replays import unpack_score_replay

        return self._read("Scores", lambda: unpack_score_replay(self._access.replay_data(entry_id)), None)

    def kept_replays(self) -> Future[tuple[list[KeptReplay], list[KeptReplay]]]:
        """Look up the player's best replays and their recent ones."""
        return self._read("Replays", lambda: (self.replays.best(), self.replays.recent()), ([], []))

    def keep(self, result: RunResult) -> Future[int | None]:
        """Keep a run's replay and its ranked score. The answer is its place, if it is on its board."""
        self._write(partial(self._keep, result))
        return self._read("Scores", lambda: entry.place if (entry := self._find_entry(result)) else None, None)

    def rename_entry(self, run_id: str, name: str) -> None:
        self._put_later(changes.RenameEntry(self._profile.player, run_id, name))

    # Progress and settings. A guest's last only for the sitting.

    def reached(self) -> Future[set[PracticePoint]]:
        known = set(self._reached)
        return self._read("Progress", lambda: known | self._access.reached(), known)

    def reach(self, point: PracticePoint) -> None:
        if point not in self._reached:
            self._reached.add(point)
            self._put_later(changes.ReachPoint(self._profile.player, point))

    def captures(self) -> Future[dict[PracticePoint, CaptureRecord]]:
        return self._read("Progress", self._access.captures, {})

    def add_attempt(self, phase: PracticePoint, run_id: str, *, captured: bool) -> None:
        self._put_later(
            changes.AddAttempt(self._profile.player, phase, run_id, captured, self._game_id, int(time.time()))
        )

    def save_settings(self, text: bytes) -> None:
        self._put_later(changes.SaveSettings(self._profile.player, text))

    # Saved runs.

    def saved_runs(self) -> Future[list[SavedRun]]:
        """Look up the runs that can be continued, the one last played first."""
        return self._read("Saved run", self._access.saved_runs, [], _RUN_UNAVAILABLE)

    def claim(self, run_id: str) -> Future[RunStream | None]:
        """Take a saved run for this game alone. If the answer is None, the player has been told why."""

        def load() -> RunStream | None:
            stream = self._claim(run_id)
            if stream is None:
                self._report("Saved run", "", "That run has ended, or is being played in another window.")
            return stream

        self._reported = {report for report in self._reported if report[1] != _RUN_UNAVAILABLE}
        return self._read("Saved run", load, None, _RUN_UNAVAILABLE)

    def save(self, run: SavedRun, number: int, piece: StreamPiece) -> None:
        """Add a piece to a saved run. A new run takes the place of those saved in the same mode."""
        from tui_shmup.game.recordings.stream import encode_piece

        player = self._profile.player
        self._write(lambda: self._put(changes.AppendPiece(player, run, number, encode_piece(piece), self._game_id)))
        if number == 0:
            self._read("Saved run", partial(self._end_runs_replaced_by, run), None)

    def release(self, run_id: str, *, ended: bool) -> None:
        """Stop playing a saved run, and delete it if it has `ended`."""
        self._write(partial(self._release, run_id, ended=ended))

    def close(self) -> str | None:
        """Wait until all is in the outbox, try to deliver it, and return what the player should know if that fails."""
        if self._closed:
            return None
        self._closed = True
        self._writer.shutdown()
        self._reader.shutdown()
        words = [text for queue in QUEUES if queue in self._written and (text := self._deliver_last(queue))]
        with suppress(StoreError):
            self._access.close()
        if self._own_service:
            self._own_service.close()
        return " ".join(words) or None

    # On the background threads.

    def _write(self, work: Callable[[], None]) -> None:
        if not self._closed:
            self._last_write = self._writer.submit(work)
            self._last_write.add_done_callback(self._report_internal_error)

    def _report_internal_error(self, write: Future[None]) -> None:
        if error := write.exception():
            self._report_once("Saving", f"Internal error: {error!r}", "Part of your run was not kept.")

    def _read(self, subject: str, work: Callable[[], _Answer], fallback: _Answer, effect: str = "") -> Future[_Answer]:
        last_write = self._last_write

        def read() -> _Answer:
            last_write.exception()  # waits for it
            answer = fallback
            try:
                answer = work()
                for notice in self._access.take_notices():
                    self._report_once(subject, notice, "")
            except (StoreError, ContentError) as error:
                self._report_once(subject, str(error), effect)
            return answer

        return _AtOnce().submit(lambda: fallback) if self._closed else self._reader.submit(read)

    def _put_later(self, change: Change) -> None:
        self._write(partial(self._put, change))

    def _put(self, change: Change) -> None:
        if self._profile.guest and change.queue != "scores":
            return
        self._written.add(change.queue)
        try:
            self._access.put(change)
        except StoreError as error:
            effect = f"{_CONTENTS[change.queue]} cannot be saved just now. The game plays on."
            self._report_once(_SUBJECTS[change.queue], str(error), effect)

    def _release(self, run_id: str, *, ended: bool) -> None:
        if ended:
            self._put(changes.DiscardRun(self._profile.player, run_id, self._game_id))
        with suppress(StoreError):  # the gateway has gone, and its claims with it
            self._access.release(run_id)

    def _keep(self, result: RunResult) -> None:
        ranked = result.ranked
        best = [stage.record for stage in ranked.replay.stages] if ranked else None
        if result.board and ranked and best:
            self._submit(
                result.run_id, result.board, best, ranked.continues, result.pilots, in_last_stage=ranked.in_last_stage
            )
        self._keep_replays(result.run_id, result.board, [stage.record for stage in result.whole.replay.stages], best)

    def _submit(
        self,
        run_id: str,
        board: Board,
        stages: Sequence[StageRecord],
        continues: int,
        pilots: Sequence[RunPilot] = (),
        *,
        in_last_stage: bool,
    ) -> None:
        from tui_shmup.game.recordings.replay_file import encode_stages

        last = stages[-1]
        _, score, outcome = last.ending
        if score <= 0:
            return
        profile = self._profile
        pilot, partner = pilots or (RunPilot(profile.player, profile.name, profile.guest), _NO_PARTNER)
        submission = Submission(
            run_id=run_id,
            board=board,
            player=pilot.player,
            name=pilot.name.encode(errors="replace").decode(),
            partner=partner.player,
            partner_name=partner.name,
            score=score,
            ship=last.setup.ships[0] if last.setup.ships else "",
            stage=len(stages),
            cleared=int(outcome == "won" and in_last_stage),
            continues=continues,
            ticks=sum(stage.ticks for stage in stages),
            saved=int(time.time()),
            replay=encode_stages(stages),
            writer=self._game_id,
        )
        self._put(changes.EnterScore(submission, profile.most_replays, not pilot.guest, not partner.guest))

    def _keep_replays(
        self, run_id: str, board: Board | None, whole: Sequence[StageRecord], best: Sequence[StageRecord] | None
    ) -> None:
        try:
            self.replays.keep_recent(whole, run_id)
            if board and best:
                self.replays.keep_if_best(best, board)
        except OSError as error:
            self._report_once("Replays", f"{self.replays.folder}: {error.strerror}", "Replays cannot be kept.")

    def _find_entry(self, result: RunResult) -> ScoreEntry | None:
        if result.ranked is None or result.ranked.score <= 0:
            return None
        if problem := self._access.deliver("scores"):
            if self._access.is_on_disk("scores"):  # or else `_put` has already told of worse
                self._report("Scores", problem, SCORE_WAITS)
            return None
        return self._access.entry_of(result.run_id)

    def _claim(self, run_id: str) -> RunStream | None:
        from tui_shmup.game.recordings.stream import RunStream

        pieces = self._access.claim(run_id, self._game_id)
        try:
            return RunStream(pieces) if pieces else None
        except ContentError:
            self._access.release(run_id)
            raise

    def _end_runs_replaced_by(self, new: SavedRun) -> None:
        """End the player's other runs of a mode. One that was killed has yet to enter its last score."""
        with suppress(StoreError):  # they stay, and the next new run tries again
            for run in self._access.saved_runs():
                if run.id != new.id and run.board.mode == new.board.mode:
                    self._end_saved_run(run)

    def _end_saved_run(self, run: SavedRun) -> None:
        from tui_shmup.game.recordings.stream import RunStream
        from tui_shmup.store.replays import is_marked

        pieces = self._access.claim(run.id, self._game_id)
        if not pieces:
            return
        with suppress(ContentError):  # a damaged run has no score to enter
            stream = RunStream(pieces)
            stages = stream.records()
            if not is_marked(stages):
                in_last_stage = len(stages) == len(stream.header.stages)
                self._submit(run.id, run.board, stages, stream.continues, in_last_stage=in_last_stage)
            self._keep_replays(run.id, run.board, stages, stages)
        self._release(run.id, ended=True)

    def _deliver_last(self, queue: Queue) -> str | None:
        try:
            if self._access.deliver(queue) is None:
                return None
            if not self._access.is_on_disk(queue):
                return f"{_CONTENTS[queue]} could not be saved."
        except StoreError:  # the gateway has gone, so nobody is there to tell
            return None
        return SCORE_WAITS if queue == "scores" else None

    def _report_once(self, subject: str, cause: str, effect: str) -> None:
        if (cause, effect) not in self._reported:
            self._reported.add((cause, effect))
            self._report(subject, cause, effect)
