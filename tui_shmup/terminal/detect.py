"""What the environment says about a terminal. SSH forwards TERM and LC_* but not COLORTERM, so names count too."""

from collections.abc import Mapping

from tui_shmup.render.raster.look import Colours, Look
from tui_shmup.store.settings import Settings

_TRUECOLOR_TERMS = ("kitty", "alacritty", "foot", "ghostty", "wezterm", "contour", "iterm", "direct", "truecolor")
_TRUECOLOR_PROGRAMS = ("iTerm.app", "iTerm2", "WezTerm", "ghostty", "vscode")
_COLOURLESS_TERMS = ("dumb", "vt52", "vt100", "vt102", "vt220", "vt320")


def choose_look(settings: Settings, environ: Mapping[str, str]) -> Look:
    """Choose how to draw. A setting overrides what the environment suggests."""
    colours: Colours = detect_colours(environ)[0] if settings.colours == "auto" else settings.colours
    use_ascii = needs_ascii(environ) if settings.glyphs == "auto" else settings.glyphs == "ascii"
    return Look(colours=colours, ascii=use_ascii, colour_blind=settings.colour_blind, calm=settings.calm)


def detect_colours(environ: Mapping[str, str]) -> tuple[Colours, str]:
    """Return the colours to use, and the variable that decided it."""
    term = environ.get("TERM", "")
    from_term = f"TERM={term}"
    if environ.get("NO_COLOR"):
        return "none", "NO_COLOR is set"
    if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return "truecolor", f"COLORTERM={environ['COLORTERM']}"
    if term in _COLOURLESS_TERMS or term.endswith(("-m", "-mono")):
        return "none", from_term
    if any(name in term for name in _TRUECOLOR_TERMS):
        return "truecolor", from_term
    # Inside a multiplexer these variables describe the terminal outside it.
    if not term.startswith(("screen", "tmux")):
        for variable in ("TERM_PROGRAM", "LC_TERMINAL"):
            if environ.get(variable) in _TRUECOLOR_PROGRAMS:
                return "truecolor", f"{variable}={environ[variable]}"
        if "WT_SESSION" in environ:
            return "truecolor", "WT_SESSION is set"
    if "256" in term or term.startswith("tmux"):
        return "256", from_term
    return "16", from_term


def needs_ascii(environ: Mapping[str, str]) -> bool:
    """Return whether block characters would be garbled. A missing locale is common over SSH and proves nothing."""
    if environ.get("TERM") in _COLOURLESS_TERMS or environ.get("LC_ALL") in ("C", "POSIX"):
        return True
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
    charset = locale.partition(".")[2].lower().replace("-", "")
    return bool(charset) and not charset.startswith("utf8")
