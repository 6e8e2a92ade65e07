"""The runs that can be continued, in PostgreSQL. A claim belongs to a host, as `presence.py` describes."""

import threading
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple

from tui_shmup.game.modes import Board
from tui_shmup.game.results import SavedRun
from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase
from tui_shmup.store.postgres.presence import Presence
from tui_shmup.store.protocols import RunPiece

_SAVED_RUN = f"id, stage, score, {', '.join(Board.__struct_fields__)}"
_INSERT_RUN = """
    WITH run AS (
        INSERT INTO runs VALUES (%s, %s, %s, DEFAULT, %s, %s, %s, %s, %s, %s, %s, %s)
        ON CONFLICT DO NOTHING RETURNING id
    )
    INSERT INTO pieces
    SELECT id, ordinal - 1, data FROM run, unnest(%b::bytea[]) WITH ORDINALITY AS piece (data, ordinal)
"""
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
_TAKE_OVER = """
    WITH run AS (
        SELECT id, writer FROM runs WHERE id = %(run)s AND player = %(player)s AND writer <> %(writer)s FOR UPDATE
    ), replaced AS (
        INSERT INTO former_writers SELECT id, writer, floor(extract(epoch FROM now())) FROM run ON CONFLICT DO NOTHING
    ), restored AS (
        DELETE FROM former_writers USING run WHERE run_id = id AND former_writers.writer = %(writer)s
    )
    UPDATE runs SET writer = %(writer)s FROM run WHERE runs.id = run.id
"""
# A run is lost once another host has claimed it, and stays lost if that host has taken it over and let go again.
_LOST_RUNS = """
    SELECT id FROM unnest(%s::text[], %s::text[]) AS own (id, writer)
    WHERE EXISTS (SELECT FROM claims WHERE (kind, key) = ('run', id) AND host <> %s)
        OR EXISTS (SELECT FROM former_writers AS former WHERE (run_id, former.writer) = (id, own.writer))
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
        self._database.call(lambda connection: insert_run(connection, player, run, [piece], writer))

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
        query = f"SELECT {_SAVED_RUN} FROM runs WHERE player = %s ORDER BY played DESC"
        return _saved_runs(self._database.query(query, [player]))

    def unclaimed(self, player: str) -> list[SavedRun]:
        elsewhere = "SELECT FROM claims WHERE (kind, key) = ('run', id) AND host <> %s"
        query = f"SELECT {_SAVED_RUN} FROM runs WHERE player = %s AND NOT EXISTS ({elsewhere}) ORDER BY played DESC"
        runs = _saved_runs(self._database.query(query, [player, self._presence.host]))
        claimed_here = self._presence.wanted("run")
        return [run for run in runs if run.id not in claimed_here]

    def pieces(self, player: str, run_id: str) -> list[bytes]:
        query = "SELECT data FROM pieces JOIN runs ON id = run_id WHERE id = %s AND player = %s ORDER BY number"
        return [data for (data,) in self._database.query(query, [run_id, player])]

    def take_over(self, player: str, run_id: str, writer: str) -> list[bytes]:
        self._database.query(_TAKE_OVER, {"run": run_id, "player": player, "writer": writer})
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

    def release(self, run_id: str) -> None:
        self._writers.pop(run_id, None)
        self._presence.release("run", run_id)

    def displaced_writers(self) -> set[str]:
        lapsed = self._presence.lapsed_runs.copy()
        writers = {run_id: writer for run_id, writer in self._writers.copy().items() if run_id in lapsed}
        values = [list(writers), list(writers.values()), self._presence.host]
        lost = self._database.query(_LOST_RUNS, values) if writers else []
        # The game may have let go of a run meanwhile.
        displaced = {run_id for (run_id,) in lost if self._writers.get(run_id) == writers[run_id]}
        self._presence.lapsed_runs.difference_update(lapsed - displaced)
        return {writers[run_id] for run_id in displaced}


def insert_run(connection: PostgresConnection, player: str, run: SavedRun, pieces: list[bytes], writer: str) -> None:
    """Add a run with its first pieces, unless it exists."""
    row = [run.id, player, writer, *astuple(run.board), run.stage, run.score, len(pieces)]
    connection.execute(_INSERT_RUN, [*row, pieces])


def _saved_runs(rows: list[Any]) -> list[SavedRun]:
    return [SavedRun(run_id, Board(*board), stage, score) for run_id, stage, score, *board in rows]
