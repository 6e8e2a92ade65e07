"""The colours of panels and menus. Every cell gets a background, so the terminal's own theme never shows."""

from rich.style import Style
from textual.theme import Theme

TEXT = Style(color="#e8eaf6")
KEY = Style(color="#ffffff", bold=True)
LABEL = Style(color="#8488a8")
SWITCHED_OFF = LABEL + Style(strike=True)
FAINT = Style(color="#4a4d68")  # for rules and empty gauges; too dim for words
ACCENT = Style(color="#5ad1ff")
GOLD = Style(color="#ffe070")
DANGER = Style(color="#ff6464")
GOOD = Style(color="#70ffb8")
CHOSEN = Style(color="#08080f", bgcolor="#5ad1ff")  # what a cursor is on

THEME = Theme(
    name="tui-shmup",
    primary="#5ad1ff",
    accent="#ffe070",
    warning="#ffe070",
    error="#ff6464",
    success="#70ffb8",
    foreground="#e8eaf6",
    background="#08080f",
    surface="#12121c",
    panel="#12121c",
    dark=True,
    variables={"label": "#8488a8", "faint": "#4a4d68"},
)
