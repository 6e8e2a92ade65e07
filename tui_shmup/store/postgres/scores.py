"""The boards in PostgreSQL."""

import json
from collections import defaultdict
from typing import Any

from msgspec.structs import asdict, astuple

from tui_shmup.game.modes import Board
from tui_shmup.store.names import plain_name
from tui_shmup.store.postgres.database import PostgresConnection, PostgresDatabase, storable
from tui_shmup.store.profile import MOST_REPLAYS
from tui_shmup.store.protocols import PLACES, PLACES_EACH, RunFigures, ScoreEntry, Submission

_BOARD = ", ".join(Board.__struct_fields__)
_ON_BOARD = " AND ".join(f"{column} = %s" for column in Board.__struct_fields__)
_FIGURES = ("id", *RunFigures.__struct_fields__)
_ENTRY = f"{', '.join(_FIGURES)}, row_number() OVER (ORDER BY score DESC, id) AS place"


class PostgresScores:
    """The `ScoreStore`."""

    def __init__(self, database: PostgresDatabase) -> None:
        self._database = database

    def take_notice(self) -> str | None:
        return None

    def enter(self, submission: Submission, most_entries: int = MOST_REPLAYS) -> None:
        self._database.call(lambda connection: enter_submission(connection, submission, most_entries))

    def all_entries(self) -> dict[Board, list[ScoreEntry]]:
        boards: defaultdict[tuple[Any, ...], list[ScoreEntry]] = defaultdict(list)
        for row in self._database.query(f"SELECT {', '.join(_FIGURES)}, {_BOARD} FROM entries ORDER BY score DESC, id"):
            figures, entries = row[: len(_FIGURES)], boards[row[len(_FIGURES) :]]
            entries.append(_entry((*figures, len(entries) + 1)))
        found = {Board(*columns): entries for columns, entries in boards.items()}
        return {board: found[board] for board in sorted(found, key=Board.order)}

    def best(self, board: Board) -> int:
        query = f"SELECT coalesce(max(score), 0) FROM entries WHERE {_ON_BOARD}"
        return int(self._database.query(query, astuple(board))[0][0])

    def entry_of(self, run_id: str) -> ScoreEntry | None:
        its_board = f"({_BOARD}) = (SELECT {_BOARD} FROM entries WHERE run_id = %s)"
        placed = f"SELECT run_id, {_ENTRY} FROM entries WHERE {its_board}"
        query = f"SELECT {', '.join(_FIGURES)}, place FROM ({placed}) AS placed WHERE run_id = %s"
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
    """Keep other writers out of the boards until the transaction ends."""
    connection.execute("SELECT lock_boards()")


def enter_submission(connection: PostgresConnection, submission: Submission, most_entries: int | None) -> None:
    """Do `ScoreStore.enter` in one statement. With None, there is no limit on all the boards together."""
    row = asdict(submission) | asdict(submission.board)
    row |= {"name": plain_name(submission.name), "partner_name": plain_name(submission.partner_name)}
    del row["board"], row["replay"], row["writer"]
    figures = json.dumps({name: storable(value) if isinstance(value, str) else value for name, value in row.items()})
    values = [figures, submission.writer, submission.replay, PLACES, PLACES_EACH, most_entries]
    connection.execute("SELECT enter_score(%s, %s, %s, %s, %s, %s)", values)


def _entry(row: tuple[object, ...]) -> ScoreEntry:
    return ScoreEntry(**dict(zip((*_FIGURES, "place"), row, strict=True)))  # type: ignore[arg-type]
