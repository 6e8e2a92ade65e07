"""Runs an app in the terminal, and turns an internal error into one line and a report."""

import sys
import traceback
from pathlib import Path

from rich.console import Console
from textual.worker import WorkerFailed

from tui_shmup.content.errors import printable
from tui_shmup.store.files import log_folder, write_atomically
from tui_shmup.ui.arcade_app import ArcadeApp


def launch(app: ArcadeApp) -> int:
    """Returns the exit status."""
    app.error_console = Console(quiet=True)
    app.run()
    error = app._exception  # Textual's public interface offers only a picture of it
    if error is not None:
        _report(error.error if isinstance(error, WorkerFailed) else error, log_folder(app.data_dir) / "crash.txt")
    return app.return_code or 0


def _report(error: BaseException, path: Path) -> None:
    try:
        write_atomically(path, "".join(traceback.format_exception(error)))
        where = f"The details are in {path}"
    except OSError as failure:
        where = f"The details could not be saved in {path}: {failure.strerror}"
    cause = f"{type(error).__name__}: {error}"
    print(printable(f"tui-shmup stopped on an internal error ({cause}). {where}"), file=sys.stderr)
