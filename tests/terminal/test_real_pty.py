"""The whole program on a real pty. Each test waits for what it expects, never for a set time."""

import re
import signal
import subprocess
import sys

import pytest

from tui_shmup import load_replay

pytest.importorskip("termios")

from benchmarks.screen.terminal_pty import Emulator, PtyTerminal, Wire
from benchmarks.screen.terminal_scenes import write_bullet_scene

GAME = [sys.executable, "-m", "tui_shmup"]
INSTRUMENTED = [sys.executable, "-m", "tests.terminal.instrumented_app"]
PLAY = [*GAME, "play", "lesson", "--debug"]


def tick(terminal) -> int:
    found = re.search(r"tick (\d+)", terminal.text())
    return int(found[1]) if found else -1


def play_on(terminal, ticks=12):
    start = max(tick(terminal), 0)
    terminal.until(lambda: tick(terminal) >= start + ticks)


def agree_with_textual(terminal, dump):
    """Wait until no cell differs from Textual's own composite."""

    def agrees():
        dump.unlink(missing_ok=True)
        terminal.type(b"4")
        terminal.until(dump.exists)
        actual = terminal.emulator()
        expected = Emulator(actual.screen.columns, actual.screen.lines)
        expected.feed(b"\x1b[?7l" + dump.read_bytes())
        return actual.cells() == expected.cells()

    terminal.until(agrees)


@pytest.mark.parametrize("env", [{}, {"COLORTERM": "", "TERM": "linux"}], ids=["truecolor", "16"])
def test_no_cell_differs_from_textuals_composite_after_toasts_modals_and_resizes(tmp_path, env):
    dump = tmp_path / "composite"
    with PtyTerminal([*INSTRUMENTED, str(dump)], tmp_path, env=env) as terminal:
        terminal.until_shown("SCORE")
        steps = [(b"2", "A toast"), (b"?", "Fatal hit"), (b"\r", "SCORE"), (b"i", "HEALTH"), (b"3", "POOLS")]
        for keys, expected in steps:
            terminal.type(keys)
            terminal.until_shown(expected)
            terminal.type(b"1")
            agree_with_textual(terminal, dump)
        for size, expected in [((100, 30), "POOLS"), ((40, 10), "Needs"), ((80, 23), "POOLS")]:
            terminal.resize(*size)
            terminal.until_shown(expected)
            terminal.type(b"1")
            agree_with_textual(terminal, dump)
        assert "POOLS" in terminal.text()


