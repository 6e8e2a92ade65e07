"""Which screen is heard, who may open a device, the mute key and the bell."""

import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.play.sessions import Keys
from tests.scenes import ball, make_level
from tests.small_campaign import FIRE, WARNED, small_level
from tests.ui.small_app import choose, small_app, win_stage
from tui_shmup import Game, ShmupApp
from tui_shmup.audio.bell import Bell
from tui_shmup.audio.mixer import Mixer
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.play.sessions.replay_session import ReplaySession
from tui_shmup.play.sessions.session import Session
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.store.settings import SettingsFile


class NotingSpeaker:
    """Notes what it is asked to play."""

    is_open = True

    def __init__(self):
        self.mixer, self.music, self.effects, self.is_closed = Mixer(), None, [], False
        self.mixer.set_volumes = lambda *volumes: setattr(self, "volumes", volumes)

    def prepare(self, effects):
        list(effects)

    def play(self, sound):
        self.effects.append(Path(sound.file.name).stem)

    def play_music(self, file, occasion=None):
        self.music = file and Path(file.name).stem

    def close(self):
        self.is_closed = True


@pytest.fixture
def speaker(monkeypatch):
    noting = NotingSpeaker()
    monkeypatch.setattr("tui_shmup.audio.speaker.Speaker", lambda: noting)
    return noting


async def test_the_title_the_run_and_the_ending_are_each_heard_in_turn(tmp_path, speaker):
    async with small_app(tmp_path) as (app, pilot):
        app.sound.allow()
        await pilot.press("down")
        await choose(pilot, "Campaign")
        assert (speaker.music, speaker.effects) == (None, ["menu_move", "menu_select"])
        await pilot.press("question_mark")
        app.screen_stack[-2].run_frame(1)
        assert speaker.mixer.is_held()
        await pilot.press("escape")
        for _ in range(2):
            await win_stage(pilot)
            assert not speaker.mixer.is_held()
            await pilot.press("enter")
        assert (speaker.music, speaker.effects.count("stage_clear")) == ("ending", 2)
        await pilot.press("enter")
        assert (speaker.music, speaker.mixer.is_held()) == ("title", False)
    assert speaker.is_closed


async def test_one_key_mutes_and_the_settings_keep_the_volumes(tmp_path, speaker):
    async with small_app(tmp_path) as (app, pilot):
        app.sound.allow()
        await pilot.press("o", *["down"] * 7, "left", "down", "right", "right", "right", "escape")
        assert speaker.volumes == (7, 10)
        await choose(pilot, "Campaign")
        await pilot.press("comma")
        assert (speaker.volumes, SettingsFile(app.data_dir).load().muted) == ((0, 0), True)
        await pilot.press("comma")
        assert speaker.volumes == (7, 10)


async def test_a_headless_app_opens_no_device_and_rings_the_bell_only_if_asked(tmp_path, monkeypatch):
    monkeypatch.setattr("tui_shmup.ui.base.app.is_at_this_machine", lambda: True)
    app, rings = ShmupApp(make_level(ball(pilot={}, health={"max": 9})), data_dir=tmp_path), []
    app.bell = lambda: rings.append(app.settings)
    async with app.run_test() as pilot:
        await pilot.pause()
        for bell, muted in ((False, False), (True, True), (True, False)):
            app.change_settings(replace(app.settings, bell=bell, muted=muted))
            app.game.damage(1, 1)
            app.advance(20)
        assert (app.sound.speaker, rings) == (None, [app.settings])


RUN_AND_REPORT = """
import sys, time
from tui_shmup.cli import main
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.base.sound import AppSound

def close(sound, close=AppSound.close):
    while sound.speaker and not (sound.speaker.is_open or sound.speaker.problem):
        time.sleep(0.01)
    reports.append(f"open: {bool(sound.speaker and sound.speaker.is_open)}, miniaudio: {'miniaudio' in sys.modules}")
    close(sound)

reports, AppSound.close = [], close
BaseApp.in_arcade = sys.argv[1] == "hosted"
try:
    main(sys.argv[2:])
finally:
    print(*reports)
"""


@pytest.mark.parametrize("where", ["local", "ssh", "--kiosk", "hosted"])
def test_only_a_player_at_this_machine_gets_a_device(tmp_path, where):
    pytest.importorskip("termios")
    from benchmarks.screen.terminal_pty import PtyTerminal

    env = {"TUI_SHMUP_SOUND": "null"} | ({"SSH_CONNECTION": "127.0.0.1 1 127.0.0.1 22"} if where == "ssh" else {})
    command = [sys.executable, "-c", RUN_AND_REPORT, where, *([where] if where == "--kiosk" else [])]
    with PtyTerminal(command, tmp_path, env=env) as terminal:
        terminal.until_shown("Campaign")
        for notice in (b"Sound off", b"Sound on"):
            terminal.type(b",")
            terminal.until(lambda notice=notice: notice in terminal.output)  # it is on screen for only a second
        terminal.type(b"\x03")
        assert terminal.until_exit() == 0
        assert f"open: {where == 'local'}, miniaudio: {where == 'local'}".encode() in terminal.output


def rings_of(session):
    rings = []
    session.observe(Bell(session, lambda: True, lambda: rings.append(session.game.tick)))
    return rings


class SessionWithStatus(Session):
    status = RunStatus()


@pytest.mark.parametrize(
    ("status", "rung"),
    [
        (RunStatus(), [1, 31]),
        (RunStatus(own_pilot=0), [1]),
        (RunStatus(own_pilot=1), [31]),
        (RunStatus(is_watched_live=True), []),
        (RunStatus(autopilot=True), []),
    ],
)
def test_the_bell_rings_for_the_players_own_ship(status, rung):
    level = make_level(*(ball(x, pilot={}, health={"max": 3}) for x in (-3, 3)), ball(health={"max": 3}))
    session = SessionWithStatus(lambda: Game(level), [Keys(), Keys()])
    session.status = status
    rings = rings_of(session)
    for actor in (1, 2, 3):
        session.game.damage(actor, 1)
        session.pass_time(30)
    assert rings == rung


def test_the_bell_rings_once_for_a_warning_and_not_in_its_replay():
    level, keys = level_from_files("a.toml", {"a.toml": small_level("A").encode()}), Keys()
    keys.input = FIRE
    session = Session(lambda: Game(level), [keys])
    rings = rings_of(session)
    session.pass_time(WARNED + 30)
    replay = ReplaySession(session.game.replay(), [keys])
    rings_in_replay = rings_of(replay)
    replay.pass_time(WARNED + 30)
    assert (rings, rings_in_replay) == ([120], [])
