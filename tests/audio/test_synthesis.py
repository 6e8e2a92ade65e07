"""The synthesiser and the mixer."""

from itertools import repeat

import numpy as np
import pytest

from tests.audio.listening import PLAIN_VOICE, between, largest_step, loudness, pitch, rendered, spectrum, tune_of
from tui_shmup.audio.mixer import BLOCK_SIZE, BLOCKS_IN_A_SECOND, CEILING, EffectOptions, Mixer, Priority
from tui_shmup.audio.sounds import EFFECT_OPTIONS, built_in_effect
from tui_shmup.audio.tracks import Track, render_effect
from tui_shmup.content.sources import BUILT_IN_FOLDER


@pytest.mark.parametrize("wave", ["pulse", "triangle", "saw"])
@pytest.mark.parametrize(("note", "hertz"), [("a1", 55), ("c4", 262), ("a7", 3520)])
def test_a_note_is_in_tune(wave, note, hertz):
    assert pitch(rendered(f"voice v {wave}\nv: {note}", 1)) == hertz


def test_a_high_note_has_nothing_but_its_harmonics():
    strengths = spectrum(between(rendered("voice v saw sustain=1 cutoff=20000\nv: a7", 1.1), 0.1, 1.1))
    between_harmonics = abs((np.arange(len(strengths)) + 1760) % 3520 - 1760) > 30
    assert strengths[between_harmonics].max() < strengths.max() / 1000


def test_noise_has_a_pitch():
    low, high = (spectrum(rendered(f"voice v noise\nv: {note}", 0.5)) ** 2 for note in ("a3", "a8"))
    assert low[:1000].sum() > 0.9 * low.sum() and high[1000:].sum() > 0.9 * high.sum()


def test_slides_glides_and_arpeggios_move_the_pitch():
    slide = rendered("voice v triangle slide=-12 decay=.3 sustain=1\nv: a5", 1)
    assert pitch(between(slide, 0, 0.02)) > 800 and pitch(between(slide, 0.4, 1)) == 440
    glide = rendered(f"{PLAIN_VOICE}v: a5 ~a6", 2)
    assert pitch(between(glide, 1.005, 1.025)) < 1200 and pitch(between(glide, 1.1, 2)) == 1760
    arpeggio = rendered("voice v triangle arpeggio=2\nv: a4+a5", 1)
    assert [pitch(half) for half in np.split(arpeggio, 2)] == [440, 880]


def test_the_envelope_rises_decays_sustains_and_is_released():
    sound = rendered("voice v triangle attack=.2 decay=.2 sustain=.5 gate=.5 release=.1\nv: a5", 1.5)
    levels = [loudness(between(sound, at - 0.005, at + 0.005)) / 0.125 for at in (0.1, 0.2, 0.7, 1.11)]
    assert levels == pytest.approx([0.5, 1, 0.5, 0], abs=0.03)


def test_a_track_is_the_same_in_any_pieces_and_in_every_round():
    text = "tempo 480\nvoice v saw release=2 echo=.5\npart a\nv: c4\npart b\nv: e4 . g4 .\nintro a\norder b"
    whole = rendered(text, 2.5, loops=True)
    track = Track(tune_of(text), loops=True)
    pieces = np.concatenate([track.render(start, start + 1050) for start in range(0, len(whole), 1050)])
    assert np.array_equal(pieces, whole.ravel())
    assert np.array_equal(between(whole, 1, 1.5), between(whole, 2, 2.5))


def test_every_effect_has_a_file_and_starts_and_ends_in_silence():
    assert {path.stem for path in (BUILT_IN_FOLDER / "sound" / "effects").iterdir()} == set(EFFECT_OPTIONS)
    for name in EFFECT_OPTIONS:
        tune = built_in_effect(name).file.load()
        samples = render_effect(tune)
        assert tune.seconds <= 5 and abs(samples).max() > 0.1
        assert not samples[:2].any() and not samples[-2:].any()


def tone(note, volume=1):
    return render_effect(tune_of(f"voice v triangle sustain=1 volume={volume}\nv: {note} ."))


def mixed(mixer, seconds):
    return np.concatenate([mixer.next_block() for _ in range(round(seconds * BLOCKS_IN_A_SECOND))]).reshape(-1, 2)


def test_a_hundred_different_effects_neither_clip_nor_hide_an_urgent_one():
    mixer, crowd = Mixer(), tone("a3")
    for key in range(100):
        mixer.play(key, crowd, EffectOptions(priority=Priority.IMPORTANT))
    before = mixed(mixer, 0.2)
    mixer.play("damage", tone("a6"), EffectOptions(priority=Priority.URGENT))
    after = mixed(mixer, 0.2)
    assert max(abs(before).max(), abs(after).max()) <= CEILING + 1e-6
    assert spectrum(after)[1760] > 0.1 * spectrum(after)[220]
    assert largest_step(before) < 0.05


def test_routine_effects_give_way_and_one_effect_is_not_repeated_at_once():
    def loudness_of(keys, priority):
        mixer = Mixer()
        for key in keys:
            mixer.play(key, quiet, EffectOptions(priority=priority))
        return loudness(mixed(mixer, 0.1))

    quiet = tone("a4", 0.05)
    one = loudness_of([0], Priority.ROUTINE)
    assert loudness_of([0] * 50, Priority.NOTABLE) == one
    assert loudness_of(range(50), Priority.ROUTINE) == pytest.approx(8 * one)


def test_holding_and_changing_the_music_or_its_volume_makes_no_click():
    mixer, steady = Mixer(), np.full(BLOCK_SIZE, 0.5, np.float32)
    changes = (
        lambda: setattr(mixer, "music", repeat(steady)),
        lambda: setattr(mixer, "is_held", lambda: True),
        lambda: setattr(mixer, "is_held", lambda: False),
        lambda: mixer.set_volumes(5, 10),
        lambda: setattr(mixer, "music", repeat(-steady)),
        lambda: mixer.set_volumes(0, 10),
    )
    stretches = []
    for change in changes:
        change()
        stretches.append(mixed(mixer, 0.5))
    assert [stretch[-1, 0] for stretch in stretches] == pytest.approx([0.35, 0, 0.35, 0.0875, -0.0875, 0])
    assert largest_step(np.concatenate(stretches)) < 0.002
