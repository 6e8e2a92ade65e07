"""`tui-shmup sim`."""

import json
from pathlib import Path

import click

from tui_shmup.cli.mods import reporting_mod_errors
from tui_shmup.cli.options import autopilot_options, check_record_path, new_game, run_options, start_point_of
from tui_shmup.content.errors import printable
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.autopilot.skills import SKILLS
from tui_shmup.game.game import Game, world_of
from tui_shmup.game.mods import load_mods
from tui_shmup.game.views import hud_view
from tui_shmup.sim.state.events import CollisionEnter, CollisionLeave, Damaged, Died, LimitReached
from tui_shmup.sim.state.inputs import NO_INPUT


@click.command()
@run_options
@click.option(
    "--ticks",
    type=click.IntRange(min=0),
    default=36_000,
    show_default=True,
    metavar="N",
    help="Stop after this many; 60 are a second.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@autopilot_options
@click.option("--debug", is_flag=True, help="Print contacts, damage and deaths to stderr.")
def sim(
    level: str,
    seed: int | None,
    difficulty: str,
    ship: str | None,
    record: Path | None,
    from_tick: int | None,
    phase: int | None,
    mods: tuple[Path, ...],
    ticks: int,
    as_json: bool,
    autoplay: bool,
    skill: str | None,
    debug: bool,
) -> None:
    """Run LEVEL with no screen until it is won or lost. Without the autopilot there is no input."""
    game = new_game(level, seed or 0, difficulty, ship, start_point_of(from_tick, phase), load_mods(mods))
    check_record_path(record)
    game.on(LimitReached, lambda event: _tell_of_limit(level, event))
    if debug:
        for kind in (CollisionEnter, CollisionLeave, Damaged, Died):
            game.on(kind, lambda event: click.echo(repr(event), err=True))
    autopilot = Autopilot(SKILLS[skill or "best"]) if autoplay or skill else None
    try:
        with reporting_mod_errors(mods):
            while game.outcome == "playing" and game.tick < ticks:
                game.step(autopilot.fly(game) if autopilot else NO_INPUT)
    finally:
        if record:
            game.replay().save(record)
    _print_result(game, as_json=as_json)


def _tell_of_limit(level: str, event: LimitReached) -> None:
    """A runaway pattern only stops itself. Past any other limit, the result would not be the level's."""
    if event.limit == "pattern":
        click.echo(printable(event.message), err=True)
    else:
        click.echo(printable(f"{level}: on tick {event.tick}, {event.message}"), err=True)
        raise click.exceptions.Exit(1)


def _print_result(game: Game, *, as_json: bool) -> None:
    world = world_of(game)
    result = {
        "tick": game.tick,
        "outcome": game.outcome,
        "score": game.score,
        "kills": game.kills,
        "hp": _first_pilots_hp(game),
        "checksum": game.checksum(),
    }
    lines = (f"{key:9}{'-' if value is None else value}" for key, value in result.items())
    click.echo(json.dumps(result | {"hits": world.scoring.hits_taken}) if as_json else "\n".join(lines))


def _first_pilots_hp(game: Game) -> int | None:
    """Return 0 for a pilot who was removed on dying, and None if the level has none with Health."""
    world = world_of(game)
    pilots = hud_view(world).pilots
    if pilots and pilots[0].health:
        return pilots[0].health.current
    return 0 if world.goal.pilot_died else None
