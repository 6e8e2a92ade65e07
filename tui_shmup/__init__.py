"""The public API. Each name is imported when it is first used, so that commands start quickly."""

import importlib
from typing import TYPE_CHECKING

import tui_shmup._inherited as _inherited  # noqa: F401 - it notes the environment before a test can change it

if TYPE_CHECKING:
    from tui_shmup.content.errors import ContentError
    from tui_shmup.content.loading.loader import load_level
    from tui_shmup.content.schema.level import Level
    from tui_shmup.game.behaviours import Behaviour
    from tui_shmup.game.game import Game, Replay
    from tui_shmup.game.recordings.stage import DesyncError
    from tui_shmup.game.replay import load_replay
    from tui_shmup.game.setup import Carry, Start
    from tui_shmup.geometry.contact import Contact, contact
    from tui_shmup.geometry.shapes import Box, Capsule, Circle, Polygon
    from tui_shmup.sim.state.events import (
        Bombed,
        Collected,
        CollisionEnter,
        CollisionLeave,
        CollisionStay,
        CuePlayed,
        Damaged,
        Died,
        Fired,
        Grazed,
        HealthChanged,
        HpEarned,
        LimitReached,
        PhaseEnded,
        PhaseStarted,
        Released,
        Scored,
        Spawned,
    )
    from tui_shmup.sim.state.inputs import Input
    from tui_shmup.ui.app import ShmupApp
    from tui_shmup.ui.editor.app import EditorApp as EditorApp
    from tui_shmup.ui.game_view import GameView as GameView

# EditorApp and GameView are public too. They are left out because, of these names, only ShmupApp may import Textual.
__all__ = [
    "Behaviour",
    "Bombed",
    "Box",
    "Capsule",
    "Carry",
    "Circle",
    "Collected",
    "CollisionEnter",
    "CollisionLeave",
    "CollisionStay",
    "Contact",
    "ContentError",
    "CuePlayed",
    "Damaged",
    "DesyncError",
    "Died",
    "Fired",
    "Game",
    "Grazed",
    "HealthChanged",
    "HpEarned",
    "Input",
    "Level",
    "LimitReached",
    "PhaseEnded",
    "PhaseStarted",
    "Polygon",
    "Released",
    "Replay",
    "Scored",
    "ShmupApp",
    "Spawned",
    "Start",
    "contact",
    "load_level",
    "load_replay",
]

_NAMES_BY_MODULE = {
    "content.errors": ("ContentError",),
    "content.schema.level": ("Level",),
    "content.loading.loader": ("load_level",),
    "game.behaviours": ("Behaviour",),
    "game.game": ("Game", "Replay"),
    "game.replay": ("load_replay",),
    "game.setup": ("Carry", "Start"),
    "game.recordings.stage": ("DesyncError",),
    "geometry.contact": ("Contact", "contact"),
    "geometry.shapes": ("Box", "Capsule", "Circle", "Polygon"),
    "sim.state.inputs": ("Input",),
    "sim.state.events": (
        "Bombed",
        "Collected",
        "CollisionEnter",
        "CollisionLeave",
        "CollisionStay",
        "CuePlayed",
        "Damaged",
        "Died",
        "Fired",
        "Grazed",
        "HealthChanged",
        "HpEarned",
        "LimitReached",
        "PhaseEnded",
        "PhaseStarted",
        "Released",
        "Scored",
        "Spawned",
    ),
    "ui.app": ("ShmupApp",),
    "ui.editor.app": ("EditorApp",),
    "ui.game_view": ("GameView",),
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "EditorApp", "GameView"})


if not TYPE_CHECKING:  # a type checker would take any name for good

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
