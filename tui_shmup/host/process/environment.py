"""The few variables of a client's environment that are passed to its game."""

import os
import re
from collections.abc import Mapping

# All that the choice of colours and characters depends on.
ALLOWED = (
    *("TERM", "COLORTERM", "NO_COLOR", "TERM_PROGRAM", "LC_TERMINAL", "WT_SESSION", "LANG", "LC_ALL", "LC_CTYPE"),
    *("STY", "TMUX", "ZELLIJ"),  # the host's own multiplexer is not the player's
)
_PLAIN_VALUE = re.compile(rb"[\w.@+-]{0,64}")


def allowed_environment(sent: Mapping[bytes, bytes]) -> dict[str, str]:
    """Keep only the allowed variables, and of those only the ones with a short, plain value."""
    values = {name: sent.get(name.encode()) for name in ALLOWED}
    return {name: value.decode() for name, value in values.items() if value and _PLAIN_VALUE.fullmatch(value)}


def adopt_environment(client: Mapping[str, str]) -> None:
    """Replace this process's terminal variables with the client's, leaving none from an earlier terminal."""
    for name in ALLOWED:
        os.environ.pop(name, None)
    os.environ.update(client)
