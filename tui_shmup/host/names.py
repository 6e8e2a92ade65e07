"""Players' names. They have so few characters that they are harmless anywhere, and no two look alike."""

import itertools
import re
import unicodedata
from collections.abc import Iterator

from tui_shmup.store.scores import LONGEST_NAME

GUEST = "guest"
NAMELESS = "pilot"
_LOOKALIKES = str.maketrans("0i15", "olls", "._-")


def clean_name(wanted: str) -> str:
    """ASCII letters, digits and inner `._-`. Accents are dropped from their letters."""
    kept = re.sub(r"[^A-Za-z0-9._-]", "", unicodedata.normalize("NFKD", wanted))
    return kept.lstrip("._-")[:LONGEST_NAME].rstrip("._-") or NAMELESS


def likeness(name: str) -> str:
    """The same for names that could be taken for each other."""
    return name.lower().translate(_LOOKALIKES)


def candidates(wanted: str) -> Iterator[str]:
    """The name, and then the name with ever higher numbers."""
    name = clean_name(wanted)
    if likeness(name) != likeness(GUEST):
        yield name
    for number in map(str, itertools.count(2)):
        yield name[: LONGEST_NAME - len(number)] + number
