"""Sixty ticks a second, however often the screen is drawn."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import ClassVar

from tui_shmup.content.units import TICKS_PER_SECOND

TICK = 1 / TICKS_PER_SECOND
MOST_CATCH_UP = 15  # ticks; after a longer hold-up the time is dropped, not played unseen
REPAYMENT = 0.002  # seconds added to each frame until a borrowed tick is paid back
SHORTEST_SLEEP = 0.001  # lets Textual handle input even when frames overrun


def clock_time(ticks: int) -> str:
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Clock:
    """Calls `frame(ticks)` on deadlines of its own, since Textual's timers lose a tick after each overrun."""

    late_ticks: ClassVar[int] = 0  # that were a whole tick or more behind their time, on all of this process's clocks

    def __init__(self, frame: Callable[[int], None], now: Callable[[], float] = monotonic) -> None:
        self._frame = frame
        self._now = now
        self._deadline = now()
        self._debt = 0.0
        self._ticks = 0  # that have been due
        self.ticks_a_frame = 1

    async def run(self) -> None:
        """Run frames until cancelled, or until one raises.

        They are callbacks of the event loop, since waking a sleeping task would take two turns of it.
        """
        loop = asyncio.get_running_loop()
        stopped: asyncio.Future[None] = loop.create_future()

        def wake() -> None:
            if stopped.done():
                return
            try:
                self.catch_up()
            except Exception as error:
                stopped.set_exception(error)
            else:
                loop.call_later(max(self.next_frame - self._now(), SHORTEST_SLEEP), wake)

        self._deadline = self._now()
        loop.call_later(SHORTEST_SLEEP, wake)
        await stopped

    @property
    def next_frame(self) -> float:
        """When the next frame is due. One that came a tick late does not put off those after it."""
        return self._deadline + (-(self._ticks + 1) % self.ticks_a_frame) * TICK

    def catch_up(self) -> None:
        """Run one frame with every tick that is due, if any is."""
        late = self._now() - self._deadline
        if late < 0:
            return
        due = 1 + int(late / TICK)
        self._ticks += due
        Clock.late_ticks += due - 1
        repaid = min(self._debt, REPAYMENT)
        self._debt -= repaid
        self._deadline += due * TICK + repaid
        self._frame(due if due <= MOST_CATCH_UP else 1)

    def follow(self) -> None:
        """Run a frame now, for a tick that another clock has sent. This one then acts only if the next is late."""
        self._deadline = self._now() + 2 * TICK
        self._debt = 0.0
        self._frame(1)

    def hurry(self) -> None:
        """Borrow a tick from the future, so that a key shows at once instead of up to a frame later."""
        if self._debt == 0:
            self._debt = TICK
            self._frame(1)
