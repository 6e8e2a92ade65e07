"""The player's settings, and the TOML file that keeps them."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError, printable, suggestion
from tui_shmup.content.files import check_size, decode_text, read_bytes
from tui_shmup.content.toml.error_log import ErrorLog
from tui_shmup.content.toml.locations import Location
from tui_shmup.content.toml.parsing import parse_toml
from tui_shmup.content.toml.validation import check_format, to_struct, validate
from tui_shmup.store.files import config_folder, save_text

FORMAT = 1
FILE_NAME = "settings.toml"
ACTION_NAMES = (
    *("left", "right", "up", "down", "up_left", "up_right", "down_left", "down_right", "stop"),
    *("fire", "bomb", "focus", "autofire", "steering", "pause", "retry", "quit", "settings", "help", "mute"),
    *("inspect", "gizmos", "panel_up", "panel_down", "pick", "watch", "fatal_hit"),
)

# Returns an error message for a name that no key has. The names are Textual's, which this layer may not import.
KeyCheck = Callable[[str], str | None]
Scheme = Literal["glide", "cruise", "step"]
_Volume = Annotated[int, Meta(ge=0, le=10)]
_Action = Annotated[str, Meta(extra={"names": "action"})]
_Key = Annotated[str, Meta(extra={"names": "key"})]


class Settings(msgspec.Struct, frozen=True):
    ship: Literal["kestrel", "lance", "heron"] = "kestrel"
    difficulty: Literal["easy", "normal", "hard", "insane"] = "normal"
    scheme: Scheme = "glide"
    autofire: bool = True
    mouse: Literal["click", "always", "off"] = "click"
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    glyphs: Literal["auto", "octants", "blocks", "ascii"] = "auto"
    colour_blind: bool = False
    calm: bool = False
    music_volume: _Volume = 8
    effects_volume: _Volume = 8
    muted: bool = False
    bell: bool = False
    name: str = ""  # on the local boards; if empty, the login name
    watchable: bool = True  # in an arcade
    keys: dict[_Action, tuple[_Key, ...]] = {}  # only the actions whose keys are not the usual ones


def parse_settings(
    content: bytes, file: str, check_key: KeyCheck | None = None, log: ErrorLog | None = None
) -> Settings:
    """Parse a settings file, in which everything is optional. Raises ContentError.

    Without `check_key`, any key name is accepted.
    """
    check_size(content, file, limits.SETTINGS_BYTES)
    location = Location(file, decode_text(content, file))
    data = parse_toml(location.text, file)
    check_format(data.pop("format", FORMAT), FORMAT, location / "format")
    return to_struct(validate(data, Settings, location, partial(_check_name, check_key), log), Settings, location)


def _check_name(check_key: KeyCheck | None, kind: str, name: str, location: Location) -> str:
    if kind == "action" and name not in ACTION_NAMES:
        location.refuse(f"unknown action {name!r}; {suggestion(name, ACTION_NAMES)}")
    if kind == "key" and check_key and (problem := check_key(name)):
        location.refuse(problem)
    return name


class SettingsFile:
    """Loads and saves settings.toml. Neither raises: the game plays on, and `problem` says what went wrong."""

    def __init__(self, data_dir: Path | None = None, check_key: KeyCheck | None = None) -> None:
        self.path = config_folder(data_dir) / FILE_NAME
        self.problem: str | None = None
        self._in_use = Settings()
        self._check_key = check_key

    def load(self) -> Settings:
        try:
            self._in_use = self._parse(self._read())
        except ContentError as error:
            self.problem = _invalid_file_message(error)
        return self._in_use

    def save(self, settings: Settings) -> None:
        """Write only what has changed, so that comments and another running game's changes survive."""
        from tomlkit.exceptions import TOMLKitError  # late: most runs save nothing

        try:
            content = self._read()
            self._parse(content)
        except ContentError as error:
            self.problem = _invalid_file_message(error)
            return
        try:
            text = _apply_changes(decode_text(content, str(self.path)), self._in_use, settings)
            self._parse(text.encode(errors="replace"))  # never write what cannot be read back
            self._write(text)
        except OSError as error:
            self.problem = self._save_failed_message(error.strerror)
        except (ContentError, TOMLKitError) as error:
            self.problem = self._save_failed_message(error.problem if isinstance(error, ContentError) else str(error))
        else:
            self._in_use = settings
            self.problem = None

    def _parse(self, content: bytes) -> Settings:
        return parse_settings(content, str(self.path), self._check_key)

    def _read(self) -> bytes:
        exists = os.path.exists(self.path)  # noqa: PTH110 - this one never raises
        return read_bytes(self.path, limits.SETTINGS_BYTES) if exists else b""

    def _write(self, text: str) -> None:
        save_text(self.path, text)

    def _save_failed_message(self, cause: str | None) -> str:
        return printable(f"{self.path}: cannot be saved: {cause}. Changes last until you quit.")


class StoredSettings(SettingsFile):
    """Settings that a progress store keeps, as an arcade's are. It hands each new version to `save`."""

    def __init__(self, data_dir: Path, check_key: KeyCheck, text: bytes, save: Callable[[bytes], None]) -> None:
        super().__init__(data_dir, check_key)
        self._text = text
        self._save = save

    def _read(self) -> bytes:
        return self._text

    def _write(self, text: str) -> None:
        self._text = text.encode(errors="replace")
        self._save(self._text)


def _invalid_file_message(error: ContentError) -> str:
    return f"{str(error).rstrip('.')} - the file is not used or changed until you mend or delete it."


def _apply_changes(text: str, old: Settings, new: Settings) -> str:
    """Rewrite in `text` only the settings that differ between `old` and `new`."""
    import tomlkit

    document = tomlkit.parse(text)
    document.setdefault("format", FORMAT)
    for name in Settings.__struct_fields__:
        if name != "keys" and getattr(new, name) != getattr(old, name):
            document[name] = getattr(new, name)
    for action in old.keys | new.keys:
        if action not in new.keys:
            document.get("keys", {}).pop(action, None)
        elif new.keys[action] != old.keys.get(action):
            document.setdefault("keys", {})
            document["keys"][action] = new.keys[action]
    return tomlkit.dumps(document)
