"""What the commands that draw share."""

import sys

import click


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise click.ClickException(
            "tui-shmup needs a terminal for its input and output. Over SSH, use `ssh -t`; with no screen, use `sim`."
        )
