"""`tui-shmup export`. The writers are imported late, so that `--help` comes at once."""

import sys
from pathlib import Path

import click

from tui_shmup.cli.mods import load_replay_with_mods, mod_option, reporting_mod_errors
from tui_shmup.cli.numbers import NumberRange, seconds_to_tick
from tui_shmup.cli.output import check_output, output_option, write_output
from tui_shmup.content.errors import ContentError
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.export.clip import Clip, length_of
from tui_shmup.game.recordings.stage import DesyncError


@click.command()
@click.argument("replay", type=click.Path(readable=False, path_type=Path))
@output_option("FILE")
@click.option("--from", "start", type=NumberRange(0), callback=seconds_to_tick, metavar="SECONDS", help="Start here.")
@click.option("--to", "end", type=NumberRange(0), callback=seconds_to_tick, metavar="SECONDS", help="Stop here.")
@mod_option
def export(replay: Path, output: Path, start: int | None, end: int | None, mods: tuple[Path, ...]) -> None:
    """Turn a replay into a file to share.

    The suffix chooses the kind: .gif, .png, .cast for asciinema, or .wav for the sound.
    A PNG shows the moment at --from, or else the last.
    """
    from tui_shmup.export.formats import MOST_SECONDS, STILLS, WRITERS

    check_output(output, WRITERS)
    if start is not None and end is not None and end < start:
        raise click.UsageError("--to must not come before --from.")
    loaded = load_replay_with_mods(replay, mods)
    length = length_of(loaded)
    if start is not None and start > length:
        raise ContentError(str(replay), None, f"--from is past its end, at {length / TICKS_PER_SECOND:.2f} seconds")
    end = length if end is None else min(end, length)
    suffix = output.suffix.lower()
    if suffix in STILLS:
        start = end = end if start is None else start
    if suffix in MOST_SECONDS and end - (start or 0) > MOST_SECONDS[suffix] * TICKS_PER_SECOND:
        problem = f"a {suffix} file may last at most {MOST_SECONDS[suffix]:,} seconds; give --from and --to"
        raise ContentError(str(replay), None, problem)
    with click.progressbar(length=end, label="Exporting", file=sys.stderr) as bar, reporting_mod_errors(mods):
        try:
            content = WRITERS[suffix](Clip(loaded, start or 0, end, lambda: bar.update(1)))
        except DesyncError as error:
            raise ContentError(str(replay), None, str(error)) from None
    write_output(output, content, f"{len(content):,} bytes")
