"""Synthesising one note.

A note must be in tune, must not alias, and must start and end at silence, so that notes can be added together anywhere
without a click. It is a wavetable read at a changing speed, times an envelope. A tone's table is one cycle, built from
only the harmonics that fit below the Nyquist frequency at that pitch. The table for noise is a long stretch of a wide
band of noise, so that noise has a pitch too: high for a cymbal, and low for an explosion.
"""

import math
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from tui_shmup.audio.score import SAMPLE_RATE, Note
from tui_shmup.content.tunes.tune import Voice, Wave

Samples = NDArray[np.float32]  # from -1 to 1; one channel, or left and right by turns
_Curve = NDArray[np.float64]

CUT_SAMPLES = 176  # 4 ms, over which a note fades when the voice's next one starts
_FULL_VOLUME = 0.25  # the root mean square of a voice at volume 1
_HIGHEST_FREQUENCY = 18_000.0
_CYCLE = 8_192  # samples in a tone's table
_MOST_HARMONICS = 128
_NOISE_LENGTH = 2**17
_NOISE_CYCLE = 16  # samples in one cycle of the band's middle frequency
_NOISE_OCTAVES = 1.0  # the band's standard deviation
_GLIDE_SECONDS = 0.07
_VIBRATO_RATE = 5.5  # Hz
_VIBRATO_DELAY = 0.15  # seconds; it then deepens over as long again, so short notes stay plain


def frequency_of(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def sounding_length(voice: Voice, note: Note) -> int:
    """Return how many samples a note lasts, if no other cuts it off."""
    seconds = _released_at(voice, note) + voice.release if voice.sustain else voice.attack + voice.decay
    return max(round(seconds * SAMPLE_RATE), CUT_SAMPLES)


def synthesise(voice: Voice, note: Note, length: int) -> Samples:
    """Return the first `length` samples of a note, in one channel, fading to nothing at their end."""
    time = np.arange(length) / SAMPLE_RATE
    decaying = np.clip(1 - (time - voice.attack) / voice.decay, 0, 1) ** 2  # from 1 to 0
    bend = _bend(voice, note, time, decaying)
    if voice.arpeggio and len(note.pitches) > 1:
        turns = (time * voice.arpeggio).astype(np.intp) % len(note.pitches)
        wave = _oscillate(voice, np.take(note.pitches, turns) + bend)
    else:
        wave = np.sum([_oscillate(voice, pitch + bend) for pitch in note.pitches], axis=0)
        wave /= math.sqrt(len(note.pitches))

    envelope = np.minimum(time / voice.attack, 1) * (voice.sustain + (1 - voice.sustain) * decaying)
    if voice.sustain:  # without one, it is a drum or a bell, which rings on whatever its written length
        envelope *= np.clip(1 - (time - _released_at(voice, note)) / voice.release, 0, 1) ** 2
    envelope[-CUT_SAMPLES:] *= np.linspace(1, 0, CUT_SAMPLES)
    samples: Samples = (wave * envelope * (_FULL_VOLUME * voice.volume * note.loudness)).astype(np.float32)
    return samples


def _released_at(voice: Voice, note: Note) -> float:
    return note.length * voice.gate / SAMPLE_RATE


def _bend(voice: Voice, note: Note, time: _Curve, decaying: _Curve) -> _Curve:
    """Return how many semitones the pitch is from the written one, at each sample."""
    bend = voice.slide * (1 - decaying)
    if note.glides_from is not None:
        bend += (note.glides_from - note.pitches[0]) * np.maximum(1 - time / _GLIDE_SECONDS, 0)
    if voice.vibrato and time[-1] > _VIBRATO_DELAY:
        depth = voice.vibrato * np.clip(time / _VIBRATO_DELAY - 1, 0, 1)
        bend += depth * np.sin(time * (2 * math.pi * _VIBRATO_RATE))
    return bend


def _oscillate(voice: Voice, pitches: _Curve) -> _Curve:
    frequencies = np.minimum(frequency_of(0) * np.exp2(pitches / 12), _HIGHEST_FREQUENCY)
    cycles = np.cumsum(frequencies) / SAMPLE_RATE
    if voice.wave == "noise":
        table, position = _noise_table(), cycles * _NOISE_CYCLE
    else:
        table, position = _tone_table(voice.wave, voice.duty, voice.cutoff, math.ceil(pitches.max())), cycles * _CYCLE
    whole = position.astype(np.intp)
    before, after = table.take(whole & (len(table) - 1)), table.take((whole + 1) & (len(table) - 1))
    wave: _Curve = before + (after - before) * (position - whole)
    return wave


@lru_cache(maxsize=256)
def _tone_table(wave: Wave, duty: float, cutoff: float, highest_pitch: int) -> Samples:
    """Build one cycle with a root mean square of 1, for pitches up to this one."""
    frequency = frequency_of(highest_pitch)
    harmonics = np.arange(1, min(max(int(_HIGHEST_FREQUENCY / frequency), 1), _MOST_HARMONICS) + 1)
    if wave == "pulse":
        amplitudes = np.sin(math.pi * duty * harmonics) / harmonics + 0j
    elif wave == "saw":
        amplitudes = 1j / harmonics
    else:
        amplitudes = 1j * np.sin(math.pi / 2 * harmonics) / harmonics**2
    amplitudes /= np.sqrt(1 + (harmonics * frequency / cutoff) ** 4)  # a low-pass filter of 12 dB an octave
    return _normalised(np.fft.irfft(np.concatenate([[0], amplitudes]), _CYCLE))


@cache
def _noise_table() -> Samples:
    bins = np.arange(1, _NOISE_LENGTH // 2 + 1)
    octaves = np.log2(bins * _NOISE_CYCLE / _NOISE_LENGTH)
    amplitudes = np.exp(-0.25 * (octaves / _NOISE_OCTAVES) ** 2) / np.sqrt(bins)
    phases = np.random.default_rng(0).random(len(bins)) * 2 * math.pi
    return _normalised(np.fft.irfft(np.concatenate([[0], amplitudes * np.exp(1j * phases)])))


def _normalised(table: _Curve) -> Samples:
    normalised: Samples = (table / np.sqrt(np.mean(table**2))).astype(np.float32)
    return normalised
