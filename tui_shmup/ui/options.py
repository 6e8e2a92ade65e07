"""What the command line can ask of the game's app."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:  # the title screen starts without the simulation
    from tui_shmup.game.game import Replay


class PlayOptions(Struct, frozen=True):
    difficulty: str = "normal"
    ships: tuple[str, ...] = ()
    debug: bool = False  # opens the debugger, and reloads the level when it is saved
    replay: Replay | None = None  # to watch, instead of playing
    autoplay: bool = False
