"""The player's settings, and the TOML file that keeps them."""

import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tui_shmup.content import limits
from tui_shmup.content.errors import ContentError, printable, suggestion
from tui_shmup.content.files import check_size, decode_text, read_bytes
from tui_shmup.content.toml.parsing import parse_toml
from tui_shmup.content.toml.places import Place
from tui_shmup.content.toml.validation import built, check_format, checked
from tui_shmup.store.files import config_folder, save_text
from tui_shmup.store.key_names import ACTION_NAMES, key_problem

FORMAT = 1
FILE_NAME = "settings.toml"

Scheme = Literal["glide", "cruise", "step"]
_Action = Annotated[str, Meta(extra={"names": "action"})]
_Key = Annotated[str, Meta(extra={"names": "key"})]


class Settings(msgspec.Struct, frozen=True):
    ship: Literal["kestrel", "lance", "heron"] = "kestrel"
    difficulty: Literal["easy", "normal", "hard", "insane"] = "normal"
    scheme: Scheme = "glide"
    autofire: bool = True
    mouse: Literal["click", "always", "off"] = "click"
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    glyphs: Literal["auto", "blocks", "ascii"] = "auto"
    colour_blind: bool = False
    calm: bool = False
    keys: dict[_Action, tuple[_Key, ...]] = {}  # only the actions whose keys are not the usual ones


def parse_settings(content: bytes, file: str) -> Settings:
    """Every key is optional, so an empty file gives the defaults. Raises ContentError."""
    check_size(content, file, limits.SETTINGS_BYTES)
    place = Place(file, decode_text(content, file))
    data = parse_toml(place.text, file)
    check_format(data.pop("format", FORMAT), FORMAT, place / "format")
    return built(checked(data, Settings, place, _known_name), Settings, place)


def _known_name(kind: str, name: str, place: Place) -> str:
    if kind == "action" and name not in ACTION_NAMES:
        place.refuse(f"unknown action {name!r}; {suggestion(name, ACTION_NAMES)}")
    if kind == "key" and (problem := key_problem(name)):
        place.refuse(problem)
    return name


class SettingsFile:
    """Neither method raises: the game plays on, and `problem` says what went wrong."""

    def __init__(self, data_dir: Path | None = None) -> None:
        self.path = config_folder(data_dir) / FILE_NAME
        self.problem: str | None = None
        self._in_use = Settings()

    def load(self) -> Settings:
        try:
            self._in_use = parse_settings(self._read(), str(self.path))
        except ContentError as error:
            self.problem = _damaged(error)
        return self._in_use

    def save(self, settings: Settings) -> None:
        """Write only what has changed, so that comments and another running game's changes survive."""
        from tomlkit.exceptions import TOMLKitError  # late: most runs save nothing

        try:
            content = self._read()
            parse_settings(content, str(self.path))
        except ContentError as error:
            self.problem = _damaged(error)
            return
        try:
            text = _edited(decode_text(content, str(self.path)), self._in_use, settings)
            parse_settings(text.encode(errors="replace"), str(self.path))  # never write what cannot be read back
            save_text(self.path, text)
        except OSError as error:
            self.problem = self._unsaved(error.strerror)
        except (ContentError, TOMLKitError) as error:
            self.problem = self._unsaved(error.problem if isinstance(error, ContentError) else str(error))
        else:
            self._in_use, self.problem = settings, None

    def _read(self) -> bytes:
        exists = os.path.exists(self.path)  # noqa: PTH110 - this one never raises
        return read_bytes(self.path, limits.SETTINGS_BYTES) if exists else b""

    def _unsaved(self, cause: str | None) -> str:
        return printable(f"{self.path}: cannot be saved: {cause}. Changes last until you quit.")


def _damaged(error: ContentError) -> str:
    return f"{str(error).rstrip('.')} - the file is not used or changed until you mend or delete it."


def _edited(text: str, old: Settings, new: Settings) -> str:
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
