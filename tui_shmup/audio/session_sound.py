"""Playing a session's sound on a speaker."""

from collections.abc import Sequence
from time import monotonic

from tui_shmup.audio.sounds import level_tune
from tui_shmup.audio.soundtrack import Soundtrack
from tui_shmup.audio.speaker import Speaker
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.session import Session
from tui_shmup.sim.state.inputs import Input

_QUIET_SECONDS = 0.3  # after a seek, so that a series of them is silent throughout


class SessionSound(SessionObserver):
    """Only ticks that are played as time passes are heard. Those of a seek or a single step are not."""

    def __init__(self, session: Session, speaker: Speaker) -> None:
        self.is_stopped = False  # set it while the session is given no time, though it is not paused
        self._session = session
        self._speaker = speaker
        self._soundtrack: Soundtrack | None = None  # there is none without a device, since listening costs time
        self._is_closed = False
        self._stage = object()
        self._is_new_stage = True
        self._quiet_until = 0.0
        self._has_run_out = False  # a replay has ended with its stage undecided
        speaker.mixer.is_held = self._is_held
        session.observe(self)

    def close(self) -> None:
        self._is_closed = True
        self._stop_listening()
        self._speaker.mixer.is_held = lambda: False

    def stage_started(self) -> None:
        self._stage = object()
        self._is_new_stage = True
        if not self._is_closed:
            level = self._session.game.level
            self._speaker.prepare(level_tune(level, name) for name in level.effect_tunes)

    def game_replaced(self) -> None:
        if not self._is_closed:
            self._quiet_until = 0.0 if self._is_new_stage else monotonic() + _QUIET_SECONDS
            self._is_new_stage = self._has_run_out = False
            self._stop_listening()
            self._listen()

    def ticked(self, inputs: Sequence[Input]) -> None:
        self._has_run_out = self._session.at_rest and not self._session.decided
        if self._soundtrack is None:
            self._listen()
            return
        sounds = self._soundtrack.take_effects()
        if not self._is_held():
            for sound in sounds:
                self._speaker.play(sound)
        self._speaker.play_music(self._soundtrack.music, self._stage)

    def _listen(self) -> None:
        if self._speaker.is_open and not self._is_closed:
            self._soundtrack = Soundtrack(self._session.game)
            self._speaker.play_music(self._soundtrack.music, self._stage)

    def _stop_listening(self) -> None:
        if self._soundtrack:
            self._soundtrack.close()
            self._soundtrack = None
        self._speaker.mixer.end_effects()

    def _is_held(self) -> bool:
        """Tell whether time stands still. The device's thread calls this too, so it only reads."""
        session = self._session
        is_seeking = session.is_seeking or monotonic() < self._quiet_until
        return self.is_stopped or self._has_run_out or session.pauses.any or is_seeking
