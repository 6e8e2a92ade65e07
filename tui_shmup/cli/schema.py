"""`tui-shmup schema`."""

import click

from tui_shmup.content.schema.json_schema import json_schema


@click.command()
def schema() -> None:
    """Print the JSON Schema of a level, for completion in a text editor."""
    click.echo(json_schema(), nl=False)
