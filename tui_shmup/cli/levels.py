"""`tui-shmup levels`."""

import json

import click

from tui_shmup.content.loading.loader import built_in_ids, load_level


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
def levels(as_json: bool) -> None:
    """List the built-in levels."""
    built_in = [load_level(level) for level in built_in_ids()]
    if as_json:
        click.echo(json.dumps([{"id": level.id, "name": level.name, "campaign": level.campaign} for level in built_in]))
        return
    width = max(len(level.id) for level in built_in)
    for level in built_in:
        click.echo(f"{level.id:{width}}  {level.name}{f': {level.description}' if level.description else ''}")
