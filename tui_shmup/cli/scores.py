"""`tui-shmup scores`."""

from collections.abc import Callable

import click

from tui_shmup.cli.database import database_option
from tui_shmup.content.errors import printable
from tui_shmup.host.folders import Folders
from tui_shmup.host.stores import deliver_waiting_scores, open_stores
from tui_shmup.store.files import data_folder
from tui_shmup.store.protocols import ScoreStore, StoreError
from tui_shmup.store.score_text import boards_json, boards_text
from tui_shmup.store.sqlite.scores import Scores


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print every entry in one JSON list.")
@database_option
def scores(as_json: bool, database: str | None) -> None:
    """Print the high scores."""
    describe = boards_json if as_json else boards_text
    try:
        text, notices = _from_sqlite(describe) if database is None else _from_postgres(describe, database)
    except StoreError as error:
        click.echo(printable(str(error)), err=True)
        raise SystemExit(1) from None
    for notice in filter(None, notices):
        click.echo(printable(notice), err=True)
    click.echo(text)


def _from_sqlite(describe: Callable[[ScoreStore], str]) -> tuple[str, list[str | None]]:
    waiting = deliver_waiting_scores(data_folder())
    store = Scores(data_folder())
    return describe(store), [waiting, store.take_notice()]


def _from_postgres(describe: Callable[[ScoreStore], str], database: str) -> tuple[str, list[str | None]]:
    with open_stores(Folders(data_folder()), database, patient=True) as (service, _):
        problem = service.deliver("scores")
        waiting = problem and f"Some scores are still waiting to be entered: {problem}"
        return describe(service.stores.scores), [waiting, *service.take_notices()]
