"""New values, written as the built-in levels write them."""

from typing import Any

import tomlkit

from tui_shmup.content.toml_layout import KeyPath
from tui_shmup.editor.changes import Data

_LONGEST_LIST = 80  # characters; a longer list of lists gets a line for each item


def spelled(value: Any, newline: str | None = None) -> str:
    """Inline, and on one line unless `newline` is given."""
    if isinstance(value, dict):
        pairs = ", ".join(spelled_pair((key,), item, newline) for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        items = [spelled(item, newline) for item in value]
        if newline and sum(map(len, items)) > _LONGEST_LIST and isinstance(value[0], list | dict):
            return "[" + "".join(f"{newline}  {item}," for item in items) + f"{newline}]"
        return f"[{', '.join(items)}]"
    return str(tomlkit.item(value).as_string())


def spelled_key(path: KeyPath) -> str:
    return ".".join(tomlkit.key(name).as_string() for name in path if isinstance(name, str))


def spelled_pair(key: KeyPath, value: Any, newline: str | None) -> str:
    return f"{spelled_key(key)} = {spelled(value, newline)}"


def spelled_section(path: KeyPath, table: Data, newline: str) -> str:
    """A header and its keys. A path that ends in an index is an item of an array of tables."""
    header = f"[[{spelled_key(path)}]]" if isinstance(path[-1], int) else f"[{spelled_key(path)}]"
    lines = [header, *(spelled_pair((key,), value, newline) for key, value in table.items())]
    return "".join(line + newline for line in lines)
