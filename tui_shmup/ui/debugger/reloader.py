"""Bringing each saved version of a level into the run that is on screen."""

import asyncio
import math
from collections.abc import Callable, Sequence

from tui_shmup.content.errors import ContentError
from tui_shmup.game.authoring.level_watch import LevelWatch
from tui_shmup.game.authoring.resimulation import Resimulation, same_actor
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.reloading import without_folder
from tui_shmup.ui.debugger.state import DebuggerState

_WORK_SECONDS = 0.1  # at a stretch
_REST_SECONDS = 0.005  # between stretches, for keys and drawing


def reload_if_saved(
    app: BaseApp, watch: LevelWatch, ships: Sequence[str], state: DebuggerState, redraw: Callable[[], None]
) -> None:
    """If a file of the level has been saved, play the run again on the new version, or show why that does not load."""
    if state.reloading:
        return
    try:
        if not watch.reload(ships):
            return
    except ContentError as error:
        state.problem = without_folder(error)
        state.is_open = True
        redraw()
        return
    state.problem = None
    reload = _Reload(state, Resimulation(state.session.timeline, watch.level))
    if app.realtime:
        app.screen.run_worker(reload.run_in_stretches(redraw))
    else:
        reload.work(math.inf)
        redraw()


class _Reload:
    """Holds play while a run is played again out of sight, and then puts the result in its place."""

    def __init__(self, state: DebuggerState, resimulation: Resimulation) -> None:
        self._state = state
        self._resimulation = state.reloading = resimulation
        self._old_timeline = state.session.timeline

    async def run_in_stretches(self, redraw: Callable[[], None]) -> None:
        while not self.work(_WORK_SECONDS):
            redraw()
            await asyncio.sleep(_REST_SECONDS)
        redraw()

    def work(self, seconds: float) -> bool:
        """Go on for about this long, and return whether the reload is over."""
        state = self._state
        if state.session.timeline is self._old_timeline:  # or else a retry has started the new version already
            if not self._resimulation.work(seconds):
                return False
            self._put_in_place()
        state.reloading = None
        return True

    def _put_in_place(self) -> None:
        """Replace the session's timeline, and choose the same actors in it."""
        state = self._state
        timeline = self._resimulation.timeline
        old_game = self._old_timeline.game
        chosen = {role: same_actor(old_game, actor, timeline.game) for role, actor in state.debugger.chosen.items()}
        state.cancel()  # a question may be about an actor by its old id
        state.session.replace_timeline(timeline)
        for role, actor in chosen.items():
            if actor is not None:
                state.debugger.choose(role, actor)
