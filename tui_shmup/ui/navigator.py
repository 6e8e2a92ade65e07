"""Opening screens: what each line of the title's menu leads to, and putting a run or a replay on screen.

Each menu is imported when it is opened, so that a level starts sooner.
"""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace
from textual.screen import Screen

from tui_shmup.content.errors import ContentError
from tui_shmup.content.schema.level import Level
from tui_shmup.game.authoring.level_watch import LevelWatch
from tui_shmup.game.game import Game, Replay, with_behaviours
from tui_shmup.game.modes import BOSS_RUSH, CAMPAIGN, DAILY, ENDLESS, Board
from tui_shmup.game.recordings.stage import DesyncError
from tui_shmup.game.recordings.stream import RunStream
from tui_shmup.game.results import RunPilot, SavedRun
from tui_shmup.play.captures import CaptureCounter
from tui_shmup.play.catch_up import CatchUp
from tui_shmup.play.modes import runs
from tui_shmup.play.modes.campaign import BossPhase
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.practice import Loadout, practice_run
from tui_shmup.play.modes.start_points import started_at
from tui_shmup.play.recorder import Recorder
from tui_shmup.play.resuming import restore_run
from tui_shmup.play.sessions.inputs import AutopilotSource
from tui_shmup.play.sessions.listeners import LastingListeners
from tui_shmup.play.sessions.replay_session import ReplaySession
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.play.sessions.session import Session
from tui_shmup.store.files import data_folder
from tui_shmup.store.names import plain_name
from tui_shmup.store.records import Records
from tui_shmup.ui.base.answers import when_answered
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.reloading import POLL_SECONDS
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.debugger.reloader import reload_if_saved
from tui_shmup.ui.options import PlayOptions
from tui_shmup.ui.play.screen import PlayScreen

_Continued = tuple[runs.Run, Game]  # a saved run, and its game once that has caught up
_LOCAL_PARTNER = RunPilot("local partner", "P2", guest=True)


