"""The messages between the gateway and a game, sent on a pipe beside the game's pty."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tui_shmup.store.profile import Profile

GRACE_SECONDS = 10.0  # for a game to suspend or end, before it is killed


@dataclass(frozen=True)
class Destination:
    """Where a client's command asks to go, past the title screen."""

    kind: Literal["coop", "watch"]
    name: str  # of a room, or of a player; empty for the list of players


@dataclass(frozen=True)
class LaunchConfig:
    """To the game, as the first message: who is playing, and with which files and limits."""

    profile: Profile
    folder: Path  # the player's own
    crash_report: Path
    outbox: Path  # the gateway's, for when that has been killed
    environment: dict[str, str]
    memory_bytes: int
    notice: str | None  # shown when the game starts
    destination: Destination | None = None


@dataclass(frozen=True)
class Disconnect:
    """To the game: the terminal is gone. It answers Suspended, or ends."""

    keep_run: bool


@dataclass(frozen=True)
class Resume:
    """To a suspended game: there is a new terminal."""

    environment: dict[str, str]


@dataclass(frozen=True)
class SavedRunsChanged:
    """To the game: another host may have let go of one of the player's runs."""


@dataclass(frozen=True)
class Crowded:
    """To the game, once: there are many games, so each must leave more of the processor to the gateway."""


@dataclass(frozen=True)
class Quit:
    """To the game: save, restore the terminal and end."""


@dataclass(frozen=True)
class Started:
    """From the game, as its first message."""

    pid: int


@dataclass(frozen=True)
class Active:
    """From the game, at most twice a second: someone is using it."""


@dataclass(frozen=True)
class LateTicks:
    """From the game, at most twice a second: how many ticks it has played late since it last said so."""

    count: int


@dataclass(frozen=True)
class Suspended:
    """From the game: the run is paused, and nothing more is written until Resume."""


@dataclass(frozen=True)
class LogLine:
    """From the game, for the host's log."""

    text: str


@dataclass(frozen=True)
class Finished:
    """From the game, last of all, once it has restored the terminal."""

    crashed: bool
    not_stored: str | None  # what the player must be told about anything that is not yet in its store
