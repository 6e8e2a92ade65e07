"""What a new level starts from: a blank one, a copy of a built-in one, or a whole stage in a folder."""

import os
from pathlib import Path

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import decode_text, read_bytes
from tui_shmup.content.schema.json_schema import json_schema
from tui_shmup.content.sources import BUILT_IN, BUILT_IN_FOLDER, resolve_name
from tui_shmup.content.toml.parsing import parse_toml
from tui_shmup.editor.document.changes import Put
from tui_shmup.editor.document.references import references
from tui_shmup.editor.document.toml_patch import patched

_TEMPLATES = Path(__file__).with_name("templates")
STAGE_FILE = "stage.toml"
_SCHEMA_FILE = "level.schema.json"  # the templates name it in their first line


def blank_level() -> str:
    return (_TEMPLATES / "blank.toml").read_text(encoding="utf-8")


def built_in_copy(level_id: str) -> str:
    """Return a built-in level's text, changed only so that it finds the files that it names from any folder."""
    name = f"{BUILT_IN}{level_id}.toml"
    text = decode_text(read_bytes(BUILT_IN_FOLDER / f"{level_id}.toml"), name)
    data = parse_toml(text, name)
    files = references(data, "file") + references(data, "tune")
    return patched(text, data, [Put(file.path, resolve_name(file.name, name)) for file in files])


def write_stage(folder: Path) -> list[Path]:
    """Write all of the stage's files or none, and never over another. Raises ContentError or OSError."""
    if folder.exists() and not folder.is_dir():
        raise ContentError(str(folder), None, "this is a file; name a folder")
    files = {folder / template.name: template.read_bytes() for template in sorted((_TEMPLATES / "stage").iterdir())}
    files[folder / _SCHEMA_FILE] = json_schema().encode()
    for path in files:
        if os.path.lexists(path):
            raise ContentError(str(path), None, "this exists already, so nothing was written; name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    try:
        for path, content in files.items():
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except OSError as error:
        for path in written:
            path.unlink()
        raise OSError(error.errno, error.strerror, str(folder)) from None
    return written
