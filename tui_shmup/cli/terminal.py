"""What the commands that draw share."""

import sys

import click


def require_terminal() -> None:
    """Stop the command with an error, unless there is a terminal or a browser to draw in."""
    from tui_shmup.terminal.connection import is_served_to_a_browser  # late: `replay --verify` needs no Textual

    if not is_served_to_a_browser() and not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise click.ClickException(
            "tui-shmup needs a terminal for its input and output. Over SSH, use `ssh -t`; with no screen, use `sim`."
        )
