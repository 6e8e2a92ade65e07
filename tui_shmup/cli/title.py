"""`tui-shmup` with no command."""

import sys

from tui_shmup.cli.terminal import require_terminal
from tui_shmup.store.profile import Profile
from tui_shmup.ui.app import ShmupApp
from tui_shmup.ui.launch import launch


def open_title(*, kiosk: bool) -> None:
    require_terminal()
    app = ShmupApp()
    app.profile = Profile(kiosk=kiosk)
    sys.exit(launch(app))
