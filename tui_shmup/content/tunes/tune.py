"""A tune as its file gives it: voices, parts, and the order in which the parts are played."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

Waveform = Literal["pulse", "triangle", "saw", "noise"]
ECHOES = 2  # of each note of a voice that has an echo
ECHO_BEATS = 0.75  # from one to the next


class Voice(Struct, frozen=True):
    """An instrument. It plays one step at a time, so each step cuts off what is left of the last."""

    wave: Waveform
    volume: float = 0.5
    pan: float = 0.0  # from -1, the left, to 1
    pitch: int = 48  # of a hit, and the lowest note taken from a chord; all pitches are MIDI note numbers
    attack: float = 0.003  # seconds
    decay: float = 0.2
    sustain: float = 0.7  # a share of the volume
    release: float = 0.04
    gate: float = 1.0  # the share of a note's length after which it is released
    duty: float = 0.5
    cutoff: float = 6000.0  # Hz
    slide: float = 0.0  # semitones, over the decay
    vibrato: float = 0.0  # semitones
    arpeggio: float = 0.0  # notes a second
    echo: float = 0.0


class Chord(NamedTuple):
    root: int  # semitones above C
    intervals: tuple[int, ...]  # above the root: none, the third, the fifth, and perhaps a fourth note


class Tones(NamedTuple):
    """What one step of a voice's line plays."""

    pitches: tuple[int, ...] = ()
    degrees: tuple[int, ...] = ()  # of the chord of the moment: 1, 3, 5...
    whole_chord: bool = False
    hit: float = 0.0  # how hard, if it is a hit at the voice's own pitch
    glides: bool = False  # from the note before

    @property
    def needs_chord(self) -> bool:
        return self.whole_chord or bool(self.degrees)


class Step(NamedTuple):
    start: float  # beats into its line
    length: float  # with the holds that follow it
    value: Tones | Chord


class PartLine(NamedTuple):
    """What one voice, or the chords, do in one part. It repeats until the part ends."""

    bars: int
    steps: tuple[Step, ...]  # without the rests


class Part(NamedTuple):
    bars: int
    chords: PartLine | None
    lines: Mapping[str, PartLine]  # by voice


class OrderEntry(NamedTuple):
    """One playing of a part."""

    part: Part
    transpose: int  # semitones


class Tune(Struct, frozen=True):
    tempo: float  # beats a minute
    beats: int  # in a bar
    voices: Mapping[str, Voice]
    intro: tuple[OrderEntry, ...]  # played once
    order: tuple[OrderEntry, ...]  # played after the intro; for ever, if the tune is music

    def seconds_of(self, entries: tuple[OrderEntry, ...]) -> float:
        return sum(entry.part.bars for entry in entries) * self.beats * 60 / self.tempo

    @property
    def seconds(self) -> float:
        """How long it takes to play once, without the last notes' releases and echoes."""
        return self.seconds_of(self.intro + self.order)
