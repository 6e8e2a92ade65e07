"""`tui-shmup play`, and the title screen. Textual is imported late, so that `--help` and errors come at once."""

import sys
from pathlib import Path

import click

from tui_shmup.cli.options import check_writable, new_game, run_options


@click.command()
@run_options
@click.option("--debug", is_flag=True, help="Open with every Health and pool on show.")
def play(level: str, seed: int | None, difficulty: str, ship: str | None, record: Path | None, debug: bool) -> None:
    """Play LEVEL, a built-in id or a file."""
    loaded = new_game(level, 0, difficulty, ship).level  # a bad level or ship is refused before the screen clears
    check_writable(record)
    require_terminal()
    from tui_shmup.ui.app import PlayOptions, ShmupApp
    from tui_shmup.ui.launch import launch

    app = ShmupApp(loaded, seed=seed)
    app.options = PlayOptions(difficulty, (ship,) if ship else (), debug)
    status = launch(app)
    if record and app.game:
        app.game.replay().save(record)
    sys.exit(status)


def open_title() -> None:
    require_terminal()
    from tui_shmup.ui.app import ShmupApp
    from tui_shmup.ui.launch import launch

    sys.exit(launch(ShmupApp()))


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise click.ClickException(
            "tui-shmup needs a terminal for its input and output. Over SSH, use `ssh -t`; with no screen, use `sim`."
        )
