"""Who is playing, and what they may use."""

import getpass
from pathlib import Path

from msgspec import Struct, field

from tui_shmup.content.limits import REWIND_BYTES

MOST_REPLAYS = 1000  # on all the boards


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a user id with no account, as in some containers
        return ""


class Profile(Struct, frozen=True, kw_only=True):
    """The defaults are the local player's."""

    player: str = "local"  # the id that owns scores
    name: str = field(default_factory=_login_name)  # shown on the boards
    guest: bool = False  # only their scores are kept, since nobody could tell when they come back
    most_replays: int = MOST_REPLAYS
    levels_folder: Path | None = None  # more levels to choose from
    rewind_bytes: int = REWIND_BYTES
    kiosk: bool = False  # no way to read, write or name a file
