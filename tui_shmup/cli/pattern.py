"""`tui-shmup pattern`."""

import json
import sys
from pathlib import Path

import click

from tui_shmup.cli.numbers import NumberRange
from tui_shmup.cli.terminal import require_terminal
from tui_shmup.content.errors import ContentError, printable
from tui_shmup.game.authoring.pattern_playlist import PatternPlaylist, read_pattern
from tui_shmup.game.authoring.pattern_trace import trace
from tui_shmup.game.modes import RANKS


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
@click.option(
    "--rank",
    type=NumberRange(0, 1),
    default=RANKS["normal"],
    metavar="R",
    show_default=True,
    help="The patterns' $rank: higher is harder.",
)
@click.option("--rand", type=NumberRange(0, 1), metavar="R", help="A fixed $rand, not random numbers.")
@click.option("--trace", "tracing", is_flag=True, help="Print a JSON line for each file instead of playing.")
def pattern(files: tuple[str, ...], rank: float, rand: float | None, tracing: bool) -> None:
    """Fly against BulletML patterns.

    A file reloads when it is saved.
    """
    if tracing:
        traced = [_trace(file, rank, rand) for file in files]
        sys.exit(0 if all(traced) else 1)
    paths = [Path(file) for file in files]
    for path in paths:
        # Among several, a broken file shows its error in its turn. A wrong name is a slip to report now.
        if len(paths) == 1 or not path.is_file():
            read_pattern(path)
    require_terminal()
    from tui_shmup.ui.launch import launch
    from tui_shmup.ui.pattern_viewer import PatternApp

    sys.exit(launch(PatternApp(PatternPlaylist(paths, rank, rand))))


def _trace(file: str, rank: float, rand: float | None) -> bool:
    try:
        frames, problems = trace(Path(file), rank, rand)
    except ContentError as error:
        click.echo(error, err=True)
        return False
    for problem in problems:
        click.echo(printable(problem), err=True)
    click.echo(json.dumps({"file": file, "frames": frames}))
    return True
