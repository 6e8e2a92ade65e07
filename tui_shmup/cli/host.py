"""`tui-shmup host`: moderating the arcade. A running one applies each change within a second or two."""

import re
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic
from typing import Any

import click

from tui_shmup.cli.database import database_option
from tui_shmup.content.errors import printable
from tui_shmup.host.folders import Folders
from tui_shmup.host.stores import erase_player, import_sqlite, open_stores
from tui_shmup.store.files import data_folder
from tui_shmup.store.names import LONGEST_NAME
from tui_shmup.store.protocols import IdentityStore, Player, ScoreStore, StoreError
from tui_shmup.store.score_text import HEADING, entry_text
from tui_shmup.store.service import StoreService

_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}")
_LARGEST_ID = 2**63 - 1
_PROGRESS_SECONDS = 1.0


class _HostCommands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StoreError as error:
            raise click.ClickException(printable(str(error))) from None
        finally:
            for notice in ctx.obj.take_notices() if ctx.obj else ():
                click.echo(printable(notice), err=True)


@click.group(cls=_HostCommands)
@database_option
def host(database: str | None) -> None:
    """Look after the SSH arcade. WHO is a player's name or a key's SHA256 fingerprint."""


@host.command()
def players() -> None:
    """List the known keys, the most recently seen first."""
    known, banned = _roster().players(), _roster().banned()
    for player in known:
        seen = f"{datetime.fromtimestamp(player.seen, UTC):%Y-%m-%d %H:%M}"
        ban = "  banned" if player.fingerprint in banned else ""
        click.echo(printable(f"{player.name:{LONGEST_NAME}} {player.fingerprint} {seen}{ban}"))
    for fingerprint in sorted(banned - {player.fingerprint for player in known}):
        click.echo(printable(f"{'-':{LONGEST_NAME}} {fingerprint} banned"))
    if not known and not banned:
        click.echo("No players yet.")


@host.command()
@click.argument("who")
def ban(who: str) -> None:
    """End a key's games, and refuse it from now on."""
    fingerprint = _fingerprint(who)
    _roster().set_banned(fingerprint, banned=True)
    click.echo(f"Banned {fingerprint}.")


@host.command()
@click.argument("who")
def unban(who: str) -> None:
    """Admit a banned key again."""
    fingerprint = _fingerprint(who)
    if fingerprint not in _roster().banned():
        raise click.ClickException(f"{fingerprint} is not banned")
    _roster().set_banned(fingerprint, banned=False)
    click.echo(f"Unbanned {fingerprint}.")


@host.command("remove-name")
@click.argument("who")
def remove_name(who: str) -> None:
    """Give a player a neutral name, on the boards too. Nobody can take the old one."""
    player = _player(who)
    name = _roster().remove_name(player)
    _scores().rename(player.fingerprint, name)
    click.echo(f"{player.name} is now {name}.")


@host.command()
@click.argument("who")
def forget(who: str) -> None:
    """Delete a player's settings, progress, saved runs and replays, free the name and blank it on the boards."""
    player = _player(who)
    _roster().forget(player)
    _scores().rename(player.fingerprint, "")
    erase_player(_service(), Folders(data_folder()), player.fingerprint)
    click.echo(f"Forgot {player.name}.")


@host.command()
def scores() -> None:
    """List every score with its id."""
    _service().deliver("scores")
    boards = _scores().all_entries()
    for board, entries in boards.items():
        click.echo(f"{printable(board.title)}\n{'ID':>6} {HEADING}")
        for entry in entries:
            click.echo(f"{entry.id:6} {entry_text(board, entry)}")
    if not boards:
        click.echo("No scores yet.")


@host.command("remove-score")
@click.argument("score_id", metavar="ID", type=click.IntRange(1, _LARGEST_ID))
def remove_score(score_id: int) -> None:
    """Delete a score and its replay."""
    if not _scores().remove(score_id):
        raise click.ClickException(f"no score has the id {score_id}; `tui-shmup host scores` lists them")
    click.echo(f"Removed score {score_id}.")


@host.command("import-sqlite")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
def import_sqlite_command(folder: Path | None) -> None:
    """Copy the SQLite arcade in FOLDER, or in the data folder, into --database. It is safe to repeat."""
    database = _group_context().params["database"]
    if database is None:
        raise click.UsageError("Name the target: tui-shmup host --database URL import-sqlite")
    folders = Folders(folder or data_folder())
    if not any(folders.home.glob("scores.sqlite3")) and not any(folders.arcade.glob("*.sqlite3")):
        raise click.ClickException(printable(f"{folders.home}: there is no SQLite arcade in this folder"))
    shown_at = monotonic()

    def show(subject: str, done: int, total: int) -> None:
        nonlocal shown_at
        if done == total or monotonic() - shown_at >= _PROGRESS_SECONDS:
            shown_at = monotonic()
            click.echo(f"{subject}: {done:,} of {total:,}")

    copied, notices = import_sqlite(folders, database, show)
    for notice in notices:
        click.echo(printable(notice), err=True)
    click.echo("The arcade is copied." if copied else "Everything had been copied already.")


def _group_context() -> click.Context:
    context = click.get_current_context().parent
    assert context
    return context


def _service() -> StoreService:
    """Open the stores when they are first needed, so that `--help` needs no database."""
    context = _group_context()
    if context.obj is None:
        stores = open_stores(Folders(data_folder()), context.params["database"], patient=True)
        context.obj = context.with_resource(stores).service
    service: StoreService = context.obj
    return service


def _roster() -> IdentityStore:
    identities = _service().stores.identities
    assert identities
    return identities


def _scores() -> ScoreStore:
    return _service().stores.scores


def _player(who: str) -> Player:
    for player in _roster().players():
        if who == player.fingerprint or who.lower() == player.name.lower():
            return player
    raise click.ClickException(printable(f"no player is {who!r}; `tui-shmup host players` lists them"))


def _fingerprint(who: str) -> str:
    """Resolve WHO to a fingerprint, which need not be on the roster: a key can be banned before it has played."""
    return who if _FINGERPRINT.fullmatch(who) else _player(who).fingerprint
