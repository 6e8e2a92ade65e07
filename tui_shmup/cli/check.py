"""`tui-shmup check`."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import click

from tui_shmup.cli.mods import give_behaviours, mod_option, verify_replay
from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.errors import ContentError, printable
from tui_shmup.content.files import check_size, decode, is_zip, read_start
from tui_shmup.content.limits import REPLAY_BYTES, REPORTED_ERRORS
from tui_shmup.content.loading.loader import built_in_ids, level_from_bytes, load_level
from tui_shmup.content.loading.warnings import warnings_for
from tui_shmup.content.schema.level import Level
from tui_shmup.content.sources import BUILT_IN, Sources
from tui_shmup.content.toml.error_log import ErrorLog
from tui_shmup.content.tunes.parser import parse_tune
from tui_shmup.game.behaviours import Behaviour
from tui_shmup.game.mods import load_mods
from tui_shmup.game.recordings.replay_file import SIGNATURE
from tui_shmup.game.replay import unpack_replay
from tui_shmup.store import settings

_TUNE_START = re.compile(r"(?:\s|#[^\r\n]*+)*+(tempo|beats|voice)[ \t]+\w")  # after any comments


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@mod_option
def check(files: tuple[str, ...], strict: bool, mods: tuple[Path, ...]) -> None:
    """Validate levels, packs, replays and other files.

    The others are patterns, tunes and settings.toml. A replay that was recorded with a mod needs it as --mod.

    It lists all of a file's errors. If there are none, it warns of what is legal and surely a mistake.
    """
    behaviours = load_mods(mods)
    passed = [_report(file, mods, behaviours, strict=strict) for file in files]
    if not all(passed):
        raise SystemExit(1)


def _report(file: str, mods: Sequence[Path], behaviours: Sequence[Behaviour], *, strict: bool) -> bool:
    """Print what is wrong with one file, and return whether it passes."""
    log = ErrorLog(gathers=True)
    try:
        kind, warnings = _check(file, mods, behaviours, log)
        log.raise_first()
    except ContentError as last:
        log.keep(last)
        for error in log.errors:
            click.echo(error, err=True)
        if log.is_full:
            click.echo(printable(f"{file}: stopped after {REPORTED_ERRORS} errors"), err=True)
        return False
    for warning in warnings:
        click.echo(ContentError(warning.file, warning.line, f"warning: {warning.problem}"), err=True)
    if strict and warnings:
        return False
    click.echo(printable(f"{file}: ok ({kind})"))
    return True


def _check(
    file: str, mods: Sequence[Path], behaviours: Sequence[Behaviour], log: ErrorLog
) -> tuple[str, list[ContentError]]:
    """Validate one file, and return its kind and its warnings. Its content decides its kind before its name does."""
    path = Path(file)
    if file in built_in_ids() or not os.path.exists(path):  # noqa: PTH110 - this one never raises
        level = load_level(file)
        return "level", _check_loaded(level, Sources(None, level.files), log)
    data = read_start(path, REPLAY_BYTES + 1)  # only once, since it may be a pipe
    if data.startswith(SIGNATURE) or path.suffix.lower() == ".replay":
        verify_replay(give_behaviours(unpack_replay(data, file), file, behaviours), file, mods)
        return "replay", []
    if is_zip(data, path):
        level = level_from_bytes(data, path, log)
        return "pack", _check_loaded(level, Sources(None, level.files, shown_in=path), log)
    if path.name == settings.FILE_NAME:
        from tui_shmup.terminal.key_names import key_problem  # late, since it loads Textual

        settings.parse_settings(data, file, key_problem, log)
        return "settings", []
    check_size(data, file)
    if path.suffix.lower() == ".tune" or _TUNE_START.match(decode(data, "replace")):
        parse_tune(data, file, log)
        return "tune", []
    is_xml = decode(data, "replace").lstrip().startswith("<") or path.suffix.lower() == ".xml"
    if is_xml and path.suffix.lower() != ".tmx":
        parse_pattern(data, file, log.budget, log)
        return "pattern", []
    level = level_from_bytes(data, path, log)
    return "level", _check_loaded(level, Sources(path.parent, level.files), log)


def _check_loaded(level: Level, sources: Sources, log: ErrorLog) -> list[ContentError]:
    """Check the built-in tunes, which loading leaves until they are played, and return the level's warnings."""
    for name in level.tunes:
        if name.startswith(BUILT_IN):
            parse_tune(level.files[name], name, log, is_effect=name in level.effect_tunes)
    return warnings_for(level, sources)
