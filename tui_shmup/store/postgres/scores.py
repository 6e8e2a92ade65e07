"""The boards in PostgreSQL."""

from msgspec.structs import asdict, astuple

from tui_shmup.game.modes import Board
from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase
from tui_shmup.store.profile import MOST_REPLAYS
from tui_shmup.store.protocols import PLACES, PLACES_EACH, RunFigures, ScoreEntry, Submission, plain_name

_BOARD = ", ".join(Board.__struct_fields__)
_ON_BOARD = " AND ".join(f"{column} = %s" for column in Board.__struct_fields__)
_BEST_FIRST = "ORDER BY score DESC, id"
_IMPROVING = ("score", "stage", "cleared", "continues", "ticks", "saved")
_ENTRY_FIELDS = ("id", *RunFigures.__struct_fields__, "place")
_ENTRY = f"id, {', '.join(RunFigures.__struct_fields__)}, row_number() OVER ({_BEST_FIRST}) AS place"
# When the store is full, past days' daily runs go first, and then the lowest places of any board.
_MOST_WORTH_KEEPING = f"""
    SELECT id FROM entries
    ORDER BY CASE day WHEN '' THEN (SELECT max(day) FROM entries) ELSE day END DESC,
             row_number() OVER (PARTITION BY {_BOARD} {_BEST_FIRST}), id DESC
"""


class PostgresScores:
    """The `ScoreStore`."""

    def __init__(self, database: PostgresDatabase) -> None:
        self._database = database

    def take_notice(self) -> str | None:
        return None

    def enter(self, submission: Submission, most_entries: int = MOST_REPLAYS) -> None:
        self._database.transaction(lambda connection: enter_submission(connection, submission, most_entries))

    def boards(self) -> list[Board]:
        rows = self._database.query(f"SELECT DISTINCT {_BOARD} FROM entries")
        return sorted((Board(*row) for row in rows), key=Board.order)

    def entries(self, board: Board) -> list[ScoreEntry]:
        rows = self._database.query(f"SELECT {_ENTRY} FROM entries WHERE {_ON_BOARD} {_BEST_FIRST}", astuple(board))
        return [_entry(row) for row in rows]

    def entry_of(self, run_id: str) -> ScoreEntry | None:
        its_board = f"({_BOARD}) = (SELECT {_BOARD} FROM entries WHERE run_id = %s)"
        placed = f"SELECT run_id, {_ENTRY} FROM entries WHERE {its_board}"
        query = f"SELECT {', '.join(_ENTRY_FIELDS)} FROM ({placed}) AS placed WHERE run_id = %s"
        return next(map(_entry, self._database.query(query, [run_id, run_id])), None)

    def replay_data(self, entry_id: int) -> bytes | None:
        found = self._database.query("SELECT data FROM replays WHERE entry_id = %s", [entry_id])
        return found[0][0] if found else None

    def remove(self, entry_id: int) -> bool:
        def delete(connection: PostgresConnection) -> bool:
            lock_boards(connection)
            entry = "DELETE FROM entries WHERE id = %s RETURNING run_id"
            statement = f"WITH entry AS ({entry}) INSERT INTO removed SELECT run_id FROM entry"
            return connection.execute(statement, [entry_id]).rowcount > 0

        return self._database.transaction(delete)

    def rename(self, player: str, name: str, run_id: str | None = None) -> int:
        statements = [
            f"UPDATE entries SET {name_column} = %s WHERE {id_column} = %s AND run_id = coalesce(%s, run_id)"
            for id_column, name_column in (("player", "name"), ("partner", "partner_name"))
        ]

        def write(connection: PostgresConnection) -> int:
            lock_boards(connection)
            return sum(connection.execute(one, [plain_name(name), player, run_id]).rowcount for one in statements)

        return self._database.transaction(write)


def lock_boards(connection: PostgresConnection) -> None:
    """Keep other writers out until the transaction ends, since one entry can displace another on any board."""
    connection.execute("SELECT pg_advisory_xact_lock('entries'::regclass::oid::bigint)")


def enter_submission(connection: PostgresConnection, submission: Submission, most_entries: int | None) -> None:
    """Do `ScoreStore.enter` inside a transaction. With None, there is no limit on all the boards together."""
    row = asdict(submission) | asdict(submission.board)
    row |= {"name": plain_name(submission.name), "partner_name": plain_name(submission.partner_name)}
    del row["board"], row["replay"]
    insert_or_improve = f"""
        INSERT INTO entries ({", ".join(row)}) SELECT {", ".join(f"%({column})s" for column in row)}
        WHERE NOT EXISTS (SELECT FROM removed WHERE run_id = %(run_id)s)
        ON CONFLICT (run_id) DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in _IMPROVING)}
        WHERE (entries.score, entries.ticks) < (excluded.score, excluded.ticks)
        RETURNING id
    """
    board = astuple(submission.board)
    on_board = f"SELECT id FROM entries WHERE {_ON_BOARD}"
    with connection.pipeline():  # one round trip, since every other host's scores wait for the lock
        lock_boards(connection)
        written = connection.execute(insert_or_improve, row)
        _keep_first(connection, PLACES_EACH, f"{on_board} AND player = %s {_BEST_FIRST}", *board, submission.player)
        _keep_first(connection, PLACES, f"{on_board} {_BEST_FIRST}", *board)
        if most_entries is not None:
            _keep_first(connection, most_entries, _MOST_WORTH_KEEPING)
        kept = connection.execute("SELECT id FROM entries WHERE run_id = %s", [submission.run_id])
    # In a busy arcade most runs earn no place, and so need not send their replays.
    if written.fetchone() and (entry := kept.fetchone()):
        statement = "INSERT INTO replays VALUES (%s, %s) ON CONFLICT (entry_id) DO UPDATE SET data = excluded.data"
        connection.execute(statement, [entry[0], submission.replay])


def _keep_first(connection: PostgresConnection, count: int, ranking: str, *values: object) -> None:
    connection.execute(f"DELETE FROM entries WHERE id IN ({ranking} OFFSET %s)", [*values, count])


def _entry(row: tuple[object, ...]) -> ScoreEntry:
    return ScoreEntry(**dict(zip(_ENTRY_FIELDS, row, strict=True)))  # type: ignore[arg-type]
