"""Loading the level that a replay embeds.

Release 1.0.0 tried several encodings on a pattern that did not decode, so its replays can hold a level whose bullet
labels match only under that guess. Such a level is loaded with those patterns converted to UTF-8. Nothing else guesses.
"""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy

from tui_shmup.content.budget import Budget
from tui_shmup.content.bulletml.xml import has_undecodable_bytes
from tui_shmup.content.errors import ContentError
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.schema.level import Level

_ENCODINGS_OF_1_0_0 = ("utf-8", "euc_jp", "cp932", "cp1252")  # in the order in which it tried them


def load_embedded_level(main: str, files: Mapping[str, bytes], budget: Budget) -> Level:
    """Load a replay's level from the files that it holds. Raises ContentError."""
    converted = {name: _as_1_0_0_read_it(data) for name, data in files.items() if has_undecodable_bytes(data)}
    if converted:
        try:
            level_from_files(main, files, budget=deepcopy(budget))  # a trial, which must not spend the budget
        except ContentError:
            files = {**files, **converted}
    return level_from_files(main, files, budget=budget)


def _as_1_0_0_read_it(data: bytes) -> bytes:
    for encoding in _ENCODINGS_OF_1_0_0:
        with suppress(UnicodeError):
            return data.decode(encoding).encode("utf-8-sig")  # the byte order mark overrides any declaration
    return data
