"""Doing something soon, but no more often than it is worth."""

import math
from collections.abc import Callable
from time import monotonic

from textual.message_pump import MessagePump

_SOONEST = 0.001  # seconds; events that are already waiting go first


class Throttle:
    """However many requests come before the work is next due, it is done once."""

    def __init__(self, owner: MessagePump, period: float, work: Callable[[], None]) -> None:
        self._owner, self._period, self._work = owner, period, work
        self._last = -math.inf
        self._is_due = False

    def request(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._owner.set_timer(max(self._last + self._period - monotonic(), _SOONEST), self._run)

    def _run(self) -> None:
        self._is_due, self._last = False, monotonic()
        self._work()
