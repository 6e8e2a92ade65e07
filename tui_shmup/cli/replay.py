"""`tui-shmup replay`."""

import sys
from pathlib import Path

import click

from tui_shmup.cli.mods import load_replay_with_mods, mod_option, verify_replay
from tui_shmup.cli.options import MEGABYTE, rewind_option
from tui_shmup.cli.terminal import require_terminal
from tui_shmup.content.errors import printable
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.mods import mod_error
from tui_shmup.store.profile import Profile


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--verify", is_flag=True, help="Play it with no screen, and fail if any second differs.")
@click.option("--debug", is_flag=True, help="Open with the debugger on show.")
@mod_option
@rewind_option
def replay(file: Path, verify: bool, debug: bool, mods: tuple[Path, ...], rewind_mb: int) -> None:
    """Watch the replay in FILE, with seek, speed and the debugger."""
    loaded = load_replay_with_mods(file, mods)
    if verify:
        game = verify_replay(loaded, str(file), mods)
        seconds = len(loaded.inputs) / TICKS_PER_SECOND
        facts = [f"{seconds:.1f} s", game.outcome, f"score {game.score}", *sorted(loaded.marks)]
        click.echo(printable(f"{file}: ok ({', '.join(facts)})"))
        return
    require_terminal()
    from tui_shmup.ui.app import ShmupApp
    from tui_shmup.ui.launch import launch
    from tui_shmup.ui.options import PlayOptions

    app = ShmupApp()
    app.options = PlayOptions(debug=debug, replay=loaded, behaviours=loaded.stages[0].behaviours)
    app.profile = Profile(rewind_bytes=rewind_mb * MEGABYTE)
    sys.exit(launch(app, lambda error: mod_error(error, mods)))
