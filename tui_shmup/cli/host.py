"""`tui-shmup host`: moderating the arcade. A running one applies each change within a second or two."""

import re
import shutil
from datetime import UTC, datetime
from typing import Any

import click

from tui_shmup.content.errors import printable
from tui_shmup.host.folders import Folders
from tui_shmup.host.roster import Player, Roster
from tui_shmup.store.database import StoreError
from tui_shmup.store.files import data_folder
from tui_shmup.store.score_text import HEADING, entry_text
from tui_shmup.store.scores import LONGEST_NAME, Scores

_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}")
_LARGEST_ID = 2**63 - 1


class _HostCommands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StoreError as error:
            raise click.ClickException(printable(str(error))) from None


@click.group(cls=_HostCommands)
def host() -> None:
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
    """Delete a player's settings, progress and replays, free the name and blank it on the boards."""
    player = _player(who)
    _roster().forget(player)
    _scores().rename(player.fingerprint, "")
    shutil.rmtree(Folders(data_folder()).player(player.fingerprint), ignore_errors=True)
    click.echo(f"Forgot {player.name}.")


@host.command()
def scores() -> None:
    """List every score with its id."""
    store = _scores()
    for board in store.boards():
        click.echo(f"{printable(board.title)}\n{'ID':>6} {HEADING}")
        for entry in store.entries(board):
            click.echo(f"{entry.id:6} {entry_text(board, entry)}")
    if not store.boards():
        click.echo("No scores yet.")


@host.command("remove-score")
@click.argument("score_id", metavar="ID", type=click.IntRange(1, _LARGEST_ID))
def remove_score(score_id: int) -> None:
    """Delete a score and its replay."""
    if not _scores().remove(score_id):
        raise click.ClickException(f"no score has the id {score_id}; `tui-shmup host scores` lists them")
    click.echo(f"Removed score {score_id}.")


def _roster() -> Roster:
    return Roster(Folders(data_folder()).roster)


def _scores() -> Scores:
    return Scores(data_folder())


def _player(who: str) -> Player:
    for player in _roster().players():
        if who == player.fingerprint or who.lower() == player.name.lower():
            return player
    raise click.ClickException(printable(f"no player is {who!r}; `tui-shmup host players` lists them"))


def _fingerprint(who: str) -> str:
    """Resolve WHO to a fingerprint, which need not be on the roster: a key can be banned before it has played."""
    return who if _FINGERPRINT.fullmatch(who) else _player(who).fingerprint
