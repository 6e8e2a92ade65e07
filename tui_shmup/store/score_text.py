"""The boards as plain text."""

from rich.cells import set_cell_size

from tui_shmup.content.errors import printable
from tui_shmup.game.modes import CAMPAIGN, Board
from tui_shmup.store.scores import LONGEST_NAME, ScoreEntry, Scores, plain_name

SHIP_WIDTH = 7


def _row(place: object, name: str, score: str, ship: str, result: str, date: str) -> str:
    name, ship = set_cell_size(plain_name(name) or "-", LONGEST_NAME), set_cell_size(plain_name(ship), SHIP_WIDTH)
    return f"{place:>2} {name} {score:>10} {ship} {result:<10} {date}"


HEADING = _row("#", "NAME", "SCORE", "SHIP", "RESULT", "DATE")


def entry_text(board: Board, entry: ScoreEntry) -> str:
    """`+2` after the result counts the continues taken."""
    result = "clear" if entry.cleared else f"stage {entry.stage}" if board.mode == CAMPAIGN else "-"
    if entry.continues:
        result += f" +{entry.continues}"
    return _row(entry.place, entry.name, f"{entry.score:,}", entry.ship, result, entry.date)


def boards_text(scores: Scores) -> str:
    """Raises StoreError."""
    tables = [
        "\n".join([printable(board.title), HEADING, *(entry_text(board, entry) for entry in scores.entries(board))])
        for board in scores.boards()
    ]
    return "\n\n".join(tables) or "No scores yet."
