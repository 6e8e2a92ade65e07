"""Asks a terminal what it can do, outside any app."""

import os
import statistics
from dataclasses import dataclass
from time import monotonic

from tui_shmup.terminal import sequences
from tui_shmup.terminal.input.splitter import Splitter
from tui_shmup.terminal.posix.control import STDOUT, RawMode, read_input, window_size

ROUND_TRIPS = 5
ANSWER_WAIT = 1.5  # seconds


@dataclass(frozen=True)
class ProbeResult:
    columns: int
    rows: int
    reports_releases: bool
    round_trip: float | None  # seconds; None if the terminal does not answer


def probe_terminal() -> ProbeResult:
    """Query the terminal for key releases, and measure its size and round trip."""
    raw_mode = RawMode()
    raw_mode.enter()
    try:
        replies = _ask(sequences.PUSH_KEYBOARD + sequences.ASK_KEYBOARD + sequences.POP_KEYBOARD)
        round_trip = None if replies is None else _median_round_trip()
    finally:
        raw_mode.leave()
    flags = [int(match[1]) for reply in replies or [] if (match := sequences.KEYBOARD_REPLY.fullmatch(reply))]
    reports_releases = any(flag & sequences.RELEASES_FLAG for flag in flags)
    columns, rows = window_size()
    return ProbeResult(columns, rows, reports_releases, round_trip)


def _median_round_trip() -> float | None:
    times = []
    for _ in range(ROUND_TRIPS):
        start = monotonic()
        if _ask("") is None:
            return None
        times.append(monotonic() - start)
    return statistics.median(times)


def _ask(queries: str) -> list[bytes] | None:
    """Send queries and then a status query. Return the sequences that come back, or None if the status never does."""
    os.write(STDOUT, (queries + sequences.ASK_STATUS).encode())
    splitter = Splitter()
    replies: list[bytes] = []
    deadline = monotonic() + ANSWER_WAIT
    while sequences.STATUS_REPLY not in replies:
        data = read_input(deadline - monotonic())
        if not data or monotonic() > deadline:
            return None
        replies += [token for token in splitter.feed(data, monotonic()) if isinstance(token, bytes)]
    return replies
