"""Runs an app in the terminal, and turns an internal error into one line and a report."""

import io
import sys

from rich.console import Console

from tui_shmup.content.errors import printable
from tui_shmup.store.files import log_folder, write_atomically
from tui_shmup.ui.arcade_app import ArcadeApp


def launch(app: ArcadeApp) -> int:
    """Returns the exit status."""
    captured = io.StringIO()
    app.error_console = Console(file=captured, width=120, markup=False, highlight=False)
    app.run()
    if report := captured.getvalue().strip():
        path = log_folder(app.data_dir) / "crash.txt"
        try:
            write_atomically(path, report + "\n")
            where = f"The details are in {path}"
        except OSError as error:
            where = f"The details could not be saved in {path}: {error.strerror}"
        cause = report.rpartition("╯")[2].strip().partition("\n")[0]  # what follows Rich's box of frames
        print(printable(f"tui-shmup stopped on an internal error ({cause}). {where}"), file=sys.stderr)
    return app.return_code or 0
