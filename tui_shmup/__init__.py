"""The public API. Importing it does not load Textual."""

from typing import TYPE_CHECKING

from tui_shmup.content.errors import ContentError
from tui_shmup.content.level import Level
from tui_shmup.content.loader import load_level
from tui_shmup.game.game import Game
from tui_shmup.game.replay import DesyncError, Replay, load_replay
from tui_shmup.geometry.contact import Contact, contact
from tui_shmup.geometry.shapes import Box, Capsule, Circle, Polygon
from tui_shmup.sim.controls import Input
from tui_shmup.sim.events import (
    CollisionEnter,
    CollisionLeave,
    CollisionStay,
    Damaged,
    Died,
    HealthChanged,
    LimitReached,
    Released,
    Spawned,
)

if TYPE_CHECKING:
    from tui_shmup.ui.app import ShmupApp

__all__ = [
    "Box",
    "Capsule",
    "Circle",
    "CollisionEnter",
    "CollisionLeave",
    "CollisionStay",
    "Contact",
    "ContentError",
    "Damaged",
    "DesyncError",
    "Died",
    "Game",
    "HealthChanged",
    "Input",
    "Level",
    "LimitReached",
    "Polygon",
    "Released",
    "Replay",
    "ShmupApp",
    "Spawned",
    "contact",
    "load_level",
    "load_replay",
]


def __getattr__(name: str) -> object:
    if name == "ShmupApp":
        from tui_shmup.ui.app import ShmupApp

        return ShmupApp
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
