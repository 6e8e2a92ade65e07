"""Synthesising one note.

A note must be in tune, must not alias, and must start and end at silence, so that notes can be added together anywhere
without a click. It is a wavetable read at a changing speed, times an envelope. A tone's table is one cycle, built from
only the harmonics that fit below the Nyquist frequency at that pitch. The table for noise is a long stretch of a wide
band of noise, so that noise has a pitch too: high for a cymbal, and low for an explosion.
"""

import math
import random
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tui_shmup.audio.notes import SAMPLE_RATE, Note
from tui_shmup.content.tunes.tune import Voice, Waveform

Samples = NDArray[np.float32]  # from -1 to 1; one channel, or left and right by turns
_Curve = NDArray[Any]  # 32-bit floats too, which numpy's annotations lose track of

CUT_SAMPLES = 176  # 4 ms, over which a note fades when the voice's next one starts
_CUT = np.linspace(1, 0, CUT_SAMPLES, dtype=np.float32)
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
    time = np.arange(length, dtype=np.float32) / SAMPLE_RATE
    decaying = _falling(time, voice.attack, voice.decay)
    bend = _bend(voice, note, time, decaying)
    pitches = note.pitches
    if voice.arpeggio:
        turns = (time * voice.arpeggio).astype(np.intp) % len(pitches)
        bend += np.array(pitches, np.float32).take(turns) - pitches[0]
        pitches = pitches[:1]
    ratios, highest_bend = np.exp2(bend / 12), math.ceil(bend.max())
    samples = np.zeros(length, np.float32)
    for pitch in pitches:
        samples += _oscillate(voice, ratios * frequency_of(pitch), pitch + highest_bend)

    samples *= np.minimum(time / voice.attack, 1) * (voice.sustain + (1 - voice.sustain) * decaying)
    if voice.sustain:  # without one, it is a drum or a bell, which rings on whatever its written length
        samples *= _falling(time, _released_at(voice, note), voice.release)
    samples[-CUT_SAMPLES:] *= _CUT
    samples *= _FULL_VOLUME * voice.volume * note.loudness / math.sqrt(len(pitches))
    return samples


def _released_at(voice: Voice, note: Note) -> float:
    return note.length * voice.gate / SAMPLE_RATE


def _falling(time: _Curve, start: float, seconds: float) -> _Curve:
    """Return a curve that is 1 until `start`, and then falls to 0, quickly at first."""
    curve: _Curve = np.square(np.clip(1 - (time - start) / seconds, 0, 1))
    return curve


def _bend(voice: Voice, note: Note, time: _Curve, decaying: _Curve) -> _Curve:
    """Return how many semitones the pitch is from the written one, at each sample."""
    bend: _Curve = voice.slide * (1 - decaying)
    if note.glides_from is not None:
        bend += (note.glides_from - note.pitches[0]) * np.maximum(1 - time / _GLIDE_SECONDS, 0)
    if voice.vibrato and time[-1] > _VIBRATO_DELAY:
        depth = voice.vibrato * np.clip(time / _VIBRATO_DELAY - 1, 0, 1)
        bend += depth * np.sin(time * (2 * math.pi * _VIBRATO_RATE))
    return bend


def _oscillate(voice: Voice, frequencies: _Curve, highest_pitch: int) -> _Curve:
    """Read a table at these frequencies. The place in it is a 32-bit fraction, which wraps round by itself."""
    if voice.wave == "noise":
        table, cycles = _noise_table(), _NOISE_LENGTH // _NOISE_CYCLE
    else:
        table, cycles = _tone_table(voice.wave, voice.duty, voice.cutoff, highest_pitch), 1
    steps = np.minimum(frequencies, _HIGHEST_FREQUENCY) * (2**32 / cycles / SAMPLE_RATE)
    places = np.cumsum(steps.astype(np.uint32), dtype=np.uint32)
    fraction_bits = 33 - len(table).bit_length()
    indexes = (places >> fraction_bits).astype(np.intp)
    samples = table.take(indexes)
    if voice.wave == "noise":  # a tone's table is fine enough without interpolation
        fractions = (places & (2**fraction_bits - 1)).astype(np.float32) / 2**fraction_bits
        samples += (table.take(indexes + 1, mode="wrap") - samples) * fractions
    return samples


@lru_cache(maxsize=256)
def _tone_table(wave: Waveform, duty: float, cutoff: float, highest_pitch: int) -> Samples:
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
    phases = np.frombuffer(random.Random(0).randbytes(len(bins)), np.uint8) * (2 * math.pi / 256)
    return _normalised(np.fft.irfft(np.concatenate([[0], amplitudes * np.exp(1j * phases)])))


def _normalised(table: NDArray[np.float64]) -> Samples:
    normalised: Samples = (table / np.sqrt(np.mean(table**2))).astype(np.float32)
    return normalised
