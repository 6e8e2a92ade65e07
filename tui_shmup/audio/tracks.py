"""A tune as sound, rendered a piece at a time.

Any stretch of a track is the sum of the notes that overlap it, and depends on no other stretch. So music needs no
buffer of its whole length, and its loop has no seam: the last notes of one round ring on into the next.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from tui_shmup.audio.notes import SAMPLE_RATE, Note, notes_of, samples_in
from tui_shmup.audio.synth import CUT_SAMPLES, Samples, sounding_length, synthesise
from tui_shmup.content import limits
from tui_shmup.content.tunes.tune import ECHO_BEATS, ECHOES, OrderEntry, Tune, Voice

_CACHED_SAMPLES = 12_000_000  # of synthesised notes: enough for the longest note of every voice at once
_ECHO_PAN = 0.7


class _Tap(NamedTuple):
    """One hearing of a voice's notes: the direct one, or an echo."""

    delay: int  # samples
    left: float
    right: float


class _VoiceNotes:
    """One voice's notes, each with the number of samples for which it sounds."""

    def __init__(self, tune: Tune, name: str, loop: range | None) -> None:
        self.voice = tune.voices[name]
        self.taps = _taps(tune, self.voice)
        self._loop = loop
        self._notes = notes_of(tune, name)
        self._starts = [note.start for note in self._notes]
        self._first_looped = bisect_left(self._starts, loop.start) if loop else len(self._notes)
        next_round = [start + len(loop or ()) for start in self._starts[self._first_looped :][:1]]
        self._lengths = [sounding_length(self.voice, note) for note in self._notes]
        for index, following in enumerate([*self._starts, *next_round][1:]):
            self._lengths[index] = min(self._lengths[index], following - self._starts[index] + CUT_SAMPLES)
        self._longest = max(self._lengths, default=0)

    @property
    def end(self) -> int:
        """The sample at which the last echo of the first round is over."""
        return self._starts[-1] + self._lengths[-1] + self.taps[-1].delay if self._notes else 0

    def notes_between(self, start: int, end: int) -> Iterator[tuple[int, Note, int]]:
        """Yield the notes that sound between two samples, each with its start before it and its length after."""
        earliest = start - self._longest
        for offset, first in self._rounds(earliest, end):
            stop = bisect_left(self._starts, end - offset)
            for index in range(bisect_left(self._starts, earliest - offset, first), stop):
                if offset + self._starts[index] + self._lengths[index] > start:
                    yield offset + self._starts[index], self._notes[index], self._lengths[index]

    def _rounds(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Yield the delay and the first note of each round in which a note may start between two samples."""
        yield 0, 0
        if loop := self._loop:
            for number in range(max((start - loop.start) // len(loop), 1), (end - loop.start) // len(loop) + 1):
                yield number * len(loop), self._first_looped


class Track:
    """Renders one tune. Use it from one thread at a time."""

    def __init__(self, tune: Tune, *, loops: bool, rest: Callable[[], None] = lambda: None) -> None:
        """`rest` is called between pieces of work, so that a thread can give way to others."""
        self.loop = range(_samples_of(tune, tune.intro), _samples_of(tune, tune.intro + tune.order))
        self._voices = []
        for name in tune.voices:
            rest()
            self._voices.append(_VoiceNotes(tune, name, self.loop if loops else None))
        self._cache: dict[tuple[Voice, Note, int], Samples] = {}  # the longest unused first
        self._cached_samples = 0

    @property
    def end(self) -> int:
        """The sample at which a track that does not loop falls silent."""
        return max((notes.end for notes in self._voices), default=0)

    def render(self, start: int, end: int) -> Samples:
        """Return the samples between two moments, left and right by turns."""
        left, right = np.zeros((2, end - start), np.float32)
        for notes in self._voices:
            for tap in notes.taps:
                for note_start, note, length in notes.notes_between(start - tap.delay, end - tap.delay):
                    offset = note_start + tap.delay - start
                    heard = self._samples(notes.voice, note, length)[max(-offset, 0) : end - start - offset]
                    place = slice(max(offset, 0), max(offset, 0) + len(heard))
                    left[place] += heard * tap.left
                    right[place] += heard * tap.right
        return np.column_stack([left, right]).ravel()

    def _samples(self, voice: Voice, note: Note, length: int) -> Samples:
        key = voice, note._replace(start=0), length
        samples = self._cache.pop(key, None)
        if samples is None:
            samples = synthesise(voice, note, length)
            self._cached_samples += length
        while self._cache and self._cached_samples > _CACHED_SAMPLES:
            self._cached_samples -= len(self._cache.pop(next(iter(self._cache))))
        self._cache[key] = samples
        return samples


def render_effect(tune: Tune) -> Samples:
    """Play a tune once, left and right by turns. Echoes that outlast the limit on an effect are faded out."""
    track = Track(tune, loops=False)
    most = (limits.EFFECT_SECONDS + 1) * SAMPLE_RATE
    samples = track.render(0, min(track.end, most))
    if track.end > most:
        samples[-SAMPLE_RATE:] *= np.linspace(1, 0, SAMPLE_RATE, dtype=np.float32)
    return samples


def pan_gains(pan: float) -> tuple[float, float]:
    """Return the left and right gains that keep the power constant, from -1 to 1. Both are 1 in the middle."""
    return math.sqrt(1 - pan), math.sqrt(1 + pan)


def _taps(tune: Tune, voice: Voice) -> list[_Tap]:
    """List the direct sound, and then any echoes, which come from each side in turn."""
    taps = [_Tap(0, *pan_gains(voice.pan))]
    side = -_ECHO_PAN if voice.pan > 0 else _ECHO_PAN
    for number in range(1, ECHOES + 1 if voice.echo else 0):
        left, right = pan_gains(side if number % 2 else -side)
        taps.append(_Tap(samples_in(tune, number * ECHO_BEATS), left * voice.echo**number, right * voice.echo**number))
    return taps


def _samples_of(tune: Tune, entries: tuple[OrderEntry, ...]) -> int:
    return samples_in(tune, sum(entry.part.bars for entry in entries) * tune.beats)
