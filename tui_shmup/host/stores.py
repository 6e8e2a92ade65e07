"""An arcade's stores, and the chores that the gateway and the commands share."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tui_shmup.host.folders import Folders
from tui_shmup.store.changes import QUEUES
from tui_shmup.store.live_feed import LiveFeed, SingleHostFeed
from tui_shmup.store.outbox import Outbox
from tui_shmup.store.protocols import StoreError, Stores
from tui_shmup.store.service import BUSY_SECONDS, StoreService, local_service
from tui_shmup.store.sqlite.database import PATIENT_SECONDS
from tui_shmup.store.sqlite.progress import Progress
from tui_shmup.store.sqlite.roster import Roster
from tui_shmup.store.sqlite.saved_runs import SavedRuns
from tui_shmup.store.sqlite.scores import Scores

if TYPE_CHECKING:  # psycopg is optional, and slow to import
    from tui_shmup.store.postgres.back_end import PostgresBackEnd


class ArcadeStores(NamedTuple):
    service: StoreService
    feed: LiveFeed


@contextmanager
def open_stores(folders: Folders, database: str | None, *, patient: bool = False) -> Iterator[ArcadeStores]:
    """Open the PostgreSQL database at this URL, or else the SQLite files. A command is `patient`. Raises StoreError."""
    if database is None:
        yield ArcadeStores(arcade_service(folders, PATIENT_SECONDS if patient else BUSY_SECONDS), SingleHostFeed())
        return
    with _open_postgres(database, patient=patient) as back_end:
        yield ArcadeStores(StoreService(back_end.stores, Outbox(folders.postgres_outbox)), back_end.feed)


@contextmanager
def _open_postgres(url: str, *, patient: bool) -> Iterator["PostgresBackEnd"]:
    try:
        from tui_shmup.store.postgres.back_end import PostgresBackEnd
    except ImportError as error:
        cause = str(error).partition("\n")[0]
        raise StoreError(f"--database needs the postgres extra ({cause}): pip install 'tui-shmup[postgres]'") from None
    back_end = PostgresBackEnd(url, PATIENT_SECONDS) if patient else PostgresBackEnd(url)
    try:
        yield back_end
    finally:
        back_end.database.close()


def arcade_service(folders: Folders, busy_seconds: float = PATIENT_SECONDS) -> StoreService:
    stores = Stores(
        Scores(folders.home, busy_seconds),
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


def import_sqlite(folders: Folders, database: str, report: Callable[[str, int, int], None]) -> tuple[int, list[str]]:
    """Copy an SQLite arcade into PostgreSQL. Returns how many items were new, and any notices. Raises StoreError."""
    with _open_postgres(database, patient=True) as back_end:
        from tui_shmup.store.postgres.sqlite_import import SqliteArcade, SqliteImport

        service = arcade_service(folders)
        for problem in (*map(service.deliver, QUEUES), local_service(folders.home).deliver("scores")):
            if problem:
                raise StoreError(f"changes that wait in the outbox cannot be stored first: {problem}")
        roster, scores, runs = Roster(folders.roster), Scores(folders.home), SavedRuns(folders.arcade)
        source = SqliteArcade(roster, scores, runs, lambda player: Progress(folders.player(player)))
        copied = SqliteImport(source, back_end.database, report).run()
    repairs = [notice for store in (roster, scores, runs) if (notice := store.take_notice())]
    return copied, service.take_notices() + repairs
