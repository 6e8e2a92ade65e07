"""How games yield the processor to the gateway."""

import os
from types import SimpleNamespace

from benchmarks.arcade.hosting_rig import until
from tui_shmup.host.worker import priority


async def test_a_game_only_ever_yields_more_and_asks_again_when_the_kernel_is_busy(monkeypatch):
    steps, written = [], []

    def write_text(text):
        written.append(text)
        if len(written) == 2:
            raise BlockingIOError

    monkeypatch.setattr(os, "nice", steps.append)
    monkeypatch.setattr(os, "sched_setscheduler", lambda *_: None)
    monkeypatch.setattr(priority, "_AUTOGROUP", SimpleNamespace(write_text=write_text))
    own = priority.ProcessPriority()
    for niceness in (4, 10, 4, 10):
        own.lower_to(niceness)
    await until(lambda: len(written) == 3)
    assert (steps, written) == ([4, 6], ["4", "10", "10"])
