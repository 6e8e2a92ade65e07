"""Opening all that an arcade keeps in PostgreSQL."""

from functools import partial

from tui_shmup.store.postgres.database import CALL_SECONDS, PostgresDatabase
from tui_shmup.store.postgres.feed import PostgresFeed
from tui_shmup.store.postgres.presence import Presence
from tui_shmup.store.postgres.progress import PostgresProgress
from tui_shmup.store.postgres.roster import PostgresRoster
from tui_shmup.store.postgres.saved_runs import PostgresRuns
from tui_shmup.store.postgres.scores import PostgresScores
from tui_shmup.store.protocols import Stores


class PostgresBackEnd:
    """One host's stores and feed, which share a pool. Other hosts see it once it opens the feed or claims a run."""

    def __init__(self, url: str, call_seconds: float = CALL_SECONDS) -> None:
        """Raises StoreError."""
        database = self.database = PostgresDatabase(url, call_seconds)
        self.presence = Presence(database)
        self.feed = PostgresFeed(database, self.presence)
        self.stores = Stores(
            PostgresScores(database),
            PostgresRuns(database, self.presence),
            partial(PostgresProgress, database),
            PostgresRoster(database),
            has_many_hosts=True,
        )
