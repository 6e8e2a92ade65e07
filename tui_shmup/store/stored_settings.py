"""Settings that a progress store keeps, as an arcade's are."""

from collections.abc import Callable
from pathlib import Path

from tui_shmup.store.settings import KeyCheck, SettingsFile


class StoredSettings(SettingsFile):
    """Works on a copy of the file's text, and hands each new version to `save`."""

    def __init__(self, data_dir: Path, check_key: KeyCheck, text: bytes, save: Callable[[bytes], None]) -> None:
        super().__init__(data_dir, check_key)
        self._text = text
        self._save = save

    def _read(self) -> bytes:
        return self._text

    def _write(self, text: str) -> None:
        self._text = text.encode(errors="replace")
        self._save(self._text)
