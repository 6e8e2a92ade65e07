"""Work that every game would otherwise do for itself, done once in the fork server."""

import asyncio
import pkgutil
import tempfile
from importlib import import_module

from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.play.live.coop_session import game_version
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.terminal import driver  # noqa: F401 - an app imports it only when it has a terminal
from tui_shmup.terminal.sizes import FULL_SIZE
from tui_shmup.ui.app import ShmupApp
from tui_shmup.ui.play.screen import PlayScreen

_IMPORTED_ON_FIRST_USE = ("play.modes", "sim.bodies", "ui.debugger.pages", "ui.menus", "ui.play")  # packages
_WARM_UP_FRAMES = 20  # more would share more pictures, but a game copies every page that it reads one from
_TICKS_A_FRAME = 3  # an odd step meets each frame of an animation in turn


def warm_up() -> Catalogue:
    """Load and return the built-in levels, and fill the caches. No thread or event loop is left to spoil a fork."""
    for name in _IMPORTED_ON_FIRST_USE:
        package = import_module(f"tui_shmup.{name}")
        for module in pkgutil.iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
    catalogue = Catalogue()
    for level_id in built_in_ids():
        catalogue.level(level_id)
    game_version(catalogue)  # which reads every file
    asyncio.run(_play_headless(catalogue))
    return catalogue


async def _play_headless(catalogue: Catalogue) -> None:
    """Play a game's first moments, which brings in the late imports and fills the caches of styles and art."""
    with tempfile.TemporaryDirectory() as folder:
        app = ShmupApp(data_dir=folder, realtime=False)
        app.catalogue = catalogue
        async with app.run_test(size=FULL_SIZE) as pilot:
            await pilot.pause()
            app.advance()
            await pilot.press("enter")
            assert isinstance(app.screen, PlayScreen)
            for _ in range(_WARM_UP_FRAMES):
                app.screen.run_frame(_TICKS_A_FRAME)
            await pilot.press("o", "enter")  # saving a setting needs a library of its own
