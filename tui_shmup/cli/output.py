"""What the commands that write a file share."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import TypeVar

import click

from tui_shmup.content.errors import ContentError, printable
from tui_shmup.content.files import write_atomically

_Function = TypeVar("_Function", bound=Callable[..., object])


def output_option(metavar: str) -> Callable[[_Function], _Function]:
    path = click.Path(path_type=Path, readable=False)
    return click.option("-o", "--output", type=path, required=True, metavar=metavar, help="The file to write.")


def check_output(path: Path, suffixes: Collection[str]) -> None:
    """Refuse a hopeless name before the work, not after it. The suffix also keeps an input from being replaced."""
    if path.is_dir():
        raise ContentError(str(path), None, "this is a folder; give -o a file name")
    if path.suffix.lower() not in suffixes:
        *others, last = suffixes
        choices = f"{', '.join(others)} or {last}" if others else last
        raise ContentError(str(path), None, f"give -o a name that ends in {choices}")
    if not path.parent.is_dir():
        raise ContentError(str(path), None, f"there is no folder {path.parent}; create it first")


def write_output(path: Path, content: bytes, summary: str) -> None:
    write_atomically(path, content)
    click.echo(printable(f"wrote {path} ({summary})"))
