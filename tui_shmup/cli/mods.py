"""The --mod option, for the commands that run a game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from tui_shmup.content.errors import ContentError
from tui_shmup.game.game import Replay, with_behaviours
from tui_shmup.game.mods import load_mods, mod_error
from tui_shmup.game.recordings.stage import DesyncError
from tui_shmup.game.replay import load_replay

mod_option = click.option(
    "--mod",
    "mods",
    multiple=True,
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE.py",
    help="Run the Behaviour classes that this Python file defines. It may be given more than once.",
)


@contextmanager
def reporting_mod_errors(mods: Sequence[Path]) -> Iterator[None]:
    """Turn an exception that comes out of a mod into a ContentError with its file and line."""
    try:
        yield
    except Exception as error:
        if described := mod_error(error, mods):
            raise described from None
        raise


def load_replay_with_mods(file: Path, mods: Sequence[Path]) -> Replay:
    """Load a replay, and give it the behaviours of these mods. Raises ContentError if it needs any other."""
    replay = load_replay(file)
    try:
        return with_behaviours(replay, load_mods(mods))
    except DesyncError as error:
        raise ContentError(str(file), None, f"{error}; name their file with --mod") from None
