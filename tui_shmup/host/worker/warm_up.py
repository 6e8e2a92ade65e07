"""Work that every game would otherwise do for itself, done once in the fork server."""

import asyncio
import tempfile

from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.play.live.coop_session import game_version
from tui_shmup.play.modes import demo  # noqa: F401 - imported when the title has been on show for a while
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.terminal import driver  # noqa: F401 - an app imports it only when it has a terminal
from tui_shmup.terminal.sizes import FULL_SIZE
from tui_shmup.ui.app import ShmupApp
from tui_shmup.ui.debugger.pages import registry  # noqa: F401 - imported when the debugger is opened
from tui_shmup.ui.menus import catching_up, levels, practice, replays, scores  # noqa: F401 - imported when opened
from tui_shmup.ui.play.screen import PlayScreen

_WARM_UP_FRAMES = 20  # more would share more pictures, but a game copies every page that it reads one from
_TICKS_A_FRAME = 3  # an odd step meets each frame of an animation in turn


def warm_up() -> Catalogue:
    """Load and return the built-in levels, and fill the caches. No thread or event loop is left to spoil a fork."""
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
