"""The `--database` option, which `serve`, `host` and `scores` share."""

import click

database_option = click.option(
    "--database",
    metavar="URL",
    envvar="TUI_SHMUP_DATABASE",
    show_envvar=True,
    help="The postgresql:// URL of an arcade on many hosts. Without it, the stores are SQLite files.",
)
