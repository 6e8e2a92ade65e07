"""Where stored files live, and how they are written."""

import os
import tempfile
from pathlib import Path

import platformdirs

APP_NAME = "tui-shmup"


def config_folder(data_dir: Path | None = None) -> Path:
    return _chosen_home(data_dir) or platformdirs.user_config_path(APP_NAME, appauthor=False)


def data_folder(data_dir: Path | None = None) -> Path:
    return _chosen_home(data_dir) or platformdirs.user_data_path(APP_NAME, appauthor=False)


def log_folder(data_dir: Path | None = None) -> Path:
    return _chosen_home(data_dir) or platformdirs.user_log_path(APP_NAME, appauthor=False)


def write_atomically(path: Path, text: str) -> None:
    """Leave the old file or the new one, never a mixture, even if the process is killed. Raises OSError."""
    path = path.resolve()  # a link into someone's dotfiles stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _chosen_home(data_dir: Path | None) -> Path | None:
    if data_dir is not None:
        return data_dir
    home = os.environ.get("TUI_SHMUP_HOME")
    return Path(home).expanduser() if home else None
