"""Kinds of terminal and keyboard, each against the whole program on a real pty."""

import re
import subprocess
import threading
from itertools import groupby

import pytest

from tui_shmup import load_replay
from tui_shmup.ui.controls.schemes import PIXEL

pytest.importorskip("termios")

from benchmarks.screen.terminal_pty import PtyTerminal, Wire, terminal_replies
from tests.terminal.test_real_pty import GAME, PLAY, play_on

XTERM = {"TERM": "xterm", "COLORTERM": ""}
KITTY = terminal_replies("kitty(0.42.0)", truecolor=True)
OCTANT = re.compile("[\U0001cd00-\U0001cde5]")


def picture(terminal) -> bytes:
    """Return all that was sent after the first batch of queries."""
    return terminal.output.partition(b"\x1b[5n")[2]


def test_the_first_frame_suits_the_answers_and_leaving_without_an_alternate_screen_is_clean(tmp_path):
    with PtyTerminal(PLAY, tmp_path, env=XTERM, replies=KITTY, wire=Wire(round_trip=0.05)) as terminal:
        play_on(terminal)
        terminal.until(lambda: OCTANT.search(picture(terminal).decode(errors="ignore")))
        assert b"38;2;" in picture(terminal)
        assert b"\x1b[>q" not in picture(terminal)
        terminal.type(b"\x03")
        assert terminal.until_exit() == 0
        screen = terminal.emulator().screen  # like mosh, it has only one
        assert (terminal.text().strip(), screen.cursor.x, screen.cursor.y) == ("", 0, 0)
        assert {cell[2] for row in terminal.emulator().cells() for cell in row} == {"default"}


def test_gnu_screen_gets_neither_truecolor_nor_octants(tmp_path):
    with PtyTerminal(PLAY, tmp_path, env={"TERM": "screen.xterm-256color", "STY": "1.pts-0"}) as terminal:
        play_on(terminal)
        assert b"8;2;" not in terminal.output
        assert not OCTANT.search(terminal.output.decode(errors="ignore"))


def test_a_terminal_with_wide_blocks_gets_ascii_on_every_screen(tmp_path):
    steps = [("Campaign", b"\r"), ("SCORE", b"p"), ("PAUSED", b"o"), ("Characters", b"o"), ("PAUSED", b"?")]
    with PtyTerminal(GAME, tmp_path, replies=terminal_replies(width=2)) as terminal:
        for expected, key in [*steps, ("Graze", b"\r"), ("PAUSED", b"i"), ("HEALTH", b"\x03")]:
            terminal.until_shown(expected)
            terminal.type(key)
        assert picture(terminal).isascii()


def test_answers_that_come_after_the_first_frame_repaint_it_and_press_no_keys(tmp_path):
    with PtyTerminal(PLAY, tmp_path, answers=False) as terminal:
        play_on(terminal)
        assert not terminal.text().isascii()
        terminal.type(b"\x1bP>|qq")
        play_on(terminal, 40)  # longer than the wait for the rest of a sequence
        terminal.type(b"pqq\x1b\\" + b"\x1b[1;3R" * 4 + b"\x1b[0n")
        terminal.until(lambda: terminal.text().isascii())
        terminal.answers = True
        play_on(terminal)


def test_doctor_shows_the_answers_and_leaves_no_trace_of_the_queries(tmp_path):
    with PtyTerminal([*GAME, "doctor"], tmp_path, env=XTERM, replies=KITTY, kitty=True) as terminal:
        assert terminal.until_exit() == 0
        report = " ".join(terminal.text().split())
    assert report.startswith("Terminal kitty(0.42.0) Colours truecolor (the terminal says so) Characters octants")
    assert "Ctrl+Shift+Delete" in report


