"""Trying BulletML files one after another, each in a small level that is made around it."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.errors import ContentError, printable
from tui_shmup.content.files import read_bytes
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.schema.level import Level
from tui_shmup.content.watch import FileWatch
from tui_shmup.game.game import Game

_RANK_STEP = 0.1
_LEVEL = """
format = 1
include = ["builtin:common/ships.toml", "builtin:common/bullets.toml"]
backdrop = "range"
backdrops.range.sky = ["#07070f", "#11122a"]

[[actors]]
name = "player"
prefab = "arrow"
at = [0, -6]
health = { max = 99, grace = 0.5 }

[[actors]]
name = "emitter"
at = [0, 4]
collider = { circle = 0.5 }
role = "enemy"

[actors.pattern]
bullet = "pellet"
repeat_after = 1.5
offscreen = true
"""


def read_pattern(path: Path) -> bytes:
    """Raises ContentError, naming the path as it was given."""
    data = read_bytes(path)
    parse_pattern(data, str(path))
    return data


def name_in_level(path: Path) -> str:
    """What messages from the running pattern call its file."""
    return re.sub(r"[\\:]", "_", printable(path.name))[-200:]


def level_around(path: Path, pattern: bytes, level_text: str, rank: float, rand: float | None) -> Level:
    """`level_text` ends inside a pattern's table, which this completes."""
    name = name_in_level(path)
    quoted = json.dumps(name, ensure_ascii=False)
    text = f"name = {quoted}\n{level_text}file = {quoted}\nrank = {rank}\n{'' if rand is None else f'rand = {rand}'}"
    return level_from_files(f"{name}.toml", {f"{name}.toml": text.encode(), name: pattern})


class PatternPlaylist:
    """Which file is on show, at what rank, and the last version of each that loaded."""

    def __init__(self, paths: Sequence[Path], rank: float, rand: float | None) -> None:
        self.paths, self.rank, self._rand = paths, rank, rand
        self.index = 0
        self.error: ContentError | None = None  # in the current file, as it is on disk
        self._last_good: dict[Path, bytes] = {}
        self._open()

    @property
    def has_good_version(self) -> bool:
        return self.paths[self.index] in self._last_good

    def new_game(self) -> Game:
        """A file that has never loaded gets an emitter that holds its fire."""
        path = self.paths[self.index]
        pattern = self._last_good.get(path, b'<bulletml><action label="top"/></bulletml>')
        return Game(level_around(path, pattern, _LEVEL, self.rank, self._rand))

    def step_file(self, step: int) -> None:
        self.index = (self.index + step) % len(self.paths)
        self._open()

    def step_rank(self, step: int) -> None:
        self.rank = min(max(round(self.rank + step * _RANK_STEP, 6), 0.0), 1.0)

    def reload_if_saved(self) -> bool:
        """Whether there is a new good version. A broken save sets `error` instead."""
        return self._watch.changed() and self._load()

    def _open(self) -> None:
        self._watch = FileWatch([self.paths[self.index]])
        self._load()

    def _load(self) -> bool:
        path = self.paths[self.index]
        try:
            self._last_good[path], self.error = read_pattern(path), None
        except ContentError as error:
            self.error = error
        return self.error is None
