"""`tui-shmup edit`. Textual is imported late, so that `--help` and errors come at once."""

import sys

import click

from tui_shmup.cli.options import complete_level
from tui_shmup.cli.terminal import require_terminal
from tui_shmup.editor.document.originals import open_for_editing


@click.command()
@click.argument("level", shell_complete=complete_level)
def edit(level: str) -> None:
    """Open LEVEL in the level editor.

    LEVEL is a file, which need not exist yet, a built-in id to make a copy of, or a pack to unpack.
    """
    subject = open_for_editing(level)
    require_terminal()
    from tui_shmup.ui.editor.app import EditorApp
    from tui_shmup.ui.launch import launch

    app = EditorApp(subject)
    try:
        status = launch(app)
    finally:
        has_unsaved_work = app.keep_unsaved_work()
    if has_unsaved_work and sys.stderr.isatty():  # after a hang-up it is not
        click.echo("Your edits are not saved. Open the same file again to get them back.", err=True)
    sys.exit(status)
