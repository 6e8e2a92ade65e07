"""The game's own tunes."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from tests.audio.listening import largest_step, loudness
from tui_shmup import load_level
from tui_shmup.audio.notes import SAMPLE_RATE, notes_of, samples_in
from tui_shmup.audio.sounds import built_in_music
from tui_shmup.audio.tracks import Track
from tui_shmup.content.tunes.words import read_chord

KEYS = {
    "title": "Eb",
    "stage1": "D",
    "stage2": "Am",
    "stage3": "F#m",
    "stage4": "Cm",
    "stage5": "B",
    "stage6": "Fm",
    "boss": "Gm",
    "last_boss": "C#m",
    "ending": "F",
}
SCALES = {False: (0, 2, 4, 5, 7, 9, 11), True: (0, 2, 3, 5, 7, 8, 10, 11)}  # by whether it is minor
each_tune = pytest.mark.parametrize("name", KEYS)


@cache
def tune_named(name):
    return built_in_music(name).load()


def pitched_voices(tune):
    return [
        name for name, voice in tune.voices.items() if voice.wave != "noise" and not voice.slide and name != "anvil"
    ]


def notes_over_chords(tune):
    """Yield each pitched note of the loop, with its voice and the pitch classes of the chord at its start."""
    for entry in tune.order:
        part = entry.part
        alone = replace(tune, intro=(), order=(entry,))
        for voice in pitched_voices(tune):
            for note in notes_of(alone, voice):
                beat = (note.start / SAMPLE_RATE * tune.tempo / 60 + 0.01) % (part.chords.bars * tune.beats)
                chord = [step.value for step in part.chords.steps if step.start <= beat][-1]
                yield voice, note, {(chord.root + interval) % 12 for interval in chord.intervals}


def test_each_tune_has_its_own_key_tempo_and_melody():
    def phrases(tune):
        melody = [note.pitches[0] for note in notes_of(tune, next(iter(tune.voices)))]
        return {tuple(np.diff(melody[start : start + 9])) for start in range(len(melody) - 8)}

    tunes = list(map(tune_named, KEYS))
    assert len({tune.tempo for tune in tunes}) == len(set(KEYS.values())) == len(KEYS)
    assert not any(a & b for a, b in combinations(map(phrases, tunes), 2))


@each_tune
def test_a_tune_loops_for_45_seconds_with_bass_harmony_drums_and_a_contrast(name):
    tune = tune_named(name)
    assert tune.seconds_of(tune.order) >= 45
    assert len({note.pitches for note in notes_of(tune, "bass")}) >= 10
    assert all(len(set(pitched_voices(tune)) & set(entry.part.lines)) >= 3 for entry in tune.order)
    assert all("kick" in entry.part.lines for entry in tune.order)
    first, *others = (entry.part for entry in tune.order)
    assert any(part.chords != first.chords and first.lines.keys() - part.lines.keys() for part in others)


@each_tune
def test_the_notes_fit_the_key_and_the_chords(name):
    tonic = read_chord(KEYS[name]).root
    scale = {(tonic + degree) % 12 for degree in SCALES[KEYS[name].endswith("m")]}
    half_beat = samples_in(tune_named(name), 0.5)
    samples, in_chord, in_key = Counter(), Counter(), 0
    for voice, note, chord in notes_over_chords(tune_named(name)):
        classes = {pitch % 12 for pitch in note.pitches}
        samples[voice] += note.length
        in_chord[voice] += note.length * (classes <= chord)
        in_key += note.length * (classes <= scale)
        assert classes <= chord | scale or note.length <= half_beat + 1, "only a short note may pass outside both"
    assert in_key > 0.8 * samples.total()
    assert [voice for voice in samples if in_chord[voice] < 0.8 * samples[voice]] == []


@each_tune
def test_the_loop_point_has_no_gap_and_no_click(name):
    tune = tune_named(name)
    end = Track(tune, loops=True).loop.stop
    around = Track(tune, loops=True).render(end - 22_050, end + 22_050).reshape(-1, 2)
    assert min(loudness(piece) for piece in np.split(around, 5)) > 0.03
    assert largest_step(around[22_048:22_052]) <= largest_step(around[:22_048])


@pytest.mark.parametrize(("number", "boss"), [(1, "boss"), (6, "last_boss")])
def test_a_stage_and_its_boss_name_their_music(number, boss):
    level = load_level(f"stage{number}")
    assert level.music == built_in_music(f"stage{number}").name
    assert level.prefabs[level.goal.defeat].spec.boss.music == built_in_music(boss).name
