"""The game as an app: a title screen, or one level straight away.

The title needs no simulation and a level needs no menus, so each part is imported when it is first used.
"""

from __future__ import annotations

import os
import random
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from textual.screen import Screen

import tui_shmup
from tui_shmup.play.catalogue import Catalogue
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.screens import AnimatedScreen

if TYPE_CHECKING:
    from tui_shmup.content.schema.level import Level
    from tui_shmup.game.game import Game
    from tui_shmup.game.replay import Replay
    from tui_shmup.play.session import Session
    from tui_shmup.store.records import Records
    from tui_shmup.ui.lobby import Lobby
    from tui_shmup.ui.navigator import Navigator


class PlayOptions(Struct, frozen=True):
    difficulty: str = "normal"
    ships: tuple[str, ...] = ()
    debug: bool = False  # opens the debugger, and reloads the level when it is saved
    replay: Replay | None = None  # to watch, instead of playing
    autoplay: bool = False


class ShmupApp(BaseApp):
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
        self._level = tui_shmup.load_level(level) if isinstance(level, str | os.PathLike) else level
        self._seed = 0 if seed is None and not realtime else seed
        self.session: Session | None = None  # the present one, or the last

    @property
    def game(self) -> Game | None:
        """The game being played, or the last one; None until the first starts."""
        return self.session.game if self.session else None

    @cached_property
    def records(self) -> Records:
        from tui_shmup.store.records import Records

        return Records(self.data_dir, self.profile, self.report)

    @cached_property
    def _usher(self) -> Navigator:
        from tui_shmup.ui.navigator import Navigator

        return Navigator(self, self._played)

    @cached_property
    def _lobby(self) -> Lobby:
        from tui_shmup.ui.lobby import Lobby

        return Lobby(self, self.catalogue, self.records, self.new_seed, self._usher.play, self._usher.watch)

    def advance(self, ticks: int = 1) -> None:
        """Let `ticks` sixtieths of a second pass, and draw. A paused game stays paused."""
        self._usher.reload_if_saved()
        if isinstance(self.screen, AnimatedScreen):
            self.screen.run_frame(ticks)
            self.screen.redraw()

    def pause_play(self) -> None:
        """Stop whatever is moving, until the player's next key."""
        for screen in self.screen_stack:
            if isinstance(screen, AnimatedScreen):
                screen.pause()

    def new_seed(self) -> int:
        return random.SystemRandom().getrandbits(32) if self._seed is None else self._seed

    def get_default_screen(self) -> Screen[None]:
        if self._level is not None or self.options.replay:
            return Screen()
        from tui_shmup.ui.title.screen import TitleScreen

        return TitleScreen(self.catalogue, lambda choice: self._lobby.open(choice))

    def on_mount(self) -> None:
        if self.options.replay:
            self._usher.watch(self.options.replay)
        elif self._level is not None:
            self._usher.play_level(self._level)

    def _played(self, _result: None) -> None:
        if self._level is not None or self.options.replay:
            self.exit()
