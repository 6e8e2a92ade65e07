"""Reading the single words of a tune file. Each function raises ValueError with advice for the author."""

import re
from functools import lru_cache

from tui_shmup.content import limits
from tui_shmup.content.errors import suggestion
from tui_shmup.content.tunes.tune import Chord, Tones

_LETTERS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}
_QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "dim": (0, 3, 6),
    "dim7": (0, 3, 6, 9),
    "m7b5": (0, 3, 6, 10),
    "aug": (0, 4, 8),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
}
_DEGREES = ("1", "3", "5", "7", "8", "10", "12", "15")
_HITS = {"x": 1.0, "o": 0.45}
_VOICE_RANGES = {
    "volume": (0, 1),
    "pan": (-1, 1),
    "attack": (0.001, 4),
    "decay": (0.005, 4),
    "sustain": (0, 1),
    "release": (0.005, 4),
    "gate": (0.1, 1),
    "duty": (0.05, 0.95),
    "cutoff": (100, 20_000),
    "slide": (-60, 60),
    "vibrato": (0, 12),
    "arpeggio": (0, 100),
    "echo": (0, 0.8),
}
_PITCH = re.compile(r"([a-g])([#b]?)([0-9])")
_CHORD = re.compile(r"([A-G])([#b]?)(.*)")
_NUMBER = re.compile(r"[-+]?([0-9]{1,9}(\.[0-9]{0,20})?|\.[0-9]{1,20})")


def read_number(word: str, what: str, least: float, most: float) -> float:
    if not (_NUMBER.fullmatch(word) and least <= float(word) <= most):
        raise ValueError(f"{what} must be a number from {least:g} to {most:g}, not {word!r}")
    return float(word)


def read_pitch(word: str) -> int:
    """Return the MIDI number of a note such as `c4`, which is middle C and 60."""
    match = _PITCH.fullmatch(word.lower())
    if not match:
        raise ValueError(f"{word!r} is not a note; write a letter, any # or b, and an octave, as in c4 or f#5")
    return _LETTERS[match[1]] + _ACCIDENTALS[match[2]] + 12 * (int(match[3]) + 1)


def read_setting(word: str) -> tuple[str, float]:
    """Return the name and the value of a voice's setting, such as `volume=0.5`."""
    name, equals, value = word.partition("=")
    if name != "pitch" and name not in _VOICE_RANGES:
        raise ValueError(f"unknown setting {name!r}; {suggestion(name, ['pitch', *_VOICE_RANGES])}")
    if not (equals and value):
        raise ValueError(f"write {name}=VALUE, with no spaces")
    return name, read_pitch(value) if name == "pitch" else read_number(value, name, *_VOICE_RANGES[name])


def read_chord(word: str) -> Chord:
    match = _CHORD.fullmatch(word)
    if not match or match[3] not in _QUALITIES:
        endings = ", ".join(filter(None, _QUALITIES))
        raise ValueError(f"{word!r} is not a chord; write a capital letter, any # or b, and perhaps one of {endings}")
    return Chord((_LETTERS[match[1].lower()] + _ACCIDENTALS[match[2]]) % 12, _QUALITIES[match[3]])


@lru_cache(maxsize=512)
def read_tones(word: str) -> Tones:
    """Read a step of a voice's line that is neither a rest nor a hold."""
    if word in _HITS:
        return Tones(hit=_HITS[word])
    if word == "*":
        return Tones(whole_chord=True)
    names = word.removeprefix("~").split("+")
    if len(names) > limits.CHORD_NOTES:
        raise ValueError(f"a step may have at most {limits.CHORD_NOTES} notes")
    for name in names:
        if name.isdigit() and name not in _DEGREES:
            raise ValueError(f"{name!r} is not a degree of a chord; choose from {', '.join(_DEGREES)}")
    return Tones(
        pitches=tuple(read_pitch(name) for name in names if name not in _DEGREES),
        degrees=tuple(int(name) for name in names if name in _DEGREES),
        glides=word.startswith("~"),
    )
