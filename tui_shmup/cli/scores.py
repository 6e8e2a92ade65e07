"""`tui-shmup scores`."""

import json

import click

from tui_shmup.content.errors import printable
from tui_shmup.game.modes import Board
from tui_shmup.store.database import StoreError
from tui_shmup.store.files import data_folder
from tui_shmup.store.score_text import boards_text
from tui_shmup.store.scores import ScoreEntry, Scores


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print every entry in one JSON list.")
def scores(as_json: bool) -> None:
    """Print the high scores."""
    store = Scores(data_folder())
    try:
        if as_json:
            text = json.dumps([_facts(board, entry) for board in store.boards() for entry in store.entries(board)])
        else:
            text = boards_text(store)
    except StoreError as error:
        click.echo(printable(str(error)), err=True)
        raise SystemExit(1) from None
    if notice := store.take_notice():
        click.echo(printable(notice), err=True)
    click.echo(text)


def _facts(board: Board, entry: ScoreEntry) -> dict[str, object]:
    return {
        "mode": board.mode,
        "difficulty": board.difficulty,
        "day": board.day or None,
        "place": entry.place,
        "name": entry.name,
        "score": entry.score,
        "ship": entry.ship or None,
        "stage": entry.stage,
        "cleared": bool(entry.cleared),
        "continues": entry.continues,
        "ticks": entry.ticks,
        "date": entry.date,
    }
