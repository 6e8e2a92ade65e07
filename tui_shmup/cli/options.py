"""The options of the commands that run a level, and starting the game that they ask for."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click
from click.shell_completion import CompletionItem

from tui_shmup.cli.mods import mod_option
from tui_shmup.cli.numbers import NumberRange, seconds_to_tick
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_start
from tui_shmup.content.limits import REWIND_BYTES, SECONDS
from tui_shmup.content.loading.loader import built_in_ids, load_level
from tui_shmup.game.autopilot.skills import SKILLS
from tui_shmup.game.behaviours import Behaviour
from tui_shmup.game.game import Game
from tui_shmup.game.modes import RANKS
from tui_shmup.game.recordings.replay_file import SIGNATURE
from tui_shmup.play.modes.start_points import StartPoint

_Function = TypeVar("_Function", bound=Callable[..., object])
MEGABYTE = 1_000_000

rewind_option = click.option(
    "--rewind-mb",
    type=click.IntRange(min=1),
    default=REWIND_BYTES // MEGABYTE,
    show_default=True,
    metavar="N",
    help="Memory for rewinding. With less, long jumps take longer.",
)


def complete_level(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    ids = [CompletionItem(level) for level in built_in_ids() if level.startswith(typed)]
    return ids or [CompletionItem(typed, type="file")]


def _complete_ship(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    level = context.params.get("level") or next(iter(context.args), "stage1")
    try:
        return [ship for ship in load_level(level).ships if ship.startswith(typed)]
    except ContentError:
        return []


def autopilot_options(command: _Function) -> _Function:
    """Add the parameters `autoplay` and `skill`. A skill that is given asks for the autopilot too."""
    for decorate in (
        click.option(
            "--skill",
            type=click.Choice(list(SKILLS)),
            help="How well the autopilot flies: as one of three models of a person, or its best, the default.",
        ),
        click.option("--autoplay", is_flag=True, help="Let the autopilot fly."),
    ):
        command = decorate(command)
    return command


def run_options(command: _Function) -> _Function:
    """Add the parameters `level`, `seed`, `difficulty`, `ship`, `record`, `from_tick`, `phase` and `mods`."""
    for decorate in (
        mod_option,
        click.option(
            "--phase", type=click.IntRange(0), metavar="N", help="Start at this phase of a boss, counted from 0."
        ),
        click.option(
            "--from",
            "from_tick",
            type=NumberRange(0, SECONDS),
            callback=seconds_to_tick,
            metavar="SECONDS",
            help="Start at this time of the stage, without the earlier waves.",
        ),
        click.option("--record", type=click.Path(path_type=Path), metavar="FILE", help="Save a replay of the run."),
        click.option("--ship", metavar="SHIP", shell_complete=_complete_ship, help="One of the level's ships."),
        click.option(
            "--difficulty",
            type=click.Choice(list(RANKS)),
            default="normal",
            show_default=True,
            help="How fast and dense enemy fire is.",
        ),
        click.option("--seed", type=int, metavar="N", help="The same seed and inputs give the same run."),
        click.argument("level", shell_complete=complete_level),
    ):
        command = decorate(command)
    return command


def start_point_of(from_tick: int | None, phase: int | None) -> StartPoint | None:
    return StartPoint(from_tick, phase) if from_tick or phase is not None else None


def new_game(
    level: str,
    seed: int,
    difficulty: str,
    ship: str | None,
    start_point: StartPoint | None = None,
    behaviours: Sequence[Behaviour] = (),
) -> Game:
    """Load a level and start it as the options ask. Raises ContentError."""
    try:
        loaded = load_level(level)
        return Game(
            loaded,
            seed=seed,
            difficulty=difficulty,
            ships=[ship] if ship else None,
            carry=start_point.carry if start_point else None,
            start=start_point.start_in(loaded) if start_point else None,
            behaviours=behaviours,
        )
    except ValueError as error:
        raise ContentError(level, None, str(error)) from None


def check_record_path(record: Path | None) -> None:
    """Refuse a hopeless --record before the run, not after it."""
    if record and record.is_dir():
        raise ContentError(str(record), None, "this is a folder; give --record a file name")
    if record and record.is_file() and read_start(record, len(SIGNATURE)) not in (b"", SIGNATURE):
        raise ContentError(str(record), None, "this file is not a replay, and --record would replace it; name another")
    if record and not record.parent.is_dir():
        raise ContentError(str(record), None, f"there is no folder {record.parent}; create it first")
