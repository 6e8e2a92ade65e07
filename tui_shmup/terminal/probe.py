"""Asks a terminal what it can do, outside any app."""

import os
import statistics
from dataclasses import dataclass
from time import monotonic

from tui_shmup.terminal import sequences
from tui_shmup.terminal.modes import STDOUT, RawMode, read_input, window_size
from tui_shmup.terminal.splitter import Splitter

ROUND_TRIPS = 5
ANSWER_WAIT = 1.5  # seconds


@dataclass(frozen=True)
class Findings:
    columns: int
    rows: int
    reports_releases: bool
    round_trip: float | None  # seconds; None if the terminal does not answer


def probe_terminal() -> Findings:
    raw_mode = RawMode()
    raw_mode.enter()
    try:
        replies = _ask(sequences.PUSH_KEYBOARD + sequences.ASK_KEYBOARD + sequences.POP_KEYBOARD)
        round_trip = None if replies is None else _median_round_trip()
    finally:
        raw_mode.leave()
    flags = [int(match[1]) for reply in replies or [] if (match := sequences.KEYBOARD_REPLY.fullmatch(reply))]
    return Findings(*window_size(), any(flag & sequences.RELEASES_FLAG for flag in flags), round_trip)


def _median_round_trip() -> float | None:
    times = []
    for _ in range(ROUND_TRIPS):
        start = monotonic()
        if _ask("") is None:
            return None
        times.append(monotonic() - start)
    return statistics.median(times)


def _ask(questions: str) -> list[bytes] | None:
    """The sequences that come before the answer to a status question, or None if that never comes."""
    os.write(STDOUT, (questions + sequences.ASK_STATUS).encode())
    splitter = Splitter()
    replies: list[bytes] = []
    deadline = monotonic() + ANSWER_WAIT
    while sequences.STATUS_REPLY not in replies:
        data = read_input(deadline - monotonic())
        if not data or monotonic() > deadline:
            return None
        replies += [piece for piece in splitter.feed(data, monotonic()) if isinstance(piece, bytes)]
    return replies
