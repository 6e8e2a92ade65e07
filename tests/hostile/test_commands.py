"""What each command does with a file that it cannot use."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tui_shmup import load_replay
from tui_shmup.cli import main

BAD = {
    "binary": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "cp1252": 'format = 1\nname = "Café"'.encode("cp1252"),
    "empty": b"",
    "newer level": b"format = 2\nportals = true",
    "newer replay": b"tui-shmup replay 2\n",
    "misspelt": b"format = 1\n[[actors]]\nhelth = {}",
    "escapes": b'format = 1\n"\\u001b[2J\\u009b\\u202e" = 1',
    "raw escapes": "format = 1\nname = \x1b[2J\x9b\u202e".encode(),
    "folder": None,
}
COMMANDS = ("check", "sim", "play", "replay", "pattern", "edit")


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TUI_SHMUP_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.mark.parametrize(
    ("command", "kind"),
    [(command, kind) for command in COMMANDS for kind in BAD if (command, kind) != ("edit", "empty")],  # a new level
)
def test_a_bad_file_is_named_in_one_plain_line_and_left_as_it_is(tmp_path, command, kind):
    path = tmp_path / "mon étage \x1b[1m.toml"
    path.mkdir() if BAD[kind] is None else path.write_bytes(BAD[kind])
    result = invoke(command, path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{tmp_path}/mon étage \\x1b[1m.toml:")
    assert result.stderr.removesuffix("\n").isprintable()
    assert list(tmp_path.iterdir()) == [path]
    assert BAD[kind] is None or path.read_bytes() == BAD[kind]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["gone/a.toml", "x" * 5000 + ".toml", "loop.toml"], ids=["missing", "long", "loop"])
def test_a_name_that_leads_nowhere_is_refused(tmp_path, command, name):
    (tmp_path / "loop.toml").symlink_to("loop.toml")
    result = invoke(command, tmp_path / name)
    assert result.exit_code == 1
    assert result.stderr.startswith(str(tmp_path))


def test_record_replaces_a_replay_but_no_other_file(tmp_path):
    level = tmp_path / "level.toml"
    level.write_text("format = 1")
    result = invoke("sim", level, "--ticks", 1, "--record", level)
    assert (result.exit_code, "not a replay" in result.stderr, level.read_text()) == (1, True, "format = 1")
    for ticks in (1, 2):
        assert invoke("sim", level, "--ticks", ticks, "--record", tmp_path / "run").exit_code == 0
    assert len(load_replay(tmp_path / "run").inputs) == 2


def test_check_knows_a_settings_file_by_its_name(tmp_path):
    (tmp_path / "settings.toml").write_text("calm = true")
    assert "ok (settings)" in invoke("check", tmp_path / "settings.toml").stdout
    (tmp_path / "settings.toml").write_text("clam = true")
    result = invoke("check", tmp_path / "settings.toml")
    assert (result.exit_code, "did you mean 'calm'" in result.stderr) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdin")
def test_check_reads_a_pipe():
    command = [sys.executable, "-m", "tui_shmup", "check", "/dev/stdin"]
    assert subprocess.run(command, input=b"format = 1", capture_output=True).stdout == b"/dev/stdin: ok (level)\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_level_whose_file_name_is_no_text_plays_and_records(tmp_path):
    level = tmp_path / os.fsdecode(b"caf\xe9.toml")
    level.write_text("format = 1")
    assert invoke("sim", level, "--ticks", 3, "--record", tmp_path / "run.replay").exit_code == 0
    assert load_replay(tmp_path / "run.replay").play().level.name == "caf?"
