"""The campaign's rules in brief, for the room that a wide window leaves."""

import textwrap
from collections.abc import Mapping

from tui_shmup.ui.widgets.lines import Line, heading
from tui_shmup.ui.widgets.palette import ACCENT, LABEL

_TERM_WIDTH = 8
_RULES = {
    "Core": "Only the dot in the middle of your ship can be hit.",
    "Focus": "Slows the ship and shows its core.",
    "Graze": "Near misses raise a gem's worth.",
    "Gems": "Big kills drop them. Fly high to collect.",
    "Bombs": "Clear the bullets around you.",
    "Pickups": "P is power. Score earns HP.",
}


def guide_lines(width: int) -> list[Line]:
    return glossary_lines("HOW TO PLAY", _RULES, width)


def glossary_lines(title: str, meanings: Mapping[str, str], width: int) -> list[Line]:
    """Return a heading, and under it each term with its meaning wrapped beside it."""
    lines = [heading(title, width)]
    for term, meaning in meanings.items():
        for number, text in enumerate(textwrap.wrap(meaning, max(width - _TERM_WIDTH, 1))):
            lines.append([(("" if number else term).ljust(_TERM_WIDTH), ACCENT), (text, LABEL)])
    return lines
