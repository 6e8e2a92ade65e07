"""The ways to play, and the boards on which their scores stand."""

import hashlib
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import force_setattr

from tui_shmup.content.files import decode
from tui_shmup.content.sources import BUILT_IN

RANKS = {"easy": 0.1, "normal": 0.4, "hard": 0.7, "insane": 1.0}  # BulletML's $rank at each difficulty
CAMPAIGN = "campaign"
COOP = "coop"  # the campaign, for two
ENDLESS = "endless"  # also the id of its level
COOP_ENDLESS = "coop endless"
DAILY = "daily"
BOSS_RUSH = "boss rush"
CUSTOM = "custom: "  # followed by the name that a level file gives itself
_MAIN_MODES = (CAMPAIGN, COOP, ENDLESS, COOP_ENDLESS, DAILY, BOSS_RUSH)

EDITION = 2  # of the built-in stages. Raise it when they change so much that scores can no longer be compared.


def current_edition(mode: str) -> int:
    """Return the edition that a new run belongs to. Only the modes made of the built-in stages have more than one."""
    return EDITION if mode in _MAIN_MODES or mode.startswith("stage") else 1


def level_digest(main_file: str, files: Mapping[str, bytes]) -> str:
    """Identify a level by its own files, whatever their encoding and line ends."""
    texts = sorted((name, decode(data, "replace").strip().splitlines()) for name, data in files.items())
    own = [line for name, lines in texts if not name.startswith(BUILT_IN) for line in (name, *lines)]
    return hashlib.blake2b("\n".join([main_file, *own]).encode(errors="replace"), digest_size=8).hexdigest()


class Board(Struct, frozen=True):
    mode: str  # one of the main modes, a built-in level's id, or CUSTOM and a name
    difficulty: str
    day: str = ""  # of a daily run, as 2031-05-24
    level: str = ""  # the `level_digest` of a level file, since two can have the same name
    edition: int = 0  # left out, it is the current one

    def __post_init__(self) -> None:
        if not self.edition:
            force_setattr(self, "edition", current_edition(self.mode))

    def __iter__(self) -> Iterator[str]:
        """Yield what a player chooses: the mode, the difficulty and the day."""
        return iter((self.mode, self.difficulty, self.day))

    @property
    def is_current(self) -> bool:
        return self.edition == current_edition(self.mode)

    @property
    def title(self) -> str:
        level = f"#{self.level[:4]}" if self.level else ""
        edition = "" if self.is_current else f"edition {self.edition}"
        return " · ".join(part for part in (self.mode, level, self.day, self.difficulty, edition) if part)

    def order(self) -> tuple[int, int, str, str, list[int], float]:
        """Sort current editions first, then the main modes, then the latest day, and then from easy to insane."""
        age = current_edition(self.mode) - self.edition
        main = _MAIN_MODES.index(self.mode) if self.mode in _MAIN_MODES else len(_MAIN_MODES)
        latest_first = [-ord(digit) for digit in self.day]
        return age, main, self.mode, self.level, latest_first, RANKS.get(self.difficulty, 0.0)
