"""`tui-shmup schema`."""

import click

from tui_shmup.content.schema.json_schema import json_schema


@click.command()
def schema() -> None:
    """Print the JSON Schema of a level, for text editors."""
    click.echo(json_schema(), nl=False)
