"""Runs an app in the terminal, and turns an internal error into one line and a report."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from textual.worker import WorkerFailed

from tui_shmup.content.errors import printable
from tui_shmup.store.files import log_folder, save_text
from tui_shmup.terminal.textual_private import fatal_error
from tui_shmup.ui.base.app import BaseApp


def launch(app: BaseApp, blame_mod: Callable[[BaseException], Exception | None] = lambda _: None) -> int:
    """Run the app until it ends, and return the exit status. `blame_mod` describes an error if a mod raised it."""
    app.error_console = Console(quiet=True)
    app.run()
    error = fatal_error(app)
    if error is not None:
        cause = error.error if isinstance(error, WorkerFailed) else error
        if mod_error := blame_mod(cause):
            _say(str(mod_error))
            return 1
        details = _save_crash_report(cause, log_folder(app.data_dir) / "crash.txt")
        ending = "." if app.profile.kiosk else details
        _say(f"tui-shmup stopped on an internal error{ending}")
    if app.farewell and not app.in_arcade:  # whose gateway tells the player, and whose standard error is the host's log
        _say(app.farewell)
    return app.return_code or 0


def _say(line: str) -> None:
    with suppress(OSError):  # standard error may be a file on the very disk that is full
        print(line, file=sys.stderr)


def _save_crash_report(error: BaseException, path: Path) -> str:
    """Save the traceback, and return the words that name the error and say where the report is."""
    try:
        save_text(path, "".join(traceback.format_exception(error)))
        where = f"The details are in {path}"
    except OSError as failure:
        where = f"The details could not be saved in {path}: {failure.strerror}"
    return printable(f" ({type(error).__name__}: {error}). {where}")
