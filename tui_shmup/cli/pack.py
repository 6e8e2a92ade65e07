"""`tui-shmup pack`."""

import os
from pathlib import Path

import click

from tui_shmup.cli.options import complete_level
from tui_shmup.cli.output import check_output, output_option, write_output
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_start
from tui_shmup.content.limits import REPLAY_BYTES
from tui_shmup.content.loading.loader import built_in_ids, level_from_bytes, load_level
from tui_shmup.content.packs import Pack, encode_pack
from tui_shmup.content.schema.level import Level
from tui_shmup.game.recordings.replay_file import SIGNATURE
from tui_shmup.game.replay import unpack_replay


@click.command()
@click.argument("level", shell_complete=complete_level, metavar="LEVEL|REPLAY")
@output_option("FILE.zip")
@click.option(
    "--stage", type=click.IntRange(1), default=1, metavar="N", help="Of a replay with several; else the first."
)
def pack(level: str, output: Path, stage: int) -> None:
    """Zip a level with all that it uses.

    Whatever takes a level takes the zip. Given a replay, it packs the level inside.
    """
    check_output(output, [".zip"])
    levels = _levels_in(level)
    if stage > len(levels):
        raise ContentError(level, None, f"there is no stage {stage}; it has {len(levels)}")
    chosen = levels[stage - 1]
    content = encode_pack(Pack(chosen.main_file, chosen.files))
    level_from_bytes(content, output)  # a pack that would not load is never written
    which = f", stage {stage} of {len(levels)}" if len(levels) > 1 else ""
    write_output(output, content, f"{chosen.name}{which}, {len(content):,} bytes")


def _levels_in(source: str) -> list[Level]:
    path = Path(source)
    if source in built_in_ids() or not os.path.exists(path):  # noqa: PTH110 - this one never raises
        return [load_level(source)]
    data = read_start(path, REPLAY_BYTES + 1)
    if data.startswith(SIGNATURE) or path.suffix.lower() == ".replay":
        return [stage.level for stage in unpack_replay(data, source).stages]
    return [level_from_bytes(data, path)]
