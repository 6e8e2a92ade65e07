"""Loading a level again when one of its files is saved."""

from collections.abc import Sequence
from pathlib import Path

from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.loader import load_level
from tui_shmup.content.schema.level import Level
from tui_shmup.content.sources import BUILT_IN
from tui_shmup.content.watch import FileWatch


class LevelWatch:
    def __init__(self, level: Level) -> None:
        self.level = level  # the last version that loaded
        self._files = FileWatch(level.paths)

    def reload(self, ships: Sequence[str] = ()) -> bool:
        """Load the level again if a file has been saved, and return whether `level` is a new version.

        Raises ContentError, once, for a save that is bad or lacks one of `ships`.
        """
        if not self._files.changed():
            return False
        try:
            level = load_level(self.level.id if self.level.main_file.startswith(BUILT_IN) else self._main_path())
        except ContentError as error:
            # The fault may be in a file that only the broken version names.
            self._files = FileWatch([*self.level.paths, Path(error.file)])
            raise
        if lost := [ship for ship in ships if ship not in level.ships]:
            raise ContentError(level.main_file, None, f"the ship {lost[0]!r} is being flown; put it back in ships")
        self.level = level
        self._files = FileWatch(level.paths)
        return True

    def _main_path(self) -> Path:
        return self.level.paths[list(self.level.files).index(self.level.main_file)]
