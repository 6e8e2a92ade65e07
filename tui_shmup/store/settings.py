"""The player's settings, and the TOML file that keeps them."""

from pathlib import Path
from typing import Literal

import msgspec
import tomlkit

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import decode_text, parse_toml, read_bytes
from tui_shmup.content.validation import Place, built, checked
from tui_shmup.store.files import config_folder, save_text

FORMAT = 1

Scheme = Literal["glide", "cruise", "step"]


class Settings(msgspec.Struct, frozen=True, omit_defaults=True):
    ship: str = "kestrel"
    difficulty: Literal["easy", "normal", "hard", "insane"] = "normal"
    scheme: Scheme = "glide"
    autofire: bool = True
    mouse: Literal["click", "always", "off"] = "click"
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    glyphs: Literal["auto", "blocks", "ascii"] = "auto"
    colour_blind: bool = False
    calm: bool = False
    keys: dict[str, tuple[str, ...]] = {}  # only the actions whose keys are not the usual ones


class SettingsFile:
    """Neither method raises: the game plays on, and `problem` says what went wrong."""

    def __init__(self, data_dir: Path | None = None) -> None:
        self.path = config_folder(data_dir) / "settings.toml"
        self.problem: str | None = None
        self._in_use = Settings()

    def load(self) -> Settings:
        try:
            self._in_use = self._parse(self._read())
        except ContentError as error:
            self.problem = _damaged(error)
        return self._in_use

    def save(self, settings: Settings) -> None:
        """Write only what has changed, so that comments and another running game's changes survive."""
        try:
            text = self._read()
            self._parse(text)
            save_text(self.path, _edited(text, self._in_use, settings))
        except ContentError as error:
            self.problem = _damaged(error)
        except OSError as error:
            self.problem = f"{self.path}: cannot be saved: {error.strerror}. Changes last until you quit."
        else:
            self._in_use, self.problem = settings, None

    def _read(self) -> str:
        try:
            self.path.stat()
        except OSError:
            return f"format = {FORMAT}\n"
        return decode_text(read_bytes(self.path), str(self.path))

    def _parse(self, text: str) -> Settings:
        place = Place(str(self.path), text)
        data = parse_toml(text, place.file)
        if data.pop("format", FORMAT) != FORMAT:
            (place / "format").refuse(f"this version of the game reads only format {FORMAT}")
        return built(checked(data, Settings, place, lambda _kind, name: name), Settings, place)


def _damaged(error: ContentError) -> str:
    return f"{str(error).rstrip('.')} - the file is not used or changed until you mend or delete it."


def _edited(text: str, old: Settings, new: Settings) -> str:
    document = tomlkit.parse(text)
    document["format"] = FORMAT
    for name in Settings.__struct_fields__:
        if getattr(new, name) != getattr(old, name):
            document[name] = getattr(new, name)
    return tomlkit.dumps(document)
