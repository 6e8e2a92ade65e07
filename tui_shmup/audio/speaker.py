"""Playing sound live, without making the caller wait.

Three threads take part. The caller's only says what it wants. The speaker's own opens the device, parses and
synthesises the effects, and keeps a few seconds of music ready. The device's mixes what is ready. An effect that is not
yet ready is left out, and music that is late waits.

The speaker's thread shares the GIL with the one that draws, so it works in steps of a few milliseconds and rests
between them.
"""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from tui_shmup.audio.device import Device, NoDeviceError
from tui_shmup.audio.mixer import BLOCK_FRAMES, BLOCK_SIZE, BLOCKS_IN_A_SECOND, SILENCE, Mixer
from tui_shmup.audio.sounds import EFFECT_OPTIONS, Sound, TuneFile, built_in_effect
from tui_shmup.audio.synth import Samples
from tui_shmup.audio.tracks import Track, render_effect
from tui_shmup.content.errors import ContentError

_PIECE_BLOCKS = BLOCKS_IN_A_SECOND // 2  # of music, rendered in one step
_BLOCKS_AHEAD = 3 * BLOCKS_IN_A_SECOND
_REST_SECONDS = 0.004
_IDLE_SECONDS = 0.5
_CLOSING_SECONDS = 2.0


class _MusicBuffer(Iterator[Samples]):
    """A looping tune, rendered on one thread ahead of another that takes its blocks."""

    def __init__(self, track: Track) -> None:
        self._track = track
        self._blocks: deque[Samples] = deque()
        self._rendered = 0  # frames

    @property
    def is_full(self) -> bool:
        return len(self._blocks) >= _BLOCKS_AHEAD

    def render_piece(self) -> None:
        start, self._rendered = self._rendered, self._rendered + _PIECE_BLOCKS * BLOCK_FRAMES
        self._blocks.extend(self._track.render(start, self._rendered).reshape(-1, BLOCK_SIZE))

    def __next__(self) -> Samples:
        return self._blocks.popleft() if self._blocks else SILENCE


class Speaker:
    """Opens the device in the background. If there is none, `problem` says why, and all is silent."""

    def __init__(self) -> None:
        self.mixer = Mixer()
        self.is_open = False
        self.problem: str | None = None
        self._built_in = [built_in_effect(name).file for name in EFFECT_OPTIONS]
        self._wanted_effects = self._built_in
        self._effects: dict[TuneFile, Samples] = {}
        self._wanted_music: tuple[TuneFile | None, object] = (None, None)  # with what tells one playing from another
        self._started_music: tuple[TuneFile | None, object] = (None, None)
        self._buffer: _MusicBuffer | None = None
        self._is_closing = False
        self._has_work = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        self._thread.start()

    @property
    def is_ready(self) -> bool:
        """Whether every effect that has been asked for can be played."""
        return all(file in self._effects for file in self._wanted_effects)

    def prepare(self, effects: Iterable[TuneFile]) -> None:
        """Get a level's own effects ready, in place of the last level's."""
        self._wanted_effects = [*self._built_in, *effects]
        self._has_work.set()

    def play(self, sound: Sound) -> None:
        if (samples := self._effects.get(sound.file)) is not None:
            self.mixer.play(sound.file.name, samples, sound.options)

    def play_music(self, file: TuneFile | None, occasion: object = None) -> None:
        """Change to a tune, or to silence. The same tune plays on, unless the `occasion` is another."""
        if (file, occasion) != self._wanted_music:
            self._wanted_music = file, occasion
            self._has_work.set()

    def close(self) -> None:
        self._is_closing = True
        self._has_work.set()
        self._thread.join(_CLOSING_SECONDS)

    def _run(self) -> None:
        try:
            device = Device(self.mixer.next_block)
        except NoDeviceError as error:
            self.problem = str(error)
            return
        self.is_open = True
        try:
            while not self._is_closing:
                self._has_work.clear()
                if self._do_one_step():
                    time.sleep(_REST_SECONDS)
                elif not self._is_closing:
                    self._has_work.wait(_IDLE_SECONDS)
        finally:
            self.is_open = False
            device.close()

    def _do_one_step(self) -> bool:
        """Do the most pressing piece of work, and return whether there was any."""
        wanted = self._wanted_effects
        if self._started_music != self._wanted_music:
            self._start_music()
        elif self._buffer and not self._buffer.is_full:
            self._buffer.render_piece()
            self.mixer.music = self._buffer
        elif missing := next((file for file in wanted if file not in self._effects), None):
            self._effects = {file: self._effects[file] for file in wanted if file in self._effects}
            self._effects[missing] = _synthesised(missing)
        else:
            return False
        return True

    def _start_music(self) -> None:
        file, _ = self._started_music = self._wanted_music
        self.mixer.music = self._buffer = None
        try:
            tune = file.load() if file else None
        except ContentError:  # only a built-in file, or a pack's copy of one, has not been checked by loading
            return
        if tune:
            self._buffer = _MusicBuffer(Track(tune, loops=True, rest=lambda: time.sleep(_REST_SECONDS)))


def _synthesised(file: TuneFile) -> Samples:
    try:
        return render_effect(file.load())
    except ContentError:
        return np.zeros(0, np.float32)