@dataclass
class Navigator:
    app: BaseApp
    catalogue: Catalogue
    records: Records
    options: PlayOptions
    new_seed: Callable[[], int]
    when_left: Callable[[None], None]  # is called when the player leaves a run or a replay
    listeners: LastingListeners
    session: Session | None = field(default=None, init=False)  # the present one, or the last
    _last_board: Board | None = field(default=None, init=False)
    _level_watch: LevelWatch | None = field(default=None, init=False)
    _is_claiming: bool = field(default=False, init=False)

    def open(self, choice: str) -> None:
        """Open what a line of the title's menu stands for."""
        openers: dict[str, Callable[[], None]] = {
            "campaign": partial(self._play_mode, CAMPAIGN),
            "practice": self._open_practice,
            "endless": partial(self._play_mode, ENDLESS),
            "daily": partial(self._play_mode, DAILY),
            "rush": partial(self._play_mode, BOSS_RUSH),
            "levels": self._open_levels,
            "scores": self._open_scores,
            "replays": self._open_replays,
            "two": self._open_two_players,
            "settings": self._open_settings,
        }
        try:
            openers[choice]()
        except ContentError as error:
            self.app.report("Levels", str(error))

    def continue_run(self, saved: SavedRun) -> None:
        """Claim a saved run, catch up with it and play on."""
        if not self._is_claiming:
            self._is_claiming = True
            when_answered(self.app, self.records.claim(saved.id), partial(self._catch_up, saved, self.app.screen))

    def play_level(self, level: Level) -> None:
        """Play one level as the options ask, without the title screen."""
        options = self.options
        watch = LevelWatch(level)
        stage_number = self.catalogue.stage_number(level)
        if options.debug:
            self._level_watch = watch
            if self.app.realtime:
                self.app.set_interval(POLL_SECONDS, self.reload_if_saved)

        def new_run() -> runs.Run:
            ship = next(iter(options.ships), None)
            run = runs.level_run(watch.level, self._choices(options.difficulty, ship), stage_number=stage_number)
            if options.start_point:
                run = started_at(run, options.start_point)
            return runs.flown_by_autopilot(run) if options.autoplay else run

        self._play(new_run, autopilot=options.autoplay)

    def watch(self, replay: Replay) -> None:
        try:
            replay = with_behaviours(replay, self.options.behaviours)
        except DesyncError as error:
            self.app.report("Replays", str(error))
            return
        player = PlayerInput()  # an edit turns the replay into play
        session = ReplaySession(replay, [player], rewind_budget=self.app.profile.rewind_bytes)
        self.show(PlayScreen(session, player, debug=self.options.debug))

    def record(self, session: RunSession) -> None:
        """Have a run's results and captures stored."""
        self._offer_name(session)
        session.observe(Recorder(session, self.records, lambda: self.app.call_later(self._redraw), self._chosen_name))
        session.observe(CaptureCounter(session, self.records))

    def ask_for_name(self) -> None:
        """Let the player change the name on the present run's entry, which is then kept for later runs."""
        from tui_shmup.ui.menus.name import NameScreen

        session = self.session
        if not isinstance(session, RunSession) or session.entry_name is None:
            return

        def accept(name: str) -> None:
            self.app.change_settings(replace(self.app.settings, name=name))
            self._offer_name(session)
            self.records.rename_entry(session.run.id, self._player_name)

        self.app.push_screen(NameScreen(session.entry_name, accept))

    def show(self, screen: PlayScreen, when_left: Callable[[], None] | None = None) -> None:
        def left(result: None) -> None:
            if when_left:
                when_left()
            self.when_left(result)

        self.session = screen.session
        self.listeners.follow(screen.session)
        self.app.push_screen(screen, left)

    def reload_if_saved(self) -> None:
        """Bring in the level's new version if one of its files has been saved."""
        screen = self.app.screen
        if self._level_watch and isinstance(screen, PlayScreen):
            reload_if_saved(self.app, self._level_watch, self.options.ships, screen.debug_state, screen.redraw)

    @property
    def _may_choose_name(self) -> bool:
        """An arcade's names are the host's to give, and a kiosk's settings are shared by strangers."""
        return not (self.app.profile.kiosk or self.app.in_arcade)

    def _chosen_name(self) -> str:
        return plain_name(self.app.settings.name) if self._may_choose_name else ""

    @property
    def _player_name(self) -> str:
        return self._chosen_name() or self.app.profile.name

    def _offer_name(self, session: RunSession) -> None:
        if self._may_choose_name:
            session.entry_name = plain_name(self._player_name)

    def _catch_up(self, saved: SavedRun, asked_on: Screen[object], stream: RunStream | None) -> None:
        from tui_shmup.ui.menus.catching_up import CatchUpScreen

        def give_up(error: Exception | None) -> None:
            self.records.release(saved.id, ended=False)
            if error:
                self.app.report("Saved run", str(error), "That run cannot be continued.")

        def play_on(error: DesyncError | None) -> None:
            if error or not catch_up.is_done:
                give_up(error)
            else:
                self._last_board = run.board
                self._play_mode(saved.board.mode, (run, catch_up.game))

        self._is_claiming = False
        if stream is None or self.app.screen is not asked_on:
            give_up(None)
            return
        try:
            run, stage = restore_run(stream)
            catch_up = CatchUp(stage)
        except (ContentError, DesyncError) as error:
            give_up(error)
        else:
            self.app.push_screen(CatchUpScreen(catch_up, saved.description, play_on))

    def _play(
        self, new_run: Callable[[], runs.Run], *, autopilot: bool = False, continued: _Continued | None = None
    ) -> None:
        player = PlayerInput()
        source = AutopilotSource(self.options.skill) if autopilot else player
        session = RunSession(new_run, [source], rewind_budget=self.app.profile.rewind_bytes, continued=continued)
        self.record(session)
        self.show(PlayScreen(session, player, debug=self.options.debug))

    def _redraw(self) -> None:
        if self.app.screen_stack and isinstance(self.app.screen, PlayScreen):
            self.app.screen.redraw()

    def _play_as_chosen(self, new_run: Callable[[runs.Choices], runs.Run], continued: _Continued | None = None) -> None:
        """Play with the ship and the difficulty that the settings hold at the start of each try."""

        def with_present_choices() -> runs.Run:
            settings = self.app.settings
            run = new_run(self._choices(settings.difficulty, settings.ship))
            self._last_board = run.board or self._last_board
            return run

        self._play(with_present_choices, continued=continued)

    def _choices(self, difficulty: str, ship: str | None) -> runs.Choices:
        return runs.Choices(seed=self.new_seed(), difficulty=difficulty, ship=ship, behaviours=self.options.behaviours)

    def _play_mode(self, mode: str, continued: _Continued | None = None) -> None:
        """Play the campaign, the boss rush, endless or the daily run."""

        def new_run(choices: runs.Choices) -> runs.Run:
            if mode in (CAMPAIGN, BOSS_RUSH):
                return runs.CampaignRun(self.catalogue.stages, choices, is_boss_rush=mode == BOSS_RUSH)
            if mode == DAILY:
                return runs.daily_run(self.catalogue.level(ENDLESS), choices, datetime.datetime.now(datetime.UTC))
            return runs.endless_run(self.catalogue.level(ENDLESS), choices)

        self._play_as_chosen(new_run, continued)

    def _open_practice(self) -> None:
        from tui_shmup.ui.menus.practice import PracticeScreen

        def practise(level: Level, phase: BossPhase | None, loadout: Loadout) -> None:
            self._play_as_chosen(lambda choices: practice_run(level, choices, phase, loadout))

        self.app.push_screen(PracticeScreen(self.catalogue, self.records, practise))

    def _open_levels(self) -> None:
        from tui_shmup.ui.menus.levels import levels_screen

        def play(level: Level) -> None:
            self._play_as_chosen(partial(runs.level_run, level))

        own_folder = data_folder(self.app.data_dir) / "levels"
        self.app.push_screen(levels_screen(self.catalogue, self.app.profile, own_folder, play))

    def _open_two_players(self) -> None:
        from tui_shmup.ui.shared_keyboard import SharedKeyboardScreen, two_players_screen

        def play(endless: bool, partner_ship: str) -> None:
            profile, settings = self.app.profile, self.app.settings

            def new_run() -> runs.Run:
                pilots = (RunPilot(profile.player, self._player_name, profile.guest), _LOCAL_PARTNER)
                choices = replace(self._choices(settings.difficulty, settings.ship), partner_ship=partner_ship)
                run = runs.coop_run(self.catalogue, choices, pilots, endless=endless)
                self._last_board = run.board
                return run

            players = [PlayerInput(0), PlayerInput(1)]
            session = RunSession(new_run, players, rewind_budget=profile.rewind_bytes)
            self.record(session)
            self.show(SharedKeyboardScreen(session, players))

        self.app.push_screen(two_players_screen(self.app.settings.ship, self.catalogue.stages[0].ships, play))

    def _open_scores(self) -> None:
        from tui_shmup.ui.menus.scores import ScoresScreen

        first = self._last_board or Board(CAMPAIGN, self.app.settings.difficulty)
        self.app.push_screen(ScoresScreen(self.records, first, self.watch))

    def _open_replays(self) -> None:
        from tui_shmup.ui.menus.replays import ReplaysScreen

        self.app.push_screen(ReplaysScreen(self.records, self.watch))

    def _open_settings(self) -> None:
        from tui_shmup.ui.menus.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())
