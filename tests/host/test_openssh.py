"""The real `ssh`, with no configuration, keys or agent but the test's own."""

import itertools
import re
import shutil
import subprocess

import pytest

from benchmarks.arcade.hosting_rig import TITLE, new_key, ssh_command
from benchmarks.screen.terminal_pty import PtyTerminal
from tests.host.helpers import board
from tui_shmup import load_replay
from tui_shmup.host.folders import Folders

pytestmark = pytest.mark.skipif(shutil.which("ssh") is None, reason="OpenSSH's ssh client is not installed")


@pytest.mark.parametrize("has_key", [True, False], ids=["key", "guest"])
def test_ssh_plays_resizes_and_quits(shared_server, tmp_path, has_key):
    key = new_key() if has_key else None
    with PtyTerminal(ssh_command(shared_server, tmp_path, key), tmp_path) as terminal:
        terminal.until_shown(TITLE)
        terminal.type(b"\r")
        terminal.until_shown("SCORE")
        terminal.resize(50, 15)
        terminal.until_shown("Needs 64x20")
        terminal.resize(100, 30)
        terminal.until(lambda: terminal.text().splitlines()[-1].strip() and "SCORE" in terminal.text())
        terminal.type(b"i")
        terminal.until(lambda: re.search(r"tick \d\d", terminal.text()))
        terminal.type(b"\x03")
        assert terminal.until_exit() == 0
        assert terminal.changes_left() == []
        assert b"38;2;" in terminal.output
        assert b"assword" not in terminal.output
    assert f"connected: {key.get_fingerprint() if key else 'guest'}" in shared_server.log


def test_plain_ssh_gets_compression(shared_server, tmp_path):
    ssh, *arguments = ssh_command(shared_server, tmp_path, None)
    assert "-C" not in arguments
    result = subprocess.run([ssh, "-v", *arguments, "scores"], capture_output=True, text=True, timeout=30, check=True)
    assert re.search("server->client .* compression: zlib@openssh.com", result.stderr)


def test_ssh_logs_in_with_a_key_and_plays_a_stage_that_is_kept_under_that_key(shared_server, tmp_path):
    key = new_key()
    keys = itertools.cycle([b"a"] * 10 + [b"d"] * 10)
    ssh, *arguments = ssh_command(shared_server, tmp_path, key)
    with PtyTerminal([ssh, "-l", "openssh", "-oPreferredAuthentications=publickey", *arguments], tmp_path) as terminal:
        terminal.until_shown(TITLE)
        terminal.type(b"\r")
        terminal.until_shown("STAGE 1")

        def steer_until_scoring():
            terminal.type(next(keys))
            return re.search(r"SCORE\W+0*[1-9]", terminal.text())

        terminal.until(steer_until_scoring, timeout=60)
        terminal.type(b"\x03")
        assert terminal.until_exit() == 0
    (entry,) = [entry for entry in board(shared_server) if entry.name == "openssh"]
    assert entry.score > 0
    (path,) = Folders(shared_server.home).player(key.get_fingerprint()).glob("replays/recent/*.replay")
    assert any(pilot_input.dx for pilot_input in load_replay(path).inputs)