@pytest.mark.parametrize(
    ("ending", "status"), [(b"qq", 0), (b"\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)], ids=str
)
def test_every_ending_restores_the_terminal_and_writes_the_replay(tmp_path, ending, status):
    record = tmp_path / "run.replay"
    with PtyTerminal([*PLAY, "--record", str(record)], tmp_path, kitty=True, wire=Wire(round_trip=0.05)) as terminal:
        play_on(terminal)
        assert "termios" in terminal.changes_left()
        if isinstance(ending, bytes):
            terminal.type(ending)
        else:
            terminal.process.send_signal(ending)
        assert terminal.until_exit() == status
        assert terminal.changes_left() == []
        assert b"^[" not in terminal.output  # the echo of an answer that came too late
    assert load_replay(record).play().tick >= 12


def test_the_game_ends_when_its_terminal_is_gone(tmp_path):
    with PtyTerminal(PLAY, tmp_path) as terminal:
        play_on(terminal)
        terminal.hang_up()
        assert terminal.process.wait(20) == 129


def test_an_internal_error_restores_the_terminal_and_is_one_line(tmp_path):
    with PtyTerminal([*INSTRUMENTED, "unused"], tmp_path) as terminal:
        terminal.until_shown("SCORE")
        terminal.type(b"9")
        assert terminal.until_exit() == 1
        assert terminal.changes_left() == []
        assert b"internal error (RuntimeError: a planted fault)" in terminal.output
        assert b"Traceback" not in terminal.output
    assert "Traceback" in (tmp_path / "crash.txt").read_text()


def test_a_mods_exception_restores_the_terminal_and_names_its_line(tmp_path):
    mod = tmp_path / "mod.py"
    mod.write_text("import tui_shmup\nclass A(tui_shmup.Behaviour):\n def on_tick(self, game): 1 / (game.tick - 3)\n")
    with PtyTerminal([*PLAY, "--mod", str(mod)], tmp_path) as terminal:
        assert terminal.until_exit() == 1
        assert terminal.changes_left() == []
        assert f"{mod}:3: ZeroDivisionError".encode() in terminal.output


def test_ctrl_z_hands_the_terminal_to_the_shell_and_fg_returns_paused(tmp_path):
    script = 'set -m; "$@"; echo "In the shell"; read -r line; fg'
    with PtyTerminal(["bash", "-c", script, "bash", *PLAY], tmp_path) as terminal:
        play_on(terminal)
        terminal.type(b"\x1a")
        terminal.until(lambda: b"In the shell" in terminal.output)
        assert terminal.changes_left() == []
        terminal.type(b"\n")
        terminal.until_shown("PAUSED")
        terminal.type(b"p")
        play_on(terminal)
        terminal.type(b"\x03")
        assert terminal.until_exit() == 0


def test_ctrl_z_with_no_shell_is_no_dead_end(tmp_path):
    with PtyTerminal(PLAY, tmp_path) as terminal:
        play_on(terminal)
        terminal.type(b"\x1a")
        terminal.until(lambda: b"Press Enter" in terminal.output)
        assert terminal.changes_left() == []
        terminal.type(b"\n")
        terminal.until_shown("PAUSED")


def test_silence_pauses_and_answers_count_back_in(tmp_path):
    with PtyTerminal(PLAY, tmp_path) as terminal:
        play_on(terminal)
        terminal.answers = False
        terminal.until_shown("CONNECTION LOST")
        terminal.answers = True
        terminal.until(lambda: b"READY" in terminal.output)
        play_on(terminal)


def test_a_slow_link_drops_decoration_and_says_so(tmp_path):
    scene = write_bullet_scene(tmp_path, 500)
    with PtyTerminal([*GAME, "play", str(scene)], tmp_path, wire=Wire(30_000, 0.08)) as terminal:
        terminal.until(lambda: b"SLOW LINK" in terminal.output)
        assert b"CONNECTION LOST" not in terminal.output


def test_a_terminal_that_never_answers_and_sends_garbage_still_plays(tmp_path):
    with PtyTerminal(PLAY, tmp_path, answers=False) as terminal:
        play_on(terminal)
        terminal.type(b"\xff\x1b[9999999u\x1b[97:65;2:3u\x1b[200~" + b"qp" * 50_000 + b"\x1b[201~\x1b[?1;2c\x1b[1;")
        play_on(terminal, 90)


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"COLORTERM": ""}, rb"[34]8;2;"),
        ({"COLORTERM": "", "TERM": "linux"}, rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, rb"[\[;](?:[349]|10)[0-8][;\d]*m"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]"),
    ],
    ids=["256", "16", "NO_COLOR", "ascii"],
)
def test_nothing_is_sent_that_the_terminal_cannot_show(tmp_path, env, forbidden):
    with PtyTerminal(GAME, tmp_path, env=env) as terminal:
        for expected, key in [("Campaign", b"\r"), ("SCORE", b"p"), ("PAUSED", b"o"), ("Steering", b"\x03")]:
            terminal.until_shown(expected)
            terminal.type(key)
        after_queries = terminal.output.partition(b"\x1b[5n")[2]
        assert not re.findall(forbidden, after_queries)


def test_the_game_also_plays_on_textuals_own_driver(tmp_path):
    with PtyTerminal(PLAY, tmp_path, env={"TEXTUAL_DRIVER": "textual.drivers.linux_driver:LinuxDriver"}) as terminal:
        play_on(terminal)
        terminal.type(b"\x03")
        assert terminal.until_exit() == 0
        assert b"\x1b[5n" not in terminal.output


def test_play_with_no_terminal_says_so_and_exits_1():
    result = subprocess.run(PLAY, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert "needs a terminal" in result.stderr


@pytest.mark.parametrize(("kitty", "releases"), [(True, "yes"), (False, "no")])
def test_doctor_reports_colours_releases_round_trip_and_size(tmp_path, kitty, releases):
    with PtyTerminal([*GAME, "doctor"], tmp_path, kitty=kitty, size=(120, 19), env={"COLORTERM": ""}) as terminal:
        assert terminal.until_exit() == 0
        report = " ".join(terminal.text().split())
        assert terminal.changes_left() == []
    assert "Colours 256 (TERM=xterm-256color) Most terminals can do more" in report
    assert f"Key releases {releases}" in report
    assert re.search(r"Round trip \d+ ms", report)
    assert "Size 120x19 Too small" in report
