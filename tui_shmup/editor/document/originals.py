"""What `edit` can be given: a file to change, or an original that must be copied first."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tui_shmup.content.files import is_zip, read_start
from tui_shmup.content.limits import PACK_BYTES
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.content.packs import decode_pack, unpack
from tui_shmup.editor.document.open_file import OpenFile, write_new
from tui_shmup.editor.document.starters import built_in_copy


class Original(NamedTuple):
    """A built-in level or a pack, and how to offer a copy of it."""

    title: str
    question: str
    suggestion: str  # of where the copy goes
    copy_to: Callable[[Path], Path]  # returns the level's file; raises ContentError or EditError


def open_for_editing(level: str | os.PathLike[str], data_dir: Path | None = None) -> OpenFile | Original:
    """Open a level file, or describe the built-in level or the pack of this name. Raises ContentError."""
    if isinstance(level, str) and level in built_in_ids():
        question = f"{level} is built in, and cannot be changed. Save a copy to edit, as:"
        return Original("Built-in level", question, f"my-{level}.toml", partial(_copy_built_in, level))
    path = Path(level)
    if not is_zip(read_start(path, 4) if os.path.isfile(path) else b"", path):  # noqa: PTH113 - this one never raises
        return OpenFile(path, data_dir)
    pack = decode_pack(read_start(path, PACK_BYTES + 1), str(path))
    question = f"{path.name} is a pack. Unpack it to edit, into the new folder:"
    return Original("Pack", question, str(path.with_suffix("")), partial(unpack, pack))


def _copy_built_in(level_id: str, path: Path) -> Path:
    write_new(path, built_in_copy(level_id).encode())
    return path
