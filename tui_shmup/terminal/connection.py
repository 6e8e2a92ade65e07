"""What the screens may ask of the terminal, whichever driver is in use."""

import os
from typing import Any

from textual import constants
from textual.app import App
from textual.message import Message

from tui_shmup.terminal.output.link import Link
from tui_shmup.terminal.queries import NO_ANSWERS, TerminalInfo
from tui_shmup.terminal.textual_private import running_driver

# Textual's own switch, TEXTUAL_DISABLE_KITTY_KEY=1, for terminals that get the keyboard protocol wrong.
KITTY_KEYS_DISABLED = constants.DISABLE_KITTY_KEY


class Interrupted(Message):
    """The process was stopped and has been continued: time has passed and the screen needs painting."""


class AnsweredLate(Message):
    """The terminal has answered its queries after `wait_for_answers` gave up, so the look may have to change."""


class TerminalConnection:
    """The terminal as the screens see it.

    `GameDriver` overrides these methods. The defaults serve a driver that knows nothing of the link: headless, Windows
    or the web.
    """

    def __init__(self) -> None:
        self.link = Link()

    @property
    def takes_frames(self) -> bool:
        """Whether `send_frame` may be used. If not, drawing goes through Textual."""
        return False

    @property
    def reports_releases(self) -> bool:
        return False

    @property
    def info(self) -> TerminalInfo:
        """What the terminal has said of itself since the game last took it over."""
        return NO_ANSWERS

    async def wait_for_answers(self) -> None:
        """Wait until `info` is complete, or for a moment if the terminal is silent."""

    def has_room(self) -> bool:
        """Return whether to draw now. Skipping a frame costs nothing: the next one is a diff against what was sent."""
        return True

    def stalled(self) -> bool:
        """Return whether a terminal that used to answer has been silent for a second.

        Call it often, since it also sends the query that can end the silence.
        """
        return False

    def stop_waiting(self) -> None:
        """Play on although the terminal is silent."""

    def detach(self) -> None:
        """Stop reading and writing until `attach`, because the terminal has gone although the pty stays."""

    def attach(self) -> None:
        """Take over a terminal that knows nothing of what was sent before."""

    def send_frame(self, frame: str) -> None:
        """Write an encoded frame to the terminal at once, bypassing Textual's compositor."""
        raise NotImplementedError


_FALLBACK = TerminalConnection()


def is_served_to_a_browser() -> bool:
    """Return whether `textual serve` started this process. It talks to the app through pipes."""
    return os.environ.get("TEXTUAL_DRIVER", "").endswith(":WebDriver")


def connection_of(app: App[Any]) -> TerminalConnection:
    """Return the app's driver if it is ours, or else a connection with the default answers."""
    driver = running_driver(app)
    return driver if isinstance(driver, TerminalConnection) else _FALLBACK
