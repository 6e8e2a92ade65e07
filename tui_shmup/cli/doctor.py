"""`tui-shmup doctor`: what this terminal can do, and how to get more."""

import os
import shutil
import sys
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

import click

from tui_shmup.audio.remote import ssh_variable
from tui_shmup.content.errors import printable
from tui_shmup.store.settings import Settings, SettingsFile
from tui_shmup.terminal.connection import KITTY_KEYS_DISABLED
from tui_shmup.terminal.detect import detect_colours, detect_glyphs, multiplexer
from tui_shmup.terminal.key_names import key_problem
from tui_shmup.terminal.queries import NO_ANSWERS, TerminalInfo
from tui_shmup.terminal.sequences import REPAIR_BY_COMMAND, REPAIR_BY_TERMINAL
from tui_shmup.terminal.sizes import FULL_SIZE, SMALLEST_SIZE

SLOW_ROUND_TRIP = 0.1  # seconds
INDENT = " " * 14
_GLYPH_NAMES = {"octants": "octants", "blocks": "half blocks", "ascii": "plain ASCII"}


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
    info, link_findings = _ask_terminal(os.environ)
    findings = [
        Finding("Terminal", info.name or multiplexer(os.environ) or "gave no name"),
        _colours(settings, os.environ, info),
        _characters(settings, os.environ, info),
        *link_findings,
        _size(*shutil.get_terminal_size()),
        _sound(settings, os.environ),
        Finding("Settings", str(settings_file.path), settings_file.problem or ""),
    ]
    for finding in findings:
        click.echo(printable(finding.subject.ljust(len(INDENT)) + finding.fact))
        for line in textwrap.wrap(finding.advice, 79 - len(INDENT), break_long_words=False, break_on_hyphens=False):
            click.echo(printable(INDENT + line))


def _ask_terminal(environ: Mapping[str, str]) -> tuple[TerminalInfo, list[Finding]]:
    """Return what the terminal says of itself, and the findings about its keys and its link."""
    if sys.platform == "win32" or not (os.isatty(0) and os.isatty(1)):
        advice = "Run this in a POSIX terminal, with no pipe or redirection."
        return NO_ANSWERS, [Finding("Key releases", "unknown"), Finding("Round trip", "unknown", advice)]
    from tui_shmup.terminal.probe import probe_terminal  # it needs termios

    result = probe_terminal(environ)
    inside = multiplexer(environ, result.info)
    repair = REPAIR_BY_TERMINAL if result.reports_releases else REPAIR_BY_COMMAND
    return result.info, [
        _releases(result.reports_releases, inside),
        _round_trip(result.round_trip, inside),
        Finding("Repair", "if a dropped connection garbles the terminal:", repair),
    ]


def _colours(settings: Settings, environ: Mapping[str, str], info: TerminalInfo) -> Finding:
    colours, reason = detect_colours(environ, info)
    if settings.colours != "auto":
        return Finding("Colours", f"{settings.colours} (chosen in the settings)", f"Detected: {colours} ({reason}).")
    inside = multiplexer(environ, info)
    if colours == "truecolor" or info.colours:
        advice = ""
    elif environ.get("NO_COLOR"):
        advice = "Unset NO_COLOR to play in colour."
    elif inside == "tmux":
        advice = "For more: set COLORTERM=truecolor, and in tmux.conf: set -as terminal-features ',*:RGB'"
    elif inside == "GNU screen":
        advice = "For more, play outside GNU screen."
    else:
        advice = "Most terminals can do more: set COLORTERM=truecolor."
    return Finding("Colours", f"{colours} ({reason})", advice)


def _characters(settings: Settings, environ: Mapping[str, str], info: TerminalInfo) -> Finding:
    glyphs, reason = detect_glyphs(environ, info)
    detected = f"{_GLYPH_NAMES[glyphs]} ({reason})"
    if settings.glyphs != "auto":
        chosen = f"{_GLYPH_NAMES[settings.glyphs]} (chosen in the settings)"
        return Finding("Characters", chosen, f"Detected: {detected}.")
    advice = {
        "octants": "",
        "blocks": "Octants have four times the pixels. Choose them in the settings if their sample looks right.",
        "ascii": "For finer art, use a UTF-8 terminal and locale, with characters of ambiguous width set to narrow.",
    }
    return Finding("Characters", detected, advice[glyphs])


def _releases(reported: bool, inside: str | None) -> Finding:
    if reported:
        return Finding("Key releases", "yes (kitty keyboard protocol)")
    if KITTY_KEYS_DISABLED:
        return Finding("Key releases", "no (TEXTUAL_DISABLE_KITTY_KEY is set)")
    where = f"outside {inside}, in" if inside else "in"
    return Finding("Key releases", "no", f"For true held keys, play {where} kitty, foot, Ghostty or Alacritty.")


def _round_trip(seconds: float | None, inside: str | None) -> Finding:
    if seconds is None:
        return Finding("Round trip", "no answer", "The game plays, but cannot adapt to a slow or broken link.")
    advice = ""
    if inside:
        advice = f"This is to {inside}. Over SSH, play outside it so that the game sees the link."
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


def _sound(settings: Settings, environ: Mapping[str, str]) -> Finding:
    bell = "" if settings.bell else "The settings can turn on the terminal's bell for damage and warnings."
    if variable := ssh_variable(environ):
        return Finding("Sound", f"none (started through SSH: {variable} is set)", bell)
    from tui_shmup.audio.device import Device, NoDeviceError  # late, since it loads numpy
    from tui_shmup.audio.mixer import SILENCE

    try:
        device = Device(lambda: SILENCE)
    except NoDeviceError as error:
        return Finding("Sound", "none", f"The game is silent, because {error}. {bell}")
    device.close()
    is_off = settings.muted or not (settings.music_volume or settings.effects_volume)
    return Finding("Sound", f"yes ({device.backend})", "It is turned off in the settings." if is_off else "")
