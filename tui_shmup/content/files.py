"""Reading files as people save them, and writing them whole."""

import codecs
import os
import re
import secrets
import shutil
import tomllib
from pathlib import Path
from typing import Any

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.is_dir():
            raise ContentError(str(path), None, "this is a folder; name a file")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise ContentError(str(path), None, "no such file") from None
    except (OSError, ValueError) as error:
        raise ContentError(str(path), None, f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > most:
        raise ContentError(str(path), None, f"the file is larger than the limit of {most:,} bytes")
    return data


def evident_encoding(data: bytes) -> str | None:
    """The encoding that a file's first bytes give away, if they do."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if re.match(rb"[^\0]\0[^\0]\0", data):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"\0[^\0]\0[^\0]", data) else None


def decode_text(data: bytes, file: str) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark. Line ends become `\\n`."""
    try:
        text = data.decode(evident_encoding(data) or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ContentError(file, line, "this is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    if "\0" in text:
        raise ContentError(file, 1, "this is a binary file, not text")
    return re.sub(r"\r\n?", "\n", text)


def parse_toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ContentError(file, 1, "arrays or tables are nested too deeply") from None
    except ValueError as error:
        problem = str(error)
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", problem)
        line = int(place[1]) if place and place[1] else text.rstrip("\n").count("\n") + 1
        if "\xa0" in text.split("\n")[line - 1]:
            problem += "; the line has a no-break space, so retype its spaces"
        raise ContentError(file, line, f"not valid TOML: {problem}") from None


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash the file is as it was or as it should be. It keeps its mode, and a link to it stays a link."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
