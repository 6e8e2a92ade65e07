"""What the screens may ask of the terminal, whichever driver is in use."""

from typing import Any

from textual.app import App
from textual.message import Message

from tui_shmup.terminal.link import Link


class Interrupted(Message):
    """The process was stopped and has been continued: time has passed and the screen needs painting."""


class Connection:
    """The answers for a driver that knows nothing of the link: headless, Windows or the web."""

    def __init__(self) -> None:
        self.link = Link()

    @property
    def takes_frames(self) -> bool:
        """Whether `send_frame` may be used. If not, drawing goes through Textual."""
        return False

    @property
    def reports_releases(self) -> bool:
        return False

    def has_room(self) -> bool:
        """Whether to draw now. Skipping a frame costs nothing: the next one is a diff against what was sent."""
        return True

    def stalled(self) -> bool:
        """Whether a terminal that used to answer has been silent for a second. Ask often: it also asks again."""
        return False

    def stop_waiting(self) -> None:
        """Play on although the terminal is silent."""

    def detach(self) -> None:
        """The terminal has gone, but the pty stays. Nothing is read or written until `attach`."""

    def attach(self) -> None:
        """Take over a terminal that knows nothing of what was sent before."""

    def send_frame(self, frame: str) -> None:
        raise NotImplementedError


_UNKNOWN = Connection()


def connection_of(app: App[Any]) -> Connection:
    driver = app._driver  # Textual offers no public way to the running driver
    return driver if isinstance(driver, Connection) else _UNKNOWN
