"""Measuring sound."""

import io
import wave

import numpy as np

from tui_shmup.audio.notes import SAMPLE_RATE
from tui_shmup.audio.tracks import Track
from tui_shmup.content.tunes.parser import parse_tune
from tui_shmup.export.clip import Clip, length_of
from tui_shmup.export.wav import encode_wav

PLAIN_VOICE = "voice v triangle sustain=1\n"
LOOP = f"tempo 240\n{PLAIN_VOICE}v: a4 e5\n"  # one second


def tune_of(text, **options):
    return parse_tune(text.encode(), "a.tune", **options)


def rendered(text, seconds, *, loops=False):
    """Rows of left and right."""
    return Track(tune_of(text), loops=loops).render(0, round(seconds * SAMPLE_RATE)).reshape(-1, 2)


def read_wav(content):
    with wave.open(io.BytesIO(content)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (2, 2, SAMPLE_RATE)
        return np.frombuffer(file.readframes(file.getnframes()), np.int16).reshape(-1, 2) / 32767


def exported(replay, start=0, end=None):
    return read_wav(encode_wav(Clip(replay, start, length_of(replay) if end is None else end)))


def between(frames, start, end):
    return frames[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]


def spectrum(frames):
    """The strength at each whole number of Hz."""
    return abs(np.fft.rfft(frames.sum(axis=1) * np.hanning(len(frames)), SAMPLE_RATE))


def pitch(frames):
    return int(spectrum(frames).argmax())


def loudness(frames):
    return float(np.sqrt(np.mean(np.square(frames))))


def onset(frames):
    """Seconds of silence at the start."""
    return np.flatnonzero(frames.any(axis=1))[0] / SAMPLE_RATE


def largest_step(frames):
    return float(abs(np.diff(frames, axis=0)).max())
