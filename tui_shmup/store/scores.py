"""High scores, each with its replay."""

import sqlite3
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from tui_shmup.content.errors import ContentError
from tui_shmup.game.game import Replay
from tui_shmup.game.modes import Board
from tui_shmup.game.replay import unpack_replay
from tui_shmup.game.replay_file import encode_stages
from tui_shmup.store.database import Database, StoreError
from tui_shmup.store.profile import MOST_REPLAYS

SCHEMA_VERSION = 1
PLACES = 99  # on one board
PLACES_EACH = 10  # of those, for one player
LONGEST_NAME = 16
_LAST_DATE = 250_000_000_000  # that Python can show, near enough

_SCHEMA = (
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        mode TEXT NOT NULL, difficulty TEXT NOT NULL, day TEXT NOT NULL,
        player TEXT NOT NULL, name TEXT NOT NULL,
        score INTEGER NOT NULL, ship TEXT NOT NULL, stage INTEGER NOT NULL, cleared INTEGER NOT NULL,
        continues INTEGER NOT NULL, ticks INTEGER NOT NULL, saved INTEGER NOT NULL,
        replay BLOB NOT NULL
    )""",
    "CREATE INDEX by_board ON entries (mode, difficulty, day, score DESC)",
)
_ON_BOARD = "mode = ? AND difficulty = ? AND day = ?"
_BEST_FIRST = "ORDER BY score DESC, id"
# When the store is full, past days' daily runs go first, and then the lowest places of any board.
_MOST_WORTH_KEEPING = f"""
    SELECT id FROM entries
    ORDER BY CASE day WHEN '' THEN (SELECT max(day) FROM entries) ELSE day END DESC,
             row_number() OVER (PARTITION BY mode, difficulty, day {_BEST_FIRST}), id DESC
"""


class ScoreEntry(Struct, frozen=True):
    id: int
    place: int  # counted from 1
    player: str
    name: str  # empty once blanked
    score: int
    ship: str
    stage: int  # the last one reached, counted from 1
    cleared: int  # 1 if the run was won
    continues: int  # taken
    ticks: int
    saved: Annotated[int, Meta(ge=0, le=_LAST_DATE)]  # Unix time

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.saved, UTC):%Y-%m-%d}"


class _StoredReplay(Struct, frozen=True):
    replay: bytes


def plain_name(name: str) -> str:
    """With nothing that a terminal obeys or that turns the text around."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())[:LONGEST_NAME].rstrip()


class Scores:
    """The boards in `folder`, which any number of processes may share. Methods raise StoreError.

    Every entry keeps its replay, so `most_replays` also caps the entries.
    """

    def __init__(self, folder: Path, *, most_replays: int = MOST_REPLAYS) -> None:
        self._database = Database(folder / "scores.sqlite3", _SCHEMA, SCHEMA_VERSION)
        self._most_replays = most_replays

    def take_notice(self) -> str | None:
        """What the user should hear, once, if a damaged store has been set aside."""
        return self._database.take_notice()

    def add(self, board: Board, replay: Replay, *, player: str, name: str, continues: int = 0) -> ScoreEntry | None:
        """Returns None if the run earns no place: it is marked, scored nothing or scored too little."""
        last = replay.stages[-1].record
        _, score, outcome = last.ending
        if replay.modified or score <= 0:
            return None
        row = {
            **board._asdict(),
            "player": player,
            "name": plain_name(name),
            "score": score,
            "ship": last.setup.ships[0] if last.setup.ships else "",
            "stage": len(replay.stages),
            "cleared": outcome == "won",
            "continues": continues,
            "ticks": sum(stage.record.ticks for stage in replay.stages),
            "saved": int(time.time()),
            "replay": encode_stages([stage.record for stage in replay.stages]),
        }

        def insert(connection: sqlite3.Connection) -> int | None:
            statement = f"INSERT INTO entries ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            added = connection.execute(statement, tuple(row.values())).lastrowid
            on_board = f"SELECT id FROM entries WHERE {_ON_BOARD}"
            _keep_first(connection, PLACES_EACH, f"{on_board} AND player = ? {_BEST_FIRST}", *board, player)
            _keep_first(connection, PLACES, f"{on_board} {_BEST_FIRST}", *board)
            _keep_first(connection, self._most_replays, _MOST_WORTH_KEEPING)
            return added

        added = self._database.change(insert)
        return next((entry for entry in self.entries(board) if entry.id == added), None)

    def boards(self) -> list[Board]:
        """Those that have an entry, in the order in which to show them."""
        found = self._database.rows(Board, "SELECT DISTINCT mode, difficulty, day FROM entries")
        return sorted(found, key=Board.order)

    def entries(self, board: Board) -> list[ScoreEntry]:
        """Best first. Of equal scores, the earlier is the better."""
        query = f"""
            SELECT id, row_number() OVER ({_BEST_FIRST}) AS place,
                   player, name, score, ship, stage, cleared, continues, ticks, saved
            FROM entries WHERE {_ON_BOARD} {_BEST_FIRST}
        """
        return self._database.rows(ScoreEntry, query, board)

    def replay(self, entry_id: int) -> Replay:
        """The error names no path if the entry is gone or its replay is damaged."""
        found = self._database.rows(_StoredReplay, "SELECT replay FROM entries WHERE id = ?", [entry_id])
        if not found:
            raise StoreError("that score is no longer on its board")
        try:
            return unpack_replay(found[0].replay, "the score's replay")
        except ContentError as error:
            raise StoreError(error.problem) from None

    def remove(self, entry_id: int) -> bool:
        """Returns whether there was such an entry."""
        return self._changed_rows("DELETE FROM entries WHERE id = ?", entry_id) > 0

    def rename(self, player: str, name: str) -> int:
        """On all of a player's entries; returns how many. An empty name blanks them."""
        return self._changed_rows("UPDATE entries SET name = ? WHERE player = ?", plain_name(name), player)

    def _changed_rows(self, statement: str, *values: object) -> int:
        return self._database.change(lambda connection: connection.execute(statement, values).rowcount)


def _keep_first(connection: sqlite3.Connection, count: int, ranking: str, *values: object) -> None:
    connection.execute(f"DELETE FROM entries WHERE id IN ({ranking} LIMIT -1 OFFSET ?)", (*values, count))
