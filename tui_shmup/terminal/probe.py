"""Asks a terminal what it can do, outside any app."""

import os
import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from time import monotonic

from tui_shmup.terminal import sequences
from tui_shmup.terminal.connection import KITTY_KEYS_DISABLED
from tui_shmup.terminal.detect import plan_queries
from tui_shmup.terminal.input.splitter import Splitter
from tui_shmup.terminal.posix.control import STDOUT, RawMode, read_input
from tui_shmup.terminal.queries import TerminalInfo

ROUND_TRIPS = 5
ANSWER_WAIT = 1.5  # seconds


@dataclass(frozen=True)
class ProbeResult:
    info: TerminalInfo
    reports_releases: bool
    round_trip: float | None  # seconds; None if the terminal does not answer


def probe_terminal(environ: Mapping[str, str]) -> ProbeResult:
    """Send the queries that the game starts with, and measure the round trip."""
    queries = plan_queries(environ)
    ask_keyboard = sequences.PUSH_KEYBOARD + sequences.ASK_KEYBOARD + sequences.POP_KEYBOARD
    raw_mode = RawMode()
    raw_mode.enter()
    try:
        replies = _ask(("" if KITTY_KEYS_DISABLED else ask_keyboard) + queries.text)
        round_trip = _median_round_trip() if sequences.STATUS_REPLY in replies else None
    finally:
        raw_mode.leave()
    for reply in replies:
        queries.receive(reply)
    flags = [int(match[1]) for reply in replies if (match := sequences.KEYBOARD_REPLY.fullmatch(reply))]
    reports_releases = any(flag & sequences.RELEASES_FLAG for flag in flags)
    return ProbeResult(queries.info, reports_releases, round_trip)


def _median_round_trip() -> float | None:
    times = []
    for _ in range(ROUND_TRIPS):
        start = monotonic()
        if sequences.STATUS_REPLY not in _ask(""):
            return None
        times.append(monotonic() - start)
    return statistics.median(times)


def _ask(queries: str) -> list[bytes]:
    """Send queries and then a status query. Return the sequences that come back until its reply, or in time."""
    os.write(STDOUT, (queries + sequences.ASK_STATUS).encode())
    splitter = Splitter()
    replies: list[bytes] = []
    deadline = monotonic() + ANSWER_WAIT
    while sequences.STATUS_REPLY not in replies:
        data = read_input(deadline - monotonic())
        if not data or monotonic() > deadline:
            break
        replies += [token for token in splitter.feed(data, monotonic()) if isinstance(token, bytes)]
    return replies
