"""The runs that can be continued, in PostgreSQL. A claim belongs to a host, as `presence.py` describes."""

import threading
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import astuple

from tui_shmup.game.modes import Board
from tui_shmup.game.results import SavedRun
from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase
from tui_shmup.store.postgres.presence import Presence
from tui_shmup.store.protocols import RunPiece

# Adds one piece to each of several runs. One statement costs a fraction of one for each.
_ADD_NEXT_PIECES = """
    WITH added AS (
        UPDATE runs SET stage = piece.stage, score = piece.score, length = length + 1, played = DEFAULT
        FROM unnest(%s::text[], %s::text[], %s::text[], %s::bigint[], %s::bigint[], %s::bigint[], %b::bytea[])
            AS piece (id, player, writer, number, stage, score, data)
        WHERE (runs.id, runs.player, runs.writer, length) = (piece.id, piece.player, piece.writer, piece.number)
        RETURNING piece.id, piece.number, piece.data
    )
    INSERT INTO pieces SELECT * FROM added
"""


class PostgresRuns:
    """The `RunStore`."""

    def __init__(self, database: PostgresDatabase, presence: Presence) -> None:
        self._database = database
        self._presence = presence
        self._writers: dict[str, str] = {}  # of the runs that this host's games are playing
        self._claiming = threading.Lock()

    def take_notice(self) -> str | None:
        return None

    def append(self, player: str, run: SavedRun, number: int, piece: bytes, writer: str = "") -> None:
        if number > 0:
            self.append_all([RunPiece(player, run, number, piece, writer)])
            return
        if run.id in self._writers:  # other hosts must not see the run before they can see its claim
            self._presence.claim("run", run.id)
        self._database.transaction(lambda connection: insert_run(connection, player, run, [piece], writer))

    def append_all(self, pieces: Sequence[RunPiece]) -> None:
        rounds: list[list[tuple[object, ...]]] = []  # a statement can update each run only once
        counts: Counter[str] = Counter()
        for player, run, number, data, writer in pieces:
            if counts[run.id] == len(rounds):
                rounds.append([])
            rounds[counts[run.id]].append((run.id, player, writer, number, run.stage, run.score, data))
            counts[run.id] += 1

        def add(connection: PostgresConnection) -> None:
            for rows in rounds:
                connection.execute(_ADD_NEXT_PIECES, [list(column) for column in zip(*rows, strict=True)])

        if len(rounds) > 1:
            self._database.transaction(add)
        else:
            self._database.call(add)

    def saved(self, player: str) -> list[SavedRun]:
        columns = f"id, stage, score, {', '.join(Board.__struct_fields__)}"
        rows = self._database.query(f"SELECT {columns} FROM runs WHERE player = %s ORDER BY played DESC", [player])
        return [SavedRun(run_id, Board(*board), stage, score) for run_id, stage, score, *board in rows]

    def pieces(self, player: str, run_id: str) -> list[bytes]:
        query = "SELECT data FROM pieces JOIN runs ON id = run_id WHERE id = %s AND player = %s ORDER BY number"
        return [data for (data,) in self._database.query(query, [run_id, player])]

    def take_over(self, player: str, run_id: str, writer: str) -> list[bytes]:
        self._database.query("UPDATE runs SET writer = %s WHERE id = %s AND player = %s", [writer, run_id, player])
        self._writers[run_id] = writer
        return self.pieces(player, run_id)

    def discard(self, player: str, run_id: str, writer: str | None = None) -> None:
        statement = "DELETE FROM runs WHERE id = %s AND player = %s AND writer = coalesce(%s, writer)"
        self._database.query(statement, [run_id, player, writer])

    def claim(self, run_id: str) -> bool:
        with self._claiming:
            if run_id in self._presence.wanted("run"):
                return False
            return self._presence.claim("run", run_id) == self._presence.host

    def claim_new(self, run_id: str, writer: str) -> bool:
        self._presence.want("run", run_id)
        self._writers[run_id] = writer
        return True

    def is_claimed(self, run_id: str) -> bool:
        if run_id in self._presence.wanted("run"):
            return True
        return self._presence.holder("run", run_id) not in (None, self._presence.host)

    def release(self, run_id: str) -> None:
        self._writers.pop(run_id, None)
        self._presence.release("run", run_id)

    def displaced_writers(self) -> set[str]:
        lapsed = self._presence.lapsed_runs.copy()
        writers = {run_id: writer for run_id, writer in self._writers.copy().items() if run_id in lapsed}
        query = """
            SELECT id, writer, host FROM runs LEFT JOIN claims ON kind = 'run' AND key = id WHERE id = ANY(%s::text[])
        """
        rows = self._database.query(query, [list(writers)]) if writers else []
        displaced = {
            run_id
            for run_id, writer, host in rows
            if (writer != writers[run_id] or host not in (None, self._presence.host))
            and self._writers.get(run_id) == writers[run_id]  # or else the game has let go of it meanwhile
        }
        self._presence.lapsed_runs.difference_update(lapsed - displaced)
        return {writers[run_id] for run_id in displaced}


def insert_run(connection: PostgresConnection, player: str, run: SavedRun, pieces: list[bytes], writer: str) -> None:
    """Add a run with its first pieces, unless it exists."""
    statement = "INSERT INTO runs VALUES (%s, %s, %s, DEFAULT, %s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING"
    row = [run.id, player, writer, *astuple(run.board), run.stage, run.score, len(pieces)]
    if connection.execute(statement, row).rowcount:
        numbered = "unnest(%b::bytea[]) WITH ORDINALITY AS piece (data, ordinal)"
        connection.execute(f"INSERT INTO pieces SELECT %s, ordinal - 1, data FROM {numbered}", [run.id, pieces])
