"""The game as an arcade runs it: the usual app, with rooms, watchers and a title screen that shows who is playing."""

from functools import cached_property
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.screen import Screen

from tui_shmup.play.live.messages import REPEAT_SECONDS, LiveLink, Lobby
from tui_shmup.play.live.publisher import Publisher
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.store.profile import Profile
from tui_shmup.ui.app import ShmupApp
from tui_shmup.ui.live.activity import is_playing_back, is_use
from tui_shmup.ui.live.lobby import LobbyPoller
from tui_shmup.ui.live.navigator import LiveNavigator
from tui_shmup.ui.live.playing_now import playing_now_lines
from tui_shmup.ui.play.screen import PlayScreen
from tui_shmup.ui.title.screen import TitleScreen
from tui_shmup.ui.widgets.lines import as_content

_PADDING = 2  # columns, in the box of players
_LEAST_WIDTH = 40


class ArcadeApp(ShmupApp):
    in_arcade: ClassVar[bool] = True

    def __init__(self, link: LiveLink, profile: Profile, data_dir: Path) -> None:
        super().__init__(data_dir=data_dir)
        self.profile = profile
        self._link = link
        self._publisher = Publisher(link, profile.name)
        self._was_used = False
        self._may_rejoin = True  # a room that this player has dropped out of, on the first news of the lobby

    @cached_property
    def _live_navigator(self) -> LiveNavigator:
        return LiveNavigator(self._navigate(), self._link)

    def get_default_screen(self) -> Screen[None]:
        self._title_screen = TitleScreen(self.catalogue, self.records.saved_runs, in_arcade=True)
        return self._title_screen

    def on_ready(self) -> None:
        self.set_interval(REPEAT_SECONDS, self._publish_status)
        LobbyPoller(self._link, self, self._show_lobby, self._shows_title)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent) and self.screen_stack and is_use(event, self.screen):
            self._was_used = True
        await super().on_event(event)

    def take_use(self) -> bool:
        """Return whether anyone has used the app since the last call, or is watching something on it."""
        was_used, self._was_used = self._was_used, False
        return was_used or (bool(self.screen_stack) and is_playing_back(self.screen))

    def open_choice(self, choice: str) -> None:
        if choice == "rooms":
            self._live_navigator.open_rooms()
        elif choice == "players":
            self._live_navigator.open_players()
        else:
            super().open_choice(choice)

    def enter_room(self, name: str) -> None:
        self._may_rejoin = False
        self._live_navigator.enter_room(name)

    def only_watch(self, name: str) -> None:
        """Watch a player, or list them if `name` is empty. Closing the list ends the app."""
        self._may_rejoin = False
        self._live_navigator.open_players(name, lambda _: self.exit())

    def _publish_status(self) -> None:
        self._publisher.watchable = self.settings.watchable
        on_show = (screen.session for screen in self.screen_stack if isinstance(screen, PlayScreen))
        self._publisher.follow(next((session for session in on_show if isinstance(session, RunSession)), None))

    def _shows_title(self) -> bool:
        return self.screen_stack == [self._title_screen]

    def _show_lobby(self, lobby: Lobby) -> None:
        if self._may_rejoin and lobby.own_room and self._shows_title():
            self.enter_room(lobby.own_room)
        self._may_rejoin = False
        box = self._title_screen.playing_now
        lines = playing_now_lines(lobby, max(self._title_screen.field.size.width - _PADDING, _LEAST_WIDTH))
        box.display = bool(lines)
        box.update(as_content(lines))
