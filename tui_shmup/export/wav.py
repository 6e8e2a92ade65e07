"""A clip's sound as a WAV file: the mix that the game plays at the usual volumes, in 16-bit stereo."""

import io
import wave
from collections.abc import Iterator
from functools import cache
from itertools import count, islice

import numpy as np

from tui_shmup.audio.mixer import BLOCK_FRAMES, BLOCK_SIZE, BLOCKS_IN_A_SECOND, BLOCKS_IN_A_TICK, CHANNELS, Mixer
from tui_shmup.audio.notes import SAMPLE_RATE
from tui_shmup.audio.sounds import TuneFile
from tui_shmup.audio.soundtrack import Soundtrack
from tui_shmup.audio.synth import Samples
from tui_shmup.audio.tracks import Track, render_effect
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.export.clip import Clip, length_of
from tui_shmup.store.settings import Settings

_RING_OUT_TICKS = TICKS_PER_SECOND  # after a win or a loss, so that the last hit is heard


def encode_wav(clip: Clip) -> bytes:
    is_decided = clip.end == length_of(clip.replay) and clip.replay.stages[-1].record.ending[2] != "playing"
    ring_out = _RING_OUT_TICKS * BLOCKS_IN_A_TICK if is_decided else 0
    blocks = (clip.end - clip.start) * BLOCKS_IN_A_TICK + ring_out
    fade_out = max(ring_out // 2, 1)  # blocks
    first = clip.start * BLOCKS_IN_A_TICK + 1  # the mixer is one block late
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((CHANNELS, 2, SAMPLE_RATE, blocks * BLOCK_FRAMES, "NONE", ""))
        for index, block in enumerate(islice(_mix(clip), first, first + blocks)):
            if index == 0:  # a cut in the middle of a sound would click
                block = _faded(block, 0, 1)
            if (left := blocks - index) <= fade_out:
                block = _faded(block, left / fade_out, (left - 1) / fade_out)
            file.writeframesraw(np.rint(block * 32767).astype(np.int16).tobytes())
    return content.getvalue()


def _faded(block: Samples, first_gain: float, last_gain: float) -> Samples:
    return block * np.repeat(np.linspace(first_gain, last_gain, BLOCK_FRAMES, dtype=np.float32), CHANNELS)


def _mix(clip: Clip) -> Iterator[Samples]:
    """Yield the blocks from the replay's start to the clip's end, and then for ever as the sound dies away."""
    mixer = Mixer()
    mixer.set_volumes(Settings().music_volume, Settings().effects_volume)
    samples_of = cache(lambda file: render_effect(file.load()))
    music = None
    for _, game, inputs in clip.play():
        if inputs is None:
            soundtrack = Soundtrack(game)
            music = mixer.music = None
        else:
            yield from (mixer.next_block() for _ in range(BLOCKS_IN_A_TICK))
            for sound in soundtrack.take_effects():
                mixer.play(sound.file.name, samples_of(sound.file), sound.options)
        if soundtrack.music != music:
            music = soundtrack.music
            mixer.music = _blocks_of(music) if music else None
    while True:
        yield mixer.next_block()


def _blocks_of(file: TuneFile) -> Iterator[Samples]:
    track = Track(file.load(), loops=True)
    frames = BLOCKS_IN_A_SECOND * BLOCK_FRAMES
    for start in count(0, frames):
        yield from track.render(start, start + frames).reshape(-1, BLOCK_SIZE)
