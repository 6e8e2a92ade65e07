"""The game as an app: a title screen, or one level straight away.

The title needs no simulation and a level needs no menus, so each part is imported when it is first used.
"""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from textual.screen import Screen
from textual.widget import AwaitMount

from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.screens import AnimatedScreen
from tui_shmup.ui.options import PlayOptions

if TYPE_CHECKING:
    from tui_shmup.content.schema.level import Level
    from tui_shmup.game.behaviours import Behaviour
    from tui_shmup.game.game import Game
    from tui_shmup.game.results import SavedRun
    from tui_shmup.play.sessions.listeners import LastingListeners
    from tui_shmup.play.sessions.session import Session
    from tui_shmup.sim.state.events import Event
    from tui_shmup.sim.state.inputs import Input
    from tui_shmup.store.records import Records
    from tui_shmup.ui.navigator import Navigator
    from tui_shmup.ui.play.naming import NameRequested
    from tui_shmup.ui.title.screen import TitleScreen

_Event = TypeVar("_Event", bound="Event")


class ShmupApp(BaseApp):
    """Plays `level` (a Level, a built-in id or a path), or opens the title screen if there is none.

    With `realtime=False` nothing moves until `advance`, so snapshots are exact. The player's settings, progress
    and replays live under `data_dir`. `debug` opens the debugger, and reloads the level when it is saved. Each game
    gets its own copies of `behaviours`.
    """

    def __init__(
        self,
        level: Level | str | os.PathLike[str] | None = None,
        *,
        seed: int | None = None,
        data_dir: str | os.PathLike[str] | None = None,
        realtime: bool = True,
        debug: bool = False,
        behaviours: Iterable[Behaviour] | None = None,
    ) -> None:
        super().__init__(data_dir=data_dir, realtime=realtime)
        copies: tuple[Behaviour, ...] = ()
        if behaviours:
            from tui_shmup.game.behaviours import checked_behaviours

            copies = checked_behaviours(behaviours)
        # These two may be replaced before the app runs.
        self.options = PlayOptions(debug=debug, behaviours=copies)
        self.catalogue = Catalogue()
        if isinstance(level, str | os.PathLike):
            from tui_shmup.content.loading.loader import load_level

            level = load_level(level)
        self._level = level
        self._seed = 0 if seed is None and not realtime else seed
        self._navigator: Navigator | None = None
        self._early_advances: list[tuple[int, tuple[Input | None, ...]]] = []  # asked for before the app ran

    @property
    def session(self) -> Session | None:
        """The session being played, or the last one; None until the first starts."""
        return self._navigator.session if self._navigator else None

    @property
    def game(self) -> Game | None:
        """The game being played, or the last one; None until the first starts."""
        return self.session.game if self.session else None

    @cached_property
    def records(self) -> Records:
        from tui_shmup.store.records import Records

        return Records(self.data_dir, self.profile, self.report, background=self.realtime)

    @cached_property
    def _listeners(self) -> LastingListeners:
        from tui_shmup.play.sessions.listeners import LastingListeners

        return LastingListeners()

    def on(self, event: type[_Event], listener: Callable[[_Event], object]) -> Callable[[], None]:
        """Listen to every game that is played, through retries and rewinds. Returns a function that unsubscribes."""
        return self._listeners.add(event, listener)

    def advance(self, ticks: int = 1, *inputs: Input | None) -> None:
        """Let `ticks` sixtieths of a second pass, and draw. A paused game stays paused.

        `inputs`, one for each pilot, take the place of the keys. Before the app runs, this waits for its first screen.
        """
        if not self.screen_stack:
            self._early_advances.append((ticks, inputs))
            return
        if self._navigator is None or self.session is None:
            self._run_frame(ticks)
            return
        from tui_shmup.game.arguments import checked_inputs

        self._navigator.reload_if_saved()
        with self.session.flown_with(checked_inputs(inputs)):
            self._run_frame(ticks)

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

        return TitleScreen(self.catalogue, self._saved_runs_on_offer)

    async def on_mount(self) -> None:
        if self.options.replay:
            self._navigate().watch(self.options.replay)
        elif self._level is not None:
            self._navigate().play_level(self._level)
        if self.is_headless:  # so that a test can advance at once
            await AwaitMount(self.screen, [self.screen])
        for ticks, inputs in self._early_advances:
            self.advance(ticks, *inputs)

    def on_unmount(self) -> None:
        self.farewell = self.records.close()

    def on_title_screen_continued(self, message: TitleScreen.Continued) -> None:
        if self.screen is message.screen:
            self._navigate().continue_run(message.run)

    def on_title_screen_chosen(self, message: TitleScreen.Chosen) -> None:
        if self.screen is message.screen:  # or else an earlier key has already opened something
            self.open_choice(message.choice)

    def on_name_requested(self, message: NameRequested) -> None:
        if self.screen is message.screen:
            self._navigate().ask_for_name()

    def open_choice(self, choice: str) -> None:
        self._navigate().open(choice)

    def _saved_runs_on_offer(self) -> Future[list[SavedRun]]:
        """Look up the runs to continue. With behaviours there are none, since a saved run would go on without them."""
        if not self.options.behaviours:
            return self.records.saved_runs()
        none: Future[list[SavedRun]] = Future()
        none.set_result([])
        return none

    def _run_frame(self, ticks: int) -> None:
        if isinstance(self.screen, AnimatedScreen):
            self.screen.run_frame(ticks)
            self.screen.redraw()

    def _navigate(self) -> Navigator:
        from tui_shmup.ui.navigator import Navigator

        if self._navigator is None:
            self._navigator = Navigator(
                self,
                self.catalogue,
                self.records,
                self.options,
                self.new_seed,
                self._played,
                self._listeners,
            )
        return self._navigator

    def _played(self, _result: None) -> None:
        if self._level is not None or self.options.replay:
            self.exit()
