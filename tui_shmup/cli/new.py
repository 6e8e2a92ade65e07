"""`tui-shmup new`."""

import shlex
from pathlib import Path

import click

from tui_shmup.content.errors import printable
from tui_shmup.editor.document.starters import STAGE_FILE, write_stage


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
def new(folder: Path) -> None:
    """Write a commented stage to start from into FOLDER."""
    for path in write_stage(folder):
        click.echo(printable(f"wrote {path}"))
    stage = printable(shlex.quote(str(folder / STAGE_FILE)))
    click.echo(f"\nPlay it:  tui-shmup play {stage}\nEdit it:  tui-shmup edit {stage}")
