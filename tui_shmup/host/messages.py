"""What the gateway and a game say to each other, on a pipe beside the game's pty."""

from dataclasses import dataclass
from pathlib import Path

from tui_shmup.store.profile import Profile

GRACE_SECONDS = 10.0  # for a game to park or end, before it is killed


@dataclass(frozen=True)
class LaunchConfig:
    """To the game, first of all."""

    profile: Profile
    folder: Path  # the player's own
    crash_report: Path
    environment: dict[str, str]
    memory_bytes: int
    notice: str | None  # shown on arrival
    roster: Path | None = None  # none for a guest


@dataclass(frozen=True)
class Disconnect:
    """To the game: the terminal is gone. It answers Parked, or ends."""

    keep_run: bool


@dataclass(frozen=True)
class Resume:
    """To a parked game: there is a new terminal."""

    environment: dict[str, str]


@dataclass(frozen=True)
class Leave:
    """To the game: save, hand the terminal back and end."""


@dataclass(frozen=True)
class Started:
    pid: int


@dataclass(frozen=True)
class Parked:
    """From the game: the run is paused, and nothing more is written until Resume."""


@dataclass(frozen=True)
class Note:
    """From the game, for the host's log."""

    text: str


@dataclass(frozen=True)
class Finished:
    """From the game, last of all, once it has handed the terminal back."""

    crashed: bool
