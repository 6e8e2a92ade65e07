"""The progress bar that shows while a recorded stage is played at full speed."""

import asyncio
import math
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import ProgressBar, Static

from tui_shmup.game.recordings.stage import DesyncError
from tui_shmup.play.catch_up import WORK_SECONDS, CatchUp
from tui_shmup.ui.base.screens import Dialog

PAUSE_SECONDS = 0.002


class CatchUpScreen(Dialog):
    DEFAULT_CSS = """
    CatchUpScreen ProgressBar { width: 100%; margin-top: 1; }
    CatchUpScreen Bar { width: 1fr; }
    """

    def __init__(self, catch_up: CatchUp, about: str, when_closed: Callable[[DesyncError | None], None]) -> None:
        """`when_closed` is called at the end, on an error, or when the player gives up before `catch_up.is_done`."""
        super().__init__()
        self._catch_up = catch_up
        self._when_closed = when_closed
        self._bar = ProgressBar(total=1, show_eta=False)
        self._box = Vertical(Static(about, markup=False), self._bar, classes="dialog")
        self._box.border_title = "Catching up"
        self._box.border_subtitle = "esc cancels"

    def compose(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        if self.app.realtime:
            self.call_after_refresh(lambda: self.run_worker(self._keep_working()))
        else:
            self.call_later(self._work, math.inf)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" or self.app.keymap.action_for(event) == "quit":
            event.stop()
            self._close(None)

    async def _keep_working(self) -> None:
        while self.app.screen is self:
            self._work(WORK_SECONDS)
            await asyncio.sleep(PAUSE_SECONDS)

    def _work(self, seconds: float) -> None:
        try:
            self._catch_up.work(seconds)
        except DesyncError as error:
            self._close(error)
            return
        self._bar.update(progress=self._catch_up.progress)
        if self._catch_up.is_done:
            self._close(None)

    def _close(self, error: DesyncError | None) -> None:
        if self.app.screen is self:
            self.dismiss()
            self._when_closed(error)
