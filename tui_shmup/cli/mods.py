"""The --mod option, for the commands that run a game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from tui_shmup.content.errors import ContentError
from tui_shmup.game.behaviours import Behaviour
from tui_shmup.game.game import Game, Replay, with_behaviours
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
    return give_behaviours(load_replay(file), str(file), load_mods(mods))


def give_behaviours(replay: Replay, file: str, behaviours: Sequence[Behaviour]) -> Replay:
    """Return the replay from `file` with these behaviours. Raises ContentError if it needs any other."""
    try:
        return with_behaviours(replay, behaviours)
    except DesyncError as error:
        raise ContentError(file, None, f"{error}; name their file with --mod") from None


def verify_replay(replay: Replay, file: str, mods: Sequence[Path]) -> Game:
    """Play a replay that has its behaviours. Raises ContentError if it differs, or if one of the mods fails."""
    try:
        with reporting_mod_errors(mods):
            return replay.play(behaviours=replay.stages[0].behaviours)
    except DesyncError as error:
        raise ContentError(file, None, str(error)) from None
