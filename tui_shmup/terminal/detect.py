"""Chooses colours and characters for a terminal: by the settings, then by its answers, then by the environment.

SSH forwards TERM and LC_* but not COLORTERM, so the terminal's name in those counts too.
"""

import re
from collections.abc import Mapping
from typing import Literal

from tui_shmup.render.raster.look import Colours, Look
from tui_shmup.store.settings import Settings
from tui_shmup.terminal.queries import NO_ANSWERS, OCTANT_SAMPLE, TEXT_SAMPLES, QueryBatch, TerminalInfo

Glyphs = Literal["octants", "blocks", "ascii"]

_TRUECOLOR_TERMS = ("kitty", "alacritty", "foot", "ghostty", "wezterm", "contour", "iterm", "direct", "truecolor")
_TRUECOLOR_PROGRAMS = ("iTerm.app", "iTerm2", "WezTerm", "ghostty", "vscode")
_COLOURLESS_TERMS = ("dumb", "vt52", "vt100", "vt102", "vt220", "vt320")

# The first version of each terminal that draws octants itself, whatever the font. VTE writes 0.78.0 as 7800.
_OCTANTS_SINCE = {"kitty": (0, 40), "ghostty": (1, 2), "foot": (1, 20), "vte": (7800,)}
_NAME_AND_VERSION = re.compile(r"([a-z]+)[ (](\d+(?:\.\d+)*)")


def choose_look(settings: Settings, environ: Mapping[str, str], info: TerminalInfo = NO_ANSWERS) -> Look:
    """Choose how to draw. A setting overrides what was detected."""
    colours = detect_colours(environ, info)[0] if settings.colours == "auto" else settings.colours
    glyphs = detect_glyphs(environ, info)[0] if settings.glyphs == "auto" else settings.glyphs
    return Look(
        colours=colours,
        ascii=glyphs == "ascii",
        octants=glyphs == "octants",
        colour_blind=settings.colour_blind,
        calm=settings.calm,
    )


def plan_queries(environ: Mapping[str, str]) -> QueryBatch:
    """Return a batch without the queries that the environment has settled, or that would do harm."""
    # GNU screen passes the text of a colour query on to the terminal outside it, which prints it.
    ask_colours = detect_colours(environ)[0] != "none" and multiplexer(environ) != "GNU screen"
    samples = TEXT_SAMPLES if multiplexer(environ) else TEXT_SAMPLES + OCTANT_SAMPLE
    return QueryBatch(ask_colours=ask_colours, samples="" if needs_ascii(environ) else samples)


def multiplexer(environ: Mapping[str, str], info: TerminalInfo = NO_ANSWERS) -> str | None:
    """Return the name of the multiplexer that the game runs in, or None."""
    term, name = environ.get("TERM", ""), info.name.lower()
    if name.startswith("tmux"):
        return "tmux"
    if environ.get("STY"):
        return "GNU screen"
    if environ.get("TMUX") or term.startswith("tmux"):
        return "tmux"
    if term.startswith("screen"):
        return "GNU screen"
    return "Zellij" if "ZELLIJ" in environ or name.startswith("zellij") else None


def detect_colours(environ: Mapping[str, str], info: TerminalInfo = NO_ANSWERS) -> tuple[Colours, str]:
    """Return the colours to use, and what decided it."""
    term = environ.get("TERM", "")
    from_term = f"TERM={term}"
    inside = multiplexer(environ, info)
    if environ.get("NO_COLOR"):
        return "none", "NO_COLOR is set"
    # GNU screen inherits COLORTERM from the terminal outside it, and reads 24-bit colours as other attributes.
    if inside != "GNU screen":
        if info.colours:
            return info.colours, "the terminal says so"
        if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
            return "truecolor", f"COLORTERM={environ['COLORTERM']}"
    if term in _COLOURLESS_TERMS or term.endswith(("-m", "-mono")):
        return "none", from_term
    if inside == "GNU screen":
        return "256" if "256" in term else "16", f"GNU screen, {from_term}"
    if any(name in term for name in _TRUECOLOR_TERMS):
        return "truecolor", from_term
    if inside is None and (reason := _truecolor_program(environ, info)):
        return "truecolor", reason
    if "256" in term:
        return "256", from_term
    return ("256", "tmux") if inside == "tmux" else ("16", from_term)


def detect_glyphs(environ: Mapping[str, str], info: TerminalInfo = NO_ANSWERS) -> tuple[Glyphs, str]:
    """Return the characters to draw with, and what decided it."""
    if needs_ascii(environ):
        return "ascii", "TERM or the locale rules out UTF-8"
    for sample in TEXT_SAMPLES:
        if (width := info.widths.get(sample, 1)) != 1:
            return "ascii", f"the terminal draws U+{ord(sample):04X} {width} cells wide"
    if inside := multiplexer(environ, info):
        return "blocks", f"inside {inside}"
    if _draws_octants(info):
        return "octants", f"{info.name} draws them"
    return "blocks", "not known to draw octants"


def needs_ascii(environ: Mapping[str, str]) -> bool:
    """Return whether block characters would be garbled. A missing locale is common over SSH and proves nothing."""
    if environ.get("TERM") in _COLOURLESS_TERMS or environ.get("LC_ALL") in ("C", "POSIX"):
        return True
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
    charset = locale.partition(".")[2].lower().replace("-", "")
    return bool(charset) and not charset.startswith("utf8")


def _truecolor_program(environ: Mapping[str, str], info: TerminalInfo) -> str | None:
    """Return the answer or variable that names a terminal with 24-bit colour, or None."""
    if info.name.lower().startswith((*_TRUECOLOR_TERMS, "vte", "konsole", "xterm.js")):
        return info.name
    for variable in ("TERM_PROGRAM", "LC_TERMINAL"):
        if environ.get(variable) in _TRUECOLOR_PROGRAMS:
            return f"{variable}={environ[variable]}"
    return "WT_SESSION is set" if "WT_SESSION" in environ else None


def _draws_octants(info: TerminalInfo) -> bool:
    """Go by name and version, since a terminal with no glyph for an octant still gives it the right width."""
    match = _NAME_AND_VERSION.match(info.name.lower())
    if match is None or match[1] not in _OCTANTS_SINCE:
        return False
    version = tuple(map(int, match[2].split(".")))
    return version >= _OCTANTS_SINCE[match[1]] and info.widths.get(OCTANT_SAMPLE) == 1
