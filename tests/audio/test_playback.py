"""The real playback path, on miniaudio's null device. Time is counted in deliveries to the device, not by the clock."""

import math
import os

import miniaudio
import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.screen.sound import null_device, wait_until
from tests.audio.listening import PLAIN_VOICE, onset, pitch, spectrum
from tests.play.sessions import Keys
from tests.scenes import ball, make_level
from tui_shmup import Game
from tui_shmup.audio.device import BACKEND_VARIABLE
from tui_shmup.audio.session_sound import SessionSound
from tui_shmup.audio.sounds import TuneFile, built_in_effect
from tui_shmup.audio.speaker import Speaker
from tui_shmup.cli import main
from tui_shmup.play.sessions.replay_session import ReplaySession
from tui_shmup.play.sessions.session import Session

FILES = {"hum.tune": f"{PLAIN_VOICE}v: a4", "beep.tune": f"tempo 600\n{PLAIN_VOICE}v: a6"}
BEEP_TICK = 12


@pytest.fixture(scope="module")
def device():
    with null_device() as recording:
        speaker = Speaker()
        wait_until(lambda: speaker.is_open)
        yield speaker, recording
        speaker.close()


def next_sound(recording, deliveries=12):
    """Return what the device is given next, after whatever is on its way."""
    first = len(recording.deliveries) + 4
    wait_until(lambda: len(recording.deliveries) >= first + deliveries)
    return recording.samples(first)


@pytest.fixture
def play(device):
    """Start a session whose level beeps at a known tick."""
    speaker, recording = device
    started = []

    def start(**tables):
        level = make_level(ball(), cues=[{"time": BEEP_TICK / 60, "sound": "beep.tune"}], files=FILES, **tables)
        session = Session(lambda: Game(level), [Keys()])
        started.append(SessionSound(session, speaker))
        wait_until(lambda: speaker.is_ready and next_sound(recording, 1).any() == bool(tables))
        return session

    yield start
    started.pop().close()
    speaker.play_music(None)
    speaker.mixer.set_volumes(10, 10)


def test_an_effect_is_in_the_devices_buffer_within_50_ms_of_sound(device, play):
    _, recording = device
    session = play()
    session.pass_time(BEEP_TICK - 1)
    session.pass_time(1)
    first = len(recording.deliveries)
    next_sound(recording)
    assert onset(recording.samples(first)) < 0.04  # one more delivery may have been under way
    assert pitch(recording.samples(first)[:4410]) == pytest.approx(1760, abs=3)


def test_music_plays_until_a_pause_or_a_volume_of_zero(device, play):
    speaker, recording = device
    session = play(music="hum.tune")
    assert pitch(next_sound(recording)) == pytest.approx(440, abs=3)
    session.pause()
    assert not next_sound(recording).any()
    speaker.play(built_in_effect("menu_select"))
    assert next_sound(recording, 2).any()
    session.resume()
    wait_until(lambda: abs(pitch(next_sound(recording)) - 440) <= 3)
    speaker.mixer.set_volumes(0, 0)
    session.pass_time(BEEP_TICK)
    assert not next_sound(recording).any()


def test_seeking_rewinding_and_stepping_are_silent_and_play_is_heard_afterwards(device, play):
    _, recording = device
    session = play(music="hum.tune")
    session.pass_time(BEEP_TICK + 5)
    session.go_to(0)
    next_sound(recording, 1)
    first = len(recording.deliveries)
    for tick in (0, BEEP_TICK + 3, BEEP_TICK - 1):
        session.go_to(tick)
        session.continue_seek(math.inf)
    session.step(1)
    session.continue_seek(math.inf)
    session.go_to(BEEP_TICK - 2)
    session.continue_seek(math.inf)
    next_sound(recording)
    assert not recording.samples(first).any()
    session.resume()
    wait_until(lambda: next_sound(recording, 1).any())
    assert spectrum(next_sound(recording))[1760] < 1
    first = len(recording.deliveries)
    session.pass_time(2)
    next_sound(recording)
    assert spectrum(recording.samples(first)[:8820])[1760] > 50


def test_music_stops_where_a_replay_runs_out(device, play):
    speaker, recording = device
    played = play(music="hum.tune")
    played.pass_time(3)
    replay = ReplaySession(played.game.replay(), [Keys()])
    sound = SessionSound(replay, speaker)
    replay.pass_time(2)
    wait_until(lambda: next_sound(recording, 1).any())
    replay.pass_time(2)
    assert not next_sound(recording).any()
    sound.close()


def test_a_damaged_copy_of_a_built_in_tune_is_silent_and_stops_nothing(device, play):
    speaker, recording = device
    play()
    speaker.prepare([TuneFile("builtin:a.tune", b"?")])
    speaker.play_music(TuneFile("builtin:b.tune", b"?"))
    wait_until(lambda: speaker.is_ready)
    speaker.play_music(TuneFile("hum.tune", FILES["hum.tune"].encode()))
    wait_until(lambda: np.any(next_sound(recording, 1)))


@pytest.fixture
def no_device(monkeypatch):
    def complain(*_, **__):
        os.write(2, b"ALSA lib confmisc.c: cannot find card '0'\n")
        raise miniaudio.MiniaudioError("failed to init device", -401)

    monkeypatch.setattr(miniaudio, "PlaybackDevice", complain)


def test_with_no_device_a_session_plays_on_and_nothing_is_printed(no_device, capfd):
    speaker, level = Speaker(), make_level(ball(), music="hum.tune", files=FILES)
    wait_until(lambda: speaker.problem)
    session = Session(lambda: Game(level), [Keys()])
    SessionSound(session, speaker)
    assert session.pass_time(5) == 5
    speaker.close()
    os.write(2, b"later")
    assert tuple(capfd.readouterr()) == ("", "later")


def doctor(tmp_path, **environment):
    local = dict.fromkeys(("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")) | {"TUI_SHMUP_HOME": str(tmp_path)}
    return " ".join(CliRunner().invoke(main, ["doctor"], env=local | environment).output.split())


def test_doctor_says_why_there_is_no_sound(no_device, tmp_path):
    assert "because no playback device would open" in doctor(tmp_path)
    assert "started through SSH: SSH_TTY is set" in doctor(tmp_path, SSH_TTY="/dev/pts/1")
    assert "did you mean 'alsa'" in doctor(tmp_path, **{BACKEND_VARIABLE: "alsaa"})


def test_doctor_names_the_device_and_notices_the_mute(tmp_path):
    (tmp_path / "settings.toml").write_text("muted = true")
    assert "Sound yes (Null) It is turned off" in doctor(tmp_path, **{BACKEND_VARIABLE: "null"})
