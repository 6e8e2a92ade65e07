"""`tui-shmup doctor`: what this terminal can do, and how to get more."""

import os
import shutil
import sys
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

import click

from tui_shmup.content.errors import printable
from tui_shmup.store.settings import Settings, SettingsFile
from tui_shmup.terminal.detect import choose_look, detect_colours
from tui_shmup.terminal.key_names import key_problem
from tui_shmup.terminal.sequences import REPAIR_COMMAND
from tui_shmup.terminal.sizes import FULL_SIZE, SMALLEST_SIZE

SLOW_ROUND_TRIP = 0.1  # seconds
INDENT = " " * 14


@dataclass(frozen=True)
class Finding:
    subject: str
    fact: str
    advice: str = ""


@click.command()
def doctor() -> None:
    """Report what this terminal can do, and how to get more."""
    settings_file = SettingsFile(check_key=key_problem)
    settings = settings_file.load()
    findings = [
        _colours(settings, os.environ),
        _characters(settings, os.environ),
        *_ask_terminal(os.environ),
        _size(*shutil.get_terminal_size()),
        Finding("Settings", str(settings_file.path), settings_file.problem or ""),
        Finding("Repair", REPAIR_COMMAND, "Type this if a dropped connection garbles the terminal."),
    ]
    for finding in findings:
        click.echo(printable(finding.subject.ljust(len(INDENT)) + finding.fact))
        for line in textwrap.wrap(finding.advice, 79 - len(INDENT), break_long_words=False, break_on_hyphens=False):
            click.echo(printable(INDENT + line))


def _colours(settings: Settings, environ: Mapping[str, str]) -> Finding:
    if settings.colours != "auto":
        return Finding("Colours", f"{settings.colours} (chosen in the settings)")
    colours, reason = detect_colours(environ)
    if colours == "truecolor":
        advice = ""
    elif environ.get("NO_COLOR"):
        advice = "Unset NO_COLOR to play in colour."
    elif "TMUX" in environ:
        advice = "For more: set COLORTERM=truecolor, and in tmux.conf: set -as terminal-features ',*:RGB'"
    else:
        advice = "Most terminals can do more: set COLORTERM=truecolor."
    return Finding("Colours", f"{colours} ({reason})", advice)


def _characters(settings: Settings, environ: Mapping[str, str]) -> Finding:
    if not choose_look(settings, environ).ascii:
        return Finding("Characters", "half blocks")
    if settings.glyphs == "ascii":
        return Finding("Characters", "plain ASCII (chosen in the settings)")
    return Finding("Characters", "plain ASCII", "For finer art, use a UTF-8 locale, such as LC_ALL=C.UTF-8.")


def _ask_terminal(environ: Mapping[str, str]) -> list[Finding]:
    if sys.platform == "win32" or not (os.isatty(0) and os.isatty(1)):
        advice = "Run this in a POSIX terminal, with no pipe or redirection."
        return [Finding("Key releases", "unknown"), Finding("Round trip", "unknown", advice)]
    from tui_shmup.terminal.probe import probe_terminal  # it needs termios

    answers = probe_terminal()
    in_tmux = "TMUX" in environ
    return [_releases(answers.reports_releases, in_tmux), _round_trip(answers.round_trip, in_tmux)]


def _releases(reported: bool, in_tmux: bool) -> Finding:
    if reported:
        return Finding("Key releases", "yes (kitty keyboard protocol)")
    where = "outside tmux, in" if in_tmux else "in"
    return Finding("Key releases", "no", f"For true held keys, play {where} kitty, foot, Ghostty or Alacritty.")


def _round_trip(seconds: float | None, in_tmux: bool) -> Finding:
    if seconds is None:
        return Finding("Round trip", "no answer", "The game plays, but cannot adapt to a slow or broken link.")
    advice = ""
    if in_tmux:
        advice = "This is to tmux. Over SSH, play outside tmux so that the game sees the link."
    elif seconds > SLOW_ROUND_TRIP:
        advice = "Try ssh -C, and from OpenSSH 9.5, -o ObscureKeystrokeTiming=no."
    return Finding("Round trip", f"{seconds * 1000:.0f} ms", advice)


def _size(columns: int, rows: int) -> Finding:
    advice = ""
    if columns < SMALLEST_SIZE[0] or rows < SMALLEST_SIZE[1]:
        advice = "Too small: the game needs {}x{}.".format(*SMALLEST_SIZE)
    elif columns < FULL_SIZE[0] or rows < FULL_SIZE[1]:
        advice = "The art is drawn for {}x{}, and is finer in a larger window.".format(*FULL_SIZE)
    return Finding("Size", f"{columns}x{rows}", advice)
