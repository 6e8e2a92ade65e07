"""`tui-shmup import`. The readers are imported late, so that `--help` comes at once."""

import os
import re
from pathlib import Path

import click

from tui_shmup.cli.numbers import NumberRange
from tui_shmup.cli.output import check_output, output_option, write_output
from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError, printable, sanitise_message
from tui_shmup.content.loading.loader import level_from_bytes
from tui_shmup.content.sources import BUILT_IN

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
_PICTURE_SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp")
_POSITIVE = NumberRange(limits.SMALLEST_SIZE, limits.COORDINATE)


def _columns_and_rows(_context: click.Context, _parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"([1-9]\d{0,3})(?:[xX×]([1-9]\d{0,3}))?", text)):
        raise click.BadParameter("give the columns and rows of frames, such as 4x2")
    return int(found[1]), int(found[2] or 1)


@click.command("import")
@click.argument("source", type=click.Path(readable=False, path_type=Path), metavar="MAP|PICTURE")
@output_option("FILE.toml")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@click.option(
    "--pixels-per-unit",
    type=_POSITIVE,
    metavar="N",
    help="The source's scale. By default a map or a backdrop is as wide as the screen, and a sprite keeps its pixels.",
)
@click.option("--solid", multiple=True, metavar="TILE_LAYER", help="Map: make this layer terrain. Repeatable.")
@click.option("--include", multiple=True, metavar="FILE", help="Map: prefabs and sprites for its classes. Repeatable.")
@click.option("--sheet", callback=_columns_and_rows, metavar="COLUMNSxROWS", help="Sprite: cut it into frames.")
@click.option("--fine", is_flag=True, help="Sprite: it has six pixels to a unit, and gives the fine frames too.")
@click.option("--fps", type=_POSITIVE, metavar="N", help="Sprite: frames a second.")
@click.option("--backdrop", is_flag=True, help="Make the picture a backdrop's painting, and not a sprite.")
def import_(
    source: Path,
    output: Path,
    force: bool,
    pixels_per_unit: float | None,
    solid: tuple[str, ...],
    include: tuple[str, ...],
    sheet: tuple[int, int] | None,
    fine: bool,
    fps: float | None,
    backdrop: bool,
) -> None:
    """Make a level of a Tiled map, or a sprite of a picture.

    A map is orthogonal, as .tmx or .tmj. A picture is a PNG or a GIF, and its sprite is named after the file.
    """
    from tui_shmup.importing.output import file_text
    from tui_shmup.importing.pictures import SpriteOptions, import_backdrop, import_sprite
    from tui_shmup.importing.tiled.level import MapOptions, import_map

    check_output(output, [".toml"])
    if os.path.lexists(output) and not force:
        raise ContentError(str(output), None, "this exists already; name another file, or add --force to replace it")
    if source.suffix.lower() in _MAP_SUFFIXES:
        _refuse_options("a map", sheet=sheet, fine=fine, fps=fps, backdrop=backdrop)
        includes = [_as_included_by(output, file) for file in include]
        imported = import_map(source, output, MapOptions(pixels_per_unit, solid, includes))
    elif source.suffix.lower() not in _PICTURE_SUFFIXES:
        raise ContentError(str(source), None, "give a Tiled map (.tmx or .tmj) or a picture (.png or .gif)")
    elif backdrop:
        _refuse_options("a backdrop", solid=solid, include=include, sheet=sheet, fine=fine, fps=fps)
        imported = import_backdrop(source, pixels_per_unit)
    else:
        _refuse_options("a sprite", solid=solid, include=include)
        imported = import_sprite(source, SpriteOptions(sheet, fine, fps, pixels_per_unit))
    content = file_text(imported.data).encode()
    try:
        level_from_bytes(content, output)
    except ContentError as error:
        raise ContentError(str(source), None, f"what it makes would not load: {error.problem}") from None
    write_output(output, content, imported.summary)
    for note in imported.notes:
        click.echo(f"{printable(source.name)}: {sanitise_message(note)}")


def _refuse_options(kind: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value]:
        raise click.UsageError(f"--{given[0]} is not for {kind}.")


def _as_included_by(level: Path, file: str) -> str:
    if file.startswith(BUILT_IN):
        return file
    path, folder = Path(os.path.realpath(file)), Path(os.path.realpath(level.parent))
    if not path.is_relative_to(folder):
        raise ContentError(file, None, "it is outside the level's folder; copy it into that")
    return path.relative_to(folder).as_posix()
