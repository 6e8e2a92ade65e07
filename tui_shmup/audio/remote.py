"""Telling whether the player is at this machine, and so would hear its speakers."""

from collections.abc import Mapping

_SSH_VARIABLES = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")


def ssh_variable(environ: Mapping[str, str]) -> str | None:
    """Return the name of a variable that shows that this process was started through SSH, if one is set."""
    return next((name for name in _SSH_VARIABLES if environ.get(name)), None)
