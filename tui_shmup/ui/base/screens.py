"""The two kinds of screen."""

from textual import getters
from textual.screen import ModalScreen, Screen

from tui_shmup.ui.base.app import BaseApp


class AnimatedScreen(Screen[None]):
    """A screen on which time passes."""

    def run_frame(self, ticks: int) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def pause(self) -> None:
        """Stop until the player's next key."""
        raise NotImplementedError


class Dialog(ModalScreen[None]):
    """A box that hides the screen that opened it. The box has the class `dialog`."""

    app = getters.app(BaseApp)
