"""The replays that are kept: the latest runs, and the best on each level and difficulty."""

import hashlib
import os
import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_bytes, write_atomically
from tui_shmup.content.limits import REPLAY_BYTES
from tui_shmup.content.loading.loader import level_id
from tui_shmup.content.sources import BUILT_IN
from tui_shmup.game.game import Replay
from tui_shmup.game.modes import BOSS_RUSH, CAMPAIGN, COOP, COOP_ENDLESS, ENDLESS, Board, current_edition
from tui_shmup.game.recordings.replay_file import StageRecord, decode_stages, encode_stages
from tui_shmup.game.replay import unpack_replay
from tui_shmup.sim.state.world import Outcome
from tui_shmup.store.files import data_folder
from tui_shmup.store.protocols import StoreError

MOST_RECENT = 20
MOST_BEST = 100
_LONGEST_NAME = 40
_OWN_NAME = re.compile(r"[a-z0-9_-]*-[0-9a-f]{6}\.replay")  # any other file was put there to be kept


class KeptReplay(Struct, frozen=True):
    path: Path
    saved: datetime
    level: str  # its id, or a mode such as "campaign"
    difficulty: str
    ticks: int
    score: int
    outcome: Outcome
    marks: frozenset[str]
    past_edition: int | None = None  # of the built-in stages, if they have changed since


class ReplayStore:
    def __init__(self, data_dir: Path | None = None) -> None:
        self.folder = data_folder(data_dir) / "replays"

    def keep_recent(self, stages: Sequence[StageRecord], run_id: str) -> None:
        """Keep a run in the place of its earlier self, but a marked one beside its unmarked self. Raises OSError."""
        marked = "-marked" if is_marked(stages) else ""
        self._save(stages, self.folder / "recent" / f"{run_id}{marked}-{_file_name(stages[0])}", MOST_RECENT)

    def keep_if_best(self, stages: Sequence[StageRecord], board: Board) -> None:
        """Keep a run if it is unmarked, and beats the best that is kept for its board. Raises OSError."""
        if is_marked(stages):
            return
        _, score, outcome = stages[-1].ending
        variant = board.level + (f" edition {board.edition}" if board.edition > 1 else "")
        path = self.folder / "best" / _file_name(stages[0], variant)
        best = _read(path)
        to_beat = (best.score, best.outcome == "won") if best else (0, False)
        if (score, outcome == "won") > to_beat:
            if best is None and path.exists():  # it is damaged, or from a newer release
                path.rename(path.with_stem(f"{path.stem}.{os.urandom(3).hex()}"))
            self._save(stages, path, MOST_BEST)

    def recent(self) -> list[KeptReplay]:
        """Newest first. Files that cannot be read are left out."""
        return [kept for path in _newest_first(self.folder / "recent") if (kept := _read(path))]

    def best(self) -> list[KeptReplay]:
        return [kept for path in _newest_first(self.folder / "best") if (kept := _read(path))]

    def _save(self, stages: Sequence[StageRecord], path: Path, most: int) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, encode_stages(stages))
        for old in [other for other in _newest_first(path.parent) if _OWN_NAME.fullmatch(other.name)][most:]:
            old.unlink(missing_ok=True)


def unpack_score_replay(data: bytes | None) -> Replay:
    """Load a `ScoreStore`'s replay data. Raises a StoreError, which names no path, if it is gone or damaged."""
    if data is None:
        raise StoreError("that score is no longer on its board")
    try:
        return unpack_replay(data, "the score's replay")
    except ContentError as error:
        raise StoreError(error.problem) from None


def is_marked(stages: Sequence[StageRecord]) -> bool:
    return any(stage.marks for stage in stages)


def _played(first: StageRecord) -> str:
    """Name the mode or the level. Only a series of stages starts with continues, and only a boss rush skips ahead."""
    setup, level = first.setup, level_id(first.main_file)
    is_for_two = len(setup.ships) > 1
    if setup.carry and setup.carry.continues:
        return BOSS_RUSH if setup.start else COOP if is_for_two else CAMPAIGN
    return COOP_ENDLESS if is_for_two and level == ENDLESS else level


def _past_edition(first: StageRecord) -> int | None:
    """Return 1 for a run on the first edition of stages that have since changed. Only it had the first rules."""
    has_changed = first.main_file.startswith(BUILT_IN) and current_edition(_played(first)) > 1
    return 1 if has_changed and first.rules == 1 else None


def _file_name(first: StageRecord, variant: str = "") -> str:
    """Name a run's file. The hash keeps apart editions, and levels whose names look the same in a file name."""
    digest = hashlib.blake2b((first.main_file + variant).encode(), digest_size=3).hexdigest()
    level = re.sub(r"[^a-z0-9_]+", "-", _played(first).lower())[:_LONGEST_NAME]
    return f"{level}-{first.setup.difficulty}-{digest}.replay"


def _newest_first(folder: Path) -> list[Path]:
    try:
        paths = list(folder.glob("*.replay"))
    except OSError:
        return []
    return sorted(paths, key=lambda path: (_modified(path), path.name), reverse=True)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # another game that shares the folder has just removed it
        return 0.0


def _read(path: Path) -> KeptReplay | None:
    try:
        stages = decode_stages(read_bytes(path, REPLAY_BYTES), str(path))
    except ContentError:
        return None
    _, score, outcome = stages[-1].ending
    return KeptReplay(
        path=path,
        saved=datetime.fromtimestamp(_modified(path)),
        level=_played(stages[0]),
        difficulty=stages[0].setup.difficulty,
        ticks=sum(stage.ticks for stage in stages),
        score=score,
        outcome=outcome,
        marks=frozenset(mark for stage in stages for mark in stage.marks),
        past_edition=_past_edition(stages[0]),
    )
