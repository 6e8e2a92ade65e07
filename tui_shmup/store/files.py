"""Where stored files live, and how they are written."""

import os
from pathlib import Path

import platformdirs

from tui_shmup._inherited import INHERITED_HOME
from tui_shmup.content.files import write_atomically

APP_NAME = "tui-shmup"


def config_folder(data_dir: Path | None = None) -> Path:
    return _chosen_home(data_dir) or platformdirs.user_config_path(APP_NAME, appauthor=False)


def data_folder(data_dir: Path | None = None) -> Path:
    return _chosen_home(data_dir) or platformdirs.user_data_path(APP_NAME, appauthor=False)


def log_folder(data_dir: Path | None = None) -> Path:
    return _chosen_home(data_dir) or platformdirs.user_log_path(APP_NAME, appauthor=False)


def is_users_own(data_dir: Path | None) -> bool:
    """Whether this means the user's real folders: the program chose no other, by `data_dir` or by TUI_SHMUP_HOME."""
    return data_dir is None and os.environ.get("TUI_SHMUP_HOME") in (None, "", INHERITED_HOME)


def save_text(path: Path, text: str) -> None:
    """Whole or not at all, and making its folder if need be. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text.encode(errors="replace"))


def _chosen_home(data_dir: Path | None) -> Path | None:
    if data_dir is not None:
        return data_dir
    home = os.environ.get("TUI_SHMUP_HOME")
    return Path(home).expanduser() if home else None
