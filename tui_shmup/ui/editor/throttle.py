"""Limiting how often something is redrawn."""

import math
from collections.abc import Callable
from time import monotonic

from textual.message_pump import MessagePump
from textual.timer import Timer

_SOONEST = 0.001  # seconds; events that are already waiting go first


class Throttle:
    """Runs its work once in each period, however many requests come."""

    def __init__(self, owner: MessagePump, period: float, work: Callable[[], None]) -> None:
        self._owner = owner
        self._period = period
        self._work = work
        self._last = -math.inf
        self._timer: Timer | None = None

    def request(self) -> None:
        if not self._timer:
            self._timer = self._owner.set_timer(max(self._last + self._period - monotonic(), _SOONEST), self._run)

    def run_now(self) -> None:
        """Run the work whatever the time. A request that is waiting is met by it."""
        if self._timer:
            self._timer.stop()
        self._run()

    def _run(self) -> None:
        self._timer = None
        self._last = monotonic()
        self._work()
