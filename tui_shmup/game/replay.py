"""Loads a replay from a file or from bytes, with the levels that it holds."""

import os
from pathlib import Path

from tui_shmup.content.budget import Budget
from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import read_bytes
from tui_shmup.content.limits import REPLAY_BYTES
from tui_shmup.content.loading.embedded import load_embedded_level
from tui_shmup.game.game import Replay
from tui_shmup.game.recordings.replay_file import decode_stages
from tui_shmup.game.recordings.stage import Stage
from tui_shmup.game.setup import check_setup


def load_replay(path: str | os.PathLike[str]) -> Replay:
    """Read a replay file. Raises ContentError if it is not a whole replay that this release can play."""
    return unpack_replay(read_bytes(Path(path), REPLAY_BYTES), str(path))


def unpack_replay(data: bytes, file: str) -> Replay:
    """Decode the bytes of a replay file. Raises ContentError, which names `file`."""
    stages = []
    budget = Budget()
    for number, record in enumerate(decode_stages(data, file), start=1):
        try:
            stage = Stage(number, record, load_embedded_level(record.main_file, record.files, budget))
            check_setup(stage.level, record.setup)
            _ = stage.inputs  # which checks them
        except (ContentError, ValueError) as error:
            raise ContentError(file, None, f"stage {number} of this replay cannot be used: {error}") from None
        stages.append(stage)
    return Replay(tuple(stages))
