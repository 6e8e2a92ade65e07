"""The stores behind their outbox, and one game's use of them. Calls block, so they are made on background threads."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Protocol

from tui_shmup.game.modes import Board
from tui_shmup.game.results import PracticePoint, SavedRun
from tui_shmup.store.changes import QUEUES, AppendPiece, Change, Queue, later_piece
from tui_shmup.store.outbox import Outbox
from tui_shmup.store.protocols import CaptureRecord, ScoreEntry, StoreError, Stores
from tui_shmup.store.sqlite.progress import Progress
from tui_shmup.store.sqlite.saved_runs import SavedRuns
from tui_shmup.store.sqlite.scores import Scores

BUSY_SECONDS = 0.25  # for a write from the outbox to wait for a lock; it will be tried again
RETRY_SECONDS = 2.0
GATHER_SECONDS = 1.0  # for which each of many hosts collects its games' pieces, to store them in one transaction
OUTBOX_FOLDER = "outbox"


class StoreService:
    """One back end with its outbox, shared by all the games that a process serves."""

    def __init__(self, stores: Stores, outbox: Outbox) -> None:
        self.stores = stores
        self.outbox = outbox
        self.problems: dict[Queue, str] = {}  # why a queue's last delivery failed
        self._failed_at = dict.fromkeys(QUEUES, 0.0)
        self._delivering = {queue: threading.Lock() for queue in QUEUES}
        self._to_release: set[str] = set()  # runs whose last changes may still be in the outbox
        self._thread: threading.Thread | None = None
        self._wake = threading.Event()
        self._urgent: set[Queue] = set()  # to be delivered without waiting for the next round
        self._closing = False

    def start(self) -> None:
        """Deliver on a thread from here on, and keep trying. Without this, `put` delivers before it returns."""
        self._thread = threading.Thread(target=self._keep_delivering, name="outbox", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """End the thread. What it has not delivered stays in the outbox."""
        self._closing = True
        self._wake.set()
        if self._thread:
            self._thread.join()

    def put(self, change: Change) -> None:
        """Put a change in the outbox. Raises StoreError if it is only in memory."""
        try:
            self.outbox.put(change)
        finally:
            if not (self._thread and self.stores.has_many_hosts and later_piece(change)):
                self._deliver_soon(change.queue)

    def release(self, run_id: str) -> None:
        """Give up a claim. Another host cannot see this outbox, so it gets the run only once that is delivered."""
        if self.stores.has_many_hosts:
            self._to_release.add(run_id)
            self._deliver_soon("runs")
        else:
            self.stores.runs.release(run_id)

    def deliver(self, queue: Queue) -> str | None:
        """Deliver a queue, and return the problem if some of it has to go on waiting."""
        asked_at = monotonic()
        with self._delivering[queue]:
            if self._failed_at[queue] <= asked_at:  # callers who queued behind a failure do not each wait for another
                to_release = self._to_release.copy() if queue == "runs" else set()
                try:
                    self.outbox.deliver(queue, self.stores)
                    for run_id in to_release:
                        self._to_release.discard(run_id)
                        self.stores.runs.release(run_id)
                except StoreError as error:
                    self.problems[queue] = str(error)
                    self._failed_at[queue] = monotonic()
                else:
                    self.problems.pop(queue, None)
            return self.problems.get(queue)

    def take_notices(self) -> list[str]:
        """Return, once, what should be heard about repairs to the stores that all players share."""
        sources = (self.stores.scores, self.stores.runs, self.stores.identities, self.outbox)
        return [notice for source in sources if source and (notice := source.take_notice())]

    def _deliver_soon(self, queue: Queue) -> None:
        if self._thread:
            self._urgent.add(queue)
            self._wake.set()
        else:
            self.deliver(queue)

    def _keep_delivering(self) -> None:
        """Deliver an urgent queue at once, and every queue in regular rounds."""
        round_at = 0.0
        while not self._closing:
            self._wake.clear()
            is_round = monotonic() >= round_at
            if is_round:
                round_at = monotonic() + (GATHER_SECONDS if self.stores.has_many_hosts else RETRY_SECONDS)
            for queue in QUEUES:
                # Trying again with each new change would list an ever longer outbox many times a second.
                may_try = queue not in self.problems or monotonic() - self._failed_at[queue] >= RETRY_SECONDS
                if may_try and (is_round or queue in self._urgent or queue in self.problems):
                    self._urgent.discard(queue)
                    self.deliver(queue)
            if not self._closing:
                self._wake.wait(round_at - monotonic())


def local_service(folder: Path) -> StoreService:
    """Open the stores of someone who plays on their own machine."""
    progress = cache(lambda _player: Progress(folder, BUSY_SECONDS))
    stores = Stores(Scores(folder, BUSY_SECONDS), SavedRuns(folder, BUSY_SECONDS), progress)
    return StoreService(stores, Outbox(folder / OUTBOX_FOLDER))


class StoreAccess(Protocol):
    """All that one game can ask of the stores, whether they are in its own process or in the gateway's.

    Calls raise StoreError. Only `put` and `release` are sure not to wait for a store. A read first delivers what waits.
    """

    def put(self, change: Change) -> None:
        """Put a change in the outbox. A run's first piece claims it. After an error, the change waits in memory."""

    def release(self, run_id: str) -> None:
        """Let another game continue a run."""

    def deliver(self, queue: Queue) -> str | None:
        """Deliver a queue, and return the problem if some of it has to go on waiting."""

    def is_on_disk(self, queue: Queue) -> bool:
        """Return whether all that waits in a queue would outlast a restart."""

    def take_notices(self) -> list[str]:
        """Return, once, what the player should hear about repairs."""

    def boards(self) -> dict[Board, list[ScoreEntry]]: ...

    def best(self, board: Board) -> int:
        """Return the highest score on a board, or 0."""

    def entry_of(self, run_id: str) -> ScoreEntry | None: ...

    def replay_data(self, entry_id: int) -> bytes | None: ...

    def reached(self) -> set[PracticePoint]: ...

    def captures(self) -> dict[PracticePoint, CaptureRecord]: ...

    def settings(self) -> bytes: ...

    def saved_runs(self) -> list[SavedRun]:
        """List the player's runs that nobody is playing, the one last played first."""

    def claim(self, run_id: str, writer: str = "") -> list[bytes]:
        """Claim a saved run for a writer and return its pieces, or none if it has ended or is being played."""

    def close(self) -> None:
        """Release every claim."""


