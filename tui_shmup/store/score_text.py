"""The boards as plain text, and as JSON."""

import json

from rich.cells import set_cell_size

from tui_shmup.content.errors import printable
from tui_shmup.game.modes import BOSS_RUSH, CAMPAIGN, COOP, Board
from tui_shmup.store.names import LONGEST_NAME, plain_name
from tui_shmup.store.protocols import ScoreEntry, ScoreStore

SHIP_WIDTH = 7
_STEPS = {CAMPAIGN: "stage", COOP: "stage", BOSS_RUSH: "boss"}  # what each mode is a series of


def _row(place: object, name: str, score: str, ship: str, result: str, date: str) -> str:
    name, ship = set_cell_size(plain_name(name) or "-", LONGEST_NAME), set_cell_size(plain_name(ship), SHIP_WIDTH)
    return f"{place:>2} {name} {score:>10} {ship} {result:<10} {date}"


HEADING = _row("#", "NAME", "SCORE", "SHIP", "RESULT", "DATE")


def entry_text(board: Board, entry: ScoreEntry) -> str:
    """`+2` after the result counts the continues taken."""
    step = _STEPS.get(board.mode)
    result = "clear" if entry.cleared else f"{step} {entry.stage}" if step else "-"
    if entry.continues:
        result += f" +{entry.continues}"
    return _row(entry.place, "+".join(entry.names), f"{entry.score:,}", entry.ship, result, entry.date)


def boards_text(scores: ScoreStore) -> str:
    """Raises StoreError."""
    tables = [
        "\n".join([printable(board.title), HEADING, *(entry_text(board, entry) for entry in entries)])
        for board, entries in scores.all_entries().items()
    ]
    return "\n\n".join(tables) or "No scores yet."


def boards_json(scores: ScoreStore) -> str:
    """Return every entry of every board as one JSON list. Raises StoreError."""
    return json.dumps([_facts(board, entry) for board, entries in scores.all_entries().items() for entry in entries])


def _facts(board: Board, entry: ScoreEntry) -> dict[str, object]:
    return {
        "id": entry.id,
        "mode": board.mode,
        "difficulty": board.difficulty,
        "day": board.day or None,
        "level": board.level or None,
        "edition": board.edition,
        "place": entry.place,
        "name": entry.name,
        "names": entry.names,
        "score": entry.score,
        "ship": entry.ship or None,
        "stage": entry.stage,
        "cleared": bool(entry.cleared),
        "continues": entry.continues,
        "ticks": entry.ticks,
        "date": entry.date,
    }
