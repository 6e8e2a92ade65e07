from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color

import tui_shmup
from tui_shmup.render.raster.look import Look
from tui_shmup.terminal.detect import detect_colours, needs_ascii
from tui_shmup.terminal.output.ascii import to_ascii
from tui_shmup.terminal.output.look_filter import LookFilter


@pytest.mark.parametrize(
    ("environ", "colours"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "truecolor"),
        ({"TERM": "xterm-kitty"}, "truecolor"),
        ({"TERM": "alacritty"}, "truecolor"),
        ({"TERM": "foot"}, "truecolor"),
        ({"TERM": "xterm-ghostty"}, "truecolor"),
        ({"TERM": "xterm-256color", "LC_TERMINAL": "iTerm2"}, "truecolor"),
        ({"TERM": "screen-256color", "LC_TERMINAL": "iTerm2"}, "256"),
        ({"TERM": "xterm-256color"}, "256"),
        ({"TERM": "tmux-256color"}, "256"),
        ({"TERM": "linux"}, "16"),
        ({}, "16"),
        ({"TERM": "vt100"}, "none"),
        ({"TERM": "xterm-kitty", "COLORTERM": "truecolor", "NO_COLOR": "1"}, "none"),
        ({"TERM": "xterm-kitty", "NO_COLOR": ""}, "truecolor"),
    ],
)
def test_colours_are_chosen_well_with_or_without_colorterm(environ, colours):
    assert detect_colours(environ)[0] == colours


@pytest.mark.parametrize(
    ("environ", "plain"),
    [({}, False), ({"LANG": "en_GB.utf8"}, False), ({"LANG": "de_DE.ISO-8859-1"}, True), ({"LC_ALL": "C"}, True)],
)
def test_ascii_is_chosen_only_on_evidence(environ, plain):
    assert needs_ascii(environ) == plain


def test_ascii_substitutes_keep_the_width():
    text = "╭─♥ café 弾幕 ←…"
    assert to_ascii(text).isascii()
    assert len(to_ascii(text)) == cell_len(text)


def test_every_drawing_character_in_the_screens_has_a_substitute():
    sources = "".join(path.read_text("utf-8") for path in (Path(tui_shmup.__file__).parent / "ui").rglob("*.py"))
    assert {character for character in set(sources) - {"?"} if "?" in to_ascii(character)} == set()


def filtered(style: Style, look: Look) -> Style:
    return LookFilter(look).apply([Segment("x", style)], Color(0, 0, 0))[0].style


@pytest.mark.parametrize("colours", ["256", "16"])
def test_faint_text_stays_apart_from_its_panel_and_a_second_pass_changes_nothing(colours):
    once = filtered(Style(color="#4a4d68", bgcolor="#12121c"), Look(colours))
    assert once.color.number != once.bgcolor.number
    assert max(once.color.number, once.bgcolor.number) < int(colours)
    assert filtered(once, Look(colours)) == once


def test_without_colour_a_selection_is_shown_in_reverse():
    assert filtered(Style(color="#08080f", bgcolor="#5ad1ff"), Look("none")) == Style(reverse=True)
    assert filtered(Style(color="#ffffff", bgcolor="#12121c"), Look("none")) == Style()
