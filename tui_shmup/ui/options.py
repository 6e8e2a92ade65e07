"""What the command line can ask of the game's app."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:  # the title screen starts without the simulation
    from tui_shmup.game.behaviours import Behaviour
    from tui_shmup.game.game import Replay
    from tui_shmup.play.modes.start_points import StartPoint


class PlayOptions(Struct, frozen=True):
    difficulty: str = "normal"
    ships: tuple[str, ...] = ()
    debug: bool = False  # opens the debugger, and reloads the level when it is saved
    replay: Replay | None = None  # to watch, instead of playing
    autoplay: bool = False
    behaviours: tuple[Behaviour, ...] = ()
    start_point: StartPoint | None = None
    skill: str = "best"  # the autopilot's
