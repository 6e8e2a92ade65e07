"""`tui-shmup check`."""

import os
from pathlib import Path

import click

from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.errors import ContentError, printable
from tui_shmup.content.files import check_size, decode, read_start
from tui_shmup.content.limits import REPLAY_BYTES
from tui_shmup.content.loading.loader import built_in_ids, level_from_files, load_level
from tui_shmup.game.replay import unpack_replay
from tui_shmup.game.replay_file import SIGNATURE
from tui_shmup.game.stage import DesyncError
from tui_shmup.store import settings


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
def check(files: tuple[str, ...]) -> None:
    """Validate levels, BulletML patterns, replays and settings.toml."""
    failed = False
    for file in files:
        try:
            click.echo(printable(f"{file}: ok ({_check(file)})"))
        except ContentError as error:
            click.echo(error, err=True)
            failed = True
    if failed:
        raise SystemExit(1)


def _check(file: str) -> str:
    """Validate one file and return its kind, which its content decides before its name does."""
    path = Path(file)
    if file in built_in_ids() or not os.path.exists(path):  # noqa: PTH110 - this one never raises
        load_level(file)
        return "level"
    data = read_start(path, REPLAY_BYTES + 1)  # only once, since it may be a pipe
    if data.startswith(SIGNATURE) or path.suffix.lower() == ".replay":
        try:
            unpack_replay(data, file).play()
        except DesyncError as error:
            raise ContentError(file, None, str(error)) from None
        return "replay"
    if path.name == settings.FILE_NAME:
        from tui_shmup.terminal.key_names import key_problem  # late, since it loads Textual

        settings.parse_settings(data, file, key_problem)
        return "settings"
    check_size(data, file)
    if decode(data, "replace").lstrip().startswith("<") or path.suffix.lower() == ".xml":
        parse_pattern(data, file)
        return "pattern"
    level_from_files(path.name, {path.name: data}, path.parent)
    return "level"
