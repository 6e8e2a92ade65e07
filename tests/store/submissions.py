"""Putting runs on boards without playing them."""

import itertools

from tui_shmup.game.modes import Board
from tui_shmup.game.recordings.replay_file import encode_stages
from tui_shmup.store.protocols import Submission

BOARD = Board("campaign", "normal")
_run_numbers = itertools.count()


def submission(score=100, *, replay=None, **fields):
    usual = {
        "run_id": f"run{next(_run_numbers)}",
        "board": BOARD,
        "player": "a",
        "name": "a",
        "score": score,
        "ship": "kestrel",
        "stage": 1,
        "cleared": 0,
        "continues": 0,
        "ticks": 60,
        "saved": 1_900_000_000,
        "replay": encode_stages([stage.record for stage in replay.stages]) if replay else b"replay of %d" % score,
    }
    return Submission(**usual | fields)


def entries(scores):
    return scores.all_entries().get(BOARD, [])


def enter(scores, score=100, most_entries=1000, **fields):
    """Enter a run, and return its entry or None."""
    offered = submission(score, **fields)
    scores.enter(offered, most_entries)
    return scores.entry_of(offered.run_id)
