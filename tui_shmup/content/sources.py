"""The files that make up one level: on disk, built in, or carried inside a pack or a replay."""

import posixpath
from collections.abc import Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NoReturn

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget, TotalLimit
from tui_shmup.content.errors import ContentError, closest_match
from tui_shmup.content.files import check_size, read_bytes, to_nfc
from tui_shmup.content.toml.error_log import ErrorLog

BUILT_IN = "builtin:"
RESERVED_NAME = f"a name that starts with {BUILT_IN!r} would pass for one of the game's own files; rename it"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the levels inside the package, a clone has them beside it.
BUILT_IN_FOLDER = _PACKAGE / "levels" if (_PACKAGE / "levels").is_dir() else _PACKAGE.parent / "levels"


def resolve_name(name: str, named_in: str) -> str:
    """Make a file name, as written in the file `named_in`, relative to the level's folder or the built-in one."""
    prefix = BUILT_IN if name.startswith(BUILT_IN) or named_in.startswith(BUILT_IN) else ""
    folder = "" if name.startswith(BUILT_IN) else posixpath.dirname(named_in.removeprefix(BUILT_IN))
    path = posixpath.normpath(posixpath.join(folder, name.removeprefix(BUILT_IN).replace("\\", "/")))
    if path.startswith("/") or path.split("/")[0] == "..":
        raise ValueError(f"{name!r} is outside the level's folder; copy the file into it")
    return prefix + path


class Sources:
    """Reads a level's files by their resolved names, and remembers them.

    Files in `given` are used instead of those on disk. With no `folder`, they are all there is but for built-in ones.
    Messages name them as inside `shown_in`, if they came from a pack. The values in files that are trusted are not
    counted against the limits, which costs as much as parsing them.
    """

    def __init__(
        self,
        folder: Path | None,
        given: Mapping[str, bytes],
        budget: Budget | None = None,
        log: ErrorLog | None = None,
        shown_in: Path | None = None,
        *,
        is_trusted: bool = False,
    ) -> None:
        self.is_trusted = is_trusted
        self._shown_in = shown_in
        self._folder = folder
        self._given = {to_nfc(name): data for name, data in given.items()}
        self.log = log or ErrorLog()
        self.budget = budget or self.log.budget
        self.used: dict[str, bytes] = {}
        self.tunes: dict[str, bool] = {}  # those of `used` that are tunes, each with whether it is a sound effect

    def path(self, name: str) -> Path | None:
        root = self._root(name)
        return _as_on_disk(root, name.removeprefix(BUILT_IN)) if root else None

    def display_name(self, name: str) -> str:
        """Return the name to use in a message."""
        if name.startswith(BUILT_IN):
            return name
        return str(self._shown_in / name if self._shown_in else self.path(name) or name)

    def read(self, name: str) -> bytes:
        """Return a file's bytes, reading it only once. Raises ContentError."""
        if name not in self.used:
            if len(self.used) >= limits.LEVEL_FILES:
                self._refuse(name, f"a level may use at most {limits.LEVEL_FILES} files")
            given = self._find_given(to_nfc(name))
            data = self._read_from_disk(name) if given is None else given
            check_size(data, self.display_name(name))
            self.budget.spend(TotalLimit.BYTES, len(data), partial(self._refuse, name))
            self.used[name] = data
        return self.used[name]

    def _find_given(self, name: str) -> bytes | None:
        """Look up a given file. A pack's may differ in case, which worked in its folder on Windows or macOS."""
        if name in self._given or self._shown_in is None:
            return self._given.get(name)
        return next((data for other, data in self._given.items() if other.casefold() == name.casefold()), None)

    def _root(self, name: str) -> Path | None:
        return BUILT_IN_FOLDER if name.startswith(BUILT_IN) else self._folder

    def _refuse(self, name: str, problem: str) -> NoReturn:
        raise ContentError(self.display_name(name), None, problem) from None

    def _read_from_disk(self, name: str) -> bytes:
        root = self._root(name)
        path = self.path(name)
        if root is None or path is None:
            self._refuse(name, "no such file")
        try:
            if not path.resolve().is_relative_to(root.resolve()):
                self._refuse(name, "it leads outside the level's folder; copy the file into it")
            if not path.exists():
                close = closest_match(path.name, (other for other in _names_in(path.parent) if other != path.name))
                self._refuse(name, f"no such file; did you mean {close!r}?" if close else "no such file")
            if not (path.is_file() or path.is_dir()):
                self._refuse(name, "this is not an ordinary file")
        except PermissionError as error:
            self._refuse(name, f"cannot be read: {error.strerror}")
        except (OSError, ValueError, RuntimeError):
            self._refuse(name, "this is not a usable file name")
        return read_bytes(path)


def _as_on_disk(path: Path, name: str) -> Path:
    """Return `path / name`, with its accents encoded as they are on disk."""
    if name.isascii():
        return path / name
    for part in PurePosixPath(name).parts:
        spellings = [other for other in _names_in(path) if to_nfc(other) == to_nfc(part)]
        path /= spellings[0] if spellings and part not in spellings else part
    return path


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir())
    except (OSError, ValueError):
        return []
