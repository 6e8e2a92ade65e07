"""Putting a run or a replay on screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tui_shmup.content.errors import ContentError
from tui_shmup.content.schema.level import Level
from tui_shmup.game.authoring.level_watch import LevelWatch
from tui_shmup.game.replay import Replay
from tui_shmup.play.replay_session import ReplaySession
from tui_shmup.play.run_session import RunSession
from tui_shmup.play.runs import Choices, Run, flown_by_autopilot, level_run
from tui_shmup.play.session import Session
from tui_shmup.ui.base.reloading import POLL_SECONDS, without_folder
from tui_shmup.ui.play.screen import PlayScreen

if TYPE_CHECKING:
    from tui_shmup.ui.app import ShmupApp


class Navigator:
    def __init__(self, app: "ShmupApp", when_left: Callable[[None], None]) -> None:
        self._app, self._when_left = app, when_left
        self._level_watch: LevelWatch | None = None

    def play_level(self, level: Level) -> None:
        """As the app's options ask."""
        app, watch = self._app, LevelWatch(level)
        options, stage_number = app.options, app.catalogue.stage_number(level)
        if options.debug:
            self._level_watch = watch
            if app.realtime:
                app.set_interval(POLL_SECONDS, self.reload_if_saved)

        def new_run() -> Run:
            choices = Choices(seed=app.new_seed(), difficulty=options.difficulty, ship=next(iter(options.ships), None))
            run = level_run(watch.level, choices, stage_number=stage_number)
            return flown_by_autopilot(run) if options.autoplay else run

        self.play(new_run)

    def play(self, new_run: Callable[[], Run]) -> None:
        """`new_run` makes each try's run."""
        self._open(RunSession(new_run, self._app.records, rewind_budget=self._app.profile.rewind_bytes))

    def watch(self, replay: Replay) -> None:
        self._open(ReplaySession(replay, rewind_budget=self._app.profile.rewind_bytes))

    def reload_if_saved(self) -> None:
        screen = self._app.screen
        if not self._level_watch or not isinstance(screen, PlayScreen):
            return
        try:
            if self._level_watch.reload(self._app.options.ships):
                screen.debug_state.problem = None
                screen.action_retry()
        except ContentError as error:
            screen.debug_state.problem = without_folder(error)
            screen.debug_state.is_open = True
            screen.redraw()

    def _open(self, session: Session) -> None:
        self._app.session = session
        self._app.push_screen(PlayScreen(session, debug=self._app.options.debug), self._when_left)
