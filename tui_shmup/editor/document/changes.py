"""What an edit does to a level's data. `toml_patch` does the same to its text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tui_shmup.content.toml.layout import KeyPath

Data = dict[str, Any]
_DECIMALS = 3


class EditError(Exception):
    """Something cannot be done. The message says why, and the level is as it was."""


@dataclass(frozen=True)
class Put:
    """Set a key or replace a list's item. Missing tables on the way to it are made."""

    path: KeyPath
    value: Any


@dataclass(frozen=True)
class Insert:
    """Add an item to a list, which is made if it is missing."""

    path: KeyPath
    index: int
    value: Any


@dataclass(frozen=True)
class Remove:
    path: KeyPath


@dataclass(frozen=True)
class Rename:
    """Give a key another name, where it stands. No list may be on the way to it."""

    path: KeyPath
    name: str


DataChange = Put | Insert | Remove | Rename


class Edit(NamedTuple):
    """One step of undo."""

    label: str
    changes: Sequence[DataChange]


def value_at(data: Any, path: KeyPath, default: Any = None) -> Any:
    for key in path:
        try:
            data = data[key]
        except (KeyError, IndexError):
            return default
    return data


def appended(data: Data, path: KeyPath, value: Any) -> Insert:
    return Insert(path, len(value_at(data, path, [])), value)


def changed(data: Data, change: DataChange) -> Data:
    """Return the data with one change made.

    `data` is left alone, and shares all that did not change with the result.
    """
    path = change.path
    match change:
        case Put():
            value = change.value
        case Insert():
            value = list(value_at(data, path, []))
            value.insert(change.index, change.value)
        case Remove():
            value = value_at(data, path[:-1]).copy()
            del value[path[-1]]
            path = path[:-1]
        case Rename():
            value = {change.name if key == path[-1] else key: item for key, item in value_at(data, path[:-1]).items()}
            path = path[:-1]
    result: Data = _with(data, path, value)
    return result


def _with(data: Any, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    result = data.copy()
    result[path[0]] = _with(value_at(data, path[:1], {}), path[1:], value)
    return result


def round_number(number: float) -> float:
    """Round a number to a few decimals, and a whole one to an int."""
    rounded = round(float(number), _DECIMALS)
    return int(rounded) if rounded.is_integer() else rounded


def round_pair(new: Sequence[float], old: Sequence[float] | None = None) -> list[float]:
    """Round a pair. A coordinate that did not move keeps all the decimals that its author gave it."""
    if old is None:
        return [round_number(number) for number in new]
    return [before if abs(now - before) < 1e-7 else round_number(now) for now, before in zip(new, old, strict=True)]
