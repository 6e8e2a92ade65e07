"""`tui-shmup export`. The writers are imported late, so that `--help` comes at once."""

import math
import sys
from pathlib import Path

import click

from tui_shmup.cli.output import check_output, output_option, write_output
from tui_shmup.content.errors import ContentError
from tui_shmup.content.limits import SECONDS
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.export.clip import Clip, length_of
from tui_shmup.game.replay import load_replay
from tui_shmup.game.stage import DesyncError


def _to_tick(_context: click.Context, _parameter: click.Parameter, seconds: float | None) -> int | None:
    if seconds is not None and math.isnan(seconds):
        raise click.BadParameter("give a number of seconds")
    return None if seconds is None else round(min(seconds, SECONDS) * TICKS_PER_SECOND)


@click.command()
@click.argument("replay", type=click.Path(readable=False, path_type=Path))
@output_option("FILE")
@click.option("--from", "start", type=click.FloatRange(0), callback=_to_tick, metavar="SECONDS", help="Start here.")
@click.option("--to", "end", type=click.FloatRange(0), callback=_to_tick, metavar="SECONDS", help="Stop here.")
def export(replay: Path, output: Path, start: int | None, end: int | None) -> None:
    """Turn a replay into a file to share.

    The suffix chooses the kind: .gif, .png, or .cast for asciinema. A PNG shows the moment at --from, or else the last.
    """
    from tui_shmup.export.formats import STILLS, WRITERS

    check_output(output, WRITERS)
    if start is not None and end is not None and end < start:
        raise click.UsageError("--to must not come before --from.")
    loaded = load_replay(replay)
    length = length_of(loaded)
    if start is not None and start > length:
        raise ContentError(str(replay), None, f"--from is past its end, at {length / TICKS_PER_SECOND:.2f} seconds")
    end = length if end is None else min(end, length)
    suffix = output.suffix.lower()
    if suffix in STILLS:
        start = end = end if start is None else start
    with click.progressbar(length=end, label="Exporting", file=sys.stderr) as bar:
        try:
            content = WRITERS[suffix](Clip(loaded, start or 0, end, lambda: bar.update(1)))
        except DesyncError as error:
            raise ContentError(str(replay), None, str(error)) from None
    write_output(output, content, f"{len(content):,} bytes")
