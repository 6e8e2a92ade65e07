"""Players' names. Any is made safe to show. An arcade's also keep to a few characters, and no two look alike."""

import itertools
import re
import unicodedata
from collections.abc import Iterator

LONGEST_NAME = 16
GUEST = "guest"
DEFAULT_NAME = "pilot"
_CONFUSABLES = str.maketrans("0i15", "olls", "._-")


def plain_name(name: str) -> str:
    """Shorten a name, and remove whatever a terminal obeys or that turns the text around."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())[:LONGEST_NAME].rstrip()


def clean_name(wanted: str) -> str:
    """Reduce a name to ASCII letters, digits and inner `._-`. Accents are dropped from their letters."""
    kept = re.sub(r"[^A-Za-z0-9._-]", "", unicodedata.normalize("NFKD", wanted))
    return kept.lstrip("._-")[:LONGEST_NAME].rstrip("._-") or DEFAULT_NAME


def likeness(name: str) -> str:
    """Return a form that is equal for names that could be mistaken for each other."""
    return name.lower().translate(_CONFUSABLES)


def candidates(wanted: str) -> Iterator[str]:
    """Yield the cleaned name, and then that name with ever higher numbers."""
    name = clean_name(wanted)
    if likeness(name) != likeness(GUEST):
        yield name
    for number in map(str, itertools.count(2)):
        yield name[: LONGEST_NAME - len(number)] + number
