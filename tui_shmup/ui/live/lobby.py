"""The lists of rooms and of players, which keep themselves up to date."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.message_pump import MessagePump

from tui_shmup.play.live.messages import (
    LONGEST_ROOM_NAME,
    SEATS,
    AskLobby,
    LiveLink,
    Lobby,
    PlayerListing,
    RoomListing,
    RoomMode,
    ToGame,
)
from tui_shmup.store.names import LONGEST_NAME
from tui_shmup.ui.menus.chooser import Chooser, MenuRow, heading
from tui_shmup.ui.widgets.lines import fit

REFRESH_SECONDS = 2.0
_STAGE_WIDTH = 26
_KEYS = "enter chooses · esc closes"


class LobbyPoller:
    """Asks the gateway for the lobby, again and again, for as long as a screen lasts and `is_wanted`."""

    def __init__(
        self, link: LiveLink, screen: MessagePump, show: Callable[[Lobby], None], is_wanted: Callable[[], bool]
    ) -> None:
        self._link = link
        self._show = show
        self._is_wanted = is_wanted
        self._shown: Lobby | None = None
        self.close = link.listen(self._receive)
        screen.set_interval(REFRESH_SECONDS, self._ask)
        link.send(AskLobby())

    def _ask(self) -> None:
        if self._is_wanted():
            self._link.send(AskLobby())

    def _receive(self, message: ToGame) -> None:
        if isinstance(message, Lobby) and message != self._shown:
            self._shown = message
            self._show(message)


class _LobbyScreen(Chooser):
    def __init__(self, title: str, link: LiveLink) -> None:
        super().__init__(title, _KEYS)
        self._link = link

    def on_mount(self) -> None:
        self._poller = LobbyPoller(self._link, self, self.show_lobby, lambda: self.is_active)

    def on_unmount(self) -> None:
        self._poller.close()

    def show_lobby(self, lobby: Lobby) -> None:
        raise NotImplementedError


class RoomsScreen(_LobbyScreen):
    def __init__(self, link: LiveLink, open_room: Callable[[RoomMode], None], join: Callable[[str], None]) -> None:
        super().__init__("Fly together", link)
        self._open_room = open_room
        self._join = join

    def show_lobby(self, lobby: Lobby) -> None:
        about = "A partner joins from this list, or with: ssh -t HOST coop ROOM"
        rows = [
            MenuRow(Content(" Open a room for the campaign"), about, partial(self._open_room, "campaign"), "campaign"),
            MenuRow(Content(" Open a room for endless"), about, partial(self._open_room, "endless"), "endless"),
            MenuRow(Content()),
            heading("ROOMS" if lobby.rooms else "No room is open."),
        ]
        self.refresh_rows([*rows, *(self._row(room, is_own=room.name == lobby.own_room) for room in lobby.rooms)])

    def _row(self, room: RoomListing, *, is_own: bool) -> MenuRow:
        if room.started:
            state = "rejoin" if is_own else "started"
        elif len(room.pilots) == SEATS:
            state = "full"
        else:
            state = "has a word" if room.has_word else "open"
        text = f" {fit(room.name, LONGEST_ROOM_NAME)} {fit('+'.join(room.pilots), 20)} {state}"
        about = f"{room.mode.capitalize()} on {room.difficulty}, with {' and '.join(room.pilots)}."
        return MenuRow(Content(text), about, partial(self._join, room.name), f"room {room.name}")


class PlayersScreen(_LobbyScreen):
    def __init__(self, link: LiveLink, watch: Callable[[PlayerListing], None], wanted_name: str = "") -> None:
        """With `wanted_name`, it starts to watch that player as soon as they play, unless another is chosen."""
        super().__init__("Watch", link)
        self._watch = watch
        self._wanted_name = wanted_name
        self._note = ""
        self._lobby = Lobby()

    def show_lobby(self, lobby: Lobby) -> None:
        self._lobby = lobby
        name = self._wanted_name
        wanted = next((player for player in lobby.players if player.name.casefold() == name.casefold()), None)
        note = f"{name} is not playing just now. Waiting..." if name and not wanted else self._note
        rows = [MenuRow(Content.styled(f" {fit(note, 56)}", "$warning"))] if note else []
        rows.append(heading("PLAYING NOW" if lobby.players else "Nobody is playing just now."))
        self.refresh_rows([*rows, *map(self._row, lobby.players)])
        if wanted:
            self._choose_player(wanted)

    def say(self, note: str) -> None:
        """Show a line above the list."""
        self._note = note
        self.show_lobby(self._lobby)

    def _choose_player(self, player: PlayerListing) -> None:
        self._wanted_name = ""
        self._watch(player)

    def _row(self, player: PlayerListing) -> MenuRow:
        text = Content(f" {fit(player.name, LONGEST_NAME)} {fit(player.stage, _STAGE_WIDTH)} {player.score:>11,}")
        about = "Watch this run, at your own size and colours." if player.watchable else "Has turned watching off."
        return MenuRow(text, about, partial(self._choose_player, player), player.peer)
