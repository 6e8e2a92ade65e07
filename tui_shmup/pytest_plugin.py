"""The `shmup_app` fixture. pytest loads this in every run, so it imports the game only when the fixture is called."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from tui_shmup.content.schema.level import Level
    from tui_shmup.ui.app import ShmupApp


@pytest.fixture
def shmup_app(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Callable[..., ShmupApp]:
    """`shmup_app(level, **options)` makes a ShmupApp whose screens are the same in every run, on every machine.

    It has the seed 0, no real time, a new temporary data folder and full colour. `options` are ShmupApp's.
    """
    monkeypatch.delenv("NO_COLOR", raising=False)  # Textual reads it too, for any app that the test makes

    def make_app(level: Level | str | os.PathLike[str] | None = None, **options: Any) -> ShmupApp:
        from tui_shmup.store.profile import Profile
        from tui_shmup.ui.app import ShmupApp

        defaults: dict[str, Any] = {"seed": 0, "realtime": False, "data_dir": tmp_path_factory.mktemp("shmup")}
        app = ShmupApp(level, **defaults | options)
        app.profile = Profile(name="player")  # the boards would show the login name
        return app

    return make_app
