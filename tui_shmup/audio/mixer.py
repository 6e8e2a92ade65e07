"""Adding music and effects together, for a device or for a file.

Requirements: the mix never clips and never clicks, a crowd of effects is little louder than a few, and damage to the
player is heard over everything.

`next_block` runs on the device's thread, and the other methods on any other. They share only single attributes and a
deque, so there is no lock to wait for. A thread that gives up the GIL may wait 5 ms to get it back, and numpy gives it
up in every operation on more than 500 elements. So a block has fewer, and all the larger work is done before it gets
here.

The last step is a limiter that looks one block ahead, so that its gain has already fallen when a peak arrives.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tui_shmup.audio.notes import SAMPLE_RATE
from tui_shmup.audio.synth import Samples
from tui_shmup.audio.tracks import pan_gains
from tui_shmup.content.units import TICKS_PER_SECOND

CHANNELS = 2
BLOCKS_IN_A_TICK = 3
BLOCK_FRAMES = SAMPLE_RATE // TICKS_PER_SECOND // BLOCKS_IN_A_TICK
BLOCK_SIZE = BLOCK_FRAMES * CHANNELS
CEILING = 0.89  # 1 dB below full scale
BLOCKS_IN_A_SECOND = TICKS_PER_SECOND * BLOCKS_IN_A_TICK
_RAMP: Samples = np.repeat(np.arange(1, BLOCK_FRAMES + 1, dtype=np.float32) / BLOCK_FRAMES, CHANNELS)
SILENCE = np.zeros(BLOCK_SIZE, np.float32)
_MUSIC_GAIN = 0.7  # at full volume, which leaves the effects in front
_MUSIC_FADE = 1 / (0.4 * BLOCKS_IN_A_SECOND)  # the change of gain in one block, as one tune gives way to another
_RECOVERY = 1 / (0.5 * BLOCKS_IN_A_SECOND)  # likewise, after limiting or ducking
_DUCKED = 0.3  # the gain of all else while an urgent effect starts
_DUCKED_BLOCKS = round(0.25 * BLOCKS_IN_A_SECOND)


class Priority(IntEnum):
    """How much an effect matters. The value is how many effects may be playing for it still to start."""

    ROUTINE = 8
    NOTABLE = 16
    IMPORTANT = 24
    URGENT = 32  # it starts even then, in place of the oldest, and all else is turned down for it


class EffectOptions(NamedTuple):
    """How an effect is played."""

    pan: float = 0.0  # from -1, the left, to 1
    gain: float = 1.0
    priority: Priority = Priority.NOTABLE
    spacing: float = 0.04  # seconds; it is left out if the same effect started more recently
    in_game: bool = True  # so that a pause ends it; a menu's effect is not


class _Gain:
    """A gain that moves smoothly through each block, since a step would click."""

    def __init__(self, value: float = 1.0) -> None:
        self.value = value

    def apply(self, block: Samples, target: float) -> Samples:
        before, self.value = self.value, target
        if before == target:
            return block if target == 1 else block * target
        return block * (_RAMP * np.float32(target - before) + np.float32(before))


class _ActiveEffect:
    """An effect that is being played."""

    def __init__(self, samples: Samples, options: EffectOptions, epoch: int) -> None:
        self.samples = samples  # a whole number of blocks
        self.options = options
        self.epoch = epoch
        self.position = 0


class Mixer:
    def __init__(self) -> None:
        self._music_volume = 1.0  # as gains
        self._effects_volume = 1.0
        self.music: Iterator[Samples] | None = None  # endless blocks; the last music fades out before it starts
        self.is_held: Callable[[], bool] = lambda: False  # while it is true, music waits and the game's effects end
        self._blocks_mixed = 0
        self._epoch = 0  # the game's effects from before the latest `end_effects` have a lower one
        self._started_at: dict[Hashable, int] = {}  # blocks
        self._arriving: deque[_ActiveEffect] = deque(maxlen=4 * Priority.URGENT)
        self._playing: list[_ActiveEffect] = []
        self._heard_music: Iterator[Samples] | None = None
        self._ducked_until = 0
        self._music_fade = 1.0
        self._music_gain, self._ducking, self._effects_gain, self._limiter = _Gain(0), _Gain(), _Gain(), _Gain()
        self._delayed, self._delayed_limit = SILENCE, 1.0

    def set_volumes(self, music: int, effects: int) -> None:
        """Take the settings, from 0 to 10. Each gain is a square, so that the steps sound about even."""
        self._music_volume, self._effects_volume = (music / 10) ** 2, (effects / 10) ** 2

    def play(self, key: Hashable, samples: Samples, options: EffectOptions) -> None:
        """Start an effect in the next block. `key` tells which effects are the same one."""
        last = self._started_at.get(key)
        if last is not None and self._blocks_mixed - last < options.spacing * BLOCKS_IN_A_SECOND:
            return
        self._started_at[key] = self._blocks_mixed
        placed = np.zeros(-(-len(samples) // BLOCK_SIZE) * BLOCK_SIZE, np.float32)
        for channel, gain in enumerate(pan_gains(options.pan)):
            placed[channel : len(samples) : CHANNELS] = samples[channel::CHANNELS] * (gain * options.gain)
        if len(placed):
            self._arriving.append(_ActiveEffect(placed, options, self._epoch))

    def end_effects(self) -> None:
        """Fade out the game's effects."""
        self._epoch += 1

    def next_block(self) -> Samples:
        """Return the next `BLOCK_FRAMES` of the mix. They are one block late, for the limiter."""
        is_held = self.is_held()
        self._admit_effects()
        ordinary, urgent = self._next_effects(is_held)
        effects_before = self._effects_gain.value
        ordinary = self._effects_gain.apply(ordinary, self._effects_volume)
        is_ducked = self._blocks_mixed < self._ducked_until and self._effects_volume > 0
        ducking = max(self._ducking.value / 2, _DUCKED) if is_ducked else min(self._ducking.value + _RECOVERY, 1)
        block = self._ducking.apply(ordinary + self._next_music(is_held), ducking)
        if urgent is not SILENCE:
            block = block + _Gain(effects_before).apply(urgent, self._effects_volume)
        self._blocks_mixed += 1
        return self._limited(block)

    def _admit_effects(self) -> None:
        while self._arriving:
            effect = self._arriving.popleft()
            if effect.options.priority == Priority.URGENT:
                self._ducked_until = self._blocks_mixed + _DUCKED_BLOCKS
                self._playing = [*self._playing[1 - Priority.URGENT :], effect]
            elif len(self._playing) < effect.options.priority:
                self._playing.append(effect)

    def _next_effects(self, is_held: bool) -> tuple[Samples, Samples]:
        """Return the sum of the ordinary effects and the sum of the urgent ones, and drop those that have ended."""
        ordinary = urgent = SILENCE
        for effect in self._playing:
            block = effect.samples[effect.position : effect.position + BLOCK_SIZE]
            effect.position += BLOCK_SIZE
            if effect.options.in_game and (is_held or effect.epoch != self._epoch):
                block = _Gain().apply(block, 0)
                effect.position = len(effect.samples)
            if effect.options.priority == Priority.URGENT:
                urgent = urgent + block
            else:
                ordinary = ordinary + block
        self._playing = [effect for effect in self._playing if effect.position < len(effect.samples)]
        return ordinary, urgent

    def _next_music(self, is_held: bool) -> Samples:
        wanted = self.music
        if wanted is not self._heard_music and not self._music_gain.value:
            self._heard_music = wanted
        if self._heard_music is None or (is_held and not self._music_gain.value):
            return SILENCE
        self._music_fade = 1.0 if wanted is self._heard_music else max(self._music_fade - _MUSIC_FADE, 0)
        gain = 0 if is_held else _MUSIC_GAIN * self._music_volume * self._music_fade
        return self._music_gain.apply(next(self._heard_music), gain)

    def _limited(self, coming: Samples) -> Samples:
        """Take one block and return the one before, with a gain that ends low enough for both."""
        limit = CEILING / max(float(np.abs(coming).max()), CEILING)
        block = self._limiter.apply(self._delayed, min(self._limiter.value + _RECOVERY, self._delayed_limit, limit))
        self._delayed, self._delayed_limit = coming, limit
        return block
