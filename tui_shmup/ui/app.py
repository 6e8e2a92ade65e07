"""The game as an app: a title screen, or one level straight away."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from tui_shmup.content.errors import ContentError, printable
from tui_shmup.content.level import Level
from tui_shmup.content.loader import built_in_ids, load_level
from tui_shmup.game.game import Game
from tui_shmup.game.level_watch import LevelWatch
from tui_shmup.game.replay import Replay
from tui_shmup.game.timeline import DEFAULT_BUDGET
from tui_shmup.store.replays import ReplayShelf
from tui_shmup.ui.arcade_app import ArcadeApp
from tui_shmup.ui.replay_session import ReplaySession
from tui_shmup.ui.screens.play import PlayScreen
from tui_shmup.ui.screens.replays import ReplaysScreen
from tui_shmup.ui.screens.title import TitleScreen
from tui_shmup.ui.session import Session

POLL_SECONDS = 0.25


@dataclass(frozen=True)
class PlayOptions:
    difficulty: str = "normal"
    ships: tuple[str, ...] = ()
    debug: bool = False  # opens the debugger, and reloads the level when it is saved
    replay: Replay | None = None  # to watch, instead of playing
    rewind_budget: int = DEFAULT_BUDGET  # bytes


class ShmupApp(ArcadeApp):
    """Plays `level` (a Level, a built-in id or a path), or opens the title screen if there is none.

    With `realtime=False` nothing moves until `advance`, so snapshots are exact. Settings live under `data_dir`.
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
        self.options = PlayOptions()  # may be replaced before the app runs
        self._level = level if level is None or isinstance(level, Level) else load_level(level)
        self._seed = 0 if seed is None and not realtime else seed
        self.session: Session | None = None  # the present one, or the last
        self._shelf = ReplayShelf(self.data_dir)
        self._level_watch: LevelWatch | None = None
        self._warned_of_shelf = False

    @property
    def game(self) -> Game | None:
        """The game being played, or the last one; None until the first starts."""
        return self.session.game if self.session else None

    def advance(self, ticks: int = 1) -> None:
        """Let `ticks` sixtieths of a second pass, and draw. A paused game stays paused."""
        self._reload_if_saved()
        if isinstance(self.screen, PlayScreen):
            self.screen.run_frame(ticks)
            self.screen.redraw()

    def on_mount(self) -> None:
        if self.realtime and self.options.debug:
            self.set_interval(POLL_SECONDS, self._reload_if_saved)
        if self.options.replay:
            self._watch_replay(self.options.replay)
            return
        if self._level is not None:
            self._play(self._level)
            return
        # The first in the list is one key away, so stages of waves come before the rest.
        levels = sorted(map(load_level, built_in_ids()), key=lambda level: (not level.campaign, not level.arrivals))
        self.push_screen(TitleScreen(levels, self._play, self._list_replays))

    def _play(self, level: Level) -> None:
        watch = LevelWatch(level)
        self._level_watch = watch if self.options.debug else None

        def new_game() -> Game:
            seed = secrets.randbits(32) if self._seed is None else self._seed
            return Game(watch.level, seed=seed, difficulty=self.options.difficulty, ships=self.options.ships)

        self._open(Session(new_game, keep=self._keep, rewind_budget=self.options.rewind_budget))

    def _list_replays(self) -> None:
        self.push_screen(ReplaysScreen(self._shelf, self._watch_replay))

    def _watch_replay(self, replay: Replay) -> None:
        self._level_watch = None
        self._open(ReplaySession(replay, rewind_budget=self.options.rewind_budget))

    def _open(self, session: Session) -> None:
        self.session = session
        self.push_screen(PlayScreen(session, debug=self.options.debug), self._played)

    def _keep(self, replay: Replay) -> None:
        try:
            self._shelf.keep(replay)
        except OSError as error:
            if not self._warned_of_shelf:
                problem = f"Replays cannot be kept in {self._shelf.folder}: {error.strerror}"
                self.notify(printable(problem), severity="warning", markup=False)
            self._warned_of_shelf = True

    def _reload_if_saved(self) -> None:
        screen = self.screen
        if not self._level_watch or not isinstance(screen, PlayScreen):
            return
        try:
            if self._level_watch.reload(self.options.ships):
                screen.desk.problem = None
                screen.action_retry()
        except ContentError as error:
            screen.desk.problem = str(ContentError(Path(error.file).name, error.line, error.problem))
            screen.desk.is_open = True
            screen.redraw()

    def _played(self, _result: None) -> None:
        if self._level is not None or self.options.replay:
            self.exit()
