"""`tui-shmup scores`."""

import click

from tui_shmup.content.errors import printable
from tui_shmup.host.stores import deliver_waiting_scores
from tui_shmup.store.files import data_folder
from tui_shmup.store.protocols import StoreError
from tui_shmup.store.score_text import boards_json, boards_text
from tui_shmup.store.sqlite.scores import Scores


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print every entry in one JSON list.")
def scores(as_json: bool) -> None:
    """Print the high scores."""
    waiting = deliver_waiting_scores(data_folder())
    store = Scores(data_folder())
    try:
        text = boards_json(store) if as_json else boards_text(store)
    except StoreError as error:
        click.echo(printable(str(error)), err=True)
        raise SystemExit(1) from None
    for notice in filter(None, (waiting, store.take_notice())):
        click.echo(printable(notice), err=True)
    click.echo(text)
