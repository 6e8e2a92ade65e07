"""What each line of the title's menu opens."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tui_shmup.content.errors import ContentError
from tui_shmup.content.schema.level import Level
from tui_shmup.game.modes import CAMPAIGN, ENDLESS, Board
from tui_shmup.game.replay import Replay
from tui_shmup.play import runs
from tui_shmup.play.campaign import BossPhase
from tui_shmup.play.catalogue import Catalogue
from tui_shmup.store.files import data_folder
from tui_shmup.store.records import Records
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.menus.levels import levels_screen
from tui_shmup.ui.menus.practice import PracticeScreen
from tui_shmup.ui.menus.replays import ReplaysScreen
from tui_shmup.ui.menus.scores import ScoresScreen
from tui_shmup.ui.menus.settings import SettingsScreen
from tui_shmup.ui.title.screen import MenuChoice


@dataclass
class Lobby:
    app: BaseApp
    catalogue: Catalogue
    records: Records
    new_seed: Callable[[], int]
    play: Callable[[Callable[[], runs.Run]], None]  # is given what makes each try's run
    watch: Callable[[Replay], None]
    _last_board: Board | None = None

    def open(self, choice: MenuChoice) -> None:
        screens = {
            "campaign": self._campaign,
            "practice": self._practice,
            "endless": self._endless,
            "daily": self._daily,
            "levels": self._levels,
            "scores": self._scores,
            "replays": self._replays,
            "settings": self._settings,
        }
        try:
            screens[choice]()
        except ContentError as error:
            self.app.report("Levels", str(error))

    def _start(self, new_run: Callable[[runs.Choices], runs.Run]) -> None:
        def with_present_choices() -> runs.Run:
            settings = self.app.settings
            run = new_run(runs.Choices(seed=self.new_seed(), difficulty=settings.difficulty, ship=settings.ship))
            self._last_board = run.board or self._last_board
            return run

        self.play(with_present_choices)

    def _campaign(self) -> None:
        self._start(partial(runs.CampaignRun, self.catalogue.stages))

    def _practice(self) -> None:
        def practise(level: Level, phase: BossPhase | None) -> None:
            self._start(lambda choices: runs.practice_run(level, choices, phase))

        self.app.push_screen(PracticeScreen(self.catalogue, self.records, practise))

    def _endless(self) -> None:
        self._start(partial(runs.endless_run, self.catalogue.level(ENDLESS)))

    def _daily(self) -> None:
        level = self.catalogue.level(ENDLESS)
        self._start(lambda choices: runs.daily_run(level, choices, datetime.datetime.now(datetime.UTC)))

    def _levels(self) -> None:
        def play(level: Level) -> None:
            self._start(partial(runs.level_run, level))

        own_folder = data_folder(self.app.data_dir) / "levels"
        self.app.push_screen(levels_screen(self.catalogue, self.app.profile, own_folder, play))

    def _scores(self) -> None:
        first = self._last_board or Board(CAMPAIGN, self.app.settings.difficulty)
        self.app.push_screen(ScoresScreen(self.records, first, self.watch))

    def _replays(self) -> None:
        self.app.push_screen(ReplaysScreen(self.records.replays, self.watch))

    def _settings(self) -> None:
        self.app.push_screen(SettingsScreen())
