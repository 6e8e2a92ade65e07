"""Lowers a game's priority, so that a busy machine serves the gateway, and games that have yet to draw, first.

The scheduler shares the processor by weight. The gateway needs about an eighth of what all the games use. With less
weight than that it falls behind, every link looks slow, and logging in takes seconds. So games in a crowd yield more.
"""

import asyncio
import os
import random
import sys
from contextlib import suppress
from pathlib import Path

USUAL_NICENESS = 4  # 0.4 of the gateway's weight
CROWD_NICENESS = 10  # 0.1 of it
_AUTOGROUP = Path("/proc/self/autogroup")
_RETRY_SECONDS = (0.1, 0.5)


class ProcessPriority:
    """The priority of the event loop's thread, which can only be lowered."""

    def __init__(self) -> None:
        self._niceness = 0  # above the gateway's

    def lower_to(self, niceness: int) -> None:
        if niceness <= self._niceness:
            return
        os.nice(niceness - self._niceness)
        self._niceness = niceness
        if sys.platform == "linux":
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # a waking game lets another end its frame
            self._apply_to_session()

    def _apply_to_session(self) -> None:
        """Set the session's niceness too, since Linux may weigh each session as a whole."""
        try:
            _AUTOGROUP.write_text(str(self._niceness))
        except BlockingIOError:  # the whole machine may make only ten such changes a second
            asyncio.get_running_loop().call_later(random.uniform(*_RETRY_SECONDS), self._apply_to_session)
        except OSError:  # this kernel does not weigh sessions
            pass
