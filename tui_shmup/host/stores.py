"""An arcade's stores, and the chores that the gateway and the commands share."""

import shutil
from pathlib import Path

from tui_shmup.host.folders import Folders
from tui_shmup.store.changes import QUEUES
from tui_shmup.store.outbox import Outbox
from tui_shmup.store.protocols import Stores
from tui_shmup.store.service import StoreService, local_service
from tui_shmup.store.sqlite.database import PATIENT_SECONDS
from tui_shmup.store.sqlite.progress import Progress
from tui_shmup.store.sqlite.roster import Roster
from tui_shmup.store.sqlite.saved_runs import SavedRuns
from tui_shmup.store.sqlite.scores import Scores


def arcade_service(folders: Folders, busy_seconds: float = PATIENT_SECONDS) -> StoreService:
    stores = Stores(
        Scores(folders.scores, busy_seconds),
        SavedRuns(folders.arcade, busy_seconds),
        lambda player: Progress(folders.player(player), busy_seconds),
        Roster(folders.roster),
    )
    return StoreService(stores, Outbox(folders.outbox))


def erase_player(service: StoreService, folders: Folders, fingerprint: str) -> None:
    """Delete a player's saved runs, progress, settings and own replays. Raises StoreError."""
    for queue in QUEUES:
        service.deliver(queue)
    for run in service.stores.runs.saved(fingerprint):
        service.stores.runs.discard(fingerprint, run.id)
    service.stores.progress(fingerprint).erase()
    shutil.rmtree(folders.player(fingerprint), ignore_errors=True)


def deliver_waiting_scores(home: Path) -> str | None:
    """Enter the scores that local games and the arcade have left in their outboxes, or else return what stops that."""
    services = (local_service(home), arcade_service(Folders(home), busy_seconds=1.0))
    problems = [problem for service in services if (problem := service.deliver("scores"))]
    notices = [notice for service in services for notice in service.take_notices()]
    if problems:
        notices.append(f"Some scores are still waiting to be entered: {problems[0]}")
    return " ".join(notices) or None