def flight(tmp_path, steps, **options):
    """Type each step's keys and let its ticks pass. Return the runs of equal signs of (dx, dy), and the inputs."""
    record = tmp_path / "run.replay"
    with PtyTerminal([*PLAY, "--record", str(record)], tmp_path, **options) as terminal:
        play_on(terminal)
        for keys, ticks in steps:
            terminal.type(keys)
            # The screen lags behind the game. Only its second change is sure to be newer than the keys.
            for wait in (1, 1, ticks):
                play_on(terminal, wait)
        terminal.type(b"\x1b[99;5u")
        assert terminal.until_exit() == 0
        assert terminal.changes_left() == []
    inputs = load_replay(record).inputs
    signs = [((pushed.dx > 0) - (pushed.dx < 0), (pushed.dy > 0) - (pushed.dy < 0)) for pushed in inputs]
    return [heading for heading, _ in groupby(signs)], inputs


def test_with_releases_a_hebrew_key_outlasts_a_pause_and_the_keypad_steers(tmp_path):
    pause = b"\x1b[112;1:1u\x1b[112;1:3u"
    steps = [(b"\x1b[39::119;1:1;39u", 12), (pause * 2, 24), (b"\x1b[39::119;1:3u\x1b[57401;129u\x1b[57402;129u", 12)]
    headings, inputs = flight(tmp_path, steps, kitty=True)
    assert headings[:2] == [(0, 0), (0, 1)]
    assert sum(pushed.dy == 1 for pushed in inputs) >= 12 + 24
    assert headings[-1] == (1, -1)


def test_a_shifted_key_with_no_text_the_keypads_signs_and_unmarked_repeats_are_believed(tmp_path):
    def tap(code):
        return b"\x1b[%du\x1b[%d;1:3u" % (code, code)

    with PtyTerminal(PLAY, tmp_path, kitty=True) as terminal:
        play_on(terminal)
        terminal.type(b"\x1b[47:63;2u\x1b[47;2:3u")
        terminal.until(lambda: re.search("(?s)Graze.*DEBUGGER", terminal.text()))
        terminal.type(tap(13))
        terminal.until(lambda: "Graze" not in terminal.text())
        terminal.type(tap(57413))
        terminal.until_shown("×2")
        terminal.type(tap(57412) * 2)
        terminal.until_shown("1/2")
        terminal.type(b"\x1b[112u" * 4 + b"\x1b[112;1:3u")  # one press of `p`, and three repeats
        terminal.until_shown("PAUSED")


def test_tab_offers_the_other_schemes_during_play(tmp_path):
    with PtyTerminal(PLAY, tmp_path) as terminal:
        play_on(terminal)
        terminal.type(b"i\tp")
        terminal.until_shown("[cruise]")


def test_a_letter_that_is_never_released_stops_although_releases_were_agreed(tmp_path):
    headings, _ = flight(tmp_path, [(b"\x1b[97u", 70)], kitty=True)
    assert headings == [(0, 0), (-1, 0), (0, 0)]


def test_with_the_kitty_protocol_disabled_letters_work_and_a_tap_is_eight_pixels_or_less(tmp_path):
    headings, inputs = flight(tmp_path, [(b"d", 60)], kitty=True, env={"TEXTUAL_DISABLE_KITTY_KEY": "1"})
    assert headings == [(0, 0), (1, 0), (0, 0)]
    assert sum(pushed.dx for pushed in inputs) * 8 / 60 / PIXEL <= 8


def test_the_game_plays_on_the_pipes_that_textual_serve_gives_it(tmp_path):
    environ = {
        "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
        "TUI_SHMUP_HOME": str(tmp_path),
        "TERM": "vt100",  # the server's, which says nothing of the browser
    }

    def read_until(expected):
        shown = b""
        while expected not in shown:
            data = game.stdout.read1()
            assert data
            shown += data
        return shown

    with subprocess.Popen([*GAME, "--kiosk"], env=environ, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        watchdog = threading.Timer(60, game.kill)
        watchdog.start()
        try:
            read_until(b"Campaign")
            game.stdin.write(b"D\0\0\0\1\r")  # a packet of data, one byte long
            game.stdin.flush()
            assert b"38;2;" in read_until(b"SCORE")
        finally:
            watchdog.cancel()
            game.kill()
