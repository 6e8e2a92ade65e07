"""What is made of a terminal's answers, with no terminal."""

import pytest

from tui_shmup.render.raster.look import Look
from tui_shmup.store.settings import Settings
from tui_shmup.terminal.detect import choose_look, plan_queries

XTERM = {"TERM": "xterm"}
XTERM_COLOURS = b"\x1bP1$r0;48:2::1:2:3m\x1b\\"
NARROW, WIDE = b"\x1b[1;2R", b"\x1b[1;3R"


def name(text: str) -> bytes:
    return b"\x1bP>|%s\x1b\\" % text.encode()


def look(environ, *replies, **settings) -> Look:
    queries = plan_queries(environ)
    for reply in replies:
        queries.receive(reply)
    return choose_look(Settings(**settings), environ, queries.info)


@pytest.mark.parametrize(
    ("environ", "reply", "colours"),
    [
        (XTERM, XTERM_COLOURS, "truecolor"),
        (XTERM, b"\x1bP1$r0;48:2:1:2:3m\x1b\\", "truecolor"),
        (XTERM, b"\x1bP1$r48;2;1;2;3m\x1b\\", "truecolor"),
        (XTERM, b"\x1bP0$r\x1b\\", "16"),
        (XTERM | {"COLORTERM": "truecolor"}, b"\x1bP1$r0;48:5:16m\x1b\\", "256"),
        (XTERM | {"COLORTERM": "truecolor"}, b"\x1bP1$r0m\x1b\\", "truecolor"),
        (XTERM | {"NO_COLOR": "1"}, XTERM_COLOURS, "none"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "STY": "1.pts-0"}, b"", "256"),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, b"", "16"),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, name("tmux 3.3a"), "truecolor"),
        ({"TERM": "screen"}, name("tmux 3.3a"), "256"),
    ],
)
def test_an_answer_about_colours_beats_the_environment_and_gnu_screen_never_gets_truecolor(environ, reply, colours):
    assert look(environ, reply).colours == colours


@pytest.mark.parametrize(
    ("draws", "does_not"),
    [
        ("kitty(0.40.0)", "kitty(0.39.1)"),
        ("kitty(1.0)", "kitty(0.5.0)"),
        ("ghostty 1.2.0-main+abc", "ghostty 1.1.3"),
        ("foot(1.20.2)", "foot(1.9.0)"),
        ("VTE(7800)", "VTE(7602)"),
        ("kitty(0.42.0)", "XTerm(400)"),
        ("kitty(0.42.0)", "kitty(" + "9" * 5000 + ")"),
    ],
    ids=lambda text: text[:16],
)
def test_octants_go_by_name_and_version(draws, does_not):
    assert look(XTERM, name(draws), *[NARROW] * 4).octants
    assert not look(XTERM, name(does_not), *[NARROW] * 4).octants


@pytest.mark.parametrize("inside", [{"TMUX": "x"}, {"STY": "x"}, {"ZELLIJ": "0"}, {"TERM": "tmux-256color"}])
def test_a_multiplexer_gets_octants_only_by_choice(inside):
    replies = [name("kitty(0.42.0)"), *[NARROW] * 4]
    assert not look(XTERM | inside, *replies).octants
    assert look(XTERM | inside, *replies, glyphs="octants").octants


def test_a_wrong_width_rules_out_that_character_unless_the_settings_insist():
    kitty = name("kitty(0.42.0)")
    assert look(XTERM, kitty, NARROW, NARROW, NARROW, WIDE) == Look("truecolor")
    assert look(XTERM, kitty, NARROW, WIDE, NARROW, NARROW) == Look("truecolor", ascii=True)
    assert look(XTERM, kitty, WIDE, glyphs="blocks", colours="256") == Look("256")


def test_nothing_counts_after_the_status_reply():
    assert look(XTERM, b"\x1b[0n", WIDE, XTERM_COLOURS) == Look("16")


def test_gnu_screen_is_not_asked_what_it_would_print():
    assert "\x1bP" not in plan_queries({"TERM": "screen.xterm-256color"}).text
