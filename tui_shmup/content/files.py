"""Reading files within a size limit, decoding them, and writing them atomically."""

import json
import os
import re
import shutil
import unicodedata
from pathlib import Path

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError

_ACCENTED = re.compile(r"[A-Za-z]?[^\0-\x7f]{1,200}")


def read_bytes(path: Path, maximum: int = limits.FILE_BYTES) -> bytes:
    """Read a whole file. Raises ContentError if it is unreadable or too large."""
    data = read_start(path, maximum + 1)
    check_size(data, str(path), maximum)
    return data


def read_start(path: Path, size: int) -> bytes:
    """Read up to `size` bytes from the start of a file. Raises ContentError."""
    try:
        if path.is_dir():
            raise ContentError(str(path), None, "this is a folder; name a file")
        with path.open("rb") as file:
            return file.read(size)
    except FileNotFoundError:
        raise ContentError(str(path), None, "no such file") from None
    except (OSError, ValueError) as error:
        raise ContentError(str(path), None, f"cannot be read: {getattr(error, 'strerror', error)}") from None


def check_size(data: bytes, file: str, maximum: int = limits.FILE_BYTES) -> None:
    if len(data) > maximum:
        raise ContentError(file, None, f"the file is larger than the limit of {maximum:,} bytes")


def is_zip(data: bytes, path: Path) -> bool:
    """Tell whether a file is a zip, or is named as one."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06")) or path.suffix.lower() == ".zip"


def decode(data: bytes, errors: str = "strict", declared: str | None = None) -> str:
    """Turn a file into text: by its `declared` encoding, or else as the UTF-8, -16 or -32 that it starts with."""
    return data.decode(declared or json.detect_encoding(data), errors)


def decode_text(data: bytes, file: str) -> str:
    """Decode a file and make its line ends `\\n`. Raises ContentError, with the line, if it is not text."""
    if "\0" in decode(data, "ignore"):
        raise ContentError(file, 1, "this is a binary file, not UTF-8 or UTF-16 text")
    try:
        return _with_newlines(decode(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "ignore")
        line = _with_newlines(before).count("\n") + 1
        raise ContentError(file, line, "this is not UTF-8 or UTF-16 text; save it as UTF-8") from None


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def to_nfc(text: str) -> str:
    """Normalise to Unicode's NFC form, since macOS writes `é` as two characters, and other systems as one."""
    # A bounded run at a time, since sorting a long run of accents takes quadratic time.
    return text if text.isascii() else _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def replace_undecodable(name: str) -> str:
    """Replace a file name's undecodable bytes with `?`, since no screen, replay or database takes them."""
    return name.encode(errors="replace").decode()


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that a crash leaves it old or new, never partial. Its mode and any link to it are kept."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))  # `resolve` raises RuntimeError on a loop of links
    temporary = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if temporary.exists():
            temporary.unlink()