class PlayerStores:
    """The `StoreAccess` of one game, in the process that has the stores."""

    def __init__(self, service: StoreService, player: str, shared_notices: Callable[[], list[str]] = list) -> None:
        self._service = service
        self._stores = service.stores
        self._player = player
        self._progress = service.stores.progress(player)
        self._shared_notices = shared_notices
        self._claims: dict[str, str] = {}  # the writer, by run

    @property
    def writers(self) -> set[str]:
        """The ids under which this game has claimed its present runs."""
        return set(self._claims.copy().values())

    def put(self, change: Change) -> None:
        if isinstance(change, AppendPiece) and change.run.id not in self._claims:
            with suppress(StoreError):  # the outbox is about to report the same fault, and the next piece tries again
                if self._stores.runs.claim_new(change.run.id, change.writer):
                    self._claims[change.run.id] = change.writer
        self._service.put(change)

    def release(self, run_id: str) -> None:
        if self._claims.pop(run_id, None) is not None:
            self._service.release(run_id)

    def deliver(self, queue: Queue) -> str | None:
        return self._service.deliver(queue)

    def is_on_disk(self, queue: Queue) -> bool:
        return self._service.outbox.is_on_disk(queue)

    def take_notices(self) -> list[str]:
        own = self._progress.take_notice()
        return [*self._shared_notices(), *([own] if own else [])]

    def boards(self) -> dict[Board, list[ScoreEntry]]:
        self.deliver("scores")
        return self._stores.scores.all_entries()

    def best(self, board: Board) -> int:
        self.deliver("scores")
        return self._stores.scores.best(board)

    def entry_of(self, run_id: str) -> ScoreEntry | None:
        return self._stores.scores.entry_of(run_id)

    def replay_data(self, entry_id: int) -> bytes | None:
        return self._stores.scores.replay_data(entry_id)

    def reached(self) -> set[PracticePoint]:
        self.deliver("progress")
        return self._progress.reached()

    def captures(self) -> dict[PracticePoint, CaptureRecord]:
        self.deliver("progress")
        return self._progress.captures()

    def settings(self) -> bytes:
        self.deliver("progress")
        return self._progress.settings()

    def saved_runs(self) -> list[SavedRun]:
        problem = self.deliver("runs")
        runs = self._stores.runs.unclaimed(self._player)
        if problem and not runs:  # one may be waiting in the outbox
            raise StoreError(problem)
        return runs

    def claim(self, run_id: str, writer: str = "") -> list[bytes]:
        if self._stores.has_many_hosts:
            self.deliver("runs")  # which completes this host's releases
        if not self._stores.runs.claim(run_id):
            return []
        self._claims[run_id] = writer
        pieces: list[bytes] = []
        try:
            if problem := self.deliver("runs"):  # going on without the run's last pieces would fork it
                raise StoreError(problem)
            pieces = self._stores.runs.take_over(self._player, run_id, writer)
        finally:
            if not pieces:
                self.release(run_id)
        return pieces

    def close(self) -> None:
        for run_id in list(self._claims):
            self.release(run_id)
