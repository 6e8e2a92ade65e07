"""What an import produces, and its text as a level file."""

from typing import Any, NamedTuple

from tui_shmup.content import limits
from tui_shmup.content.files import replace_undecodable, to_nfc
from tui_shmup.content.schema.level_file import FORMAT
from tui_shmup.editor.document.toml_patch import format_key, format_value

_NAMED_SECTIONS = ("prefabs", "sprites", "backdrops")
_LISTED_SECTIONS = ("areas", "actors")
_PICTURE_KEYS = ("frames", "fine_frames", "pixels")


class Imported(NamedTuple):
    data: dict[str, Any]  # the file's keys, but for `format`
    summary: str
    notes: list[str]  # what was left out or changed, and what to do next


def as_name(text: str) -> str:
    """Make another program's text a valid name, with room for a number after it."""
    return to_nfc(replace_undecodable(text))[: limits.NAME_LENGTH - 10]


def file_text(data: dict[str, Any]) -> str:
    """Write a level file as a person would: a header for each thing, and a line for each row of a picture."""
    top = {key: value for key, value in data.items() if key not in (*_NAMED_SECTIONS, *_LISTED_SECTIONS)}
    blocks = [_pairs({"format": FORMAT} | top)]
    for section in _NAMED_SECTIONS:
        blocks += [f"[{format_key((section, name))}]\n{_pairs(table)}" for name, table in data.get(section, {}).items()]
    for section in _LISTED_SECTIONS:
        blocks += [f"[[{section}]]\n{_pairs(table)}" for table in data.get(section, ())]
    return "\n".join(blocks)


def _pairs(table: dict[str, Any], prefix: str = "") -> str:
    lines = []
    for key, value in table.items():
        if key == "painting":
            lines.append(_pairs(value, "painting."))
        else:
            text = _pictures(value) if key in _PICTURE_KEYS else format_value(value, "\n")
            lines.append(f"{prefix}{key} = {text}\n")
    return "".join(lines)


def _pictures(value: str | list[str]) -> str:
    return f'"""\n{value}\n"""' if isinstance(value, str) else f"[{', '.join(map(_pictures, value))}]"
