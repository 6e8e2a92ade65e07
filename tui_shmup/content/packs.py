"""Packs: a level and all that it uses, as a plain zip.

A pack may come from a stranger, or from a file manager that zipped the level's folder. So the sizes that its entries
declare are checked against a level's limits before anything is inflated, no more than that is ever read, and the level
is found by its content, wherever it is in the zip. Nothing is written to disk until `unpack` is called.
"""

import io
import os
import posixpath
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, NoReturn

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget, TotalLimit
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import check_size, decode_text, replace_undecodable, to_nfc
from tui_shmup.content.schema.level_file import Library
from tui_shmup.content.sources import BUILT_IN, RESERVED_NAME, resolve_name
from tui_shmup.content.toml.parsing import parse_toml

# Copies of the built-in files that the level uses, so that it plays the same after a release has tuned them.
_BUILT_IN_FOLDER = "_builtin/"
# What macOS, Windows and Git leave in a folder.
_CLUTTER = re.compile(r"__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|.*:Zone\.Identifier|\.git")
_DRIVE = re.compile(r".:")  # on Windows, a path that starts so is not inside the folder that it is joined to
_USUAL_NAMES = ("stage", "level")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # an entry's flags
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError, OSError)


class Pack(NamedTuple):
    main: str  # in `files`
    files: Mapping[str, bytes]  # by their names from the level's folder


def encode_pack(pack: Pack) -> bytes:
    """Zip a level's files. The same files always give the same bytes."""
    main_is_built_in = pack.main.startswith(BUILT_IN)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in pack.files.items():
            if name == pack.main:
                name = PurePosixPath(name.removeprefix(BUILT_IN)).stem + ".toml"
            elif name.startswith(BUILT_IN):
                name = ("" if main_is_built_in else _BUILT_IN_FOLDER) + name.removeprefix(BUILT_IN)
            entry = zipfile.ZipInfo(to_nfc(replace_undecodable(name)))
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def decode_pack(data: bytes, file: str) -> Pack:
    """Read a pack into memory, and find its level. Raises ContentError."""
    check_size(data, file, limits.PACK_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = {name: _inflate(archive, entry) for name, entry in _checked_entries(archive, file).items()}
    except _DAMAGED as error:
        raise ContentError(file, None, f"this is not a whole zip file ({error}); copy or pack it again") from None
    folder, main = posixpath.split(_find_level(files, file))
    prefix = f"{folder}/" if folder else ""
    inside = {name.removeprefix(prefix): content for name, content in files.items() if name.startswith(prefix)}
    return Pack(main, {_as_a_level_names_it(name): content for name, content in inside.items()})


def unpack(pack: Pack, folder: Path) -> Path:
    """Write a pack's own files into a new folder, all or none, and return the level's path. Raises ContentError."""
    if os.path.lexists(folder):
        raise ContentError(str(folder), None, "this exists already; name a new folder")
    try:
        folder.mkdir(parents=True)
        try:
            for name, data in pack.files.items():
                if not name.startswith(BUILT_IN):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    with (folder / name).open("xb") as file:
                        file.write(data)
        except OSError:
            shutil.rmtree(folder)
            raise
    except (OSError, ValueError) as error:
        raise ContentError(str(folder), None, f"cannot be written: {getattr(error, 'strerror', error)}") from None
    return folder / pack.main


def _checked_entries(archive: zipfile.ZipFile, file: str) -> dict[str, zipfile.ZipInfo]:
    def refuse(problem: str) -> NoReturn:
        raise ContentError(file, None, f"{name!r}: {problem}")

    budget = Budget()
    entries: dict[str, zipfile.ZipInfo] = {}
    for entry in archive.infolist():
        name = _name_of(entry)
        parts = name.split("/")
        if name.startswith("/") or ".." in parts or any(map(_DRIVE.match, parts)):
            refuse("this entry leads outside the pack")
        if any(part.startswith(BUILT_IN) for part in parts):
            refuse(RESERVED_NAME)
        if stat.S_ISLNK(entry.external_attr >> 16):
            refuse("this entry is a link, which could lead outside the pack; put the file itself in it")
        if name.endswith("/") or any(map(_CLUTTER.fullmatch, parts)):
            continue
        name = posixpath.normpath(name)
        if name in entries:
            refuse("two entries have this name")
        if entry.flag_bits & _ENCRYPTED:
            refuse("this entry is encrypted; zip it again with no password")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile cannot bound the others
            refuse("this entry is not compressed with Deflate; zip it again with that, or with tui-shmup pack")
        if len(entries) == limits.LEVEL_FILES:
            refuse(f"a pack may hold at most {limits.LEVEL_FILES} files")
        if entry.file_size > limits.FILE_BYTES:
            refuse(f"the file unpacks to more than the limit of {limits.FILE_BYTES:,} bytes")
        budget.spend(TotalLimit.BYTES, entry.file_size, refuse)
        entries[name] = entry
    return entries


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return to_nfc(name.replace("\\", "/"))


def _inflate(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)  # with no size, it would inflate all that a lying entry holds


def _as_a_level_names_it(name: str) -> str:
    return BUILT_IN + name.removeprefix(_BUILT_IN_FOLDER) if name.startswith(_BUILT_IN_FOLDER) else name


def _find_level(files: Mapping[str, bytes], file: str) -> str:
    """Pick the level from among the TOML files, by narrowing them down until one is left."""
    names = [name for name in files if name.lower().endswith(".toml") and f"/{_BUILT_IN_FOLDER}" not in f"/{name}"]
    if not names:
        raise ContentError(file, None, "there is no level in this zip: none of its files ends in .toml")
    if len(names) == 1:
        return names[0]
    budget = Budget()
    tables = {name: _table_in(files[name], budget) for name in names}
    included = {other.casefold() for name, table in tables.items() for other in _includes(name, table or {})}
    names = [name for name in names if name.casefold() not in included] or names
    levels = [name for name in names if _is_level(tables[name] or {})]
    names = levels or [name for name in names if tables[name] is None] or names  # loading a broken one says why
    least_depth = min(name.count("/") for name in names)
    names = [name for name in names if name.count("/") == least_depth]
    for stem in (Path(file).stem, *_USUAL_NAMES):
        names = [name for name in names if PurePosixPath(name).stem == stem] or names
    if len(names) > 1:
        problem = f"this zip holds several levels ({', '.join(names)}); give it the name of one, or pack each alone"
        raise ContentError(file, None, problem)
    return names[0]


def _table_in(data: bytes, budget: Budget) -> dict[str, Any] | None:
    try:
        return parse_toml(decode_text(data, ""), "", budget)
    except ContentError:
        return None


def _is_level(table: dict[str, Any]) -> bool:
    return "format" in table and not table.keys() <= set(Library.__struct_fields__)


def _includes(name: str, table: dict[str, Any]) -> list[str]:
    found = []
    for written in table["include"] if isinstance(table.get("include"), list) else ():
        with suppress(ValueError):
            found.append(resolve_name(str(written), name))
    return found
