"""What a game and its gateway say to each other about rooms and watchers.

A message may have to cross to another host, and can be lost on the way. So each side repeats its whole state about
once a second, and ticks carry their numbers: whoever finds a gap asks again.
"""

from collections.abc import Callable
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from tui_shmup.content import limits
from tui_shmup.game.recordings.stream import MoreTicks
from tui_shmup.game.results import RunPilot
from tui_shmup.sim.state.inputs import Input

SEATS = 2
LONGEST_ROOM_NAME = 24
LONGEST_WORD = 32
LONGEST_TEXT = 200  # a message with more is not decoded
REPEAT_SECONDS = 0.5  # between repeats of a state that has not changed
QUIET_SECONDS = 2.0  # of silence, after which a player is told that the game is waiting
LOST_SECONDS = 10.0  # of silence, after which the other side counts as gone

Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Tick = Annotated[int, Meta(ge=0, le=limits.REPLAY_TICKS)]
RoomMode = Literal["campaign", "endless"]


class LiveMessage(Struct, frozen=True, tag=True, array_like=True):
    pass


# The lobby: who is playing, and which rooms are open.


class PlayerListing(Struct, frozen=True, array_like=True):
    peer: Text  # the address of the player's game
    name: Text
    stage: Text
    score: int
    watchable: bool


class RoomListing(Struct, frozen=True, array_like=True):
    name: Text
    pilots: tuple[Text, ...]
    mode: RoomMode
    difficulty: Text
    has_word: bool
    started: bool


class Playing(LiveMessage, frozen=True):
    """From a game: how its run stands. `stage` is empty between runs."""

    stage: Text = ""
    score: int = 0
    watchable: bool = False


class AskLobby(LiveMessage, frozen=True):
    pass


class Lobby(LiveMessage, frozen=True):
    players: tuple[PlayerListing, ...] = ()
    rooms: tuple[RoomListing, ...] = ()
    own_room: Text = ""  # that this player has dropped out of, and may come back to


class Refused(LiveMessage, frozen=True):
    """To a game: why it cannot enter a room or watch a player, in words for the player."""

    reason: Text
    needs_word: bool = False


class HostsUnreachable(LiveMessage, frozen=True):
    """To a game whose room or player is on another host: the silence is this host's fault, so it is worth waiting."""


# Rooms. A room counts its ticks from the start of the run, across stages.


class EnterRoom(LiveMessage, frozen=True, kw_only=True):
    name: Text
    word: Text = ""
    intent: Literal["open", "join", "either"] = "either"
    mode: RoomMode = "campaign"  # this and the difficulty count only when the room is opened
    difficulty: Text = "normal"
    version: Text = ""  # of the rules and the levels, which both pilots must share


class PilotState(LiveMessage, frozen=True):
    ship: Text = ""
    ready: bool = False
    wants_pause: bool = False
    input: Input = Input(away=True)


class SeatView(Struct, frozen=True):
    name: Text
    ship: Text
    ready: bool
    wants_pause: bool
    connected: bool


class SharedRun(Struct, frozen=True):
    """What both pilots need to start the same game."""

    id: Text
    seed: int
    ships: tuple[Text, Text]
    pilots: tuple[RunPilot, RunPilot]


class RoomView(LiveMessage, frozen=True, kw_only=True):
    name: Text
    mode: RoomMode
    difficulty: Text
    has_word: bool
    seats: Annotated[tuple[SeatView, ...], Meta(max_length=SEATS)]
    own_seat: Annotated[int, Meta(ge=0, lt=SEATS)]
    run: SharedRun | None  # None until both are ready
    ticks: Tick = 0  # published so far
    paused: bool = False
    count_in_ticks: int = 0


class RoomTicks(LiveMessage, frozen=True):
    """To a pilot: both pilots' inputs, packed as in a replay."""

    first: Tick
    count: Tick
    inputs: bytes


class AskTicks(LiveMessage, frozen=True):
    """From a pilot: send the ticks from `first` on. None asks for the latest StageReached and the ticks after it."""

    first: Tick | None


class StageReached(LiveMessage, frozen=True):
    """A pilot's note of where a stage began. The room keeps it unread, for a pilot who comes back."""

    tick: Tick
    replay: bytes  # the run up to there; empty for the first stage


class Checksum(LiveMessage, frozen=True):
    tick: Tick
    value: Text


class ChecksumsDiffer(LiveMessage, frozen=True):
    pass


class RunEnded(LiveMessage, frozen=True):
    """From a pilot: the run is over, so the room may wait for another."""

    run_id: Text


class LeaveRoom(LiveMessage, frozen=True):
    pass


# Watching. The player's game publishes its present stage, and the gateway passes that on unread.


class Watch(LiveMessage, frozen=True):
    """From a watcher, repeatedly."""

    peer: Text
    needs_stage: bool


class StopWatching(LiveMessage, frozen=True):
    pass


class Watchers(LiveMessage, frozen=True):
    """To a player: how many watch, and whether one of them needs the stage so far."""

    count: int
    needs_stage: bool


class StageSoFar(LiveMessage, frozen=True):
    serial: int  # changes with each stage, retry, rewind and edit
    replay: bytes  # of this stage alone
    heading: Text
    names: Annotated[tuple[Text, ...], Meta(max_length=SEATS)]


class StageTicks(LiveMessage, frozen=True):
    """More of the stage. It is sent, with no ticks, while the player is paused too."""

    serial: int
    first: Tick
    more: MoreTicks | None


class BetweenRuns(LiveMessage, frozen=True):
    """To a watcher: the player is connected, and not in a run."""


ToRoom = EnterRoom | PilotState | AskTicks | StageReached | Checksum | RunEnded | LeaveRoom
ToGateway = ToRoom | Playing | AskLobby | Watch | StopWatching | StageSoFar | StageTicks
ToGame = (
    Lobby
    | Refused
    | HostsUnreachable
    | RoomView
    | RoomTicks
    | StageReached
    | ChecksumsDiffer
    | Watchers
    | StageSoFar
    | StageTicks
    | BetweenRuns
)


class LiveLink(Protocol):
    """A game's connection to its gateway."""

    def send(self, message: ToGateway) -> None:
        """Send a message without waiting."""

    def listen(self, listener: Callable[[ToGame], None]) -> Callable[[], None]:
        """Have every message from the gateway delivered. Returns a function that stops it."""


def name_problem(text: str, longest: int) -> str | None:
    """Say what is wrong with a room's name or word, as the end of a sentence about it."""
    if len(text) > longest:
        return f"can have at most {longest} characters"
    return None if text.isprintable() else "can have only printable characters"
