"""The files that make up one level: on disk, built in, or carried inside a replay."""

import posixpath
from collections.abc import Mapping
from pathlib import Path

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_bytes

BUILT_IN = "builtin:"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the levels inside the package, a clone has them beside it.
BUILT_IN_FOLDER = _PACKAGE / "levels" if (_PACKAGE / "levels").is_dir() else _PACKAGE.parent / "levels"


def resolve_name(name: str, named_in: str) -> str:
    """A file name as written in the file `named_in`, made relative to the level's folder or the built-in one."""
    prefix = BUILT_IN if name.startswith(BUILT_IN) or named_in.startswith(BUILT_IN) else ""
    folder = "" if name.startswith(BUILT_IN) else posixpath.dirname(named_in.removeprefix(BUILT_IN))
    path = posixpath.normpath(posixpath.join(folder, name.removeprefix(BUILT_IN).replace("\\", "/")))
    if path.startswith("/") or path.split("/")[0] == "..":
        raise ValueError(f"{name!r} is outside the level's folder; copy the file into it")
    return prefix + path


class Sources:
    """Reads a level's files by their resolved names, and remembers them.

    Files in `given` are used instead of those on disk. With no `folder`, they are all there is but for built-in ones.
    """

    def __init__(self, folder: Path | None, given: Mapping[str, bytes] | None = None) -> None:
        self._folder, self._given = folder, given or {}
        self.used: dict[str, bytes] = {}

    def _root(self, name: str) -> Path | None:
        return BUILT_IN_FOLDER if name.startswith(BUILT_IN) else self._folder

    def path(self, name: str) -> Path | None:
        root = self._root(name)
        return root / name.removeprefix(BUILT_IN) if root else None

    def shown(self, name: str) -> str:
        """The name to use in a message."""
        return name if name.startswith(BUILT_IN) else str(self.path(name) or name)

    def read(self, name: str) -> bytes:
        if name not in self.used:
            if len(self.used) >= limits.LEVEL_FILES:
                raise ContentError(self.shown(name), None, f"a level may use at most {limits.LEVEL_FILES} files")
            self.used[name] = self._given[name] if name in self._given else self._read_from_disk(name)
        return self.used[name]

    def _read_from_disk(self, name: str) -> bytes:
        root, path = self._root(name), self.path(name)
        if root is None or path is None:
            raise ContentError(name, None, "no such file")
        try:
            inside = path.resolve().is_relative_to(root.resolve())
        except (OSError, ValueError, RuntimeError):
            raise ContentError(self.shown(name), None, "this is not a usable file name") from None
        if not inside:
            raise ContentError(self.shown(name), None, "it leads outside the level's folder; copy the file into it")
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise ContentError(self.shown(name), None, "this is not an ordinary file")
        return read_bytes(path)
