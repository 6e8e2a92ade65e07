"""An app's sound: whether it may have any, and which screen is heard.

The audio package is imported only once the first frame has been drawn, and only if a device may be opened.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from tui_shmup.audio.remote import ssh_variable
from tui_shmup.store.settings import Settings

if TYPE_CHECKING:
    from tui_shmup.audio.session_sound import SessionSound
    from tui_shmup.audio.speaker import Speaker
    from tui_shmup.play.sessions.session import Session


def is_at_this_machine() -> bool:
    """Tell whether the app is shown in a terminal of this machine, and not through SSH, a browser or a pipe."""
    return os.isatty(0) and os.isatty(1) and not ssh_variable(os.environ) and "TEXTUAL_DRIVER" not in os.environ


class AppSound:
    """Screens say what they sound like as they open and close, and the latest to open is heard."""

    def __init__(self) -> None:
        self.speaker: Speaker | None = None
        self._is_allowed = False
        self._settings = Settings()
        self._sources: dict[object, Session | str] = {}  # by screen
        self._heard: Session | str | None = None
        self._session_sound: SessionSound | None = None

    @property
    def is_in_use(self) -> bool:
        """Whether any open screen has a sound, even if it is not heard."""
        return bool(self._sources)

    def allow(self) -> None:
        """Let the device be opened, as soon as there is something to hear."""
        self._is_allowed = True
        self._update()

    def adopt(self, settings: Settings) -> None:
        self._settings = settings
        self._update()

    def enter(self, screen: object, source: Session | str) -> None:
        """Play a session's sound, or the built-in music of this name, until the screen leaves."""
        self._sources[screen] = source
        self._update()

    def leave(self, screen: object) -> None:
        self._sources.pop(screen, None)
        self._update()

    def report_time(self, *, stopped: bool) -> None:
        """Say whether the session is kept waiting for a reason that it does not know, such as a dialog over it."""
        if self._session_sound:
            self._session_sound.is_stopped = stopped

    def play(self, effect: str) -> None:
        """Play a built-in effect."""
        if self.speaker and self._sources:
            from tui_shmup.audio.sounds import built_in_effect

            self.speaker.play(built_in_effect(effect))

    def close(self) -> None:
        self._is_allowed = False
        speaker, self.speaker = self.speaker, None
        if speaker:
            speaker.close()

    def _update(self) -> None:
        settings = self._settings
        volumes = (0, 0) if settings.muted else (settings.music_volume, settings.effects_volume)
        if self.speaker is None and self._is_allowed and self._sources and any(volumes):
            from tui_shmup.audio.speaker import Speaker

            self.speaker = Speaker()
        if self.speaker:
            self.speaker.mixer.set_volumes(*volumes)
            self._hear(self.speaker, next(reversed(self._sources.values()), None))

    def _hear(self, speaker: Speaker, source: Session | str | None) -> None:
        from tui_shmup.audio.sounds import built_in_music

        if source is self._heard:
            return
        self._heard = source
        speaker.play_music(built_in_music(source) if isinstance(source, str) else None)
        if self._session_sound:
            self._session_sound.close()
            self._session_sound = None
        if source is not None and not isinstance(source, str):
            from tui_shmup.audio.session_sound import SessionSound  # the title needs no simulation

            self._session_sound = SessionSound(source, speaker)
