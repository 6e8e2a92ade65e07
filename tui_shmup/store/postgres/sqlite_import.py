"""Copies an arcade from SQLite into PostgreSQL.

It must be safe to interrupt and to repeat, even after the new arcade has opened: nothing may be doubled, and no ban,
score or player that has been removed there may come back.

So each item is copied in a transaction of its own, which also records the item's digest. An item whose digest is there
is skipped. One that has changed in SQLite since has another digest, and is merged as a game's write would be.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict

from tui_shmup.game.modes import Board
from tui_shmup.game.results import SavedRun
from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase
from tui_shmup.store.postgres.progress import ADD_ATTEMPT, REACH, SAVE_SETTINGS
from tui_shmup.store.postgres.roster import BAN, add_player, lock_names
from tui_shmup.store.postgres.saved_runs import insert_run
from tui_shmup.store.postgres.scores import enter_submission, lock_boards
from tui_shmup.store.protocols import Player, ScoreEntry, Submission
from tui_shmup.store.sqlite.progress import Progress
from tui_shmup.store.sqlite.roster import Roster
from tui_shmup.store.sqlite.saved_runs import SavedRuns
from tui_shmup.store.sqlite.scores import Scores

_Item = TypeVar("_Item")
_WRITER = "import"


class SqliteArcade(NamedTuple):
    roster: Roster
    scores: Scores
    runs: SavedRuns
    progress: Callable[[str], Progress]


class SqliteImport:
    def __init__(self, source: SqliteArcade, target: PostgresDatabase, report: Callable[[str, int, int], None]) -> None:
        """`report` is told again and again which kind of item is being copied, how many are done, and of how many."""
        self._source = source
        self._target = target
        self._report = report
        self._copied = 0
        self._new_names: dict[str, str] = {}  # by fingerprint; a forgotten player has none

    def run(self) -> int:
        """Copy everything, and return how many items had not been copied before. Raises StoreError."""
        roster, scores, runs, _ = self._source
        players = roster.players()
        self._copy_all("Bans", sorted(roster.banned()), self._copy_ban)
        self._copy_all("Players", players, self._copy_player)
        self._copy_all("Removed names", roster.removed_names(), self._copy_removed_name)
        self._new_names = dict(self._target.query("SELECT fingerprint, name FROM players"))
        kept = [player.fingerprint for player in players if player.fingerprint in self._new_names]
        self._copy_all("Settings and progress", kept, self._copy_progress)
        saved = [(player, run) for player in kept for run in reversed(runs.saved(player))]
        self._copy_all("Saved runs", saved, lambda pair: self._copy_run(*pair))
        self._copy_all("Removed scores", scores.removed_runs(), self._copy_removed_score)
        run_ids = scores.run_ids()
        entries = [(board, entry) for board, on_board in scores.all_entries().items() for entry in on_board]
        entries = sorted((pair for pair in entries if pair[1].id in run_ids), key=lambda pair: pair[1].id)
        known = {player.fingerprint for player in players}
        self._copy_all("Scores", entries, lambda pair: self._copy_score(*pair, run_ids[pair[1].id], known))
        return self._copied

    def _copy_all(self, subject: str, items: Sequence[_Item], copy: Callable[[_Item], None]) -> None:
        for done, item in enumerate(items):
            self._report(subject, done, len(items))
            copy(item)
        self._report(subject, len(items), len(items))

    def _copy_once(self, identity: tuple[object, ...], write: Callable[[PostgresConnection], object]) -> None:
        digest = hashlib.sha256(msgspec.msgpack.encode(identity)).digest()

        def write_if_new(connection: PostgresConnection) -> bool:
            is_new = connection.execute("INSERT INTO imported VALUES (%s) ON CONFLICT DO NOTHING", [digest]).rowcount
            if is_new:
                write(connection)
            return bool(is_new)

        self._copied += self._target.transaction(write_if_new)

    def _copy_rows(self, statement: str, kind: str, rows: Iterable[Sequence[object]]) -> None:
        rows = list(rows)
        if rows:
            self._copy_once((kind, rows), lambda connection: connection.cursor().executemany(statement, rows))

    def _copy_ban(self, fingerprint: str) -> None:
        self._copy_rows(BAN, "ban", [[fingerprint]])

    def _copy_removed_name(self, likeness: str) -> None:
        self._copy_rows("INSERT INTO names VALUES (%s) ON CONFLICT DO NOTHING", "name", [[likeness]])

    def _copy_player(self, player: Player) -> None:
        def write(connection: PostgresConnection) -> None:
            lock_names(connection)
            if not connection.execute("SELECT FROM players WHERE fingerprint = %s", [player.fingerprint]).rowcount:
                add_player(connection, player)

        self._copy_once(("player", player.fingerprint), write)

    def _copy_progress(self, player: str) -> None:
        progress = self._source.progress(player)
        self._copy_rows(REACH, "reached", ([player, *point] for point in sorted(progress.reached())))
        attempts = ([player, *row[:-1], bool(row.captured), row.run_id, _WRITER, 0] for row in progress.attempts())
        self._copy_rows(ADD_ATTEMPT, "attempts", attempts)
        if settings := progress.settings():
            self._copy_rows(SAVE_SETTINGS, "settings", [[player, settings]])

    def _copy_run(self, player: str, run: SavedRun) -> None:
        """Copy a saved run, in the place of an earlier copy that nobody has continued."""
        pieces = self._source.runs.pieces(player, run.id)

        def write(connection: PostgresConnection) -> None:
            connection.execute("DELETE FROM runs WHERE id = %s AND writer = %s", [run.id, _WRITER])
            insert_run(connection, player, run, pieces, _WRITER)

        if pieces:
            self._copy_once(("run", run.id, len(pieces)), write)

    def _copy_removed_score(self, run_id: str) -> None:
        def write(connection: PostgresConnection) -> None:
            lock_boards(connection)
            connection.execute("DELETE FROM entries WHERE run_id = %s", [run_id])
            connection.execute("INSERT INTO removed VALUES (%s) ON CONFLICT DO NOTHING", [run_id])

        self._copy_once(("removed", run_id), write)

    def _copy_score(self, board: Board, entry: ScoreEntry, run_id: str, known_keys: set[str]) -> None:
        replay = self._source.scores.replay_data(entry.id)
        if replay is None:  # an arcade that is still open has just displaced it
            return
        figures = asdict(entry)
        del figures["id"], figures["place"]
        for key, name_field in ((entry.player, "name"), (entry.partner, "partner_name")):
            if key in known_keys:
                figures[name_field] = self._new_names.get(key, "")
        submission = Submission(**figures, run_id=run_id, board=board, replay=replay)
        # Not by run id: a read-only file of release 1.0.0 gives its entries new ones each time that it is read.
        identity = ("score", entry.id, entry.player, board, entry.score, entry.ticks, entry.saved)
        self._copy_once(identity, partial(_enter_under_id, submission, entry.id))


def _enter_under_id(submission: Submission, entry_id: int, connection: PostgresConnection) -> None:
    """Enter a score under the id that it had, unless the target has already given out that one or a later one."""
    lock_boards(connection)
    statement = "SELECT setval('entries_id_seq', %(id)s, false) FROM entries_id_seq WHERE last_value < %(id)s"
    connection.execute(statement, {"id": entry_id})
    enter_submission(connection, submission, None)
