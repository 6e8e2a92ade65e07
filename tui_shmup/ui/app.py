"""The game as an app: a title screen, or one level straight away. Each is imported when it is first needed."""

import os
import secrets
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from tui_shmup.content.errors import ContentError
from tui_shmup.content.level import Level
from tui_shmup.content.loader import load_level
from tui_shmup.game.catalogue import Catalogue
from tui_shmup.game.game import Game
from tui_shmup.game.level_watch import LevelWatch
from tui_shmup.game.replay import Replay
from tui_shmup.game.runs import Choices, Run, flown_by_autopilot, level_run
from tui_shmup.store.records import Records
from tui_shmup.ui.arcade_app import ArcadeApp
from tui_shmup.ui.reloading import POLL_SECONDS, without_folder
from tui_shmup.ui.screens.moving import MovingScreen

if TYPE_CHECKING:
    from tui_shmup.ui.play.session import Session


class PlayOptions(Struct, frozen=True):
    difficulty: str = "normal"
    ships: tuple[str, ...] = ()
    debug: bool = False  # opens the debugger, and reloads the level when it is saved
    replay: Replay | None = None  # to watch, instead of playing
    autoplay: bool = False


class ShmupApp(ArcadeApp):
    """Plays `level` (a Level, a built-in id or a path), or opens the title screen if there is none.

    With `realtime=False` nothing moves until `advance`, so snapshots are exact. The player's settings, progress
    and replays live under `data_dir`.
    """

    def __init__(
        self,
        level: Level | str | os.PathLike[str] | None = None,
        *,
        seed: int | None = None,
        data_dir: str | os.PathLike[str] | None = None,
        realtime: bool = True,
    ) -> None:
        super().__init__(data_dir=data_dir, realtime=realtime)
        self.options = PlayOptions()  # this and the catalogue may be replaced before the app runs
        self.catalogue = Catalogue()
        self._level = level if level is None or isinstance(level, Level) else load_level(level)
        self._seed = 0 if seed is None and not realtime else seed
        self.session: Session | None = None  # the present one, or the last
        self._level_watch: LevelWatch | None = None

    @property
    def game(self) -> Game | None:
        """The game being played, or the last one; None until the first starts."""
        return self.session.game if self.session else None

    @cached_property
    def records(self) -> Records:
        return Records(self.data_dir, self.profile, self.report)

    def advance(self, ticks: int = 1) -> None:
        """Let `ticks` sixtieths of a second pass, and draw. A paused game stays paused."""
        self._reload_if_saved()
        if isinstance(self.screen, MovingScreen):
            self.screen.run_frame(ticks)
            self.screen.redraw()

    def pause_play(self) -> None:
        """Stop whatever is moving, until the player's next key."""
        for screen in self.screen_stack:
            if isinstance(screen, MovingScreen):
                screen.pause()

    def on_mount(self) -> None:
        if self.realtime and self.options.debug:
            self.set_interval(POLL_SECONDS, self._reload_if_saved)
        if self.options.replay:
            self._watch_replay(self.options.replay)
        elif self._level is not None:
            self._play_level(self._level)
        else:
            from tui_shmup.ui.lobby import Lobby

            lobby = Lobby(self, self.catalogue, self.records, self._new_seed, self._play, self._watch_replay)
            self.push_screen(lobby.title())

    def _new_seed(self) -> int:
        return secrets.randbits(32) if self._seed is None else self._seed

    def _play_level(self, level: Level) -> None:
        options, watch = self.options, LevelWatch(level)
        self._level_watch = watch if options.debug else None
        ship, stage_number = next(iter(options.ships), None), self.catalogue.stage_number(level)

        def new_run() -> Run:
            choices = Choices(seed=self._new_seed(), difficulty=options.difficulty, ship=ship)
            run = level_run(watch.level, choices, stage_number=stage_number)
            return flown_by_autopilot(run) if options.autoplay else run

        self._play(new_run)

    def _play(self, new_run: Callable[[], Run]) -> None:
        from tui_shmup.ui.play.run_session import RunSession

        self._open(RunSession(new_run, self.records, rewind_budget=self.profile.rewind_bytes))

    def _watch_replay(self, replay: Replay) -> None:
        from tui_shmup.ui.play.replay_session import ReplaySession

        self._open(ReplaySession(replay, rewind_budget=self.profile.rewind_bytes))

    def _open(self, session: "Session") -> None:
        from tui_shmup.ui.screens.play import PlayScreen

        self.session = session
        self.push_screen(PlayScreen(session, debug=self.options.debug), self._played)

    def _reload_if_saved(self) -> None:
        from tui_shmup.ui.screens.play import PlayScreen

        screen = self.screen
        if not self._level_watch or not isinstance(screen, PlayScreen):
            return
        try:
            if self._level_watch.reload(self.options.ships):
                screen.desk.problem = None
                screen.action_retry()
        except ContentError as error:
            screen.desk.problem = without_folder(error)
            screen.desk.is_open = True
            screen.redraw()

    def _played(self, _result: None) -> None:
        if self._level is not None or self.options.replay:
            self.exit()
