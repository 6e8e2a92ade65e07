"""Writing a tune out as notes: repeats unrolled, chords turned into pitches, and beats into samples."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tui_shmup.content.tunes.tune import Chord, OrderEntry, Part, PartLine, Step, Tones, Tune, Voice

SAMPLE_RATE = 44_100
_OCTAVE = 12
# For each degree, which of the chord's intervals it is, and how many octaves higher.
_DEGREES = {1: (0, 0), 3: (1, 0), 5: (2, 0), 7: (3, 0), 8: (0, 1), 10: (1, 1), 12: (2, 1), 15: (0, 2)}


class Note(NamedTuple):
    start: int  # samples into the tune
    length: int  # as written
    pitches: tuple[int, ...]
    loudness: float  # from 0 to 1
    glides_from: int | None  # a pitch


def samples_in(tune: Tune, beats: float) -> int:
    return round(beats * 60 / tune.tempo * SAMPLE_RATE)


def notes_of(tune: Tune, name: str) -> list[Note]:
    """List what one voice plays in the intro and once through the order, by time."""
    voice = tune.voices[name]
    notes: list[Note] = []
    beat = 0
    for entry in tune.intro + tune.order:
        for step, chord in _steps_of(entry.part, name, tune.beats):
            tones = step.value
            assert isinstance(tones, Tones)
            glides_from = notes[-1].pitches[0] if tones.glides and notes else None
            pitches = _pitches(tones, voice, chord, entry)
            start, length = samples_in(tune, beat + step.start), samples_in(tune, step.length)
            notes.append(Note(start, length, pitches, tones.hit or 1.0, glides_from))
        beat += entry.part.bars * tune.beats
    return notes


def _steps_of(part: Part, name: str, beats: int) -> Iterator[tuple[Step, Chord | None]]:
    """Yield each step of a voice's line as it repeats through a part, with the chord under it."""
    line = part.lines.get(name)
    if line is None:
        return
    chord_starts = [step.start for step in part.chords.steps] if part.chords else []
    for bar in range(0, part.bars, line.bars):
        for step in line.steps:
            start = bar * beats + step.start
            yield step._replace(start=start), _chord_at(part.chords, chord_starts, start, beats)


def _chord_at(chords: PartLine | None, starts: list[float], beat: float, beats: int) -> Chord | None:
    if chords is None:
        return None
    just_after = (beat + 1e-6) % (chords.bars * beats)  # since thirds of a beat are not exact
    chord = chords.steps[bisect_right(starts, just_after) - 1].value
    assert isinstance(chord, Chord)
    return chord


def _pitches(tones: Tones, voice: Voice, chord: Chord | None, entry: OrderEntry) -> tuple[int, ...]:
    if tones.hit:
        return (voice.pitch,)
    pitches = [pitch + entry.transpose for pitch in tones.pitches]
    if chord:
        root = chord.root + entry.transpose
        if tones.whole_chord:
            pitches += sorted(_lowest_from(voice.pitch, root + interval) for interval in chord.intervals)
        intervals = (*chord.intervals, _OCTAVE)  # so a chord of three notes has the octave for a seventh
        for index, octaves in map(_DEGREES.__getitem__, tones.degrees):
            pitches.append(_lowest_from(voice.pitch, root) + intervals[index] + octaves * _OCTAVE)
    return tuple(pitches)


def _lowest_from(floor: int, pitch: int) -> int:
    """Move a pitch by octaves to the lowest that is not below `floor`."""
    return floor + (pitch - floor) % _OCTAVE
