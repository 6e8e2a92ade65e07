"""The game as an app: a title screen, or one level straight away."""

import os
import secrets
from dataclasses import dataclass

from tui_shmup.content.level import Level
from tui_shmup.content.loader import built_in_ids, load_level
from tui_shmup.game.game import Game
from tui_shmup.ui.arcade_app import ArcadeApp
from tui_shmup.ui.screens.play import PlayScreen
from tui_shmup.ui.screens.title import TitleScreen
from tui_shmup.ui.session import Session


@dataclass(frozen=True)
class PlayOptions:
    difficulty: str = "normal"
    ships: tuple[str, ...] = ()
    debug: bool = False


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
        self._session: Session | None = None

    @property
    def game(self) -> Game | None:
        """The game being played, or the last one; None until the first starts."""
        return self._session.game if self._session else None

    def advance(self, ticks: int = 1) -> None:
        """Let `ticks` sixtieths of a second pass, and draw. A paused game stays paused."""
        if isinstance(self.screen, PlayScreen):
            self.screen.run_frame(ticks)
            self.screen.redraw()

    def on_mount(self) -> None:
        if self._level is not None:
            self._play(self._level)
            return
        # The first in the list is one key away, so stages of waves come before the rest.
        levels = sorted(map(load_level, built_in_ids()), key=lambda level: (not level.campaign, not level.arrivals))
        self.push_screen(TitleScreen(levels, self._play))

    def _play(self, level: Level) -> None:
        def new_game() -> Game:
            seed = secrets.randbits(32) if self._seed is None else self._seed
            return Game(level, seed=seed, difficulty=self.options.difficulty, ships=self.options.ships)

        self._session = Session(new_game)
        self.push_screen(PlayScreen(self._session, debug=self.options.debug), self._played)

    def _played(self, _result: None) -> None:
        if self._level is not None:
            self.exit()
