"""`tui-shmup play`. Textual is imported late, so that `--help` and errors come at once."""

import sys
from pathlib import Path

import click

from tui_shmup.cli.options import (
    MEGABYTE,
    autopilot_options,
    check_record_path,
    new_game,
    rewind_option,
    run_options,
    start_point_of,
)
from tui_shmup.cli.terminal import require_terminal
from tui_shmup.game.mods import load_mods, mod_error
from tui_shmup.store.profile import Profile


@click.command()
@run_options
@click.option("--debug", is_flag=True, help="Open the debugger, and reload the level when it is saved.")
@autopilot_options
@rewind_option
def play(
    level: str,
    seed: int | None,
    difficulty: str,
    ship: str | None,
    record: Path | None,
    from_tick: int | None,
    phase: int | None,
    mods: tuple[Path, ...],
    debug: bool,
    autoplay: bool,
    skill: str | None,
    rewind_mb: int,
) -> None:
    """Play LEVEL, a built-in id or a file."""
    start_point = start_point_of(from_tick, phase)
    loaded = new_game(level, 0, difficulty, ship, start_point).level  # bad input is refused before the screen clears
    behaviours = load_mods(mods)
    check_record_path(record)
    require_terminal()
    from tui_shmup.ui.app import ShmupApp
    from tui_shmup.ui.launch import launch
    from tui_shmup.ui.options import PlayOptions

    app = ShmupApp(loaded, seed=seed)
    app.options = PlayOptions(
        difficulty,
        (ship,) if ship else (),
        debug,
        autoplay=autoplay or skill is not None,
        skill=skill or "best",
        behaviours=behaviours,
        start_point=start_point,
    )
    app.profile = Profile(rewind_bytes=rewind_mb * MEGABYTE)
    status = launch(app, lambda error: mod_error(error, mods))
    if record and app.session:
        app.session.timeline.replay().save(record)
    sys.exit(status)
