"""`tui-shmup check`."""

from pathlib import Path

import click

from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.errors import ContentError, printable
from tui_shmup.content.files import evident_encoding, read_bytes
from tui_shmup.content.limits import REPLAY_BYTES
from tui_shmup.content.loader import built_in_ids, load_level
from tui_shmup.game.replay import DesyncError, load_replay
from tui_shmup.game.replay_file import SIGNATURE


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
def check(files: tuple[str, ...]) -> None:
    """Validate levels, BulletML patterns and replays."""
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
    """Returns what kind of file it is, which its content decides before its name does."""
    path = Path(file)
    start = b"" if file in built_in_ids() else read_bytes(path, REPLAY_BYTES)[:1024]
    if start.startswith(SIGNATURE) or path.suffix == ".replay":
        try:
            load_replay(path).play()
        except DesyncError as error:
            raise ContentError(file, None, str(error)) from None
        return "replay"
    text = start.decode(evident_encoding(start) or "utf-8", "replace")
    if text.lstrip().startswith("<") or path.suffix.lower() == ".xml":
        parse_pattern(read_bytes(path), file)
        return "pattern"
    load_level(file)
    return "level"
