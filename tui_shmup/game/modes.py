"""The ways to play, and the boards on which their scores stand."""

from typing import NamedTuple

RANKS = {"easy": 0.1, "normal": 0.4, "hard": 0.7, "insane": 1.0}  # BulletML's $rank at each difficulty
CAMPAIGN = "campaign"
ENDLESS = "endless"  # also the id of its level
DAILY = "daily"
_MAIN_MODES = (CAMPAIGN, ENDLESS, DAILY)


class Board(NamedTuple):
    mode: str  # one of the main modes, a built-in level's id, or a level file's name
    difficulty: str
    day: str = ""  # of a daily run, as 2031-05-24

    @property
    def title(self) -> str:
        return " · ".join(part for part in (self.mode, self.day, self.difficulty) if part)

    def order(self) -> tuple[int, str, list[int], float]:
        """The main modes first, the latest day first, and then from easy to insane."""
        main = _MAIN_MODES.index(self.mode) if self.mode in _MAIN_MODES else len(_MAIN_MODES)
        latest_first = [-ord(digit) for digit in self.day]
        return main, self.mode, latest_first, RANKS.get(self.difficulty, 0.0)
