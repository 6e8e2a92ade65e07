"""Opening the screens of an arcade: rooms, the runs in them, and other players' runs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tui_shmup.content.errors import ContentError
from tui_shmup.game.recordings.stage import DesyncError
from tui_shmup.play.live.coop_session import CoopSession, game_version, shared_run
from tui_shmup.play.live.messages import EnterRoom, LiveLink, PlayerListing, RoomMode
from tui_shmup.play.live.room_client import RoomClient
from tui_shmup.play.live.watching import LiveStage, WatchSession
from tui_shmup.ui.controls.player_input import PlayerInput
from tui_shmup.ui.live.coop_screen import CoopScreen
from tui_shmup.ui.live.lobby import PlayersScreen, RoomsScreen
from tui_shmup.ui.live.room_screen import POLL_SECONDS, NewRoomScreen, RoomScreen
from tui_shmup.ui.live.watch_screen import WatchScreen
from tui_shmup.ui.navigator import Navigator


@dataclass
class LiveNavigator:
    navigator: Navigator
    link: LiveLink

    def open_rooms(self) -> None:
        self.navigator.app.push_screen(RoomsScreen(self.link, self._ask_about_new_room, self._join))

    def enter_room(self, name: str) -> None:
        """Join a room, or open it for the campaign if there is none of this name."""
        self._enter(EnterRoom(name=name, intent="either"))

    def open_players(self, wanted_name: str = "", when_closed: Callable[[None], None] | None = None) -> None:
        """List who is playing, and go straight on to `wanted_name` once that is one of them."""
        live: LiveStage | None = None

        def watch(player: PlayerListing) -> None:
            nonlocal live
            stop_watching()
            live = LiveStage(self.link, player)
            live.changed = partial(self._watch_once_ready, live, screen)
            screen.say(f"Joining {player.name}...")

        def poll() -> None:
            if live:
                live.poll()

        def stop_watching() -> None:
            if live:
                live.changed = lambda: None
                live.stop()

        def close(result: None) -> None:
            stop_watching()
            if when_closed:
                when_closed(result)

        screen = PlayersScreen(self.link, watch, wanted_name)
        self.navigator.app.push_screen(screen, close)
        screen.set_interval(POLL_SECONDS, poll)

    def _ask_about_new_room(self, mode: RoomMode) -> None:
        def accept(name: str, word: str) -> None:
            self._enter(EnterRoom(name=name, word=word, intent="open", mode=mode))

        app = self.navigator.app
        app.push_screen(NewRoomScreen(app.profile.name, accept))

    def _join(self, name: str) -> None:
        self._enter(EnterRoom(name=name, intent="join"))

    def _enter(self, request: EnterRoom) -> None:
        app, catalogue = self.navigator.app, self.navigator.catalogue
        request = replace(request, difficulty=app.settings.difficulty, version=game_version(catalogue))
        room = RoomClient(self.link, request, app.settings.ship)
        screen = RoomScreen(room, catalogue.stages[0].ships, lambda: self._play(room, screen))
        app.push_screen(screen)

    def _play(self, room: RoomClient, room_screen: RoomScreen) -> None:
        navigator = self.navigator
        assert room.view
        try:
            run = shared_run(room, navigator.catalogue)
        except ContentError as error:
            navigator.app.report("Room", str(error), "That run cannot be joined.")
            room_screen.leave()
            return
        player = PlayerInput(room.view.own_seat)
        session = CoopSession(room, run, player, rewind_budget=navigator.app.profile.rewind_bytes)

        def when_left() -> None:
            has_run_ended = room.view is None or room.view.run is None or (session.is_over and session.at_rest)
            if not has_run_ended:
                room_screen.leave()

        navigator.record(session)
        navigator.show(CoopScreen(session, player), when_left)

    def _watch_once_ready(self, live: LiveStage, players: PlayersScreen) -> None:
        if self.navigator.app.screen is not players:
            return
        players.say(live.problem or "")
        if live.problem:
            return
        live.changed = lambda: None
        try:
            session = WatchSession(live, rewind_budget=self.navigator.app.profile.rewind_bytes)
        except DesyncError as error:
            live.stop()
            players.say(str(error))
        else:
            self.navigator.show(WatchScreen(session))
